"""Speed as its viewer meets it."""

from collections.abc import Iterator
from typing import Final

from cardproto.base import Event
from cardproto.games import speed
from cardproto.games.speed import NEIGHBOURS, STACKS, Fill, Play, Settings, View, fits
from cardproto.offers import Offer, Pick
from cardscene.scene import Scene
from cardscene.speed.pending import COMMITTED_MS, FORGIVEN_MS
from cardscene.speed.tallies import CATEGORIES
from cardscene.speed.words import COUNTDOWNS, WORDS, reason, verdict

_SOUNDS: Final[dict[type[Event], str]] = {
    speed.Dealt: "deal",
    speed.Shuffled: "deal",
    speed.Counting: "tick",
    speed.Flipped: "go",
}


class SpeedScene(Scene[Settings, View]):
    words = WORDS
    STATISTICS = CATEGORIES

    def game_offers(self) -> Iterator[Offer]:
        """A move may build on one that is still on its way, or aim at a card just covered."""
        view, seat = self.update.view, self.update.seat
        if seat is None or not self.playing:
            return
        tops = list(filter(None, view.seats[seat].tops))
        plays = tuple(
            (card, pile, on)
            for pile, cards in enumerate(view.centre)
            for on in (*cards, *tops)
            for card in tops
            if fits(card, on)
        )
        play = Play("As", 0, "As")
        yield Pick("play", "Play a card", play, into=("card", "pile", "on"), options=plays)
        fills = tuple((card, stack) for card in tops for stack in range(STACKS))
        yield Pick("fill_gap", "Fill a gap", Fill("As", 0), into=("card", "stack"), options=fills)

    def drawing(self) -> dict[str, object]:
        update, view = self.update, self.update.view
        tops = view.seats[update.seat or 0].tops
        return {
            "countdown": COUNTDOWNS[view.countdown] if view.countdown else "",
            "verdict": f"{verdict(update)}. {reason(update)}" if view.outcome else "",
            "fits": {card: sorted(NEIGHBOURS[card]) for card in tops if card},
            "fumble_ms": update.settings.fumble_for_ms,
            "forgiven_ms": FORGIVEN_MS,
            "committed_ms": COMMITTED_MS,
        }

    def sounds(self) -> list[str]:
        """Less those of moves, for a player at this machine has heard their own already."""
        return [_SOUNDS[type(event)] for event in self.update.events if type(event) in _SOUNDS]


SCENE = SpeedScene
