"""The forms of a table's settings: to change them, to restart with them, or to open a table.

All three are made by `draft`, which lays typed values over some settings. Which fields a form has
follows from the settings as they then stand, so choosing a tournament brings in its levels. A
window with no room calls `draft` itself, for a solo game.
"""

import dataclasses
from collections.abc import Collection
from typing import Final, NamedTuple

from msgspec.structs import replace

from cardproto import fields
from cardproto.base import Refused, Wire
from cardproto.games import spec
from cardproto.requests import MOST_PASSWORD, Configure, Open, Request, Restart
from cardproto.settings import Setting, Settings, describe, with_currency
from cardproto.sheets import Field, FieldGroup, Form
from cardproto.text import printable
from cardscene import table
from cardscene.forms import Filled, Values
from cardscene.settings import offered
from cardscene.sheet_parts import Opening
from cardscene.sheets import setting_fields
from cardscene.sheets.menus import may_change_settings
from cardscene.words import AnyUpdate, listed

#: By title, the keys in each later group. Every other setting is one of the few that a host changes
#: most, and is in the first.
_GROUPS: Final = {
    "The tournament": (
        *("level_minutes", "levels", "payouts", "late_levels", "rebuy_levels", "add_on"),
        "break_every",
    ),
    "Stakes": (
        *("small_blind", "big_blind", "big_blind_ante", "ante", "min_bet", "medium_bet", "max_bet"),
        *("stakes", "rise_every"),
    ),
    "Money": ("currency", "rebuys", "approve_rebuys"),
    "House rules": ("straddle", "run_twice", "max_raises", "check_raise"),
    "Racing": ("stall_seconds", "lag_cap_ms", "fumble_ms"),
    "Time": ("pace", "turn_seconds", "bank_seconds"),
    "Computers and advice": ("skill", "show_skill", "reveal_all", "stand_ins", "advice"),
}
_FIRST: Final = "The game"
#: A tournament's host thinks first of its players and its hours, and these can wait.
_LATER_IN_A_TOURNAMENT: Final = ("seats", "starting_cash")
#: A first group of fewer than `_LEAST_FIRST` is made up with these.
_NEXT_MOST_CHANGED: Final = ("skill", "pace", "turn_seconds", "advice")
_LEAST_FIRST: Final = 4


class Draft(NamedTuple):
    """Some settings, with what was typed over them."""

    form: Form
    #: With every value that could be read.
    settings: Settings
    #: The values that differ from those that it began with. None while the form has an error.
    changes: Wire | None


def draft(
    present: Settings, values: Values, title: str, submit: str, fixed: Collection[str] = ()
) -> Draft:
    """The settings whose keys are `fixed` are left out of the form.

    A value may be given for a setting that has no field, as in `set fill=on`. The seed is the
    exception, since "Nothing was changed" would tell somebody that they had guessed it.
    """
    described = [each for each in describe(type(present)) if each.key != "seed"]
    known = {each.key: _titled(each) for each in described}
    fieldless = {*fixed, *(each.key for each in described if not each.title)}
    readable: Wire = {}
    errors: dict[str, str] = {}
    values, currency = with_currency(type(present), values, getattr(present, "currency", None))
    for key, text in values.items():
        if key not in known:
            raise Refused("bad_setting", fields.unknown("setting", key, known))
        # Text that was not touched keeps its exact value, which the form may have rounded.
        if text == setting_fields.text_of(known[key], getattr(present, key)):
            continue
        try:
            readable[key] = setting_fields.read(known[key], text, type(present), currency)
        except Refused as refusal:
            # The setting may go by another label in this form than it usually does.
            errors[key] = refusal.message.removeprefix(known[key].title)
    settings = replace(present, **readable)
    shown = []
    for setting in offered(settings):
        field = setting_fields.field_for(setting, getattr(settings, setting.key))
        if setting.key in errors:
            typed, error = printable(values[setting.key]), setting.title + errors[setting.key]
            field = replace(field, value=typed, shown=typed, error=error)
        if setting.key not in fixed:
            shown.append(field)
    errors_without_a_field = " ".join(
        known[key].title + why for key, why in errors.items() if key in fieldless
    )
    form = Form(title=title, groups=_grouped(shown), submit=submit, error=errors_without_a_field)
    if errors_without_a_field or any(each.error for each in shown):
        return Draft(form, settings, None)
    if conflict := settings.conflict():
        return Draft(_filled(form, settings).refused(conflict), settings, None)
    changes = {key: value for key, value in readable.items() if value != getattr(present, key)}
    return Draft(form, settings, changes)


