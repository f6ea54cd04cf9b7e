"""Heaps as its viewer meets it. Each heap offers a number of its matches."""

from collections.abc import Iterator
from typing import Final

from cardproto.games.heaps import HEAPS, Laid, Settings, Take, Took, View, Won
from cardproto.offers import Amount, Offer
from cardscene.heaps.words import WORDS, matches
from cardscene.scene import SETTLE_MS, Scene
from cardscene.words import does

HEAP_OFFERS: Final = tuple(f"heap_{n}" for n in range(1, HEAPS + 1))


class HeapsScene(Scene[Settings, View]):
    words = WORDS
    ROUND = "game"

    def game_offers(self) -> Iterator[Offer]:
        for heap, size in enumerate(self.update.view.heaps):
            label, take = f"Heap {heap + 1}", Take(heap, 1) if size and self.update.legal else None
            spoken = f"{label}, {matches(size)}."
            yield Amount(HEAP_OFFERS[heap], label, take, spoken, into="count", least=1, most=size)

    def sounds(self) -> list[str]:
        won = Won(self.update.seat) in self.update.events if self.update.seat is not None else False
        heard = {Laid: "deal", Took: "flip", Won: "applause" if won else "turn"}
        return [heard[type(event)] for event in self.update.events if type(event) in heard]

    def settle_ms(self) -> int | None:
        update = self.update
        if any(isinstance(event, Took) and event.seat != update.seat for event in update.events):
            return update.settings.paced(SETTLE_MS)
        return super().settle_ms()

    def drawing(self) -> dict[str, object]:
        view = self.update.view
        ending = None if view.winner is None else WORDS.tell(Won(view.winner), self.update)
        return {"status": ending or self.guidance()}

    def guidance(self) -> str:
        update, view = self.update, self.update.view
        if view.last is None and update.legal:
            return WORDS.how_to_play
        told = WORDS.tell(view.last, update) if view.last else None
        waiting = f"{does(update, view.turn or 0, 'are', 'is')} to move."
        return " ".join(filter(None, (told, "Your turn." if update.legal else waiting)))


SCENE = HeapsScene
