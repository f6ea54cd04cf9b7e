"""Every command of the terminal and what it does, by the place where it can be typed.

They are kept apart from the code that carries them out, so that help can explain any of them
from anywhere. A game's moves and its own commands come from its scene.
"""

from typing import Final

from cardproto.games import GAMES, spec
from cardproto.registry import KIT_GAMES
from cardscene import scene_kind
from cardscene.night.presets import PRESETS

PRESET_NAMES: Final = f"poker's presets are {', '.join(PRESETS)}"

ANYWHERE: Final = {
    "help [WORD]": "explain a command, or read a page of the manual",
    "quit": "stop; an unfinished game is kept",
}
START: Final = {
    "play GAME [KEY=VALUE]...": f"play the computer; {PRESET_NAMES}",
    "host [GAME]": "host for friends",
    "join HOST": "join a room",
    "rooms": "list the rooms nearby",
    "continue [NUMBER]": "go back to an unfinished game",
    "club [TAB]": "your solo nights of poker, each with its ledger",
    "scores [MODE]": "your solo high scores",
}
IN_ROOM: Final = {
    "menu": "list all that can be done or looked up; then type a number, or a report's name",
    "club [TAB]": "the poker leaderboards, or with club past the past nights",
    "tab [PART]": "who still owes whom; also tab paid and tab nights",
    "progress [TAB]": "what your mistakes at poker cost; also progress weeks",
    "drills": "play your costliest spots again",
    "chart [SEAT] [DEPTH]": "starting hands, as in chart button 40, or chart bb against co",
    "night ID": "a past night's ledger",
    "let in NAME": "as a host or an owner, say yes to a newcomer or to a new device",
    "turn down NAME": "as a host or an owner, say no to them",
    "back": "go back to the list before, or close it",
}
SHARED_ROOM: Final = {"phones": "the link by which phones join"}
LOBBY: Final = {
    "tables": "list the tables",
    "open GAME [KEY=VALUE]...": f"open a table; {PRESET_NAMES}",
    "join NUMBER": "sit down at a table",
    "watch NUMBER": "watch a table",
    "leave": "leave the room",
}
TABLE: Final = {
    "hand": "your cards",
    "pot": "the pot, the piles or the score",
    "players": "how everyone stands",
    "last": "the last action",
    "hint [SKILL]": "what the computer would do",
    "stats [TAB]": "statistics",
    "odds [CARDS]": "your chances, after discarding those cards, as in odds 4 5",
    "ledger": "who is up and down, and who pays whom",
    "hands": "the latest hands of the night",
    "recall NUMBER": "go through one of the night's hands again",
    "review [NUMBER|night]": "the coach on your last hand, or those",
    "clock": "a tournament's level, blinds, players left and prizes",
    "scores [MODE]": "the high scores",
    "scores": "the score sheet",
    "score": "the score sheet",
    "rules": "how to play, with this table's settings",
    "trick": "the cards played to this trick",
    "last trick": "the cards of the trick before",
    "par": "the expert's score on these cards",
    "ready": "start, or go on to the next hand",
    "start now": "as host, start with whoever is here",
    "start": "start, with AI in the empty seats",
    "say TEXT": "chat",
    "pause": "stop the clocks",
    "resume": "start the clocks again",
    "sit out": "watch from the next hand on",
    "sit in": "be dealt in again",
    "sit down": "as a watcher, take a seat",
    "just watch": "give up your seat before the game begins, or your place in the queue",
    "will MOVE": "before your turn: check, call, call any, check/fold or wait",
    "rebuy [AMOUNT]": "buy in again, or top up from the next deal; any price is told first",
    "top up [AMOUNT]": "in a cash game, add chips from the next deal; any price is told first",
    "save [FORMAT]": "save your finished hands in a file; save tracker for a tracker",
    "claim": "claim the win from an absent player",
    "leave": "leave the table; in mid-game you are asked whether to keep your seat",
    "leave now": "give up your seat at once",
}
AS_HOST: Final = {
    "set [KEY=VALUE]...": "change settings, or go through them; in mid-game, from the next hand",
    "restart [KEY=VALUE]...": "begin afresh, between hands",
    "give back NAME": "seat a player who has come back in a new browser",
    "remove NAME": "send a player away",
    "give SEAT [WATCHER]": "hand an absent player's seat over",
    "add computer": "seat one more computer player",
    "finish": "make this hand the last of the night, or end a game such as Hearts now",
    "correct NAME STACK": "put a stack right; in mid-hand, once it is over",
}


def by_place() -> dict[str, dict[str, str]]:
    """All of them, under the words that say where they work."""
    places = {
        "Anywhere": ANYWHERE,
        "At the start": START,
        "In a lobby": LOBBY,
        "In a lobby or at a table": IN_ROOM,
        "In a room with friends": SHARED_ROOM,
        "At a table": TABLE,
        "As a table's host": AS_HOST,
    }
    for game in GAMES:
        scene = scene_kind(game)
        places[f"In {spec(game).title}"] = scene.words.commands | scene.TYPED
    places["In Hearts and its like"] = scene_kind(KIT_GAMES[0]).words.commands
    return places
