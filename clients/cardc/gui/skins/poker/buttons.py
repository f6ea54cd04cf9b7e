"""The controls of the poker table. A move that is not on offer stays in its place, greyed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cardc.gui.pages.table.statistics import show_statistics
from cardc.gui.skins import interludes
from cardc.gui.skins.poker import places, wager
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.cards import card_name
from cardproto.games.poker import Call, Check, Choose, Discard, Fold, Raise
from cardproto.hands import VARIANTS
from cardproto.requests import Rebuy, Restart, SitOut
from cardscene.poker import facts
from cardscene.poker.facts import money
from cardscene.poker.typed import GAMES

if TYPE_CHECKING:
    from cardc.gui.skins.poker.skin import PokerSkin


def moves(table: "PokerSkin") -> list[Control]:
    view, seat = table.view, table.update.seat
    if seat is None:
        return []
    if view.seats[seat].status == "out":
        return broke(table)
    if view.seats[seat].status in ("away", "empty"):
        return []
    if view.stage == "choosing":
        return _games(table) if view.turn == seat else []
    if view.stage == "drawing" and facts.in_hand(view, seat):
        return [*_cards(table, seat), _discard(table)]
    return [*_cards(table, seat), *_staying(table), *_raising(table)]


def broke(table: "PokerSkin") -> list[Control]:
    """What is left to somebody who has no chips."""
    update = table.update
    alone = sum(1 for player in update.players if player and player.kind != "ai") == 1
    rebuy = partial(table.request, Rebuy()) if update.settings.rebuys else None
    restart = partial(table.request, Restart()) if alone else None
    boxes = places.ROW.inset(100, 0).columns(4)
    watch = interludes.ready_control(table, boxes[1], facts.way_out(table.view))
    if table.playing:
        watch = Control("ready", boxes[1], "Watching", None)
    return [
        Control("rebuy", boxes[0], "Buy in again", rebuy, "primary", "rebuy"),
        replace(watch, kind="button") if rebuy else watch,
        Control("restart", boxes[2], "New game", restart),
        Control("leave", boxes[3], "Leave the table", partial(table.command, "leave")),
    ]


def tools(table: "PokerSkin") -> list[Control]:
    update = table.update
    me = facts.me(update)
    advised = update.advice and table.playing and facts.in_hand(table.view, update.seat)
    resting = bool(me and me.sitting_out)
    seated = update.seat is not None and table.view.seats[update.seat].status != "out"
    may_rest = seated and update.phase != "over"

    def tool(name: str, place: int, label: str, press: Callable[[], object] | None) -> Control:
        chosen = bool(press) and name == table.panel
        box = places.TOOLS[place]
        return Control(name, box, label, press, shortcut=name, chosen=chosen, size=theme.TINY + 1)

    rest = partial(table.send, SitOut(not resting)) if may_rest else None
    return [
        tool("odds", 0, "Odds", table.show_odds if advised else None),
        tool("ask", 1, "Ask", table.ask if advised and update.legal else None),
        tool("statistics", 2, "Statistics", partial(table.errand, show_statistics)),
        tool("sit_out", 3, "Deal me in" if resting else "Watch", rest),
    ]


def _move(
    table: "PokerSkin", name: str, box: Box, label: str, action: Action | None, key: str = ""
) -> Control:
    if action is None or action not in table.legal:
        return Control(name, box, label, None, shortcut=key or name)
    spoken = table.words.describe(action, table.update)
    press = partial(table.play, action)
    return Control(name, box, label, press, shortcut=key or name, spoken=spoken, action=action)


def _staying(table: "PokerSkin") -> list[Control]:
    view = table.view
    call = table.words.describe(Call(), table.update) if view.owed else "Call"
    if view.owed and facts.all_in_by(table.update) == 0:
        call += ", all in"
    return [
        _move(table, "fold", places.FOLD, "Fold", Fold()),
        _move(table, "check", places.CHECK, "Check", Check()),
        _move(table, "call", places.CALL, call, Call()),
    ]


def _raise_label(table: "PokerSkin", by: int) -> str:
    all_in = by == facts.all_in_by(table.update)
    return f"{'All in' if all_in else 'Raise' if table.view.bet else 'Bet'} {money(by)}"


def _raising(table: "PokerSkin") -> list[Control]:
    view, variant = table.view, VARIANTS[table.view.variant]
    if variant.betting == "no_limit":
        return _any_amount(table)
    sizes: tuple[int, ...] = facts.bet_sizes(table.update)
    boxes, names = places.RAISES, ["raise_1", "raise_2", "raise_3"]
    if variant.betting == "fixed_limit":
        sizes = (sizes[1 + variant.streets[view.street].big],)
        boxes, names = [places.RAISING], names[-1:]
    offered = [move.by for move in table.update.legal if isinstance(move, Raise)]
    row = []
    for number, (name, box) in enumerate(zip(names, boxes, strict=True)):
        by = offered[number] if number < len(offered) else sizes[number]
        move = Raise(by) if number < len(offered) else None
        row.append(_move(table, name, box, _raise_label(table, by), move))
    return row


def _any_amount(table: "PokerSkin") -> list[Control]:
    stake = table.wager if table.legal else None
    if stake is None:
        label = "Raise" if table.view.bet else "Bet"
        return [
            Control("less", places.LESS, "−", None, shortcut="raise_1"),
            Control("step", places.STEP, "Step", None, shortcut="pick_5", size=theme.TINY + 1),
            Control("more", places.MORE, "+", None, shortcut="raise_2"),
            Control("wager", places.WAGER, label, None, shortcut="raise_3"),
        ]

    def setter(name: str, box: Box, label: str, key: str, change: Callable[[], None]) -> Control:
        said = {"−": "Less", "+": "More", "Half": "Half the pot"}.get(label, label)
        size = theme.BODY if len(label) == 1 else theme.TINY + 1
        press = partial(table.set_wager, change)
        return Control(name, box, label, press, shortcut=key, spoken=said, size=size)

    presets = zip(places.PRESETS, wager.PRESETS, stake.presets, strict=True)
    move = Raise(stake.amount)
    return [
        *(
            setter(f"preset:{n}", box, label, f"pick_{n + 1}", partial(stake.choose, amount))
            for n, (box, label, amount) in enumerate(presets)
        ),
        setter("less", places.LESS, "−", "raise_1", partial(stake.nudge, -1)),
        setter("step", places.STEP, f"Step {money(stake.step)}", "pick_5", stake.next_step),
        setter("more", places.MORE, "+", "raise_2", partial(stake.nudge, 1)),
        Control(
            "wager",
            places.WAGER,
            _raise_label(table, move.by),
            partial(table.play, move),
            shortcut="raise_3",
            spoken=table.words.describe(move, table.update),
            action=move,
        ),
    ]


def _cards(table: "PokerSkin", seat: int) -> list[Control]:
    """They can be marked from the deal on, to plan the draw and to see its odds."""
    view = table.view
    if not (facts.in_hand(view, seat) and facts.before_draw(view, seat)):
        return []
    row = []
    for index, card in enumerate(filter(None, facts.in_order(view, seat))):
        box = places.card(places.NEAR, index, view.variant)
        if card in table.marked:
            box = Box(box.x, box.y - places.LIFT, box.w, box.h + places.LIFT)
        spoken = f"{card_name(card)}, {'discard' if card in table.marked else 'keep'}"
        press, key = partial(table.mark, card), f"pick_{index + 1}"
        row.append(Control(f"card:{card}", box, card, press, "bare", key, spoken=spoken))
    return row


def _discard(table: "PokerSkin") -> Control:
    move, label = Discard(table.marked), f"Discard {len(table.marked) or 'none'}"
    ready = bool(table.legal)
    return Control(
        "discard",
        places.DISCARD,
        label,
        partial(table.play, move) if ready else None,
        "primary",
        "discard",
        spoken=table.words.describe(move, table.update),
        action=move if ready else None,
    )


def _games(table: "PokerSkin") -> list[Control]:
    return [
        _move(table, game, box, VARIANTS[game].title, Choose(game), f"pick_{number}")
        for number, (game, box) in enumerate(zip(GAMES, places.GAMES, strict=True), start=1)
    ]
