"""A stored hand as one viewer met it: a line for a list, or its updates from the deal on."""

from collections.abc import Mapping
from typing import Any, Final

from cardd.games.poker import views
from cardd.games.poker.hand import Hand
from cardd.games.poker.results import HandRecord, read_record
from cardd.phh.following import Follower
from cardd.store.history import Round
from cardproto.base import Event
from cardproto.games.poker import Dealt, Settings, View
from cardproto.night import PastHand
from cardproto.notices import Player, Update

#: A longer hand is stepped through by its streets alone.
MOST_STEPS: Final = 80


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
    terms, follower = record.terms, Follower(record, None)
    stakes = "debt" if terms.debt else "table"
    settings = Settings(seats=len(terms.stacks), variant=terms.variant, stakes=stakes)  # type: ignore[arg-type]
    steps: list[tuple[View, list[Event]]] = []
    events: list[Event] = []
    for step in follower.steps():
        events.append(step.event)
        if steps or isinstance(step.event, Dealt):
            view = _view(settings, record, follower.hand, seat)
            if steps and steps[-1][0] == view:
                steps[-1][1].extend(events)
            else:
                steps.append((view, events))
            events = []
    if len(steps) > MOST_STEPS:
        onward = zip(steps, steps[1:], strict=False)  # noqa: RUF007
        steps = [step for step, (later, _) in onward if later.street > step[0].street] + steps[-1:]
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
            events=tuple(told),
            view=view,
        )
        for seq, (view, told) in enumerate(steps)
    ]


def read(played: Round, key: str) -> tuple[HandRecord, int | None]:
    """Whoever left in mid-hand did not see all their cards, and is shown it as a watcher was."""
    record = read_record(played.result.record or {})
    own = (n for n in record.terms.order if played.keys[n] == key and n not in played.saw)
    return record, next(own, None)


def _view(settings: Settings, record: HandRecord, hand: Hand, seat: int | None) -> View:
    hand.revealed = record.revealed if hand.phase == "done" else {}
    return views.of_hand(settings, hand, seat, record.number)
