"""An update in sentences, for narration and the terminal alike.

The narrator keeps the update before, so that it tells only what is new: first what happened, then
whose turn it is or how to go on, and last anything else that the table is waiting for.
"""

from collections.abc import Callable

from cardproto.events import Joined
from cardproto.games import spec
from cardproto.text import printable
from cardscene import clocks, prompts, scene_of, table
from cardscene.scene import AnyScene
from cardscene.words import AnyUpdate, listed, name


class Narrator:
    def __init__(self, how: Callable[[str], str] = lambda command: "") -> None:
        """`how` says how to give a command here, as "Type rebuy" or "Press B", or else nothing."""
        self._how = how
        self._pending: dict[str, str] = {}
        self._before: AnyUpdate | None = None
        self._last = "Nothing has happened yet."

    def tell(self, update: AnyUpdate, ready: str) -> list[str]:
        """What happened, and what the player may do now. `ready` says how to go on, if need be."""
        known = self._before and self._before.table == update.table
        if is_provisional(update) and not known:
            return []
        before, self._before = self._before, update
        scene = scene_of(update, before if before and before.table == update.table else None)
        words = scene.words
        if before is None or before.table != update.table:
            # Somebody who is moved to a tournament's next table knows the game already.
            moved = before and before.tournament and update.tournament
            before = None
            lines = [] if moved else [f"{spec(update.game).title}. {scene.how_to_play()}"]
        else:
            lines = []
        if news := scene.news():
            self._last = " ".join(news)
        back = any(isinstance(e, Joined) and e.seat == update.seat for e in update.events)
        if before and before.seat is not None and _has_come_back(update):
            in_play = update.phase in ("playing", "paused")
            lines += ["You are back in your seat.", words.hand(update) if in_play else ""]
        lines += news + scene.changes()
        if before is None and update.phase != "waiting":
            # Somebody who joins in mid-game has missed the deal.
            lines += [words.players(update), words.hand(update), words.pot(update)]
        if update.halt and (before is None or update.halt != before.halt):
            # A tournament notices a moment later that a player has come back.
            just_back = update.halt.reason == "empty" and update.seat is not None
            lines += [] if just_back else [update.halt.message]
        elif update.phase == "playing" and update.legal:
            back = back or (before is not None and table.has_stand_in(before))
            is_new = back or not before or not words.is_same_turn(before, update)
            if is_new and not table.has_stand_in(update):
                lines.append(words.prompt(update))
        elif update.phase != "playing" and (before is None or before.phase != update.phase):
            lines += self._interlude(update, ready)
        elif ready and before and update.phase == "waiting" and _ready(update) > _ready(before):
            lines.append("You are ready. " + ("" if update.tournament else table.awaited(update)))
        elif ready and before and update.phase == "waiting" and _must_be_ready_anew(update, before):
            lines.append(f"You are no longer ready. {ready} to begin.")
        lines += [clocks.announcement(update, before), *self._new_prompts(scene)]
        return [printable(line.strip()) for line in lines if line]

    def answer(self, query: str) -> str:
        """`query` is "hand", "pot", "players" or "last"."""
        update = self._before
        if update is None:
            return "You are not at a table."
        if query == "last":
            return printable(self._last)
        scene = scene_of(update)
        waiting = update.phase == "waiting"
        answer: str = _company(update) if waiting else getattr(scene.words, query)(update)
        if query == "players":
            answer = " ".join([answer, *scene.badges()])
        return "\n".join(map(printable, answer.split("\n")))

    def _new_prompts(self, scene: AnyScene) -> list[str]:
        told, self._pending = self._pending, prompts.pending(scene)
        return [
            f"{how} to {purpose}."
            for command, purpose in self._pending.items()
            if command not in told and (how := self._how(command))
        ]

    def _interlude(self, update: AnyUpdate, ready: str) -> list[str]:
        """What is said when no round is in play."""
        if update.tournament and update.phase == "over":
            has_a_say = scene_of(update).allows("ready")
        else:
            has_a_say = scene_of(update).offers["ready"].label != "Watching"
        prompted = has_a_say and ready
        match update.phase:
            case "waiting":
                begin = f"{ready} to begin." if prompted else ""
                return [_terms(update), _company(update), begin] if ready else []
            case "between" if _was_last_round(update):
                waits = prompted and update.due_ms is None
                return [f"{ready} for the results." if waits else "The results follow shortly."]
            case "between":
                return [f"{ready} to go on." if prompted and not _is_held_up(update) else ""]
            case "over":
                again = f"{ready} to play again{prompts.for_price(update)}."
                return ["The game is over.", again if prompted else ""]
        return []


def is_provisional(update: AnyUpdate) -> bool:
    """A tournament's new table sends one update before the tournament has taken it in. That update
    may name the wrong host, so it is neither told nor acted on."""
    return update.phase == "waiting" and update.settings.directed and not update.tournament


def _has_come_back(update: AnyUpdate) -> bool:
    return any(isinstance(e, Joined) and e.back and e.seat == update.seat for e in update.events)


def _must_be_ready_anew(update: AnyUpdate, before: AnyUpdate) -> bool:
    """As after a change of settings."""
    return _ready(before) and not _ready(update) and scene_of(update).allows("ready")


def _was_last_round(update: AnyUpdate) -> bool:
    if event := update.tournament:
        return event.state == "last_hand" or (scene_of(update).has_one_left() and not event.rebuys)
    return update.last_hand


def _is_held_up(update: AnyUpdate) -> bool:
    """Whether a player has no round to be ready for, as when a night waits for a rebuy."""
    scene = scene_of(update)
    return scene.has_one_left() or not (_ready(update) or scene.allows("ready"))


def _ready(update: AnyUpdate) -> bool:
    return (player := table.me(update)) is not None and player.ready


def _terms(update: AnyUpdate) -> str:
    words = scene_of(update).words
    parts = words.billing(update.settings)[0], words.house_rules(update).replace(" · ", ", ")
    return " ".join(f"{part}." for part in (printable(update.house_name), *parts) if part)


def _company(update: AnyUpdate) -> str:
    names = [name(update, seat) for seat, player in enumerate(update.players) if player]
    seats = f"{len(names)} of {len(update.players)} seats."
    if (event := update.tournament) and event.state == "entering":
        seats = f"Seats are drawn when {event.host or 'the host'} starts the tournament."
    return f"At the table: {listed(names) or 'nobody'}. {seats}"
