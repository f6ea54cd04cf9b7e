"""Checks that a tape's input, run through today's screens, makes the moves that it made then."""

import json
from collections import deque

from cardc.gui.replay import Replay, clock
from cardc.gui.skins import outputs as cues
from cardc.tape.format import Sent
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardproto.requests import Act
from cardproto.text import printable


def verify(tape: Tape) -> int:
    """How many actions matched. Refused at the first that does not."""
    replay = Replay(tape, inputs=True)
    made: deque[Sent] = deque()
    matched = 0
    while cue := replay.next:
        if isinstance(cue, Sent):
            again = made.popleft() if made else None
            if again is None or (again.port, again.action) != (cue.port, cue.action):
                raise _difference(replay, matched + 1, cue, again)
            matched += 1
        for asked in replay.take():
            if isinstance(asked, cues.Send) and isinstance(asked.request, Act):
                # Through JSON, as the taped one went: a discard's tuple comes back as a list.
                made.append(Sent(cue.ms, asked.port, json.loads(json.dumps(asked.request.action))))
    if tape.damaged:
        raise Refused("bad_tape", tape.flaw)
    # A cut may fall between the last press and its action.
    if made and not (tape.flaw and made[0].ms == replay.ms):
        raise _difference(replay, matched + 1, None, made[0])
    if not matched:
        raise Refused("no_actions", f"{tape.name} holds no actions, so there is nothing to verify.")
    return matched


def _difference(replay: Replay, number: int, taped: Sent | None, made: Sent | None) -> Refused:
    name = replay.tape.name
    if not replay.same_layout:
        return Refused(
            "layout",
            f"The layout has changed since {name} was recorded, so its input no longer makes the "
            "same moves. It still plays.",
        )
    when = clock(min(sent.ms for sent in (taped, made) if sent) - replay.hands[0].ms)
    return Refused(
        "differs",
        f"{name} differs at action {number} ({when}): the tape has {_said(taped)}, "
        f"but the screens sent {_said(made)}.",
    )


def _said(sent: Sent | None) -> str:
    if sent is None:
        return "nothing"
    action = printable(json.dumps(sent.action, separators=(",", ":")))[:120]
    return action if sent.port == 1 else f"{action} for player {sent.port}"
