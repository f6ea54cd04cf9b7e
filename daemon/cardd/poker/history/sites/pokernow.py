"""Reads one hand of a PokerNow log.

A player is written as "NAME @ ID", where the name may itself hold quotation marks and @, and two
players may share it. Every sum that a player bets, calls or posts live is their total for the
street. The log's owner is told "Your hand is", with no name: see `pokernow_owner`.
"""

import re
from collections import Counter
from typing import Final, Literal, NamedTuple

from cardd.poker.history.sites.game_names import variant_named
from cardd.poker.history.sites.transcript import (
    NOTHING,
    SUM,
    Deed,
    Post,
    Transcript,
    amount,
    cards_in,
    credit,
)
from cardd.poker.history.text_files import broken
from cardproto.cards import Card

_START: Final = re.compile(
    r"-- starting hand #\d+(?: \(id: [^()]*\))?(.*?)"
    r'(?: \(dealer: "(.*)"\)| \(dead button\))?(?: --)?$'
)
_STACK: Final = re.compile(rf'(?:: | \| )(?:#(\d{{1,2}}) )?"(.*? @ [\w-]+)" \(({SUM})\)(?= \||$)')
_BY_PLAYER: Final = re.compile(r'"(.*? @ [\w-]+)" (.*)')
_BOARD: Final = re.compile(r"(flop|turn|river)(?: \((second) (run|board)\))?:.*\[(.*)\]", re.I)
_STREETS: Final = {"flop": 1, "turn": 2, "river": 3}
_MOST_SEATS: Final = 10

#: What may follow a player's name. Logs of 2020 have "calls with", "gained" and "wins".
_POST: Final = re.compile(rf"posts an? ([a-z ]+) of ({SUM})")
_BET: Final = re.compile(rf"(calls|bets|raises)[a-z ]* ({SUM})")
_SHOWS: Final = re.compile(r"shows a (.*?)\.?$")
_COLLECTED: Final = re.compile(rf"(?:collected|gained|wins) ({SUM})(?: from pot| with |$)")
_WINNING_CARDS: Final = re.compile(r"\((?:combination|hand): ([^()]*)\)")
_SIDE_BET: Final = re.compile(rf'paid ({SUM}) .*? to "(.* @ [\w-]+)"')
_POSTS: Final[dict[str, Literal["dead", "small", "big", "late", "straddle"]]] = {
    "small blind": "small",
    "big blind": "big",
    "missing small blind": "dead",
    "missed big blind": "late",
    "straddle": "straddle",
}


class LoggedHand(NamedTuple):
    transcript: Transcript
    #: The cards of the log's owner, if they were dealt in.
    own_cards: tuple[Card, ...]
    #: By name, each player's id, which stays the same when they change their name.
    ids: dict[str, str]


def read(entries: list[str]) -> LoggedHand:
    reader = _Reader(entries[0])
    for entry in entries[1:]:
        reader.take(entry)
    return reader.finish()


class _Reader:
    def __init__(self, first: str) -> None:
        start = _START.match(first)
        if start is None:
            raise broken("Its first line cannot be read.")
        # The oldest logs name no game, for there was only one.
        self._hand = Transcript(variant_named(start[1] or "hold'em"), rake=NOTHING)
        self._dealer = start[2]
        #: By "NAME @ ID", the name that is used for that player.
        self._names: dict[str, str] = {}
        self._own_cards: tuple[Card, ...] = ()
        self._street = 0
        self._ended = False

    def take(self, entry: str) -> None:
        hand = self._hand
        if by_player := _BY_PLAYER.match(entry):
            if name := self._name(by_player[1]):
                self._player(name, by_player[2])
        elif self._ended:
            return
        elif entry.startswith("-- ending hand"):
            self._ended = True
        elif entry.startswith(("Player stacks", "Players stacks")):
            self._seat(entry)
        elif entry.startswith("Your hand is"):
            self._own_cards = _cards(entry.removeprefix("Your hand is"))
        elif board := _BOARD.match(entry):
            self._street = _STREETS[board[1].lower()]
            hand.lay(1 if board[2] else 0, self._street, _cards(board[4]))
            hand.double_board |= board[3] == "board"

    def finish(self) -> LoggedHand:
        ids = {name: _id(player) for player, name in self._names.items()}
        return LoggedHand(self._hand, self._own_cards, ids)

    def _name(self, player: str) -> str | None:
        """Somebody who signs in during a hand gets a new id, and somebody may change their name."""
        if player in self._names:
            return self._names[player]
        for part in (_id, _nickname):
            alike = [name for each, name in self._names.items() if part(each) == part(player)]
            if len(alike) == 1:
                return alike[0]
        return None

    def _seat(self, entry: str) -> None:
        seats = _STACK.findall(entry)
        if len(seats) > _MOST_SEATS:
            raise broken(f"A table has {_MOST_SEATS} seats at most.")
        nicknames = Counter(_nickname(player) for _, player, _ in seats)
        for place, (number, player, stack) in enumerate(seats, start=1):
            name = _nickname(player) if nicknames[_nickname(player)] == 1 else player
            self._names[player] = name or player
            self._hand.seat(name or player, int(number or place), amount(stack))
        if self._dealer and (dealer := self._name(self._dealer)):
            self._hand.button = self._hand.players[dealer].seat

    def _player(self, name: str, words: str) -> None:
        hand, line = self._hand, f"{name} {words}"
        if shown := _SHOWS.match(words):
            hand.see(name, _cards(shown[1]))
            if not self._ended:
                hand.showed.add(name)
        elif side_bet := _SIDE_BET.match(words):
            if winner := self._name(side_bet[2]):
                credit(hand.side_bets, name, -amount(side_bet[1]))
                credit(hand.side_bets, winner, amount(side_bet[1]))
        elif self._ended:
            return
        elif "bomb pot" in words:
            hand.posts.append(Post(name, "ante", amount(words)))
        elif words in ("folds", "checks"):
            hand.deeds.append(
                Deed(line, self._street, name, "fold" if words == "folds" else "check")
            )
        elif bet := _BET.match(words):
            kind: Literal["call", "raise"] = "call" if bet[1] == "calls" else "raise"
            hand.deeds.append(Deed(line, self._street, name, kind, amount(bet[2]), is_total=True))
        elif post := _POST.match(words):
            other: Literal["ante", "dead"] = "ante" if "ante" in post[1] else "dead"
            hand.posts.append(Post(name, _POSTS.get(post[1], other), amount(post[2])))
        elif collected := _COLLECTED.match(words):
            credit(hand.collected, name, amount(collected[1]))
            if winning := _WINNING_CARDS.search(words):
                board = [card for board in hand.boards for card in board]
                hand.see(name, tuple(card for card in _cards(winning[1]) if card not in board))


def _id(player: str) -> str:
    return player.rpartition(" @ ")[2]


def _nickname(player: str) -> str:
    return player.rpartition(" @ ")[0]


def _cards(text: str) -> tuple[Card, ...]:
    if "?" in text:
        raise broken(
            "Its suits were lost when the file was saved. Download the log again, or save it as "
            '"CSV UTF-8".'
        )
    return cards_in(text)
