"""What the voice benchmark says, by situation: each sentence, and the command that it stands for.

The recogniser was tuned on `TUNING` alone. `HELD_OUT` was written before the phrases were, and is
only for measuring. Both are model-written and model-labelled.
"""

from typing import Final, NamedTuple


class Corpus(NamedTuple):
    voices: tuple[str, ...]
    #: By situation, lines of "sentence = command".
    commands: dict[str, str]
    #: Table talk, a sentence a line. Each is tried in one situation after another.
    others: str


TUNING: Final = Corpus(
    ("en_US-ljspeech-medium", "en_US-john-medium"),
    {
        "betting": """
            Call. = call
            I call. = call
            I'll call. = call
            Check. = check
            I check. = check
            Fold. = fold
            I fold. = fold
            Okay, I'll fold. = fold
            All in. = all in
            I'm all in. = all in
            Raise. = raise
            Raise to forty. = raise to 40
            Raise to eighteen. = raise to 18
            Raise to fifteen. = raise to 15
            Raise to fifty. = raise to 50
            Raise to two hundred. = raise to 200
            I raise to a hundred and twenty. = raise to 120
            Raise to sixty five dollars. = raise to 65
            Make it ninety. = raise to 90
            Raise by ten. = raise 10
            Raise twenty. = raise 20
            Bet twenty five. = bet 25
            Bet thirty. = bet 30
            I bet thirteen. = bet 13
            Bet eight. = bet 8
            Bet the pot. = raise pot
            Half the pot. = raise half
            What are my cards? = hand
            What's the pot? = pot
            Who is playing? = players
            What happened? = last
            Give me a hint. = hint
            What are my odds? = odds
            Menu. = menu
        """,
        "drawing": """
            Stand pat. = pat
            Keep them all. = pat
            Discard one and two. = discard 1 2
            Discard three, four, five. = discard 3 4 5
            Discard the king of hearts. = discard kh
            Throw away the seven of clubs and the jack. = discard 7c jack
            Discard the first and the last. = discard 1 last
        """,
        "placing": """
            C three. = c3
            A1. = a1
            B two. = b2
            D four. = d4
            E five. = e5
            Place it at B four. = b4
            Put it on D one. = d1
            Row two, column three. = c2
            What's the score? = pot
        """,
        "swapping": """
            Swap B one and E five. = swap b1 e5
            Swap C two with D three. = swap c2 d3
            Finish. = finish
        """,
        "heaps": """
            Take three from two. = take 3 from 2
            Take one from heap four. = take 1 from 4
            Take all from one. = take all from 1
            Take twelve matches from the third heap. = take 12 from 3
            Two from heap one. = take 2 from 1
        """,
        "asked": """
            Yes. = yes
            Yes please. = yes
            No. = no
            Cancel. = no
        """,
        "menu": """
            Play the computer. = press play the computer
            Preferences. = press preferences
            Go back. = back
        """,
    },
    """
        Can you pass the crisps?
        I'll call you tomorrow.
        That's cool.
        It's cold in here.
        Beth is running late.
        Check the oven, would you?
        He got a raise last year.
        I bet you can't do that again.
        Fold the laundry first.
        We're all in the kitchen.
        What time is it?
        Hello.
        Thanks.
        Oh dear.
        Well done.
        Forty people came to the wedding.
        Take the dog out.
        See you later.
        Paul.
        Hold on.
        Who wants a drink?
        I don't want to fold.
        Don't call.
        He always raises on the button.
        My phone is dead.
        That was a terrible card.
        Really?
        Turn the music down.
        Yesterday was better.
        Is there any cake left?
        Hmm, let me think.
        Jack is in the garden.
    """,
)

HELD_OUT: Final = Corpus(
    ("en_GB-cori-high", "en_US-kristin-medium", "en_US-norman-medium"),
    {
        "betting": """
            Call it. = call
            I will call. = call
            Just call. = call
            Call, please. = call
            Alright, I call. = call
            I'll just check. = check
            Check, please. = check
            Let's check. = check
            Okay, check. = check
            I'm folding. = fold
            Fold my hand. = fold
            I think I'll fold. = fold
            Fold it. = fold
            Go all in. = all in
            I'm going all in. = all in
            All in, please. = all in
            Raise to thirty five. = raise to 35
            Raise it to seventy. = raise to 70
            I'll raise to sixteen. = raise to 16
            Raise to sixty. = raise to 60
            Raise to one hundred and fifty. = raise to 150
            Let's raise to eighty. = raise to 80
            Raise to three hundred, please. = raise to 300
            Raise to twenty four. = raise to 24
            I'll make it forty five. = raise to 45
            Raise it by fifty. = raise 50
            I raise by twelve dollars. = raise 12
            Bet fourteen. = bet 14
            I'll bet forty. = bet 40
            Bet a hundred. = bet 100
            Bet seventy five chips. = bet 75
            Let's bet ten dollars. = bet 10
            Bet half the pot. = raise half
            Raise the pot. = raise pot
            What cards do I have? = hand
            Read my hand. = hand
            How big is the pot? = pot
            How much is in the pot? = pot
            What just happened? = last
            What should I do? = hint
            Open the menu. = menu
        """,
        "drawing": """
            I'll stand pat. = pat
            No cards. = pat
            Discard two and five. = discard 2 5
            Discard cards one, three and four. = discard 1 3 4
            Discard the queen of spades. = discard qs
            Discard the nine of diamonds and the six of hearts. = discard 9d 6h
            Swap the second and third cards. = discard 2 3
            Throw the ace. = discard ace
        """,
        "placing": """
            B three. = b3
            C five. = c5
            D two, please. = d2
            Place at E one. = e1
            Put it in C four. = c4
            Put the card on E three. = e3
            Column B, row five. = b5
            What is my score? = pot
        """,
        "swapping": """
            Swap D two and B four. = swap d2 b4
            Swap E three with C one. = swap e3 c1
            Finish this part. = finish
        """,
        "heaps": """
            Take five from three. = take 5 from 3
            Take two from heap two. = take 2 from 2
            I'll take seven from heap one. = take 7 from 1
            Take all from heap four. = take all from 4
            Take one match from the second heap. = take 1 from 2
            Remove four from heap three. = take 4 from 3
        """,
        "asked": """
            Yes, do it. = yes
            Yeah. = yes
            Confirm. = yes
            No, thanks. = no
            No, cancel that. = no
        """,
        "menu": """
            Host a game. = press host a game
            Join a game, please. = press join a game
            Open recordings. = press recordings
        """,
    },
    """
        Could somebody open a window?
        Did you call your mother?
        The cheque is in the post.
        I need to check my messages.
        They raise chickens on that farm.
        You bet.
        That's all.
        Come in.
        It's an old table.
        The ball went over the fence.
        What a lovely evening.
        Is the pizza here yet?
        I had two pairs last time.
        She folded a better hand.
        Why did you call that?
        You should have raised.
        I never win at this game.
        Twenty minutes, maybe thirty.
        Put the kettle on.
        Take your time.
        Good luck, everyone.
        Sorry.
        Wow.
        Goodbye.
        Nobody told me.
        My brother plays on Fridays.
        Where did I leave my glasses?
        The train leaves at ten fifteen.
        Swap seats with me.
        I'm not going all in.
        Gold.
        Be careful with that glass.
        We should finish the wine.
        How was your holiday?
        The baby is asleep upstairs.
        He is bluffing again.
        Three of us went to the match.
        It's raining outside.
        I guess so, but who knows.
        Mind the cat.
    """,
)
