"""Twelve who play one tournament after another through `kills`, half of them in browsers."""

import json
import random

from tests.bench import load
from tests.sim.invariants import cards_in
from tests.socket_phone import SocketPhone

COUNT, CHIPS = 12, 1000
SETTINGS = load.POKER | {
    "format": "tournament",
    "variant": "holdem_nl",
    "entrants": COUNT,
    "starting_cash": CHIPS,
    "rise_every": 3,
    "buy_in": 20,
}


class Phone(SocketPhone):
    def lines(self):
        if not self.receive():
            raise ConnectionResetError
        return [json.dumps(self.unread.popleft()) for _ in range(len(self.unread))]


class Entrants:
    def __init__(self, tally):
        self._tally, self._rng = tally, random.Random(COUNT)
        self._id = None
        #: By table, the latest round and the moves in it that anybody was told of.
        self._told = {}
        #: By table, round and seat.
        self._cards = {}

    def sit(self, address):
        self.seats, self._answered = [], {}
        for number in range(COUNT):
            name = f"Entrant {number}"
            if number % 2:
                seat = Phone(address, name, token=f"{number:032}")
            else:
                seat = load.Seat(address, 1000 + number)
                seat.send(type="hello", protocol=1, name=name)
            self.seats.append(seat)
            if self._id:
                seat.send(type="join", table=self._id)
            else:
                seat.send(type="open", game="poker", settings=SETTINGS)
                self._id = seat.first_update().table
        #: By table, the latest update's number. Those who read late may be behind it.
        self._seqs = {}

    def hear(self, seat, line):
        heard = json.loads(line)
        assert heard["type"] != "error" or heard["code"] in ("stale", "paused"), heard
        if heard["type"] != "update":
            return
        self._check_cards(heard)
        if heard["seq"] >= self._seqs.get(heard["table"], 0):
            self._seqs[heard["table"]] = heard["seq"]
            self._check_moves(heard)
        if heard["phase"] == "over":
            self._close(heard["ledger"])
        elif heard["legal"]:
            moment = heard["table"], heard["round"], len(heard["view"]["moves"])
            if self._answered.get(seat) != moment:
                self._answered[seat] = moment
                seat.send(type="act", seq=heard["seq"], action=self._choose(heard["legal"]))
        elif heard["phase"] in ("waiting", "between") and heard["seat"] is not None:
            moment = heard["table"], heard["round"]
            # After the last hand, the host's `ready` would ask for a rematch.
            won = any(each["cash"] == COUNT * CHIPS for each in heard["view"]["seats"])
            if self._answered.get(seat) != moment and not won:
                self._answered[seat] = moment
                seat.send(type="ready")

    def _choose(self, legal):
        return self._rng.choice(legal[:2] if self._rng.random() < 0.9 else legal)

    def _check_cards(self, update):
        view, seat = update["view"], update["seat"]
        own = cards_in(view["seats"][seat]) if seat is not None else []
        if own:
            dealt = self._cards.setdefault((update["table"], update["round"], seat), own)
            assert own == dealt, "the cards changed"
        if view["stage"] == "betting" and not view["chances"]:
            assert set(cards_in(update)) <= {*own, *view["board"]}, f"a card leaked: {update}"

    def _check_moves(self, update):
        number, moves = self._told.get(update["table"], (0, []))
        now = update["view"]["moves"]
        assert update["round"] >= number, "a hand was lost"
        if update["round"] == number:
            assert now[: len(moves)] == moves, f"{moves} were told, and lost: {update}"
        self._tally["tournament hands"] += update["round"] > number
        self._told[update["table"]] = update["round"], now

    def _close(self, ledger):
        if self._id:
            rows, self._id = ledger["rows"], None
            assert len(rows) == COUNT and not sum(row["net"] for row in rows), ledger
            self._tally["tournaments"] += 1
