"""A stored hand as one viewer met it: a line for a list, or its updates from the deal on."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypeVar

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


def updates(
    table: str, played: Round, key: str, faces: Mapping[str, str]
) -> list[Update[Any, Any]]:
    """`faces` are by name."""
    record, seat = read(played, key)
    terms = record.terms
    stakes = "debt" if terms.debt else "table"
    settings = Settings(seats=len(terms.stacks), variant=terms.variant, stakes=stakes)  # type: ignore[arg-type]
    steps = _steps(settings, record, seat)
    players = tuple(
        Player(name, "person" if own else "ai", face=faces.get(name, "")) if name else None
        for name, own in zip(played.names, played.keys, strict=True)
    )
    return [
        Update(
            table=table,
            game="poker",
            seq=seq,
            seat=seat,
            phase="between" if view.stage == "done" else "playing",
            round=played.round,
            settings=settings,
            players=players,
            events=_without_middle(told),
            view=view,
        )
        for seq, (view, told) in enumerate(steps)
    ]


def read(played: Round, key: str) -> tuple[HandRecord, int | None]:
    """Whoever left in mid-hand did not see all their cards, and is shown it as a watcher was."""
    record = read_record(played.result.record or {})
    own = (n for n in record.terms.order if played.keys[n] == key and n not in played.saw)
    return record, next(own, None)


def _steps(
    settings: Settings, record: HandRecord, seat: int | None
) -> list[tuple[View, list[Event]]]:
    """Each view of the hand from the deal on, with the events that led to it.

    A view lists every move so far, so a view for each move would grow as the square of a hand's
    length. That is why a long hand gets one only as each street begins, and at its end.
    """
    follower = Follower(record, None)
    hand = follower.hand
    by_streets = sum(1 for move in record.moves if move.deed not in _FORCED) > MOST_STEPS
    steps: list[tuple[View, list[Event]]] = []
    events: list[Event] = []
    for step in follower.steps():
        events.append(step.event)
        if not steps:
            wanted = isinstance(step.event, Dealt)
        else:
            wanted = not by_streets or hand.street > steps[-1][0].street or hand.phase == "done"
        if not wanted:
            continue
        view = _view(settings, record, hand, seat)
        if steps and steps[-1][0] == view:
            steps[-1][1].extend(events)
        else:
            steps.append((view, events))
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
