"""The hands that Pluribus played, as the expert reads them. They were never trained on."""

from pathlib import Path

from cardd.ai.poker.holdem import holdings, spots
from cardd.ai.poker.holdem.plans import Outlook
from cardd.ai.poker.holdem.reading import Reading
from cardd.phh import reading, replaying

FOLDER = Path(__file__).parents[3] / "shared" / "data" / "phh" / "pluribus"


def decisions(last_street=3):
    """Each reading at which a player moved, with the name, the holding and the move."""
    for path in sorted(FOLDER.glob("*.phh")):
        script = reading.script(reading.hands_in(path)[None])
        hand, terms = replaying.replay(script), script.terms
        prices = spots.Prices(terms.variant, terms.sizes[0])
        moves = tuple(hand.moves)
        story = spots.told(prices, terms.order, terms.stacks, terms.blinds, moves, hand.board)
        now = Reading.begin(story.start, Outlook())
        for spot, move in story.steps():
            if spot.street > last_street:
                break
            now = now.at(spot, story.board)
            yield now, script.names[spot.turn], holdings.number_of(hand.known(spot.turn)), move
            now = now.after(move)
