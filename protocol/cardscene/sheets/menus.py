"""The menu over a table, and the menus that it leads to: leaving, and the host's list of players.

Which items the table's menu has depends only on the game and its settings, so each keeps its place
while play goes on. The host's group comes last, so nothing moves when that role passes on. The few
items that are wanted most come first, in a group without a title.
"""

from typing import Final

from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.games import spec
from cardproto.offers import Press
from cardproto.requests import HandOver, Leave, Restart, SitOut
from cardproto.sheets import Item, ItemGroup, Menu
from cardproto.text import printable
from cardscene import table
from cardscene.scene import AnyScene
from cardscene.sheet_parts import empty_seat, face_of, opens, relabelled
from cardscene.sheets import host_tools
from cardscene.words import AnyUpdate

_BETWEEN: Final = "Before a game begins, or once it is over."
#: The ids of the items that come first, at a table that has them.
_FIRST: Final = ("sit_out", "ledger", "scores", "help", "invitation", "leave")


def table_menu(scene: AnyScene) -> Menu:
    update, own = scene.update, scene.menu_items()
    about = spec(update.game)
    reading = [*own.reading, Item(opens("statistics", "Statistics"))]
    if about.boards:
        reading.append(Item(opens("scores", "High scores", scene.scores_topic(), id="scores")))
    reading.append(Item(opens("help", "Help", scene.help_topic(), id="help")))
    groups = [
        ItemGroup("Play", (*_playing(scene), *own.playing)),
        ItemGroup("Look up", tuple(reading)),
        ItemGroup("Come and go", _coming_and_going(scene)),
    ]
    if table.is_host(update):
        groups.append(ItemGroup("As host", (*_hosting(scene), *own.hosting)))
        if about.is_kit:
            giving_up = _another_game(update, "Even in mid-game, which nobody then wins.")
            groups.append(ItemGroup("To finish", (giving_up, _finish(scene))))
        elif about.drop_in:
            groups.append(ItemGroup("To finish", (_finish(scene),)))
    title = table.title(update, scene.words.billing(update.settings)[0])
    return Menu(title=title, groups=_most_wanted_first(groups), live=True)


def _most_wanted_first(groups: list[ItemGroup]) -> tuple[ItemGroup, ...]:
    by_id = {item.offer.id: item for group in groups for item in group.items}
    first = ItemGroup("", tuple(by_id[id] for id in _FIRST if id in by_id))
    rest = (
        ItemGroup(group.title, tuple(item for item in group.items if item not in first.items))
        for group in groups
    )
    return first, *rest


def has_game_to_lose(update: AnyUpdate) -> bool:
    """Whether somebody who leaves must first be asked what is to become of their seat."""
    return update.seat is not None and _under_way(update)


def leave_menu(update: AnyUpdate, *, may_keep: bool) -> Menu:
    """`may_keep` is whether the room would know the player again, as it would not a guest."""
    if update.seat is None:
        raise Refused("not_seated", "You are only watching, so you have no seat to keep.")
    if not _under_way(update):
        then = "Somebody else may take it."
    elif _is_alone(update):
        then = "The game ends here."
    elif update.tournament:
        then = "Your buy-in stays in the prizes. Your chips stay in play, and are blinded away."
    elif update.settings.has_stand_ins:
        then = "The computer plays on in your place."
        if update.settings.played_for:
            then += " What you have won or lost stays in the ledger."
    else:
        then = "Your chips go in the ledger."
    keep = Press("keep", "Keep my seat", Leave(keep=True) if may_keep else None)
    kept = "It waits for you to come back." if may_keep else "A guest's seat cannot be kept."
    give_up = Press("give_up", "Give it up", Leave(), doubt="Press again to give up your seat.")
    items = Item(keep, kept), Item(give_up, then)
    return Menu(title="Leave the table?", groups=(ItemGroup("", items),), live=True)


