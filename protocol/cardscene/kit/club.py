"""The club's tab of wins: who has won tonight, at any game, and the family games of all time."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Final, NamedTuple

from msgspec import Struct

from cardproto.games import title_of
from cardproto.sheets import AnyBlock, Cell, Column, Heading, Row, Rows, Text
from cardproto.text import printable
from cardscene.sheet_parts import person
from cardscene.words import counted, listed

MOST_LISTED: Final = 20
_COLUMNS: Final = (
    Column("Place", figures=True),
    Column("Name"),
    Column("Played", figures=True),
    Column("Won", figures=True),
)
_ORDER: Final = "Of two with as many wins, whoever has finished ahead of more people comes first."
_NONE: Final = "No game such as Hearts has been finished here by two or more people yet."


class Winner(NamedTuple):
    #: Tells apart two people who have had the same name.
    person: str
    name: str
    won: int
    played: int
    #: The people whom they finished ahead of, added up over their games.
    beaten: int
    yours: bool
    face: str = ""

    @property
    def record(self) -> tuple[int, int, int]:
        """The best sorts first."""
        return -self.won, -self.beaten, self.played


#: By game, everybody who has finished one among friends.
ByGame = Mapping[str, Sequence[Winner]]


class Wins(Struct, frozen=True):
    #: Poker and the family games.
    tonight: ByGame = {}
    #: Only the family games, since poker has leaderboards of its own.
    ever: ByGame = {}

    def come_before_poker(self, poker_nights: int) -> bool:
        """Whether the group has played a family game tonight, or else mostly does.

        `poker_nights` is added up over all who played.
        """
        if self.tonight:
            return any(game != "poker" for game in self.tonight)
        return sum(each.played for each in _totals(self.ever)) > poker_nights


def blocks(wins: Wins) -> tuple[AnyBlock, ...]:
    """Tonight comes first, then the totals, and then the game that is played most."""
    found, ever = _tonight(wins.tonight), wins.ever
    if len(ever) > 1:
        found += [Heading("All family games, all time"), _table(_totals(ever))]
    for game in sorted(ever, key=lambda game: (-sum(each.played for each in ever[game]), game)):
        found += [Heading(f"{title_of(game)}, all time"), _table(ever[game])]
    return (*found, Text(_ORDER if found else _NONE, "quiet"))


def _tonight(games: ByGame) -> list[AnyBlock]:
    if not games:
        return []
    totals = _totals(games)
    won: dict[str, list[str]] = {each.person: [] for each in totals}
    for game, winners in games.items():
        for each in winners:
            if each.won:
                times = f" ×{each.won}" if each.won > 1 else ""
                won[each.person].append(title_of(game) + times)
    details = {key: f"Won at {listed(titles)}." for key, titles in won.items() if titles}
    return [
        Heading("Tonight, all games"),
        Text(_most_wins(totals), "strong"),
        _table(totals, details),
    ]


def _most_wins(totals: Sequence[Winner]) -> str:
    most = max(each.won for each in totals)
    if not most:
        return "The computers have won every game."
    names = sorted(printable(each.name) for each in totals if each.won == most)
    if len(names) == 1:
        return f"{names[0]} has won the most: {counted(most, 'game')}."
    who = listed(names) if len(names) <= 4 else f"{len(names)} people"
    return f"{who} have won the most: {counted(most, 'game')} each."


def _totals(winners: ByGame) -> list[Winner]:
    totals: dict[str, Winner] = {}
    for each in chain.from_iterable(winners.values()):
        so_far = totals.get(each.person, each._replace(won=0, played=0, beaten=0))
        totals[each.person] = each._replace(
            won=so_far.won + each.won,
            played=so_far.played + each.played,
            beaten=so_far.beaten + each.beaten,
        )
    return list(totals.values())


def _table(winners: Sequence[Winner], details: Mapping[str, str] | None = None) -> Rows:
    """`details` has a line to go under a row, by its person."""
    ranked = sorted(winners, key=lambda each: (each.record, each.name))
    records = [each.record for each in ranked]
    rows = (
        _row(records.index(each.record) + 1, each, (details or {}).get(each.person, ""))
        for each in ranked[:MOST_LISTED]
    )
    return Rows(_COLUMNS, tuple(rows))


def _row(place: int, winner: Winner, detail: str) -> Row:
    cells = (
        Cell(str(place), "quiet"),
        person(winner.name, winner.face),
        Cell(f"{winner.played:,}", "quiet"),
        Cell(f"{winner.won:,}"),
    )
    record = f"{counted(winner.won, 'win')} in {counted(winner.played, 'game')}"
    spoken = f"{place}. {printable(winner.name)}, {record}. {detail}".strip()
    return Row(cells, detail, own=winner.yours, spoken=spoken)
