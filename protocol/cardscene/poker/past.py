"""The earlier hands of a night, in words."""

from cardproto.cards import card_name
from cardproto.framing import read_notice
from cardproto.games.poker import View
from cardproto.night import PastHand
from cardproto.notices import Recalled, Update
from cardproto.text import printable
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate
from cardscene.sums import money
from cardscene.words import listed


def summary(number: int, update: PokerUpdate) -> PastHand:
    """From a hand's last update, as a tape has it."""
    view, seat, won = update.view, update.seat, facts.takings(update.view)
    winners = tuple(player.name for n in won if (player := update.players[n]))
    if seat is None or not view.seats[seat].cards:
        return PastHand(number, winners, sum(won.values()), view.board)
    net = won.get(seat, 0) - view.seats[seat].staked
    return PastHand(number, winners, sum(won.values()), view.board, facts.known(view, seat), net)


def outcome(hand: PastHand) -> str:
    if not hand.winners:
        return "Unfinished"
    verb = "shared" if hand.winners[1:] else "won"
    return printable(f"{listed([*hand.winners])} {verb} {money(hand.pot)}")


def told(hand: PastHand) -> str:
    held = f" You had {listed([*map(card_name, hand.cards)])}" if hand.cards else ""
    net = f", and {'won' if hand.net > 0 else 'lost'} {money(abs(hand.net))}" if hand.net else ""
    return f"Hand {hand.number}: {outcome(hand)}.{held}{net}{'.' * bool(held)}"


def steps(recalled: Recalled) -> list[PokerUpdate]:
    found = map(read_notice, recalled.updates)
    return [each for each in found if isinstance(each, Update) and isinstance(each.view, View)]
