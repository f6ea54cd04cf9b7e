"""A stored hand as one viewer met it: a line for a list, or its updates from the deal on."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from msgspec.structs import replace

from cardd.poker.history.follower import Follower
from cardd.poker.rules import views
from cardd.poker.rules.hand import Hand
from cardd.poker.rules.results import HandRecord, read_record
from cardd.store.history import Round
from cardproto.base import Event
from cardproto.games.poker import Dealt, Settings, View
from cardproto.night import PastHand
from cardproto.notices import Player, Update

T = TypeVar("T")

#: A hand with more moves than this, not counting forced bets, is stepped through by its streets.
MOST_STEPS: Final = 80
#: An update lists no more moves or events than this, so that any hand fits a line of the wire.
MOST_LISTED: Final = 400
_FORCED: Final = ("ante", "blind")


def summary(number: int, played: Round, key: str) -> PastHand:
    record, seat = read(played, key)
    won = {
        n: tally["best_pot"] for n, tally in enumerate(played.result.tallies) if "best_pot" in tally
    }
    winners = tuple(played.names[n] for n in sorted(won, key=lambda n: -won[n]))
    if seat is None:
        return PastHand(number, winners, sum(won.values()), record.board)
    thrown = record.discards.get(seat, ())
    cards = tuple(card for card in record.dealt[seat] if card and card not in thrown)
    net = record.finishing_stacks[seat] - record.terms.stacks[seat]
    return PastHand(number, winners, sum(won.values()), record.board, cards, net)


class Recall(NamedTuple):
    updates: list[Update[Any, Any]]
    #: For every step of the whole hand, how many moves have been made by then.
    moves: list[int]


def recall(
    table: str,
    played: Round,
    key: str,
    faces: Mapping[str, str],
    skip: int = 0,
    most: int | None = None,
) -> Recall:
    """The updates of `most` steps after the first `skip`, or all the rest. `faces` go by name."""
    record, seat = read(played, key)
    terms = record.terms
    stakes = "debt" if terms.debt else "table"
    settings = Settings(seats=len(terms.stacks), variant=terms.variant, stakes=stakes)  # type: ignore[arg-type]
    steps = _steps(settings, record, seat, range(skip, skip + (most or sys.maxsize)))
    players = tuple(
        Player(name, "person" if own else "ai", face=faces.get(name, "")) if name else None
        for name, own in zip(played.names, played.keys, strict=True)
    )
    updates = [
        Update(
            table=table,
            game="poker",
            seq=seq,
            seat=seat,
            phase="between" if view.stage == "done" else "playing",
            round=played.round,
            settings=settings,
            players=players,
            events=_without_middle(events),
            view=view,
        )
        for seq, (_, view, events) in enumerate(steps)
        if view is not None
    ]
    return Recall(updates, [step.moves for step in steps])


def read(played: Round, key: str) -> tuple[HandRecord, int | None]:
    """Whoever left in mid-hand did not see all their cards, and is shown it as a watcher was."""
    record = read_record(played.result.record or {})
    own = (n for n in record.terms.order if played.keys[n] == key and n not in played.saw)
    return record, next(own, None)


class _Step(NamedTuple):
    #: How many have been made by then.
    moves: int
    #: None unless it was asked for, since it is most of what a step costs.
    view: View | None
    #: Those that led to it.
    events: list[Event]


def _steps(settings: Settings, record: HandRecord, seat: int | None, asked: range) -> list[_Step]:
    """Each step of the hand from the deal on.

    A view lists every move so far, so a view for each move would grow as the square of a hand's
    length. That is why a long hand gets one only as each street begins, and at its end.
    """
    follower = Follower(record, None)
    hand = follower.hand
    by_streets = sum(1 for move in record.moves if move.deed not in _FORCED) > MOST_STEPS
    steps: list[_Step] = []
    events: list[Event] = []
    # Where the hand stood at the latest step.
    street, phase = 0, ""
    for step in follower.steps():
        events.append(step.event)
        if not steps:
            wanted = isinstance(step.event, Dealt)
        else:
            wanted = not by_streets or hand.street > street or hand.phase == "done"
        if not wanted:
            continue
        if steps and (len(hand.moves), hand.street, hand.phase) == (steps[-1].moves, street, phase):
            steps[-1].events.extend(events)
        else:
            view = _view(settings, record, hand, seat) if len(steps) in asked else None
            steps.append(_Step(len(hand.moves), view, events))
            street, phase = hand.street, hand.phase
        events = []
    return steps


def _view(settings: Settings, record: HandRecord, hand: Hand, seat: int | None) -> View:
    hand.revealed = record.revealed if hand.phase == "done" else {}
    view = views.of_hand(settings, hand, seat, record.number)
    return replace(view, moves=_without_middle(view.moves))


def _without_middle(items: Sequence[T]) -> tuple[T, ...]:
    if len(items) <= MOST_LISTED:
        return tuple(items)
    half = MOST_LISTED // 2
    return (*items[:half], *items[-half:])
