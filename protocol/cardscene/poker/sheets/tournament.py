"""How a tournament stands, and the menu in which its last players agree to split the prizes."""

from typing import Final

from cardproto.base import Refused
from cardproto.night import Tournament
from cardproto.sheets import AnyBlock, Item, ItemGroup, Menu, Report, Text
from cardscene.night import tournaments
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.scene import PokerScene
from cardscene.sheet_parts import relabelled

_TICK_MS: Final = 1000


def report(update: PokerUpdate) -> Report:
    event = _tournament(update)
    ticking = event.due_ms is not None and not update.halt and event.state != "over"
    blocks: tuple[AnyBlock, ...] = tuple(map(Text, tournaments.spoken(update)))
    again_ms = _TICK_MS if ticking else None
    return Report(title="The tournament", blocks=blocks, live=True, again_ms=again_ms)


def split_menu(update: PokerUpdate) -> Menu:
    event, offers = _tournament(update), PokerScene(update).offers
    if "split_icm" not in offers:
        raise Refused("not_now", "Only the players at the final table can split the prizes.")
    sure = "Press again to agree. If everybody does, the tournament ends."
    items = [
        Item(relabelled(offers[id], id, offers[id].label, sure), words)
        for id, words in zip(
            ("split_icm", "split_chips"), tournaments.split_words(event), strict=True
        )
    ]
    items.append(
        Item(relabelled(offers.get("play_on"), "play_on", "Play on"), "Turn a split down.")
    )
    proposed = tournaments.hold_up(update) if "play_on" in offers else ""
    group = ItemGroup("", tuple(items))
    return Menu(title="Split the prizes?", subtitle=proposed, groups=(group,), live=True)


def _tournament(update: PokerUpdate) -> Tournament:
    if update.tournament is None:
        raise Refused("illegal", "This table is not part of a tournament.")
    return update.tournament