def players_menu(update: AnyUpdate) -> Menu:
    """It has a place for every seat, taken or not."""
    table.check_host(update)
    offers, items = table.over_players(update), []
    for seat, player in enumerate(update.players):
        if player is None or player.gone:
            items.append(empty_seat(seat))
            continue
        label = printable(f"{seat + 1}. {player.name}")
        offer = opens("player", label, player.name, id=f"seat:{seat}", when=seat in offers)
        items.append(
            Item(offer, _status_words(update, seat), face=face_of(player.name, player.face))
        )
    return Menu(title="Players", groups=(ItemGroup("", tuple(items)),), live=True)


def player_menu(update: AnyUpdate, name: str) -> Menu:
    """It goes by the name, so that it never comes to be about whoever has the seat next."""
    table.check_host(update)
    seat = table.seat_of(update, name)
    if seat is None:
        raise Refused("illegal", f"Nobody called {quoted(name)} is at this table.")
    offers = {each.id: each for each in table.over_players(update).get(seat, ())}
    # In a race, a silent player has some time to come back before their seat can be taken.
    halt = update.halt
    wait_ms = (halt.wait_ms or 0) if halt and halt.reason == "silent" else 0

    def handing_over(id: str, label: str, detail: str) -> Item:
        if wait_ms:
            return Item(Press(id, label, None), "They still have time to come back.")
        if id not in offers:
            return Item(Press(id, label, None), "Only for somebody who is away.")
        return Item(relabelled(offers[id], id, label, "Press again to take their seat."), detail)

    removal, sure = f"remove:{seat}", printable(f"Press again to remove {name}.")
    if removal in offers:
        about_removal = f"They cannot come back to this game. {_after_removal(update)}".strip()
    elif seat == update.seat:
        about_removal = "You cannot remove yourself, but you can leave."
    elif update.seat is None:
        about_removal = "A host who is only watching cannot remove anybody."
    else:
        about_removal = "A computer cannot be removed from this game."
    items = [Item(relabelled(offers.get(removal), removal, "Remove", sure), about_removal)]
    if update.tournament and update.tournament.state != "entering":
        cancelling = opens("entries", "Cancel an entry")
        items.append(Item(cancelling, "Takes a player's buy-in and chips out of the tournament."))
    if spec(update.game).drop_in and not update.tournament:
        player = update.players[seat]
        is_dealt = player is not None and player.kind != "ai" and not player.sitting_out
        sit_out = Press(f"sit_out:{seat}", "Sit them out", SitOut(seat=seat) if is_dealt else None)
        items.append(Item(sit_out, "They keep their seat and chips, and can ask to be dealt in."))
    if not update.tournament:
        has_ledger = spec(update.game).drop_in and _under_way(update)
        settled = "What they have won or lost stays in the ledger." if has_ledger else ""
        items.append(handing_over(f"give:{seat}:", table.release_label(update), settled))
    for offer in offers.values():
        if isinstance(offer.makes, HandOver) and offer.makes.to:
            items.append(handing_over(offer.id, offer.label, "They take it as it stands."))
    return Menu(
        title=printable(name),
        subtitle=_status_words(update, seat),
        groups=(ItemGroup("", tuple(items)),),
        live=True,
        again_ms=wait_ms or None,
    )


def _after_removal(update: AnyUpdate) -> str:
    """What becomes of the chips and the money of somebody who is removed."""
    if update.phase == "over":
        return "The result stands."
    if table.is_between_games(update):
        return "They pay nothing." if update.settings.played_for else ""
    if update.tournament:
        return (
            "Their buy-in stays in the prizes. Their chips are blinded away, and may still place."
        )
    if spec(update.game).drop_in:
        return "What they have won or lost stays in the ledger."
    return "The computer plays on in their place." if update.settings.has_stand_ins else ""


def may_change_settings(update: AnyUpdate) -> bool:
    if update.tournament:
        return update.tournament.state not in ("last_hand", "over")
    return not _under_way(update) or spec(update.game).drop_in


def _playing(scene: AnyScene) -> list[Item]:
    offers = scene.offers
    items = [
        Item(relabelled(offers["pause"], "pause", "Pause")),
        Item(relabelled(offers["resume"], "resume", offers["resume"].label)),
        Item(relabelled(offers["advice"], "advice", "Hint")),
    ]
    if spec(scene.update.game).drop_in:
        player = table.me(scene.update)
        label = "Deal me in" if player and player.sitting_out else "Sit out and watch"
        items.append(Item(relabelled(offers["sit_out"], "sit_out", label)))
    return items


