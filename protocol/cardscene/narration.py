"""An update in sentences, for narration and the terminal alike."""

from cardproto.events import Joined
from cardproto.games import spec
from cardproto.text import printable
from cardscene import scene_of
from cardscene.words import AnyUpdate, listed, name


class Narrator:
    def __init__(self) -> None:
        self._before: AnyUpdate | None = None
        self._last = "Nothing has happened yet."

    def tell(self, update: AnyUpdate, ready: str) -> list[str]:
        """What happened, and what the player may do now. `ready` says how to go on, if need be."""
        before, self._before = self._before, update
        scene = scene_of(update, before if before and before.table == update.table else None)
        words = scene.words
        if before is None or before.table != update.table:
            moved, before = before and before.tournament and update.tournament, None
            lines = [] if moved else [f"{spec(update.game).title}. {words.how_to_play}"]
        else:
            lines = []
        if news := scene.news():
            self._last = " ".join(news)
        lines += news + scene.changes()
        if before is None and update.phase != "waiting":
            # Somebody who joins in mid-game has missed the deal.
            lines += [words.players(update), words.hand(update), words.pot(update)]
        if update.halt and (before is None or update.halt != before.halt):
            lines.append(update.halt.message)
        elif update.phase == "playing" and update.legal:
            back = any(isinstance(e, Joined) and e.seat == update.seat for e in update.events)
            if back or not before or (before.legal, before.view) != (update.legal, update.view):
                lines.append(words.prompt(update))
        elif update.phase != "playing" and (before is None or before.phase != update.phase):
            lines += self._interlude(update, ready)
        return [printable(line) for line in lines if line]

    def answer(self, query: str) -> str:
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

    def _interlude(self, update: AnyUpdate, ready: str) -> list[str]:
        seated = scene_of(update).offers["ready"].label != "Watching" and ready
        if update.tournament and update.phase == "over":
            seated = scene_of(update).allows("ready") and ready
        match update.phase:
            case "waiting":
                return [_company(update), f"{ready} to begin." if seated else ""] if ready else []
            case "between":
                return [f"{ready} to go on." if seated else ""]
            case "over":
                return ["The game is over.", f"{ready} to play again." if seated else ""]
        return []


def _company(update: AnyUpdate) -> str:
    names = [name(update, seat) for seat, player in enumerate(update.players) if player]
    return (
        f"At the table: {listed(names) or 'nobody'}. {len(names)} of {len(update.players)} seats."
    )
