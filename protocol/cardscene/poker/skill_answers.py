"""What each skill would do with the player's hand, as the answers come in."""

from typing import NamedTuple

from cardproto.games.poker import SPEC, Discard
from cardproto.notices import Advice
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.words import WORDS


class Answer(NamedTuple):
    #: The move as it is written, and as it is spoken.
    move: str = "…"
    said: str = ""
    reason: str = ""


_NO_TIME = Answer("No answer", "No answer", "It had no time to think.")


def _answer(advice: Advice, update: PokerUpdate) -> Answer:
    action = SPEC.action(advice.action)
    move = said = WORDS.describe(action, update)
    if isinstance(action, Discard) and action.cards:
        move = f"Discard {' '.join(map(facts.symbol, action.cards))}"
    return Answer(move, said, advice.reason)


class SkillAnswers:
    def __init__(self, seq: int) -> None:
        self._seq = seq
        self.answers = dict.fromkeys(SPEC.skills, Answer())

    @property
    def is_whole(self) -> bool:
        return all(answer.said for answer in self.answers.values())

    @property
    def grouped(self) -> dict[str, Answer]:
        """Each different answer once, under the skills that gave it."""
        skills: dict[Answer, list[str]] = {}
        for skill, answer in self.answers.items():
            skills.setdefault(answer, []).append(skill)
        return {", ".join(names).capitalize(): answer for answer, names in skills.items()}

    def hear(self, advice: Advice, update: PokerUpdate) -> str:
        """Gives a sentence to narrate once every skill has answered."""
        asked = advice.asked or advice.skill
        if advice.seq < self._seq or asked not in self.answers:
            return ""
        # A skill that answers for another is asked too, and so has a line of its own.
        self.answers[asked] = _NO_TIME if advice.asked else _answer(advice, update)
        if not self.is_whole:
            return ""
        return " ".join(
            f"{skills}: {answer.said}. {answer.reason}" for skills, answer in self.grouped.items()
        )
