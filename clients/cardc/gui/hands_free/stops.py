"""What a scanner goes through on a page: the moves on offer first, and long lists by rows."""

from collections.abc import Sequence
from typing import Final

from cardc.devices.device import Stop
from cardc.devices.reading import Choice
from cardc.gui.skins.skin import AnySkin
from cardc.gui.stacked import Stacked
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.games import spec
from cardproto.offers import Amount

#: Any more in one lap, and they are grouped.
LONGEST: Final = 8

#: For a move that has been read back.
ANSWERS: Final = tuple(Stop(word, word.title(), take=Choice("key", word)) for word in ("yes", "no"))


def stops(page: Stacked, player: int) -> tuple[Stop, ...]:
    """The last of them, More, leads to whatever is not the business of the moment."""
    skin = page.live_skin
    if skin is None and player != 1:
        return ()
    if skin and skin.playing and spec(skin.update.game).real_time:
        return ()  # No scan could keep up, so the switch is plain button 1.
    live = (skin or page).live_for(player)
    bar = [control for control in live if control.id.startswith("bar:")]
    groups = skin.moves(player) if skin else {"": [each for each in live if each not in bar]}
    first: list[Stop] = []
    for title, controls in groups.items():
        own = _in_rows(controls, skin, player)
        first += [_group(title, title, own)] if title and own else own
    taken = {control.id for controls in groups.values() for control in controls}
    # What a table paints for itself is there to be heard, and does nothing if it is no move.
    rest = [c for c in live if c.id not in taken and c not in bar and c.kind != "bare"]
    more = [*(_stop(each, skin, player) for each in reversed(bar)), *_in_rows(rest, skin, player)]
    if not any(control.shortcut == "back" for control in live) and page.overlay:
        more.append(Stop("back", "Back", take=Choice("key", "back")))
    # A table changes all the while, and somebody who is on the way to its menu must get there.
    group = _group(f"more at {page.title}", "More", more)._replace(lasts=skin is not None)
    return (*first, group) if more[1:] else (*first, *more)


def _in_rows(controls: Sequence[Control], skin: AnySkin | None, player: int) -> list[Stop]:
    if len(controls) <= LONGEST:
        return [_stop(control, skin, player) for control in controls]
    rows: list[list[Control]] = []
    for control in sorted(controls, key=lambda each: each.box.centre[1]):
        if not (rows and control.box.centre[1] < rows[-1][0].box.bottom):
            rows.append([])
        rows[-1].append(control)
    lines = [[_stop(c, skin, player) for c in sorted(row, key=lambda c: c.box.x)] for row in rows]
    if len(lines) > LONGEST:  # A long list, which reads down its columns.
        lines = _runs([_stop(control, skin, player) for control in controls])
    return list(map(_range, lines))


def _runs(row: Sequence[Stop]) -> list[list[Stop]]:
    size = round(len(row) ** 0.5)
    return [list(row[start : start + size]) for start in range(0, len(row), size)]


def _range(row: Sequence[Stop]) -> Stop:
    first, last = row[0], row[-1]
    return _group(f"from {first.key}", f"{first.label} to {last.label}", row) if row[1:] else first


def _group(key: str, label: str, within: Sequence[Stop]) -> Stop:
    controls = tuple(dict.fromkeys(id for stop in within for id in stop.controls))
    return Stop(key, label, within=tuple(within), controls=controls)


def _stop(control: Control, skin: AnySkin | None, player: int) -> Stop:
    name = control.id
    stop = Stop(name, control.label, Choice("focus", name), Choice("press", name), (), (name,))
    if control.step is None:
        return stop
    offer = skin.scene_for(player).offers.get(name) if skin else None
    if skin and isinstance(offer, Amount):
        each = [_amount(skin, player, offer, n) for n in range(offer.least, offer.most + 1)]
        within = each if len(each) <= LONGEST else list(map(_range, _runs(each)))
        return stop._replace(within=tuple(within))
    steps = (
        Stop(label, label, take=Choice("step", name, by), controls=(name,))
        for by, label in ((1, "Next ›"), (-1, "‹ Previous"))
    )
    return stop._replace(within=(*steps, stop._replace(label="Press")))


def _amount(skin: AnySkin, player: int, offer: Amount, value: int) -> Stop:
    scene, move = skin.scene_for(player), offer.made(value)
    label = scene.words.describe(move, scene.update) if isinstance(move, Action) else str(value)
    show, take = Choice("show", offer.id, value), Choice("take", offer.id, value)
    return Stop(str(value), label, show, take, controls=(offer.id,))
