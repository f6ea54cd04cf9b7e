"""The earlier hands of a night, in words."""

from itertools import zip_longest

from msgspec.structs import replace

from cardproto.cards import card_name
from cardproto.framing import read_notice
from cardproto.games.poker import Stakes, View, rules_of
from cardproto.night import PastHand
from cardproto.notation import Notation
from cardproto.notices import Recalled, Update
from cardproto.text import printable
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate
from cardscene.words import listed


def summary(number: int, update: PokerUpdate) -> PastHand:
    """A hand's row in the list of hands, made from its last update. A tape has no other source."""
    view, seat, won = update.view, update.seat, facts.takings(update.view)
    winners = tuple(player.name for n in won if (player := update.players[n]))
    if seat is None or not view.seats[seat].cards:
        return PastHand(number, winners, sum(won.values()), view.board)
    net = won.get(seat, 0) - view.seats[seat].staked
    return PastHand(number, winners, sum(won.values()), view.board, facts.known(view, seat), net)


def outcome(hand: PastHand, notation: Notation) -> str:
    if not hand.winners:
        return "Unfinished"
    verb = "shared" if hand.winners[1:] else "won"
    return printable(f"{listed([*hand.winners])} {verb} {notation.written(hand.pot)}")


def told(hand: PastHand, notation: Notation) -> str:
    said = f"Hand {hand.number}: {outcome(hand, notation)}."
    net = (
        f", and {'won' if hand.net > 0 else 'lost'} {notation.written(abs(hand.net))}"
        if hand.net
        else ""
    )
    if not hand.cards:
        return said + net
    return f"{said} You had {listed([*map(card_name, hand.cards)])}{net}."


def steps(recalled: Recalled) -> list[PokerUpdate]:
    found = map(read_notice, recalled.updates)
    return [each for each in found if isinstance(each, Update) and isinstance(each.view, View)]


def as_dealt(step: PokerUpdate, live: PokerUpdate) -> PokerUpdate:
    """A recalled step, with settings under which its table deals that hand again."""
    view, settings, stakes = step.view, live.settings, step.view.stakes
    rules, scale = rules_of(view), settings.scale(view.hand)
    settings = replace(
        settings,
        format="cash",
        variant=step.settings.variant,
        stakes=step.settings.stakes,
        seats=len(view.seats),
        straddle=settings.straddle
        or max(view.blinds, default=0) > (stakes.big_blind if stakes else 0),
        reveal_all=False,
    )
    if stakes and (live.settings.directed or stakes != settings.stakes_in(rules, scale)):
        settings, scale = replace(settings, rise_every=0, **_prices(stakes)), 1
    players = (
        now if now and then and now.name == then.name else then
        for now, then in zip_longest(live.players, step.players)
    )
    return replace(
        step,
        settings=settings,
        view=replace(view, scale=scale),
        players=tuple(players)[: len(view.seats)],
    )


def _prices(stakes: Stakes) -> dict[str, int]:
    if stakes.big_blind:
        names = ("small_blind", "big_blind", "big_blind_ante")
        return dict(zip(names, (stakes.small_blind, stakes.big_blind, stakes.ante), strict=True))
    sizes = (stakes.bring_in, *stakes.sizes)[-3:]
    return dict(zip(("min_bet", "medium_bet", "max_bet"), sizes, strict=True), ante=stakes.ante)
