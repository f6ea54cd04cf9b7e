"""Who took each pot of a finished hand, and with what.

A view lists a share for each winner of each pot, half and board. An award gathers the shares that
were won together. Pots next to each other that went the same way are told as one.
"""

from itertools import groupby
from typing import NamedTuple

from cardproto.games.poker import Share, View


class Award(NamedTuple):
    #: Such as "Side pot" or "Low half". It is empty where there was only one thing to win.
    title: str
    amount: int
    seats: tuple[int, ...]
    #: The winning hand in words, if it was shown.
    holding: str


def awards(view: View) -> list[Award]:
    """By board, the main pot first."""
    runs = sorted({share.run for share in view.shares})
    found = []
    for run in runs:
        pots = _pots([share for share in view.shares if share.run == run])
        for number, shares in enumerate(pots):
            for half in dict.fromkeys(share.half for share in shares):
                won = [share for share in shares if share.half == half]
                parts = (
                    ("first board", "second board")[run] if len(runs) > 1 else "",
                    _pot_title(number, len(pots)),
                    "" if half == "whole" else f"{half} half",
                )
                title = ", ".join(filter(None, parts)).capitalize()
                seats = tuple(dict.fromkeys(share.seat for share in won))
                amount = sum(share.amount for share in won)
                found.append(Award(title, amount, seats, _holding(view, won[0])))
    return found


def _pots(shares: list[Share]) -> list[list[Share]]:
    by_pot = [list(same) for _, same in groupby(shares, key=lambda share: share.pot)]
    alike = groupby(by_pot, key=lambda pot: {(share.seat, share.half) for share in pot})
    return [[share for pot in pots for share in pot] for _, pots in alike]


def _pot_title(number: int, count: int) -> str:
    if count == 1:
        return ""
    if number == 0:
        return "main pot"
    return "side pot" if count == 2 else f"side pot {number}"


def _holding(view: View, share: Share) -> str:
    for hand in view.second_shown if share.run else view.shown:
        if hand.seat == share.seat:
            return hand.low_words if share.half == "low" else hand.words
    return ""
