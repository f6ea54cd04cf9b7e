"""Where poker's offers lie.

At the player's turn, a move that is closed stays in its place, greyed. At any other time it is not
drawn at all, though its key still tells a listener what is awaited.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from cardc.gui.skins.interludes import Button
from cardc.gui.skins.poker import places
from cardc.gui.skins.poker.wager import Wager
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.control import Control, Kind
from cardproto.cards import Card, card_name
from cardproto.games.poker import Choose, Discard, Raise
from cardscene.poker.choices import RAISES, REACTIONS, raise_label
from cardscene.poker.early import Early
from cardscene.poker.scene import PokerScene
from cardscene.words import counted

#: A key goes with what its preset means, wherever that stands.
_PRESET_KEYS: Final = {
    "Min": "preset_1",
    "Half": "preset_2",
    "Pot": "preset_3",
    "All in": "preset_4",
}
_SMALL: Final = theme.TINY
_STAYING: Final = {"fold": places.FOLD, "check": places.CHECK, "call": places.CALL}
_THREE_SIZES: Final = dict(zip(RAISES, places.RAISES, strict=True))


def _closed_kind(scene: PokerScene) -> Kind:
    return "button" if scene.update.legal else "bare"


def presses(scene: PokerScene, button: Button) -> list[Control]:
    offers = scene.offers
    boxes = _STAYING | (_THREE_SIZES if RAISES[0] in offers else {RAISES[-1]: places.WAGER})
    games = [offer.id for offer in offers.values() if isinstance(offer.makes, Choose)]
    kind = _closed_kind(scene)
    size = theme.BODY if len(games) <= 6 else theme.TINY
    return [
        *(button(id, box, shortcut=id, kind=kind) for id, box in boxes.items() if id in offers),
        *(
            button(id, box, shortcut=f"pick_{n + 1}" if n < 9 else "", size=size)
            for n, (id, box) in enumerate(zip(games, places.games(len(games)), strict=False))
        ),
    ]


def early(
    scene: PokerScene, chosen: Early | None, choose: Callable[[Early], None]
) -> list[Control]:
    """Each lies where the move that it comes to will, and has that move's key."""
    boxes = {
        "check_fold": places.FOLD,
        "check": places.CHECK,
        "call": places.CALL,
        "call_any": places.CALL_ANY,
    }
    row = []
    for id, box in boxes.items():
        key = "fold" if id == "check_fold" else id
        if (each := scene.early.get(id)) is None:
            row.append(Control(f"early:{id}", box, id.title(), None, "bare", key))
            continue
        on, press = bool(chosen and chosen.id == id), partial(choose, each)
        move = each.label.lower().replace("/", " or ")
        spoken = f"When your turn comes, {move}: {'on' if on else 'off'}"
        label = f"✓ {each.label}" if on else each.label
        row.append(
            Control(
                f"early:{id}",
                box,
                label,
                press,
                "outline",
                key,
                chosen=on,
                spoken=spoken,
                size=theme.SMALL + 1,
                meaning=(each.label, each.when),
            )
        )
    return row


def reactions(button: Button) -> list[Control]:
    boxes = zip(REACTIONS, places.REACTIONS, strict=True)
    return [button(id, box, kind="outline", size=_SMALL) for id, box in boxes]


def broke(scene: PokerScene, button: Button, leave: Callable[[], None]) -> list[Control]:
    """What is left to somebody who has no chips."""
    boxes = (places.RESULTS if scene.allows("show") else places.ROW.inset(100, 0)).columns(4)
    kind = "button" if scene.allows("rebuy") else "primary"
    way_on = "end_night" if scene.allows("end_night") else "ready"
    if scene.allows("take_back"):
        buying = button("take_back", boxes[0])
    else:
        buying = button("rebuy", boxes[0], kind="primary", shortcut="rebuy")
    return [
        buying,
        button(way_on, boxes[1], kind=kind, shortcut="ready" if scene.allows("ready") else ""),
        button("new_game", boxes[2]),
        Control("leave", boxes[3], "Leave the table", leave),
    ]


def tools(presses: Mapping[str, Callable[[], object] | None], chosen: str) -> list[Control]:
    """Each has its place in turn, and one that has no use just now leaves its place empty."""
    boxes = places.FOUR_TOOLS if len(presses) > len(places.TOOLS) else places.TOOLS
    return [
        Control(
            id, box, id.title(), press, "outline", id, chosen=id == chosen, size=_SMALL, safe=True
        )
        for (id, press), box in zip(presses.items(), boxes, strict=False)
        if press
    ]


def corners(scene: PokerScene, button: Button, top_up: Callable[[], None]) -> list[Control]:
    """At the ends of the row, while it holds no moves."""
    small = partial(button, size=theme.SMALL)
    row = [small("next_table", places.SHOW)] if scene.allows("next_table") else []
    for id in ("rebuy", "approve", "end_night", "take_back", "add_on", "enter", "wait"):
        if scene.allows(id):
            return [*row, small(id, places.WAIT, shortcut=id if id == "rebuy" else "")]
    if scene.allows("top_up"):
        row.append(
            Control("top_up", places.WAIT, "Top up", top_up, shortcut="rebuy", size=theme.SMALL)
        )
    return row