def _coming_and_going(scene: AnyScene) -> tuple[Item, ...]:
    if has_game_to_lose(scene.update):
        leave = opens("leave", "Leave the table")
    else:
        leave = Press("leave", "Leave the table", Leave())
    if scene.allows("just_watch"):
        sit_down = relabelled(scene.offers["just_watch"], "just_watch", "Just watch")
    else:
        buys_in = scene.allows("sit_down") and not scene.update.own_seat
        label = scene.offers["sit_down"].label if buys_in else "Sit down"
        sit_down = relabelled(scene.offers.get("sit_down"), "sit_down", label)
    inviting, people = opens("invitation", "Invite a friend"), opens("people", "People")
    return Item(inviting), Item(people), Item(sit_down), Item(leave)


def _hosting(scene: AnyScene) -> list[Item]:
    update = scene.update
    starts = ["start", "fill"] if table.can_start_short(update) else ["fill"]
    ordering = [
        Item(opens("seats", "Order of the seats", when=host_tools.may_arrange(update)), _BETWEEN)
    ]
    if update.settings.directed:  # Its seats are drawn by lot, and computers enter as it starts.
        ordering = []
    elif spec(update.game).drop_in:
        starts.append("add_computer")
    starting = [scene.offers[id] for id in starts]
    moving_on = [] if spec(update.game).is_kit else [_another_game(update, _BETWEEN)]
    return [
        *(Item(relabelled(each, each.id, each.label, each.doubt)) for each in starting),
        Item(opens("settings", "Settings", when=may_change_settings(update))),
        Item(opens("players", "Players")),
        *ordering,
        *moving_on,
        Item(opens("save_game", "Make it a house game")),
        _restart(scene),
    ]


def _another_game(update: AnyUpdate, detail: str) -> Item:
    return Item(opens("next_game", "Another game", when=host_tools.may_move_on(update)), detail)


def _restart(scene: AnyScene) -> Item:
    may_restart = any(isinstance(offer.makes, Restart) for offer in scene.offers.values())
    restart = opens("restart", "Restart", when=may_restart)
    event = scene.update.tournament
    if event and scene.update.phase == "over":
        again = relabelled(scene.offers["ready"], "restart", "Play again")
        return Item(again, "A new tournament, with the same settings.")
    if event and event.state == "entering":
        return Item(restart, "The tournament has not begun.")
    if event and not may_restart:
        return Item(restart, "End the tournament first, and then choose Play again.")
    return Item(restart, f"A new game, once a {scene.ROUND} is over.")


def _finish(scene: AnyScene) -> Item:
    """It cannot be undone, so it stands apart from the everyday items."""
    offer = scene.offers["finish"]
    if scene.update.tournament:
        then = "Those who are left are placed by their chips, and take those places' prizes."
    elif scene.update.settings.played_for:
        then = "The ledger then shows who pays whom."
    else:
        then = "The result is then shown."
    finish = relabelled(offer, "finish", offer.label, "Press again to end it.")
    if spec(scene.update.game).is_kit:
        return Item(finish, "Whoever leads wins.")
    if table.is_left_over(scene.update):
        return Item(finish, "Any hand in play is void, and the night goes on the tab.")
    return Item(finish, f"Any hand in play is the last. {then}")


def _status_words(update: AnyUpdate, seat: int) -> str:
    player = update.players[seat]
    assert player
    marks = {
        "you": seat == update.seat,
        "a computer": player.kind == "ai",
        "a bot": player.kind == "bot",
        "away": player.away,
        "sitting out": player.sitting_out,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds).capitalize()


def _under_way(update: AnyUpdate) -> bool:
    return update.phase not in ("waiting", "over")


def _is_alone(update: AnyUpdate) -> bool:
    """Whether nobody else is there to keep the table open."""
    people = sum(bool(each and each.kind != "ai" and not each.gone) for each in update.players)
    one_table = update.tournament is None or update.tournament.entered <= update.settings.seats
    return people == 1 and one_table and not (update.watchers or update.queue)
