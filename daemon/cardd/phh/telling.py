"""A replayed hand as a story for people."""

from collections.abc import Iterator
from typing import Final

from cardd.games.poker.hand import Cards, Hand
from cardd.games.poker.views import showdown
from cardd.phh.reading import Script
from cardd.phh.replaying import finishing_stacks
from cardproto.games.poker import Dealt, Moved, Returned, Share

_DEEDS: Final = {
    "ante": "antes {}",
    "blind": "posts a blind of {}",
    "bring_in": "brings it in for {}",
    "check": "checks",
    "fold": "folds",
    "call": "calls {}",
    "bet": "bets {}",
    "raise": "raises by {}",
    "muck": "mucks",
}


def story(script: Script, hand: Hand) -> Iterator[str]:
    names = script.names
    # A hand that was turned up before its last card is shown twice. Once is enough to tell.
    told_of: set[int] = set()
    for event in hand.news:
        if isinstance(event, Dealt):
            yield from _street(script, hand, event.street)
        elif isinstance(event, Returned):
            yield f"  {names[event.seat]} takes back {script.written(event.amount):,} uncalled"
        elif event.deed != "show" or event.seat not in told_of:
            yield f"  {names[event.seat]} {_deed(script, hand, event)}"
            if event.deed == "show":
                told_of.add(event.seat)
    yield "Result" if hand.phase == "done" else "The history stops before the hand ends"
    for shown in showdown(hand) if hand.phase == "done" else ():
        low = f", and {shown.low_words}" if shown.low else ""
        yield f"  {names[shown.seat]}: {shown.words}{low}"
    for share in hand.shares:
        yield f"  {names[share.seat]} wins {script.written(share.amount):,}{_source(hand, share)}"
    stacks = finishing_stacks(script, hand)
    amounts = ("unknown" if stack is None else f"{stack:,}" for stack in stacks)
    yield "Stacks: " + ", ".join(f"{name} {n}" for name, n in zip(names, amounts, strict=True))
    if script.recorded and script.recorded != stacks and not script.bottomless:
        yield "The file records other stacks: " + ", ".join(f"{n:,}" for n in script.recorded)


def _text(cards: Cards) -> str:
    return " ".join(card or "??" for card in cards)


def _street(script: Script, hand: Hand, number: int) -> Iterator[str]:
    so_far = hand.variant.streets[: number + 1]
    street = so_far[-1]
    held = sum(each.down + each.up for each in so_far)
    last = len(so_far) == len(hand.variant.streets)
    board = hand.board if last else hand.board[: sum(each.board for each in so_far)]
    yield f"{street.title}: {_text(board)}" if board else street.title
    for seat, name in enumerate(script.names):
        cards, thrown = hand.cards[seat], hand.discards.get(seat, ())
        cards = cards[: len(cards) - len(thrown)] + thrown
        if dealt := cards[held - street.down - street.up : held]:
            yield f"  {name} is dealt {_text(dealt)}"


def _deed(script: Script, hand: Hand, event: Moved) -> str:
    cards = hand.cards[event.seat]
    if event.deed == "show":
        return f"shows {_text(cards)}"
    if event.deed == "draw":
        if not event.amount:
            return "stands pat"
        return f"swaps {_text(hand.discards[event.seat])} for {_text(cards[-event.amount :])}"
    text = _DEEDS[event.deed].format(f"{script.written(event.amount):,}")
    return f"{text} and is all in" if event.all_in else text


def _source(hand: Hand, share: Share) -> str:
    half = "" if share.half == "whole" else f" for the {share.half}"
    if not any(other.pot for other in hand.shares):
        return half
    return f"{half} from {f'side pot {share.pot}' if share.pot else 'the main pot'}"
