"""Buying chips in a cash game: what is on offer, what waits, and a night that waits for a rebuy."""

from collections.abc import Iterator
from fractions import Fraction

from cardproto.games.poker import Settings, top_up
from cardproto.money import cents
from cardproto.night import Purchase
from cardproto.notation import Notation, in_currency
from cardproto.notices import Player
from cardproto.offers import Amount, Offer, Press
from cardproto.requests import Approve, CancelRebuy, Rebuy
from cardproto.text import printable
from cardscene import table
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate


def chips_in(purchase: Purchase, notation: Notation) -> str:
    return "a fresh stack" if purchase.amount is None else notation.written(purchase.amount)


def price_of(chips: int, settings: Settings) -> str:
    """What so many chips cost, to the nearest cent. It is empty unless the game is for money."""
    if not (settings.buy_in and (currency := settings.played_for)):
        return ""
    worth = Fraction(chips * cents(settings.buy_in, currency), settings.starting_cash)
    return in_currency(currency).written(round(worth))


def may_buy(update: PokerUpdate) -> bool:
    """Whether the table sells chips, and has another hand to come."""
    goes_on = update.phase not in ("waiting", "over") and not update.last_hand
    return update.settings.rebuys and goes_on and not update.tournament


def is_in_hand(update: PokerUpdate) -> bool:
    """Whether the viewer was dealt into a hand that is not over, even if they have folded."""
    view, seat = update.view, update.seat
    if seat is None or view.stage in ("waiting", "done"):
        return False
    return view.seats[seat].status not in ("away", "out", "empty")


def own(update: PokerUpdate) -> Purchase | None:
    me = table.me(update)
    return me.purchase if me else None


def top_up_offer(update: PokerUpdate) -> Iterator[Offer]:
    if update.seat is None or not may_buy(update):
        return
    stacks, seat = facts.stacks_before_hand(update.view), update.seat
    # What is staked in a hand in play may yet be lost.
    in_front = update.view.seats[seat].cash if is_in_hand(update) else stacks[seat]
    most = top_up(update.settings, stacks, seat) + stacks[seat] - in_front
    if most > 0 and stacks[seat] >= 0:
        presets: tuple[tuple[str, int], ...] = (("The most", most),)
        if (short := update.settings.starting_cash - in_front) > 0:
            presets = (("To a first stack", short), *presets)
        buy = Rebuy(most)
        yield Amount("top_up", "Top up", buy, into="amount", least=1, most=most, presets=presets)


def waiting_offers(update: PokerUpdate) -> Iterator[Offer]:
    """For purchases that wait. The host answers one at a time, round the table."""
    if purchase := own(update):
        what = "rebuy" if purchase.amount is None else "top-up"
        yield Press("take_back", f"Cancel my {what}", CancelRebuy())
    if not table.is_host(update):
        return
    for seat, player in enumerate(update.players):
        if player and not player.gone and player.purchase and player.purchase.needs_approval:
            amount, what = (
                player.purchase.amount,
                chips_in(player.purchase, update.settings.notation),
            )
            yield Press(
                "approve", printable(f"Let {player.name} add {what}"), Approve(seat, amount)
            )
            no = Approve(seat, amount, allow=False)
            yield Press("decline", printable(f"Say no to {player.name}"), no)
            return


def own_words(update: PokerUpdate) -> str:
    """What the viewer is waiting for, if anything."""
    if (purchase := own(update)) is None:
        return ""
    if purchase.needs_approval:
        return f"You have asked the host for {chips_in(purchase, update.settings.notation)}."
    return f"You get {chips_in(purchase, update.settings.notation)} at the next deal."


def awaits_rebuy(update: PokerUpdate) -> bool:
    """Whether no hand can be dealt until somebody buys in again. It holds for a tournament too."""
    if update.view.stage != "done" or update.phase == "over":
        return False
    if event := update.tournament:
        return event.rebuys and event.left < 2
    if not may_buy(update) or update.queue:
        return False
    seated = [
        (player, held.status != "out" or _is_buying(player))
        for held, player in zip(update.view.seats, update.players, strict=False)
        if player and not player.gone
    ]
    funded = [player for player, has_chips in seated if has_chips]
    if any(player.kind != "ai" for player in funded):
        # Computers buy in again as long as a person has chips to play them with.
        funded = [player for player, has_chips in seated if has_chips or player.kind == "ai"]
    return len(funded) < 2 <= len(seated)


def _is_buying(player: Player) -> bool:
    return player.purchase is not None and not player.purchase.needs_approval
