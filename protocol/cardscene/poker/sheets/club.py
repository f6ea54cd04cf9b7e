"""The club: a room's poker leaderboards, and its past nights, each of which opens its ledger."""

from collections.abc import Mapping, Sequence
from typing import Final

from cardproto.night import PastNight, Rank
from cardproto.notation import CHIPS
from cardproto.notices import Club
from cardproto.sheets import Cell, Column, Report, Row, Rows, Text
from cardproto.text import printable
from cardscene import dates
from cardscene.kit.club import Wins
from cardscene.kit.club import blocks as who_won
from cardscene.sheet_parts import Page, opens, person, tone_of
from cardscene.sums import signed
from cardscene.words import counted

_TABS: Final = {
    "games": "Who won",
    "season": "This season (poker)",
    "ever": "All time (poker)",
    "nights": "Past nights (poker)",
}
_NIGHT_COLUMNS: Final = (
    Column("Date"),
    Column("Game", minor=True),
    Column("Players", figures=True, minor=True),
    Column("Winner"),
)


def nights_skipped(about: str) -> int:
    """The `skip` with which to ask for the club that `report` is then given."""
    page = Page.named(about)
    return page.skip if page.topic == "nights" else 0


def report(
    club: Club, about: str = "", wins: Wins | None = None, faces: Mapping[str, str] | None = None
) -> Report:
    """`wins` are for the first tab, which counts every game. `faces` is by name."""
    page, wins, faces = Page.named(about), wins or Wins(), faces or {}
    tabs = tuple(opens("club", label, tab, id=tab) for tab, label in _TABS.items())
    if wins.ever and not (club.past or club.all_time or page.skip):
        return Report(title="The club", blocks=who_won(wins))  # No poker has been played.
    if page.topic not in _TABS and wins.come_before_poker(sum(e.nights for e in club.all_time)):
        page = Page("games")
    if page.topic == "games":
        return Report(title="The club", blocks=who_won(wins), tabs=tabs, tab="games")
    if page.topic not in _TABS:
        page = Page("season" if club.this_season or not club.all_time else "ever")
    if page.topic == "nights":
        count, subtitle = page.skip + len(club.past), "Choose a night for its ledger."
        table = Rows(_NIGHT_COLUMNS, tuple(map(_night, club.past[Page().rows])))
    else:
        ranks = club.this_season if page.topic == "season" else club.all_time
        count, subtitle = len(ranks), club.season if page.topic == "season" else ""
        page = page.within(count)
        placed = ((_place(each, ranks), each) for each in ranks[page.rows])
        with_chips = any(each.play_chips or not each.money for each in ranks)
        rows = tuple(_rank(place, each, faces, with_chips=with_chips) for place, each in placed)
        table = Rows(_rank_columns(ranks[0], with_chips=with_chips) if ranks else (), rows)
    if club.all_time and page.topic == "season":
        none = "No night of poker has been played in this season yet. See All time."
    elif club.past or page.skip:
        none = (
            "No night of poker counts towards this list yet. Only those count that two or more "
            "people played, with no chosen seed, and that were not left off the tab. The rest "
            "are under Past nights."
        )
    else:
        none = "No night of poker has been finished here yet."
    return Report(
        title="The club",
        subtitle=subtitle if table.rows else "",
        blocks=(table if table.rows else Text(none, "quiet"),),
        tabs=tabs,
        tab=page.topic,
        pages=page.turns("club", count),
    )


def _place(rank: Rank, ranks: Sequence[Rank]) -> int:
    """Those whose results are level share a place."""
    results = rank.money, rank.play_chips
    return next(n for n, each in enumerate(ranks, 1) if (each.money, each.play_chips) == results)


def _rank_columns(rank: Rank, *, with_chips: bool) -> tuple[Column, ...]:
    """Each currency has a column of its own, and so have chips. The first decides the places."""
    results = (
        [f"Result in {currency}" for currency in rank.money] if len(rank.money) != 1 else ["Result"]
    )
    main, *others = [*results, "Play chips"] if with_chips else results
    minor = (
        Column(each, figures=True, minor=True)
        for each in (*others, "Poker wins", "Times in top 3", "Nights")
    )
    return Column("Place", figures=True), Column("Name"), Column(main, figures=True), *minor


def _rank(place: int, rank: Rank, faces: Mapping[str, str], *, with_chips: bool) -> Row:
    results = [Cell(signed(won, currency), tone_of(won)) for currency, won in rank.money.items()]
    told = [each.text for each in results]
    if with_chips:
        results.append(Cell(CHIPS.signed(rank.play_chips), tone_of(rank.play_chips)))
        told.append(f"{results[-1].text} in play chips")
    name = printable(rank.name)
    counts = (Cell(f"{count:,}") for count in (rank.wins, rank.places, rank.nights))
    told.append(f"{counted(rank.wins, 'win')} and {counted(rank.places, 'game')} in the top three")
    return Row(
        (Cell(str(place), "quiet"), person(rank.name, faces.get(rank.name, "")), *results, *counts),
        own=rank.yours,
        spoken=f"{place}. {name}, {', '.join(told)}, over {counted(rank.nights, 'night')}.",
    )


def _night(night: PastNight) -> Row:
    title, winner = printable(night.title), printable(night.winner)
    day, outcome = dates.in_words(night.date), f"won by {winner}"
    if night.split:
        winner, outcome = "Prizes split", "with the prizes split"
    note = "Left off the tab, and not counted." if night.left_off else ""
    return Row(
        tuple(map(Cell, (day, title, str(night.players), winner))),
        note,
        offer=opens("ledger", f"The ledger of {day}", night.night),
        spoken=f"{day}: {title}, {counted(night.players, 'player')}, {outcome}. {note}".strip(),
    )
