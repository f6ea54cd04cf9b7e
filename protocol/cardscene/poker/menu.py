"""What poker adds to the table's menu, and the tables that it offers in the lobby."""

from collections.abc import Mapping
from typing import Final

from cardproto.games.poker import Settings
from cardproto.offers import Offer, Press
from cardproto.requests import SetLevel
from cardproto.sheets import Item
from cardscene import table
from cardscene.night import tournaments
from cardscene.night.presets import PRESETS, settings_of
from cardscene.night.titles import terms_title
from cardscene.poker.choices import wishes_at
from cardscene.poker.facts import PokerUpdate
from cardscene.sheet_parts import GameItems, Opening, opens, relabelled

#: By the id of each standing wish, what it means.
_MEANINGS: Final = {
    "straddle": "Post double after the big blind, and act last.",
    "run_twice": "When all in, deal the rest of the board twice.",
    "wait": "Come back then, and post no missed blind.",
}


def items(update: PokerUpdate, offers: Mapping[str, Offer]) -> GameItems:
    begun, event = update.phase != "waiting", update.tournament
    reading = [
        Item(opens("guide", "What wins")),
        Item(opens("ledger", "The ledger", when=begun)),
        Item(opens("this_hand", "This hand", when=begun)),
        Item(opens("hands", "Earlier hands", when=begun)),
        Item(opens("coach", "The coach", when=begun)),
        Item(opens("practice", "Get better")),
        Item(opens("club", "The club")),
        Item(opens("tab", "The tab")),
    ]
    playing, hosting = [], []
    if update.settings.directed:
        reading.append(Item(opens("tournament", "The tournament", when=event is not None)))
        reading.append(Item(opens("floor", "Every table", when=begun and event is not None)))
        split = opens("split", "Split the prizes", when="propose_split" in offers)
        why_not = tournaments.why_no_split(update)
        playing.append(Item(split, why_not or "The last players agree to share them."))
        if update.settings.rebuy_levels:
            playing.append(_detailed(offers, "rebuy", "Buy in again"))
        if update.settings.add_on:
            playing.append(_detailed(offers, "add_on", "Take the add-on"))
        if update.settings.approve_rebuys:
            playing.append(_detailed(offers, "take_back", "Take back a request for chips"))
        hosting += _levels(update)
        has_begun = event is not None and event.state != "entering"
        hosting.append(
            Item(opens("entries", "Entries", when=has_begun), "Cancel one made in error.")
        )
    else:
        hosting.append(Item(opens("correct", "Correct a stack", when=may_correct(update))))
        if update.settings.rebuys:
            playing.append(Item(opens("top_up", "Top up", when="top_up" in offers)))
            playing.append(_detailed(offers, "rebuy", "Buy in again"))
            playing.append(_detailed(offers, "take_back", "Cancel a top-up"))
    if update.settings.approve_rebuys or "approve" in offers:
        hosting.append(_detailed(offers, "approve", "Approve a rebuy"))
        hosting.append(_detailed(offers, "decline", "Decline a rebuy"))
    for wish, label in wishes_at(update.settings).items():
        playing.append(_wish(update, offers, wish, label))
    return GameItems(tuple(playing), tuple(reading), tuple(hosting))


def _levels(update: PokerUpdate) -> list[Item]:
    event = update.tournament
    steers = event is not None and event.state not in ("entering", "last_hand", "over")
    level = event.level if event else 1
    sure = "Press again to change the blinds."
    on = SetLevel(level + 1) if steers else None
    back = SetLevel(level - 1) if steers and level > 1 else None
    return [
        Item(Press("level_on", "Next level", on, doubt=sure), "Its clock starts now."),
        Item(Press("level_back", "Back a level", back, doubt=sure), "Its clock starts afresh."),
    ]


def may_correct(update: PokerUpdate) -> bool:
    """Only in a cash game that has another hand to come."""
    under_way = update.phase not in ("waiting", "over")
    return under_way and not update.settings.directed and not update.last_hand


def presets() -> list[Opening]:
    found = []
    for name, preset in PRESETS.items():
        settings = settings_of(name, {}, shared=True)
        about = f"{preset.about} {terms_title(Settings(**settings))}"
        found.append(Opening(name, preset.title, about, "poker", settings, preset.emblem))
    return found


def _detailed(offers: Mapping[str, Offer], id: str, label: str) -> Item:
    """An item whose label stays the same. While it is open, its detail has the sum."""
    offer = offers.get(id)
    doubt = offer.doubt if isinstance(offer, Press) else ""
    detail = offer.label if offer and offer.label != label else ""
    return Item(relabelled(offer, id, label, doubt), detail)


def _wish(update: PokerUpdate, offers: Mapping[str, Offer], wish: str, label: str) -> Item:
    player = table.me(update)
    state = "on" if player and wish in player.prefers else "off"
    return Item(relabelled(offers.get(wish), wish, f"{label}: {state}"), _MEANINGS[wish])