def own_hand(scene: PokerScene, narrate: Callable[[str], None]) -> Control:
    """Somewhere harmless for the focus to rest, from which down leads to Call."""
    told, box = scene.hand_words, places.NEAR.plate
    tell = partial(narrate, told)
    return Control("hand", box, "Your hand", tell, "bare", spoken=told, safe=True, below="call")


def closing(
    command: Callable[[str], None], turn: Callable[[], None], *, for_tab: bool
) -> list[Control]:
    """At the ends of the row, once the night is over."""
    small = partial(Control, kind="outline", size=theme.SMALL)
    left, right = places.SHOW.columns(2, 6)
    sheet = "tab" if for_tab else "club"
    return [
        small("ledger", left, "Ledger", partial(command, "ledger"), shortcut="ledger", safe=True),
        small(sheet, right, f"The {sheet}", partial(command, sheet), safe=True),
        small("standings", places.WAIT, "Standings or last hand", turn),
    ]


def splitting(button: Button) -> list[Control]:
    ids = ("split_icm", "split_chips", "play_on")
    return [
        button(id, box) for id, box in zip(ids, places.ROW.inset(100, 0).columns(3), strict=True)
    ]


def amount(
    scene: PokerScene,
    button: Button,
    stake: Wager | None,
    set_wager: Callable[[Callable[[], None]], None],
) -> list[Control]:
    if stake is None:
        kind = _closed_kind(scene)
        return [
            Control("less", places.LESS, "−", None, "bare", "raise_1"),
            Control("step", places.STEP, "Step", None, "bare", "step"),
            Control("more", places.MORE, "+", None, "bare", "raise_2"),
            button("wager", places.WAGER, shortcut="raise_3", kind=kind),
        ]

    def setter(name: str, box: Box, label: str, key: str, change: Callable[[], None]) -> Control:
        said = {"−": "Less", "+": "More", "Half": "Half the pot"}.get(label, label)
        size, press = theme.BODY if len(label) == 1 else _SMALL, partial(set_wager, change)
        return Control(name, box, label, press, "quiet", key, spoken=said, size=size, safe=True)

    by, update = stake.amount, scene.update
    words: dict[str, object] = {
        "label": raise_label(update, by),
        "spoken": scene.words.describe(Raise(by), update),
    }
    if stake.trouble:
        words = {"label": stake.trouble, "press": None, "action": None}
    return [
        *(
            setter(
                f"preset:{n}",
                box,
                label,
                _PRESET_KEYS.get(label, ""),
                partial(stake.choose, preset),
            )
            for n, (box, (label, preset)) in enumerate(
                zip(places.PRESETS, stake.presets, strict=True)
            )
        ),
        setter("less", places.LESS, "−", "raise_1", partial(stake.nudge, -1)),
        setter(
            "step",
            places.STEP,
            f"Step {stake.notation.written(stake.step)}",
            "step",
            stake.next_step,
        ),
        setter("more", places.MORE, "+", "raise_2", partial(stake.nudge, 1)),
        button("wager", places.WAGER, by, shortcut="raise_3", **words),
    ]


def cards(
    scene: PokerScene, marked: tuple[Card, ...], mark: Callable[[Card], None]
) -> list[Control]:
    """They can be marked from the deal on, to plan the draw and to see its odds."""
    row: list[Control] = []
    if not scene.markable:
        return row
    picture = scene.picture
    for index, shown in enumerate(picture.seats[scene.update.seat or 0].cards):
        if (card := shown.card) is None or card not in scene.markable:
            continue
        box = places.card(places.NEAR, index, picture.hand_size)
        if card in marked:
            box = Box(box.x, box.y - places.LIFT, box.w, box.h + places.LIFT)
        spoken = f"{card_name(card)}, {scene.marking if card in marked else 'keep'}"
        press, key = partial(mark, card), "" if scene.allows("wager") else f"pick_{index + 1}"
        row.append(Control(f"card:{card}", box, card, press, "bare", key, spoken=spoken, safe=True))
    return row


def discard(scene: PokerScene, button: Button, marked: tuple[Card, ...]) -> Control:
    label = f"Discard {len(marked) or 'none'}"
    words = {"label": label, "spoken": scene.words.describe(Discard(marked), scene.update)}
    return button("discard", places.DISCARD, marked, kind="primary", shortcut="discard", **words)


def show(scene: PokerScene, button: Button, marked: tuple[Card, ...]) -> Control:
    """With none marked, it shows them all."""
    label = f"Show {counted(len(marked), 'card')}" if marked else "Show my cards"
    return button("show", places.SHOW, marked or scene.markable, label=label, size=theme.SMALL)