def configure(update: AnyUpdate, coming: Settings, values: Values) -> Filled:
    """`coming` are the table's settings, with any change that is waiting for the next round."""
    table.check_host(update)
    if not may_change_settings(update):
        raise Refused("not_now", "The settings cannot be changed while this game goes on.")
    in_play = update.phase not in ("waiting", "over")
    fixed = [each for each in offered(coming) if in_play and _is_fixed(each, coming)]
    form, settings, changes = draft(coming, values, "Settings", "Save", [e.key for e in fixed])
    if in_play:
        waiting = listed([each.title for each in fixed])
        note = f"Changes hold from the next hand. {waiting} can be changed only with Restart."
        form = replace(form, subtitle=note)
    if changes is None:
        return _filled(form, settings)
    if not changes:
        return Filled(form, "Nothing was changed.")
    done = "Saved, from the next hand." if in_play else "Saved."
    return _filled(form, settings, done, Configure(changes))


def restart(update: AnyUpdate, coming: Settings, values: Values) -> Filled:
    table.check_host(update)
    if update.phase == "waiting":
        raise Refused("not_now", "The game has not begun yet.")
    form, settings, changes = draft(coming, values, "Restart", "Restart")
    form = replace(
        form,
        subtitle="This game ends, and a new one begins with these settings.",
        doubt="Press again to begin afresh.",
    )
    if changes is None:
        return _filled(form, settings)
    # Friends have a ledger to read first. Somebody who plays alone keeps nobody waiting.
    people = sum(1 for each in update.players if each and each.kind == "person")
    wait = spec(update.game).drop_in and people > 1
    done = "The new game waits until you start it." if wait else "A new game has begun."
    return _filled(form, settings, done, Restart(changes, wait))


def open_table(opening: Opening, values: Values) -> Filled:
    present = spec(opening.game).settings(**opening.settings)
    typed = {key: text for key, text in values.items() if key != "password"}
    form, settings, changes = draft(present, typed, opening.title, "Open the table")
    password = values.get("password", "")
    lock = Field("password", "Password", "secret", help="Leave it empty to let anybody join.")
    if len(password) > MOST_PASSWORD:
        lock = replace(lock, error=f"Password can have up to {MOST_PASSWORD} characters.")
    form = replace(form, groups=(*form.groups, FieldGroup("Who may join", (lock,))))
    if changes is None or lock.error:
        return _filled(form, settings)
    request = Open(opening.game, opening.settings | changes, password or None)
    return _filled(form, settings, "The table is open.", request)


def _titled(setting: Setting) -> Setting:
    """A setting that no form shows has no title, and a refusal then names it by its key."""
    return setting if setting.title else dataclasses.replace(setting, title=setting.key)


def _grouped(shown: list[Field]) -> tuple[FieldGroup, ...]:
    keys = [field.key for field in shown]
    titles = {key: title for title, members in _GROUPS.items() for key in members}
    if "entrants" in keys:
        titles |= dict.fromkeys(_LATER_IN_A_TOURNAMENT, "The tournament")
    for key in _NEXT_MOST_CHANGED:
        if sum(each not in titles for each in keys) < _LEAST_FIRST:
            del titles[key]
    groups: dict[str, list[Field]] = {title: [] for title in (_FIRST, *_GROUPS)}
    for field in shown:
        groups[titles.get(field.key, _FIRST)].append(field)
    groups[_FIRST].sort(key=lambda field: field.key in _NEXT_MOST_CHANGED)
    return tuple(FieldGroup(title, tuple(each)) for title, each in groups.items() if each)


def _filled(
    form: Form, settings: Settings, done: str = "", request: Request | None = None
) -> Filled:
    labels = {each.key: each.title or each.key for each in describe(type(settings))}
    return Filled(form, done, request, hidden_labels=labels)


def _is_fixed(setting: Setting, settings: Settings) -> bool:
    """Whether no other value of it would be accepted in mid-game."""
    if setting.many or setting.depth:
        return False
    value = getattr(settings, setting.key)
    others = (each for each in setting.bounds or setting.choices if each != value)
    return all(settings.fixed_in_play(replace(settings, **{setting.key: each})) for each in others)
