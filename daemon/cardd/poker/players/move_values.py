"""What an expert makes of each move at one decision, for Ask and for the coach."""

from collections.abc import Callable
from typing import Final, NamedTuple

from cardproto.base import Action
from cardproto.cards import RANK_OF
from cardproto.games.poker import Call, Discard, Fold, Raise, View, rules_of
from cardproto.odds import cards_of
from cardscene.poker.facts import bring_in_due, raise_verb, raised_from

#: Writes a number of chips.
Sums = Callable[[int], str]

#: A move that is made less often than this is only what is left of a solver's first guesses.
NOISE: Final = 0.04
#: By the number of cards thrown.
DRAWS: Final = ("Stand pat", "Draw one", "Draw two", "Draw three", "Draw four", "Draw five")


class Option(NamedTuple):
    action: Action
    #: How often a sound player makes it, and the chips that it wins over the hand on average.
    chance: float
    value: float


class Cost(NamedTuple):
    """The chips that one move loses beside another, on average."""

    #: After allowing for what the estimate may be out by, and before.
    least: float
    likely: float


FREE: Final = Cost(0, 0)
UNKNOWN: Final = Cost(0, float("inf"))


class Estimate(NamedTuple):
    """One variant's expert on one decision."""

    options: list[Option]
    #: Given one of the options and then any legal move, what the second loses beside the first.
    cost: Callable[[Action, Action], Cost]
    #: The share of the pot at a showdown, and whether it was never seen to be beaten.
    wins: float
    unbeaten: bool
    #: The rivals, in words to follow "against". Empty if there is nothing special to say of them.
    against: str = ""
    #: False where the values are rough.
    sure: bool = False
    #: Whether the options' chances are those of a solved strategy.
    solved: bool = False
    #: Whether the rivals' answer to a move is a guess, since hardly any hand would make it.
    is_guess: Callable[[Action], bool] = lambda move: False
    #: The chance to win if the rivals' bets tell less of their hands than the expert takes them to.
    #: None where its ranges are loose already.
    wins_if_looser: Callable[[], float] | None = None


def in_words(action: Action, view: View, seat: int, sums: Sums) -> str:
    """With its sum as the move's button has it, or with the ranks that a draw keeps."""
    match action:
        case Raise(by):
            if view.owed + by == view.seats[seat].cash and rules_of(view).any_amount:
                return f"go all in for {sums(view.bet + by)}"
            return f"{raise_verb(view).removesuffix(' by').lower()} {sums(raised_from(view) + by)}"
        case Discard(cards):
            kept = [card for card in cards_of(view, seat) if card not in cards]
            ranks = "-".join(card[0] for card in sorted(kept, key=lambda card: -RANK_OF[card]))
            return DRAWS[len(cards)].lower() + (f" to {ranks}" if cards and kept else "")
        case Call():
            return f"{'bring in' if bring_in_due(view) else 'call'} {sums(view.owed)}"
    return "fold" if action == Fold() else "check"
