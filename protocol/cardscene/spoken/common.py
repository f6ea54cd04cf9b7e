"""What can be said on any screen, at any table, and in answer to a move that is read back."""

from typing import Final

from cardscene.spoken.phrase import Phrase

#: What may come before and after any command.
BEFORE: Final = (
    "(?:(?:ok|okay|alright|all right|right|well|so|um|uh|er|oh|hmm|now|then|please|and|yeah|fine"
    "|sure|actually|dealer) ){0,2}"
)
AFTER: Final = (
    "(?: (?:please|then|now|here|this time|for me|thanks|thank you|i guess|i think)){0,2}"
)
#: What may come before a move.
I_WILL: Final = (
    "(?:(?:i (?:think|guess|suppose)|maybe) )?"
    "(?:(?:i|ill|i will|i shall|im|i am|lets|let us|let me|well|can i|time to|gonna) )?(?:just )?"
    "(?:(?:(?:id|would) like to|want to|wanna|going to|gonna|have to|go ahead and) )?(?:just )?"
)
#: What may come before the thing that is asked for.
TELL_ME: Final = (
    "(?:(?:can|could) you )?"
    "(?:(?:what is|whats|what are|tell me|show me|read|read me|read out|say|show|repeat) )?"
)

#: Examples that suit any table.
QUESTIONS: Final = ("What are my cards", "Give me a hint")

ANYWHERE: Final = (
    Phrase("(?:go )?back|escape", "back"),
    Phrase("(?:open |show )?(?:the )?(?:help|manual)", "help"),
    Phrase("what can i (?:say|do)|what are my (?:options|choices)", "options"),
    *(Phrase(f"(?:go |move )?{way}", way) for way in ("up", "down", "left", "right")),
    Phrase("press(?: it| that)?|select(?: it| that)?|enter", "button1"),
    Phrase("(?:page|scroll) up", "page_up"),
    Phrase("(?:page|scroll) down", "page_down"),
)

AT_A_TABLE: Final = (
    Phrase(
        f"{TELL_ME}(?:(?:in )?my (?:cards?|hand|grid)|(?:on )?the (?:cards?|grid|heaps|board))|hand"
        "|(?:what|which) (?:cards? )?(?:do i (?:have|hold)|have i got|am i holding)",
        "hand",
    ),
    Phrase(
        f"{TELL_ME}(?:in )?(?:the|my) (?:pot|score)(?: size)?|score"
        "|how (?:much|big) is (?:in )?the pot|how many (?:matches )?are left",
        "pot",
    ),
    Phrase(
        f"{TELL_ME}(?:(?:the )?(?:players|stacks)|my (?:stack|chips))|"
        "(?:who is|whos) (?:playing|in|still in|winning)"
        "|whose turn is it|how (?:much|many chips) (?:do i have|have i got)",
        "players",
    ),
    Phrase(
        f"what (?:just )?happened|{TELL_ME}(?:the )?last (?:action|move)|say that again", "last"
    ),
    Phrase("(?:(?:give me|i need|can i have) )?(?:a )?hint|advice|what should i do", "hint"),
    Phrase("(?:im |i am )?ready|next(?: hand| game| round)?|(?:deal|play) again|rematch", "ready"),
    Phrase("(?:open |show )?(?:the )?menu", "menu"),
    Phrase("pause(?: the game)?", "pause"),
)

IN_ANSWER: Final = (
    Phrase(
        "(?:yes|yeah|yep|yup|sure|confirm|correct|do it|go ahead|thats right)"
        "(?: (?:do it|go ahead|thats right|confirm))?",
        "yes",
    ),
    Phrase(
        "(?:no|now|know|nope|(?:no )?(?:cancel(?: it| that)?|wrong|never ?mind|wait|stop))", "no"
    ),
)
