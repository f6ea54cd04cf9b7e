"""One sentence on why, for a player who asks for advice."""

from cardd.poker.players.move_values import DRAWS
from cardproto import hands
from cardproto import odds as chances
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.poker import Call, Discard, Fold, Raise, View
from cardproto.odds import rivals_of


def reason(view: View, seat: int, cards: list[Card], action: Action, chance: float) -> str:
    """`chance` is that of winning a showdown against all who are in."""
    if isinstance(action, Discard):
        return f"{DRAWS[len(action.cards)]}: {_why_draw(cards, len(action.cards))}."
    holding = hands.words(cards, before_draw=not view.street)
    outlook = f"{holding[0].upper()}{holding[1:]} wins about {chance:.0%} against this betting"
    ahead = chance * (len(rivals_of(view, seat)) + 1) > 1
    priced_in = chance >= chances.pot_odds(view, seat)
    match action:
        case Raise():
            why = "so build the pot" if ahead else "but a bet may make better hands fold"
        case Call():
            why = "which is worth the price" if priced_in else "and there is more to be won later"
            if not priced_in and view.street:
                why = "a close call that keeps a bluffer honest"
        case Fold():
            why = "too little with more bets to come" if priced_in else "too little at this price"
            if priced_in and view.street:
                why = "which is too close to pay for"
        case _:
            why = "but a check may draw a bet" if chance > 0.75 else "so see what comes for free"
    return f"{outlook}, {why}."


def _why_draw(cards: list[Card], count: int) -> str:
    if count == 1 and (four := hands.four_card_hand(cards)):
        return f"go for the {hands.label_name(four[0]).lower()}"
    if count != len(hands.book_discard(cards)):
        return "it hides what you hold"
    if hands.label(cards) == "runt":
        return "keep the two highest cards"
    return f"keep the {hands.words(cards)}"
