"""Checks that a tape's input still makes its intents, and that those still make its acts."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from cardc.tape.format import Cue, Heard, Intended, Sent
from cardc.tape.reader import Tape, clock
from cardproto.base import Action, Refused
from cardproto.games import spec
from cardproto.notices import Update
from cardproto.offers import Intent
from cardproto.text import printable
from cardscene import scene_of
from cardscene.scene import AnyScene
from cardscene.words import counted


class _Step(NamedTuple):
    ms: int
    port: int
    #: An intent or an action, as JSON.
    text: str


def verify(tape: Tape, replayed: Iterable[Intended] | None) -> str:
    """Says what was checked, or is refused at the first difference.

    `replayed` are the intents that today's screens make of its input, if their layout is its own.
    """
    if tape.header.version == 1:
        actions = _check_offers(tape)
        how = f"each of its {counted(actions, 'action')} was on offer. It is of an older format"
    else:
        actions = _compare(tape, "action", _made(tape), _taped(tape, Sent), "its intents make")
        how = f"its intents make the same {counted(actions, 'action')}. The layout has changed"
    if tape.damaged:
        raise Refused("bad_tape", tape.flaw)
    if not actions:
        raise Refused("no_actions", f"{tape.name} holds no actions, so there is nothing to verify.")
    if tape.header.version == 1 or replayed is None:
        return f"{tape.name} verifies: {how}, so its input was not checked."
    _compare(tape, "intent", map(_step, replayed), _taped(tape, Intended), "the screens made")
    return f"{tape.name} verifies: the screens sent the same {counted(actions, 'action')}."


def _with_scenes(tape: Tape) -> Iterator[tuple[Intended | Sent, AnyScene | None]]:
    scenes: dict[int, AnyScene] = {}
    for cue in tape.cues():
        if isinstance(cue, Heard) and isinstance(cue.notice, Update):
            scenes[cue.port] = scene_of(cue.notice)
        elif isinstance(cue, Intended | Sent):
            yield cue, scenes.get(cue.port)


def _check_offers(tape: Tape) -> int:
    number = 0
    for number, (cue, scene) in enumerate(_with_scenes(tape), start=1):
        try:
            action = spec(tape.header.game).action(cue.action) if isinstance(cue, Sent) else None
            offered = scene and action and scene.intent_for(action)
        except (Refused, LookupError):
            offered = None
        if not offered:
            raise _difference(tape, f"action {number}", cue.ms, _step(cue), "that was not on offer")
    return number


def _made(tape: Tape) -> Iterator[_Step]:
    for cue, scene in _with_scenes(tape):
        if isinstance(cue, Intended):
            try:
                made = scene and scene.made(Intent(cue.offer, cue.value))
            except LookupError:  # A view that no game could reach.
                made = None
            if made is None:
                raise _difference(tape, "an intent", cue.ms, _step(cue), "that was not on offer")
            if isinstance(made, Action):
                yield _step(Sent(cue.ms, cue.port, msgspec.to_builtins(made)))


def _taped(tape: Tape, track: type[Intended | Sent]) -> Iterator[_Step]:
    return (_step(cue) for cue in tape.cues() if isinstance(cue, track))


def _compare(
    tape: Tape, what: str, made: Iterable[_Step], taped: Iterable[_Step], maker: str
) -> int:
    waiting, matched = deque(made), 0
    for step in taped:
        again = waiting.popleft() if waiting else None
        if again is None or again[1:] != step[1:]:
            ms = min(step.ms, (again or step).ms)
            raise _difference(tape, f"{what} {matched + 1}", ms, step, f"{maker} {_said(again)}")
        matched += 1
    # A cut may fall between the last press and what it made.
    if waiting and not (tape.flaw and waiting[0].ms == tape.index.end_ms):
        extra = waiting[0]
        raise _difference(tape, f"{what} {matched + 1}", extra.ms, None, f"{maker} {_said(extra)}")
    return matched


def _step(cue: Cue) -> _Step:
    assert isinstance(cue, Sent | Intended)
    data = cue.action if isinstance(cue, Sent) else Intent(cue.offer, cue.value)
    text = json.dumps(msgspec.to_builtins(data), separators=(",", ":"), sort_keys=True)
    return _Step(cue.ms, cue.port, text)


def _difference(tape: Tape, where: str, ms: int, taped: _Step | None, but: str) -> Refused:
    when = clock(tape.index.time_line.shown_ms(ms))
    has = f"the tape has {_said(taped)}, but {but}"
    return Refused("differs", f"{tape.name} differs at {where} ({when}): {has}.")


def _said(step: _Step | None) -> str:
    if step is None:
        return "nothing"
    text = printable(step.text)[:120]
    return text if step.port == 1 else f"{text} for player {step.port}"
