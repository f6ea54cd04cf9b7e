"""Drills: how they stand, one spot put as a question, and what the coach makes of the answer.

Each offer takes the place of its own sheet, so Back leaves the drills from any of them.
"""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from cardproto.base import Action
from cardproto.games.poker import Call, Check, Fold, Raise, View, rules_of
from cardproto.offers import Press
from cardproto.requests import AskSheet
from cardproto.review import Verdict
from cardproto.sheets import AnyBlock, Cell, Column, Report, Row, Rows, Text, Tone
from cardproto.text import printable
from cardscene.poker import review
from cardscene.poker.chart_request import SEATS, seat_names
from cardscene.poker.sheets import practice
from cardscene.sheet_parts import opens
from cardscene.words import counted

TITLE: Final = "Drills"
_HOW: Final = (
    "The decisions that have cost you most are put to you again, just as you met them. "
    "A spot is learnt once you have played it well twice running, on different days."
)
_COLUMNS: Final = (Column(""), Column("Cards"), Column("Chips", figures=True))
_PLAIN_MOVES: Final[dict[type, str]] = {Fold: "fold", Check: "check", Call: "call"}
_TONES: Final[dict[str, Tone]] = {"good": "good", "unjudged": "quiet"}
_DEEDS: Final = {
    "bring_in": "brought it in",
    "check": "checked",
    "fold": "folded",
    "call": "called",
    "bet": "bet {total:,}",
    "raise": "raised to {total:,}",
    "draw": "drew {amount}",
}


class Pile(NamedTuple):
    """How many spots there are of each kind."""

    to_do: int
    resting: int
    learnt: int


class Turn(NamedTuple):
    """One try at a drill. As a sheet's `about` it is "DRILL/TRIES", and then "/ANSWER"."""

    drill: int
    #: How many tries came before it.
    tries: int
    #: The place of the answer among the question's choices.
    answer: int | None = None

    @classmethod
    def named(cls, about: str) -> "Turn | None":
        found = re.fullmatch(r"([0-9]{1,12})/([0-9]{1,9})(?:/([0-9]))?", about)
        return cls(*(int(part) for part in found.groups() if part)) if found else None

    @property
    def request(self) -> AskSheet:
        return AskSheet("drills", "/".join(str(part) for part in self if part is not None))


class Question(NamedTuple):
    #: The table as the player saw it then.
    view: View
    seat: int
    names: tuple[str, ...]
    choices: tuple[Action, ...]
    #: In words: each of those, and what the player did then.
    labels: tuple[str, ...]
    then: str


def overview(pile: Pile, first: Turn | None, hands: int, coming: int) -> Report:
    """`coming` of their `hands` are being graded. Whoever has a drill need not wait for those."""
    waits = bool(coming) and first is None
    blocks: list[AnyBlock] = [practice.grading(hands, coming)] if waits else []
    blocks.append(Text(_HOW))
    if any(pile):
        titles = ("To practise", "Resting until another day", "Learnt")
        rows = (Row((Cell(name), Cell(f"{n:,}"))) for name, n in zip(titles, pile, strict=True))
        blocks.append(Rows((Column(""), Column("Spots", figures=True)), tuple(rows)))
    elif not waits:
        blocks.append(Text("The coach has found no mistake of yours to practise.", "quiet"))
    if coming and not waits:
        blocks.append(Text(f"The coach is still grading {counted(coming, 'hand')}.", "quiet"))
    return Report(
        title=TITLE,
        blocks=tuple(blocks),
        offers=(Press("begin", "Deal the first", first.request),) if first else (),
        offers_turn=True,
        again_ms=practice.GRADING_MS if waits else None,
    )


def question(asked: Question, turn: Turn, day: str) -> Report:
    view = asked.view
    owed = f"It is {view.owed:,} to call" if view.owed else "You may check"
    ask = "What do you throw?" if view.stage == "drawing" else f"{owed}. What do you do?"
    answers = (_answer_offer(asked, turn._replace(answer=n), n) for n in range(len(asked.choices)))
    return Report(
        title=TITLE,
        subtitle=f"{_stakes(view)} From {day}.",
        blocks=(_table(asked), *map(Text, _history(asked)), Text(ask, "strong")),
        offers=tuple(answers),
        offers_turn=True,
    )


def _answer_offer(asked: Question, turn: Turn, place: int) -> Press:
    """It is not safe, or a second tap on Next would answer the question that it brings.

    All in comes up just where Next was, so it takes two presses.
    """
    view, choice = asked.view, asked.choices[place]
    is_all_in = isinstance(choice, Raise) and view.owed + choice.by == view.seats[asked.seat].cash
    doubt = "Press again to go all in." if is_all_in else ""
    label = _capital(asked.labels[place])
    return Press(_answer_id(choice, place), label, turn.request, doubt=doubt)


