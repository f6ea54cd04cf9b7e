"""Heaps as its viewer meets it: four rows of matches, each of which offers a number of them."""

from collections.abc import Iterator
from typing import Final

from cardproto.board import MATCH, Board, Move, Place, Plate, Result, Zone
from cardproto.games.heaps import HEAPS, Laid, Settings, Take, Took, View, Won
from cardproto.offers import Amount, Offer
from cardscene.board.scene import BoardScene, Key
from cardscene.heaps.words import WORDS, matches
from cardscene.words import counted, does

#: The id of each heap's zone, and of the offer to take from it.
_IDS: Final = tuple(f"heap_{n}" for n in range(1, HEAPS + 1))
_MOVES: Final = tuple(Move(id, zone=id, verb="Take") for id in _IDS)
_MATCH: Final = Place(MATCH)


class HeapsScene(BoardScene[Settings, View]):
    words = WORDS
    ROUND = "game"
    KEYS = tuple(Key(id, f"Mark a match in heap {n}", str(n)) for n, id in enumerate(_IDS, 1))
    EMBLEM = (MATCH,) * 5
    MOST_AT_ONE_WINDOW = 2

    def game_offers(self) -> Iterator[Offer]:
        for heap, size in enumerate(self.update.view.heaps):
            label, take = f"Heap {heap + 1}", Take(heap, 1) if size and self.update.legal else None
            spoken = f"{label}, {matches(size)}."
            yield Amount(_IDS[heap], label, take, spoken, into="count", least=1, most=size)

    def sounds(self) -> list[str]:
        won = Won(self.update.seat) in self.update.events if self.update.seat is not None else False
        heard = {Laid: "deal", Took: "flip", Won: "applause" if won else "turn"}
        return [heard[type(event)] for event in self.update.events if type(event) in heard]

    def drawing(self) -> Board:
        return Board(
            zones=tuple(map(self._heap, range(HEAPS))),
            plates=(self._plate(0), self._plate(1)),
            moves=_MOVES,
            status=self._status(),
            result=self._result(),
        )

    def _heap(self, heap: int) -> Zone:
        """The matches that the last move took are left as traces."""
        size, last = self.update.view.heaps[heap], self.update.view.last
        places = (_MATCH,) * size
        if last and last.heap == heap:
            places += (Place(MATCH, state="gone", seat=last.seat),) * last.count
        label = f"Heap {heap + 1}"
        refusal = "It is not your turn." if size else f"{label} is empty."
        return Zone(_IDS[heap], "row", "middle", places, label=label, count=size, refusal=refusal)

    def _plate(self, seat: int) -> Plate:
        view, player = self.update.view, self.update.players[seat]
        note = counted(view.wins[seat], "win")
        if player and player.skill:
            note += f" · {player.skill}"
        if seat == view.winner:
            return Plate(note=note, state="won")
        return Plate(note=note, state="to_move" if seat == view.turn else "plain")

    def _status(self) -> str:
        update, view = self.update, self.update.view
        if view.turn is None:
            return ""
        told = WORDS.tell(view.last, update) if view.last else WORDS.how_to_play
        if update.legal:
            return f"{told} Your turn."
        return f"{told} {does(update, view.turn, 'are', 'is')} to move."

    def _result(self) -> Result | None:
        update, winner = self.update, self.update.view.winner
        if winner is None:
            return None
        loser = f"{does(update, 1 - winner, 'took', 'took')} the last match."
        start = f"The heaps began as {' · '.join(map(str, update.view.start))}"
        return Result(does(update, winner, "win"), (loser, start))


SCENE = HeapsScene
