"""A tournament's sheets: how it stands, the split of its prizes, and what its host can change."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from cardproto.base import Refused
from cardproto.games.poker_settings import STEERED
from cardproto.night import Tournament
from cardproto.offers import Press
from cardproto.requests import CancelEntry, Configure
from cardproto.sheets import AnyBlock, Heading, Item, ItemGroup, Menu, Report, Text
from cardproto.text import printable
from cardscene import table
from cardscene.forms import Filled, Values
from cardscene.night import tournaments
from cardscene.night.titles import stakes_title
from cardscene.night.tournaments import Overview, PaidEntry
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.scene import PokerScene
from cardscene.sheet_parts import Page, relabelled
from cardscene.sheets import settings_forms
from cardscene.sheets.menus import may_change_settings
from cardscene.words import counted

_TICK_MS: Final = 1000
_LEVELS_SHOWN: Final = 4
#: As many as the setting may hold.
_MOST_LEVELS: Final = 60


def report(update: PokerUpdate, overview: Overview | None) -> Report:
    """There is an `overview` while the tournament is being played."""
    event = _tournament(update)
    ticking = bool(event.due_ms or event.split_due_ms) and not update.halt
    blocks: list[AnyBlock] = [*map(Text, tournaments.spoken(update))]
    if overview:
        blocks.append(Heading("Coming levels"))
        for number, level in enumerate(overview.coming_levels[:_LEVELS_SHOWN], event.level + 1):
            blocks.append(Text(f"Level {number}: {stakes_title(update.settings, level)}."))
    if overview and table.is_host(update):
        for number, players in overview.tables.items():
            stacks = "; ".join(
                f"{name} {update.settings.written(chips)}" for name, chips in players
            )
            blocks += [Heading(f"Table {number}"), Text(printable(f"{stacks or 'Nobody'}."))]
    again_ms = _TICK_MS if ticking else None
    return Report(title="The tournament", blocks=tuple(blocks), live=True, again_ms=again_ms)


def split_menu(update: PokerUpdate) -> Menu:
    event, offers = _tournament(update), PokerScene(update).offers
    if "propose_split" not in offers:
        raise Refused(
            "not_now", f"The prizes cannot be split now. {tournaments.why_no_split(update)}"
        )
    propose = relabelled(offers["propose_split"], "propose_split", "Propose a split")
    items = [Item(propose, "The next hand waits, so that the sums stand still.")]
    sure = "Press again to agree. If everybody does, the tournament ends."
    ways = {"split_icm": "Split by ICM", "split_chips": "Split by chips"}
    both_sums = tournaments.split_words(event, update.settings)
    for (id, label), sums in zip(ways.items(), both_sums, strict=True):
        how = tournaments.WAYS_EXPLAINED[id.removeprefix("split_")]
        if offer := offers.get(id):
            items.append(Item(relabelled(offer, id, offer.label, sure), f"{how} {sums}"))
        else:
            later = f"{how} The sums come when this hand is over."
            items.append(Item(relabelled(None, id, label), later))
    play_on = relabelled(offers.get("play_on"), "play_on", "Play on")
    talk = tournaments.talk_words(event, update.clock_ms)
    return Menu(
        title="Split the prizes?",
        subtitle=" ".join(talk) or (tournaments.hold_up(update) if event.split_asked_by else ""),
        groups=(ItemGroup("", (*items, Item(play_on, "Turn a split down."))),),
        live=True,
        again_ms=_TICK_MS if event.split_due_ms and not update.halt else None,
    )


def entries_menu(update: PokerUpdate, entries: Sequence[PaidEntry], about: str) -> Menu:
    """It has every table's entrants, and those who are out or have left."""
    page, items = Page.named(about).within(len(entries)), []
    for entry in entries[page.rows]:
        name = printable(entry.name)
        request = None if entry.obstacle else CancelEntry(entry.name)
        sure = f"Press again to cancel {name}'s entry. It cannot be undone."
        chips = f"{update.settings.written(entry.chips)} in chips" if entry.chips else "out"
        facts = [counted(entry.buys, "buy-in"), chips, *(["not here"] if entry.absent else [])]
        offer = Press(f"cancel:{entry.name}", f"Cancel {name}'s entry", request, doubt=sure)
        items.append(Item(offer, entry.obstacle or f"{', '.join(facts)}."))
    note = (
        "For an entry made in error. Its buy-ins leave the prizes, and its chips leave play. "
        "That player pays nothing and wins nothing, and everybody is told."
    )
    return Menu(
        title="Entries",
        groups=(ItemGroup("", tuple(items), note),),
        pages=page.turns("entries", len(entries)),
        live=True,
    )


def settings_form(update: PokerUpdate, overview: Overview, values: Values) -> Filled:
    """For a tournament that has begun. Its field of levels holds those that are still to come."""
    table.check_host(update)
    if not may_change_settings(update):
        raise Refused("not_now", "The tournament has no more hands to come.")
    coming = [level if level[2] else level[:2] for level in overview.coming_levels]
    present = replace(overview.settings, levels=tuple(coming[:_MOST_LEVELS]))
    fixed = [key for key in present.__struct_fields__ if key not in STEERED]
    form, _, changes = settings_forms.draft(present, values, "Settings", "Save", fixed)
    first = _tournament(update).level + 1
    form = replace(form, subtitle=f"Everybody is told. Levels lists those from level {first} on.")
    if changes is None:
        return Filled(form)
    if not changes:
        return Filled(form, "Nothing was changed.")
    return Filled(form, "Saved, and everybody has been told.", Configure(changes))


def _tournament(update: PokerUpdate) -> Tournament:
    if update.tournament is None:
        raise Refused("illegal", "This table is not part of a tournament.")
    return update.tournament
