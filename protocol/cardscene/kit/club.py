"""The club's tables for the games that are written with the kit: who has won how often."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Final, NamedTuple

from cardproto.games import title_of
from cardproto.sheets import AnyBlock, Cell, Column, Heading, Row, Rows, Text
from cardproto.text import printable
from cardscene.words import counted

MOST_LISTED: Final = 20
_COLUMNS: Final = (
    Column("Place", figures=True),
    Column("Name"),
    Column("Won", figures=True),
    Column("Beat", figures=True),
    Column("Played", figures=True),
)
_ORDER: Final = "Places go by games won, then by Beat: the people you finished ahead of, in all."


class Winner(NamedTuple):
    #: Tells apart two people who have had the same name.
    person: str
    name: str
    won: int
    played: int
    #: The people whom they finished ahead of, added up over their games.
    beaten: int
    yours: bool

    @property
    def record(self) -> tuple[int, int, int]:
        """The best sorts first."""
        return -self.won, -self.beaten, self.played


def blocks(winners: Mapping[str, Sequence[Winner]]) -> tuple[AnyBlock, ...]:
    """`winners` is by game. The totals come first, and then the game that is played most."""
    found: list[AnyBlock] = []
    if len(winners) > 1:
        found += [Heading("All family games"), _table(_totals(winners))]
    for game in sorted(winners, key=lambda game: (-sum(e.played for e in winners[game]), game)):
        found += [Heading(title_of(game)), _table(winners[game])]
    none = "No game such as Hearts has been finished here by two or more people yet."
    return (*found, Text(_ORDER if found else none, "quiet"))


def _totals(winners: Mapping[str, Sequence[Winner]]) -> list[Winner]:
    totals: dict[str, Winner] = {}
    for each in chain.from_iterable(winners.values()):
        so_far = totals.get(each.person, each._replace(won=0, played=0, beaten=0))
        totals[each.person] = each._replace(
            won=so_far.won + each.won,
            played=so_far.played + each.played,
            beaten=so_far.beaten + each.beaten,
        )
    return list(totals.values())


def _table(winners: Sequence[Winner]) -> Rows:
    ranked = sorted(winners, key=lambda each: (each.record, each.name))
    records = [each.record for each in ranked]
    rows = (_row(records.index(each.record) + 1, each) for each in ranked[:MOST_LISTED])
    return Rows(_COLUMNS, tuple(rows))


def _row(place: int, winner: Winner) -> Row:
    name, counts = (
        printable(winner.name),
        (Cell(f"{n:,}") for n in (winner.won, winner.beaten, winner.played)),
    )
    spoken = f"{place}. {name}, {counted(winner.won, 'win')} in {counted(winner.played, 'game')}"
    spoken += f", ahead of {counted(winner.beaten, 'person', 'people')}."
    return Row((Cell(str(place), "quiet"), Cell(name), *counts), own=winner.yours, spoken=spoken)
