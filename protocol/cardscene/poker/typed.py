"""Moves as they are typed in a terminal. Whether one is legal is for the table to say."""

import re
from typing import Final

from cardproto.base import Action, Refused
from cardproto.cards import RANK_NAMES, RANK_OF, Card
from cardproto.fields import one_of, quoted
from cardproto.games.poker import Call, Check, Choose, Discard, Fold, Raise
from cardproto.hands import VARIANTS
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate
from cardscene.words import lower

COMMANDS: Final = {
    "check, k": "stay in for nothing",
    "call, c": "match the bet, or post the bring-in",
    "fold, f": "give up the hand; fold anyway if a check is free",
    "raise to 100, to 100": "raise until the total bet is that much",
    "raise 25, r 25, bet 25": "raise by that much, or by the least with no number",
    "all in": "bet everything",
    "raise pot, raise half": "raise by the size of the pot, or by half of it",
    "discard 4 5, d 2c 7d, d king": "swap cards, by place, name or rank",
    "pat": "keep all your cards",
    "deal 2, deal holdem": "pick the game, when it is dealer's choice",
}

_NO_SPLIT: Final = (
    "A tournament's final table can split the prizes between hands, and each agrees once. "
    "In mid-hand, type propose split."
)
WHY_CLOSED: Final = {
    "rebuy": "A fresh stack is sold only when you are out of chips, and while rebuys are open.",
    "take_back": "You have asked for no chips that have yet to come.",
    "approve": "Nobody is waiting for you to approve a rebuy.",
    "decline": "Nobody is waiting for you to approve a rebuy.",
    "add_on": "No add-on is on sale just now.",
    "straddle": "You can straddle only in a cash game that allows it.",
    "run_twice": "You can run it twice only in a game that allows it.",
    "wait": "Only somebody who is dealt out of a cash game can wait for the big blind.",
    "enter": "Only somebody who is not in a tournament can enter it, while late entry is open.",
    "propose_split": "Only a tournament's final table can propose a split, and only once a hand.",
    "split_icm": _NO_SPLIT,
    "split_chips": _NO_SPLIT,
    "play_on": "Nobody has proposed to split the prizes.",
    "next_table": "Only a watcher of a tournament with several tables can go to the next.",
}


def parse(line: str, update: PokerUpdate) -> Action | None:
    match line.lower().split():
        case ["check" | "k"]:
            return Check()
        case ["call" | "c"] | ["bring", "in"]:
            return Call()
        case ["fold" | "f"] if Check() in update.legal:
            raise Refused("unclear", "You can check for nothing. To give up, type fold anyway.")
        case ["fold" | "f"] | ["fold" | "f", "anyway"]:
            return Fold()
        case ["all", "in"] | ["allin" | "all-in"]:
            return _all_in(update)
        case ["raise" | "r" | "bet" | "b", *amount]:
            return _raise(amount, update)
        case ["to", *amount]:
            return _raise(["to", *amount], update)
        case ["pat"] | ["stand"] | ["stand", "pat"] | ["discard" | "d", "none"]:
            return Discard(())
        case ["discard" | "d", *cards]:
            return discard(" ".join(cards), update)
        case ["deal" | "choose", *game]:
            return _choose(" ".join(game), update)
    return None


def _raises(update: PokerUpdate) -> list[Raise]:
    return [action for action in update.legal if isinstance(action, Raise)]


def _all_in(update: PokerUpdate) -> Action:
    by = facts.all_in_by(update)
    if by is None:
        raise Refused("illegal", "Nobody goes all in at this table. Type raise or call.")
    return Raise(by) if by > 0 else Call()


def _raise(words: list[str], update: PokerUpdate) -> Action:
    if not words:
        return next(iter(_raises(update)), Raise(update.settings.min_bet))
    if words in (["pot"], ["half"]) and (bounds := update.view.raise_bounds):
        share = (update.view.pot + update.view.owed) // (2 if words == ["half"] else 1)
        return Raise(max(bounds[0], min(bounds[1], share)))
    typed = re.fullmatch(r"(to |by )?(\D{0,4}\d.*)", " ".join(words))
    if typed is None:
        raise Refused("bad_action", "Give the sum in figures, as in: raise 25.")
    amount = update.settings.notation.read(typed[2], "bad_action")
    # A total includes the bet that stands, and a raise is only what comes on top of that.
    least = update.view.bet if typed[1] == "to " else 0
    if amount <= least:
        raise Refused("bad_action", f"That must be more than {update.settings.written(least)}.")
    if update.settings.notation.decimals:
        _check_size(amount - least, update)
    return Raise(amount - least)


def _check_size(by: int, update: PokerUpdate) -> None:
    """The rules would refuse it too, but in chips, which at this table are cents."""
    written, sizes = update.settings.written, [each.by for each in _raises(update)]
    if sizes and (bounds := update.view.raise_bounds) and bounds[0] < bounds[1]:
        if not bounds[0] <= by <= bounds[1]:
            least, most = map(written, bounds)
            raise Refused("illegal", f"A raise must be by {least} to {most}.")
    elif sizes and by not in sizes:
        raise Refused("illegal", f"A raise must be by {one_of(map(written, sizes))}.")


def discard(text: str, update: PokerUpdate) -> Discard:
    if not text.strip(" ,"):
        raise Refused("bad_action", "Say which cards, as in: discard 4 5. To keep all, type pat.")
    return Discard(cards_named(text, update))


def cards_named(text: str, update: PokerUpdate) -> tuple[Card, ...]:
    held = () if update.seat is None else facts.in_order(update.view, update.seat)
    names: dict[str, list[Card]] = {}
    for place, card in enumerate(filter(None, held), start=1):
        own = (str(place), card.lower(), card.lower().replace("t", "10"), "last")
        names |= {name: [card] for name in own}
        rank = RANK_NAMES[RANK_OF[card]]
        names[rank] = names[f"{rank}s"] = [*names.get(rank, ()), card]
    words = text.lower().replace(",", " ").split()
    # "345" is three places, as no hand has a 345th card.
    wanted = [part for word in words for part in (word if word.isdecimal() else [word])]
    if stray := next((word for word in wanted if word not in names), None):
        raise Refused("bad_action", f"You hold no card {quoted(stray)}. Type hand to hear them.")
    if vague := next((w for w in wanted if w in RANK_NAMES.values() and names[w][1:]), None):
        raise Refused("bad_action", f"Which {vague}? Give its suit or its place.")
    return tuple(dict.fromkeys(card for word in wanted for card in names[word]))


def _games(update: PokerUpdate) -> list[str]:
    offered = [move.variant for move in update.legal if isinstance(move, Choose)]
    return offered or [*update.settings.games]


def _choose(text: str, update: PokerUpdate) -> Action:
    names = {_letters(name): game for game in VARIANTS for name in (game, facts.title(game))}
    names |= {str(place): game for place, game in enumerate(_games(update), start=1)}
    if game := names.get(_letters(text)):
        return Choose(game)
    raise Refused("bad_action", f"Pick a game by its number: {numbered_games(update)}.")


def numbered_games(update: PokerUpdate) -> str:
    return ", ".join(f"{n} {lower(facts.title(game))}" for n, game in enumerate(_games(update), 1))


def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())
