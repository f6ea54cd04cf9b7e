"""The high scores, with a tab for each table of them that any game keeps."""

from collections.abc import Sequence

from cardproto import fields
from cardproto.base import Refused
from cardproto.games import GAMES, spec
from cardproto.notices import HighScore, Scores
from cardproto.sheets import Cell, Column, Report, Row, Rows, Text
from cardproto.text import printable
from cardscene.dates import in_words
from cardscene.sheet_parts import ROWS_A_PAGE, Page, opens
from cardscene.words import counted, minutes

_COLUMNS = (
    Column("Place", figures=True),
    Column("Name"),
    Column("Points", figures=True),
    Column("Time", figures=True, minor=True),
    Column("Date", figures=True, minor=True),
)


def board_named(about: str) -> tuple[str, str]:
    """The game and the board of an `about` such as "patience/normal". Empty means the first."""
    boards = {f"{game}/{board}": (game, board) for game in GAMES for board in spec(game).boards}
    name = Page.named(about).topic or next(iter(boards))
    if name not in boards:
        raise Refused("bad_message", fields.unknown("table of high scores", name, boards))
    return boards[name]


def report(scores: Scores, about: str = "") -> Report:
    """Unless `about` names a page, it opens at the one with the reader's latest score."""
    game, entries = spec(scores.game), scores.entries
    latest = next((place for place, each in enumerate(entries) if each.new), 0)
    skip = Page.named(about).skip if ":" in about else latest - latest % ROWS_A_PAGE
    page = Page(f"{scores.game}/{scores.board}", skip).within(len(entries))
    rows = tuple(_row(n, each) for n, each in enumerate(entries[page.rows], page.skip + 1))
    none = Text("No high scores yet. Finish a game without hints to set one.", "quiet")
    tabs = (
        opens("scores", board.capitalize(), f"{name}/{board}", id=f"{name}/{board}")
        for name in GAMES
        for board in spec(name).boards
    )
    return Report(
        title=f"{game.title}: high scores",
        subtitle=rank(entries),
        blocks=(Rows(_COLUMNS, rows) if rows else none,),
        tabs=tuple(tabs),
        tab=page.topic,
        offers=(opens("club", "Who won the other games", "games"),),
        pages=page.turns("scores", len(entries)),
    )


def rank(entries: Sequence[HighScore]) -> str:
    """The place that the player's latest game took, if it took one."""
    place = next((place for place, entry in enumerate(entries, 1) if entry.new), None)
    if place is None:
        return ""
    return "A new best score!" if place == 1 else f"Number {place} in the high scores."


def _row(place: int, score: HighScore) -> Row:
    name, time = printable(score.name), minutes(score.time_ms)
    texts = (str(place), f"{name} ★ new" if score.new else name, str(score.points), time)
    spoken = f"{place}. {name}, {counted(score.points, 'point')} in {time}, {in_words(score.date)}."
    if score.new:
        spoken += " This is your latest."
    return Row(
        (*map(Cell, texts), Cell(in_words(score.date), "quiet")), own=score.new, spoken=spoken
    )
