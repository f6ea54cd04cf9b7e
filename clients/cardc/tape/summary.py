"""What is on a tape, in a few lines."""

from typing import Any

from cardc.tape.format import Heard
from cardc.tape.reader import Tape, clock
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.notices import Update
from cardproto.text import printable
from cardscene import scene_kind
from cardscene.words import counted


def summary(tape: Tape, todays_layout: int) -> dict[str, str]:
    header, index = tape.header, tape.index
    last = last_update(tape)
    names = (
        player.name + (" (at this screen)" if seat == last.seat else "")
        for seat, player in enumerate(last.players)
        if player
    )
    defaults = type(last.settings)().to_wire()
    chosen = (f"{k}={v}" for k, v in last.settings.to_wire().items() if v != defaults[k])
    layout = "" if header.layout == todays_layout else ", which has changed since"
    facts = {
        "Game": spec(header.game).title + (", watched" if last.seat is None else ""),
        "Recorded": f"{header.date} by cardc {header.release}",
        "Length": length(tape),
        "Players": ", ".join(names),
        "Settings": ", ".join(chosen) or "the defaults",
        "At the end": _standing(last),
        "Tracks": ", ".join(counted(count, track) for track, count in index.counts.items()),
        "Format": f"version {header.version}, layout {header.layout}{layout}",
        "Note": tape.flaw,
    }
    return {title: printable(fact) for title, fact in facts.items() if fact}


def length(tape: Tape) -> str:
    hands = tape.index.hands
    rounds = counted(sum(mark.round > 0 for mark in hands), scene_kind(tape.header.game).ROUND)
    return f"{rounds}, {clock(tape.index.time_line.length_ms)}"


def game_played(tape: Tape) -> str:
    """What is played, such as "Pot-limit Omaha". Only the start of the tape is looked at."""
    notices = (cue.notice for cue in tape.cues(tape.start) if isinstance(cue, Heard))
    first = next((notice for notice in notices if isinstance(notice, Update)), None)
    game = tape.header.game
    billed = scene_kind(game).words.billing(first.settings)[0] if first else ""
    return billed or spec(game).title


def last_update(tape: Tape) -> Update[Any, Any]:
    for mark in reversed(tape.index.hands):
        last = None
        for cue in tape.cues(mark):
            if isinstance(cue, Heard) and isinstance(cue.notice, Update) and cue.port == 1:
                last = cue.notice
        if last:
            return last
    raise Refused("bad_tape", tape.flaw or f"{tape.name} holds no game.")


def _standing(update: Update[Any, Any]) -> str:
    try:
        return "" if update.phase == "waiting" else scene_kind(update.game).words.players(update)
    except (LookupError, ValueError, TypeError):  # A view that no game could reach.
        return ""
