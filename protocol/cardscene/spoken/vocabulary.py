"""All that can be said at one moment. It is small, plain data, to be sent to a recogniser."""

import re
from collections.abc import Iterator

from cardproto.base import Record
from cardscene.spoken import common
from cardscene.spoken.moves import spoken
from cardscene.spoken.numbers import IN_WORDS
from cardscene.spoken.phrase import Phrase, plain


class Vocabulary(Record, frozen=True):
    #: At a table, its game. All of its moves are heard, for one that is closed must not be
    #: mistaken for one that is open.
    game: str | None = None
    #: The names of the controls on the screen. Saying one is the command "press NAME".
    labels: tuple[str, ...] = ()
    #: Some things that are worth saying just now. They tell a recogniser what to expect.
    examples: tuple[str, ...] = ()
    #: Whether a move has been read back, and waits for its answer.
    asking: bool = False
    #: For a board game with no phrases of its own: a pattern for its moves, said as they are typed.
    moves: str = ""

    def pattern(self) -> str:
        """Matches the plain form of every saying."""
        return _whole("|".join(pattern for pattern, _ in _phrases(self)))

    def command(self, transcript: str) -> str | None:
        """What a transcript stands for, if anything."""
        said = plain(transcript)
        for pattern, command in _phrases(self):
            if found := re.fullmatch(_whole(pattern), said):
                return command if isinstance(command, str) else command(**found.groupdict())
        return None


def _whole(pattern: str) -> str:
    return f"{common.BEFORE}(?:{pattern}){common.AFTER}"


def _phrases(vocabulary: Vocabulary) -> Iterator[Phrase]:
    """Of two that match, the first counts."""
    if vocabulary.asking:
        yield from common.IN_ANSWER
    if vocabulary.game:
        yield from spoken(vocabulary.game).phrases
        if vocabulary.moves:
            yield Phrase(f"{common.I_WILL}(?P<move>{vocabulary.moves})", lambda move: move)
        yield from common.AT_A_TABLE
    for label in filter(None, map(plain, vocabulary.labels)):
        words = (f"(?:{w}|{IN_WORDS[w]})" if w in IN_WORDS else w for w in label.split())
        yield Phrase(
            f"(?:(?:press|open|choose|select|play|go to) )?(?:the )?{' '.join(words)}",
            f"press {label}",
        )
    yield from common.ANYWHERE
