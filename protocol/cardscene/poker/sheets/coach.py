"""The coach's review of a night or of one hand, as far as it has got.

`about` is "costliest" or "every" for a tab of the whole night, or a number for that hand alone.
Each row makes `ask_hand`, and its offer's id is "decision:HAND:MOVE", so that a client can go to
the moment before that move.
"""

from collections.abc import Sequence
from typing import Final

from cardproto.notation import PLAY_DOLLARS, Notation
from cardproto.notices import Reviewed
from cardproto.offers import Press
from cardproto.requests import AskHand
from cardproto.sheets import AnyBlock, Cell, Column, Progress, Report, Row, Rows, Text, Tone
from cardproto.text import printable
from cardscene.poker import review
from cardscene.poker.review import Point, Review
from cardscene.sheet_parts import Page, opens
from cardscene.words import counted

#: How soon to ask again while hands remain to be reviewed.
AGAIN_MS: Final = 500
_TABS: Final = {"costliest": "Costliest", "every": "Every decision"}
_TONES: Final[dict[str, Tone]] = {"good": "good", "inaccuracy": "strong", "unjudged": "quiet"}


def hand_named(about: str) -> int | None:
    """None if it is about the whole night."""
    topic = Page.named(about).topic
    return int(topic) if topic.isdecimal() else None


def report(
    found: Review,
    answered: int,
    total: int,
    troubles: Sequence[str] = (),
    about: str = "",
    *,
    over: bool = False,
    notation: Notation = PLAY_DOLLARS,
) -> Report:
    """`answered` of `total` hands are in `found`, or have `troubles` that say why not.

    With no tab named, a night that is `over` begins with its costliest decisions.
    """
    page, hand, working = Page.named(about), hand_named(about), answered < total
    if hand is None and page.topic not in _TABS:
        page = Page("costliest" if over else "every")
    points = found.costliest_first() if page.topic == "costliest" else found.latest_first()
    page = page.within(len(points))
    blocks: list[AnyBlock] = []
    if working:
        progress = f"Reviewed {answered:,} of {counted(total, 'hand')}"
        blocks.append(Progress(answered, total, progress))
    blocks += (Text(printable(trouble), "bad") for trouble in troubles[:1])
    if page.skip:
        last = page.skip + len(points[page.rows])
        blocks.append(Text(f"Decisions {page.skip + 1:,} to {last:,} of {len(points):,}", "quiet"))
    else:
        blocks += map(Text, found.standing(notation.written, is_whole=not working))
        blocks += (Text(habit, "strong") for habit in found.habits(notation.written))
    if points:
        rows = tuple(_row(point, notation) for point in points[page.rows])
        blocks.append(Rows(_columns(points), rows))
    elif not working and not troubles:
        blocks.append(Text(_why_empty(found, hand), "quiet"))
    tabs = tuple(opens("coach", label, tab, id=tab) for tab, label in _TABS.items())
    return Report(
        title="The coach" if hand is None else f"The coach on hand {hand:,}",
        blocks=tuple(blocks),
        tabs=tabs if hand is None else (),
        tab=page.topic if hand is None else "",
        pages=page.turns("coach", len(points)),
        again_ms=AGAIN_MS if working else None,
    )


def one_hand(reviewed: Reviewed, notation: Notation) -> Report:
    found = Review()
    found.add(reviewed)
    return report(found, 1, 1, about=str(reviewed.number), notation=notation)


def _why_empty(found: Review, hand: int | None) -> str:
    if hand is not None:
        return "You made no decision in that hand."
    if any(verdict.judged for _, verdict in found.latest_first()):
        return "The coach found nothing to mend."
    if found.latest_first():
        return "The coach has no grade to give yet."
    return "You have not made a decision in a finished hand yet."


def _columns(points: Sequence[Point]) -> tuple[Column, ...]:
    """A decision that has no board names its round in that place."""
    has_board = any(verdict.board for _, verdict in points)
    return (
        Column("Hand", figures=True),
        Column("Your cards", minor=True),
        Column("Board" if has_board else "When", minor=True),
        Column("Your move"),
        Column("Grade"),
        Column("Cost", figures=True),
    )


def _row(point: Point, notation: Notation) -> Row:
    number, verdict = point
    tone = _TONES.get(verdict.grade, "bad")
    cells = (
        Cell(f"{number:,}", "quiet"),
        Cell(cards=verdict.cards),
        Cell(cards=verdict.board) if verdict.board else Cell(printable(verdict.street), "quiet"),
        Cell(review.made_words(verdict)),
        Cell(review.grade_words(verdict), tone),
        Cell(notation.written(-verdict.lost) if verdict.poor else "", tone),
    )
    id = f"decision:{number}:{verdict.move}"
    offer = Press(id, f"Hand {number:,}", AskHand(number), safe=True)
    return Row(cells, review.explained(verdict), offer=offer, spoken=review.told(point))
