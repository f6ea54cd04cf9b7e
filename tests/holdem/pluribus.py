"""The hands that Pluribus played, as the expert reads them. They were never trained on."""

from pathlib import Path

from cardd.poker.history import phh_reader, phh_replay
from cardd.poker.players.holdem_expert import holdings, spots
from cardd.poker.players.holdem_expert.plans import Outlook
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from tests.hand_files import hands_in

FOLDER = Path(__file__).parents[3] / "shared" / "data" / "phh" / "pluribus"


def decisions(last_street=3):
    """Each reading at which a player moved, with the name, the holding and the move."""
    for path in sorted(FOLDER.glob("*.phh")):
        script = phh_reader.script(hands_in(path)[None])
        hand, terms = phh_replay.replay(script), script.terms
        prices = spots.Prices(terms.variant, terms.sizes[0])
        moves = tuple(hand.moves)
        story = spots.told(prices, terms.order, terms.stacks, terms.blinds, moves, hand.board)
        now = RangeTracker.begin(story.start, Outlook())
        for spot, move in story.steps():
            if spot.street > last_street:
                break
            now = now.at(spot, story.board)
            yield now, script.names[spot.turn], holdings.number_of(hand.known(spot.turn)), move
            now = now.after(move)
