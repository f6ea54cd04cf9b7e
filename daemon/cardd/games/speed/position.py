"""Builds a game from a view, dealing afresh the cards that lie face down."""

from cardd.games.game import Now, require
from cardd.games.speed.state import Side, State
from cardproto.cards import DECK, Card, unseen
from cardproto.games.speed import SIDE, Hand, Settings, View


def state_from(view: View, settings: Settings, now: Now) -> State:
    if view == State().view():
        return State()
    tops = [card for hand in view.seats for card in hand.tops if card]
    seen = [*tops, *view.centre[0], *view.centre[1], *view.shuffled]
    require(len(set(seen)) == len(seen), "a card appears twice")
    _check_counts(view)
    hidden = now.chance.shuffled(unseen(seen))
    for_sides = now.chance.shuffled(view.shuffled) or hidden
    first, second = (_side(hand, hidden, for_sides) for hand in view.seats)
    state = State(
        round=view.round,
        sides=(first, second),
        centre=(list(view.centre[0]), list(view.centre[1])),
        shuffled=bool(view.shuffled),
        countdown=view.countdown,
        due_ms=view.due_ms,
        flips=view.flips,
        began_ms=view.began_ms,
        outcome=view.outcome,
        over=view.over,
        champion=view.champion,
    )
    require(state.view() == view, "its parts disagree")
    _check_match(state, settings)
    if state.outcome is None:
        _check_clock(state, settings, now)
    return state


def _side(hand: Hand, hidden: list[Card], for_side: list[Card]) -> Side:
    return Side(
        stacks=[
            [*(hidden.pop() for _ in range(size - 1)), card] if card else []
            for card, size in zip(hand.tops, hand.sizes, strict=True)
        ],
        side=[for_side.pop() for _ in range(hand.side)],
        wins=hand.wins,
        reactions=hand.reactions,
        reacting_ms=hand.reacting_ms,
        quickest_ms=hand.quickest_ms,
    )


def _check_counts(view: View) -> None:
    for hand in view.seats:
        for number, (card, size) in enumerate(zip(hand.tops, hand.sizes, strict=True)):
            require(size <= number + 1, "a stack is taller than it was dealt")
            require((card is None) == (size == 0), "a stack's top card and size disagree")
    first, second = (hand.side for hand in view.seats)
    total = first + second + sum(hand.left for hand in view.seats) + sum(map(len, view.centre))
    require(total == len(DECK), f"it has {total} cards")
    if view.shuffled:
        sides_fit = first + second == len(view.shuffled) and first - second in (0, 1)
    else:
        sides_fit = first == second == max(0, SIDE - view.flips)
    require(sides_fit, "the side piles do not fit the flips")
    flipped = view.flips > 0
    require(all(bool(pile) == flipped for pile in view.centre), "the centre does not fit the flips")
    require((view.began_ms is not None) == flipped, "its start does not fit the flips")


def _check_match(state: State, settings: Settings) -> None:
    require(1 <= state.round <= settings.best_of, "the match has no such round")
    finished = state.round - 1 if state.outcome is None else state.round
    require(sum(side.wins for side in state.sides) <= finished, "more rounds were won than played")
    if state.outcome is None:
        require(not state.over and state.champion is None, "the match ended in mid-round")
        require(all(side.left for side in state.sides), "a player is already out")
    else:
        require(state.due_ms is None and state.countdown is None, "a clock runs after the end")
        require(state.over or state.round < settings.best_of, "the match should be over")


def _check_clock(state: State, settings: Settings, now: Now) -> None:
    if not state.flips:
        expected: tuple[str | None, ...] = ("start",)
    else:
        expected = (None, "idle") if state.can_play(0) or state.can_play(1) else ("stuck",)
    require(state.countdown in expected, "the countdown does not fit the cards")
    longest_ms = settings.countdown_ms if state.countdown else settings.stall_seconds * 1000
    in_time = state.due_ms is not None and state.due_ms <= now.ms + longest_ms
    require(in_time and (state.began_ms or 0) <= now.ms, "its times do not fit the clock")