def answer(asked: Question, verdict: Verdict, learnt: bool, following: Turn | None) -> Report:
    graded = f"{review.made_words(verdict)}: {review.grade_words(verdict).lower()}."
    if verdict.grade != "good":
        outlook = "This spot will come round again."
    elif learnt:
        outlook = "You have learnt this spot."
    else:
        outlook = "It will come back on another day."
    blocks: tuple[AnyBlock, ...] = (
        _table(asked),
        *(Text(street, "quiet") for street in _history(asked)),
        Text(graded, _TONES.get(verdict.grade, "bad")),
        Text(review.explained(verdict)),
        Text(f"At the table you chose to {printable(asked.then)}. {outlook}", "quiet"),
    )
    done = opens("drills", "That was the last", id="done")
    return Report(
        title=TITLE,
        subtitle=_stakes(asked.view),
        blocks=blocks,
        offers=(Press("next_drill", "Next drill", following.request) if following else done,),
        offers_turn=True,
    )


def _answer_id(choice: Action, place: int) -> str:
    """The plain moves have the ids that they have at a table, and so the same keys."""
    return _PLAIN_MOVES.get(type(choice), f"answer:{place}")


def _capital(words: str) -> str:
    return printable(words[:1].upper() + words[1:])


def _stakes(view: View) -> str:
    stakes, players = view.stakes, counted(sum(1 for seat in view.seats if seat.cards), "player")
    blind = f", big blind {stakes.big_blind:,}" if stakes and stakes.big_blind else ""
    return f"{rules_of(view).title}, {players}{blind}."


def _live(view: View) -> set[int]:
    return {n for n, seat in enumerate(view.seats) if seat.status in ("in", "all_in")}


def _name(asked: Question, seat: int) -> str:
    return "You" if seat == asked.seat else printable(asked.names[seat])


def _places(view: View) -> dict[int, str]:
    """By seat, such as "on the button". A game without blinds has none."""
    count = len(view.seats)
    from_left = [(view.dealer + 1 + place) % count for place in range(count)]
    order = [seat for seat in from_left if view.seats[seat].cards]
    if rules_of(view).forced != "blinds" or len(order) < 2:
        return {}
    # The small blind may be dead, so the seats are counted from the big one.
    big = view.stakes.big_blind if view.stakes else 0
    blinds = [seat for seat in order if view.blinds[seat : seat + 1] == (big,)]
    after = order.index(blinds[0]) + 1 if blinds else min(2, len(order) - 1)
    places = dict(zip(order[after:] + order[:after], seat_names(len(order)), strict=True))
    if after == 1 and len(order) > 2:
        places = {order[0]: "BB", order[-1]: "BTN"}
    return {seat: SEATS[name] for seat, name in places.items()}


def _table(asked: Question) -> Rows:
    """The board, the player, and the rivals who have come in or whose cards can be seen."""
    view, places = asked.view, _places(asked.view)
    acted = {move.seat for move in view.moves if move.deed not in ("ante", "blind")}

    def player(n: int) -> Row:
        who = ", ".join(filter(None, [_name(asked, n), places.get(n)]))
        cards = tuple(filter(None, view.seats[n].cards))
        chips = "All in" if view.seats[n].status == "all_in" else f"{view.seats[n].cash:,}"
        return Row((Cell(who), Cell(cards=cards), Cell(chips)), own=n == asked.seat)

    middle = Cell("The board and the pot" if view.board else "The pot")
    pot = Row((middle, Cell(cards=view.board), Cell(f"{view.pot:,}", "strong")))
    rivals = [
        n for n in sorted(_live(view) - {asked.seat}) if n in acted or any(view.seats[n].cards)
    ]
    return Rows(_COLUMNS, (pot, player(asked.seat), *map(player, rivals)), felt=True)


def _history(asked: Question) -> Iterator[str]:
    """A sentence for each street on which anybody has moved."""
    view = asked.view
    for street in range(view.street + 1):
        bet, told = max(map(abs, view.blinds), default=0) if not street else 0, []
        for move in (each for each in view.moves if each.street == street):
            if move.deed in ("bet", "raise", "bring_in"):
                bet += move.amount
            is_missed = move.deed == "blind" and dict(enumerate(view.blinds)).get(move.seat, 0) < 0
            if words := "posted a missed blind" if is_missed else _DEEDS.get(move.deed):
                deed = words.format(total=bet, amount=move.amount or "none")
                told.append(
                    f"{'you' if move.seat == asked.seat else _name(asked, move.seat)} {deed}"
                )
        if told:
            yield f"{rules_of(view).streets[street].title}: {', '.join(told)}."
