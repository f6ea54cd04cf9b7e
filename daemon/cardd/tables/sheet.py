"""What is saved of a table, apart from its game."""

from typing import Literal

from msgspec import Struct

from cardproto.requests import Opponent, Style, Voice


class Holder(Struct, omit_defaults=True):
    """Whoever holds a seat."""

    name: str
    kind: Literal["person", "bot", "ai"]
    #: A fingerprint or a guest's token. None for AI.
    key: str | None = None
    guest: bool = False
    voice: Voice | None = None
    skill: str = ""
    #: Whether the skill was drawn at random, and so is not to be shown.
    secret: bool = False
    style: Style = "normal"
    sitting_out: bool = False
    #: Turns in a row that ran out of time.
    strikes: int = 0
    #: Whether this game may enter the high scores.
    ranked: bool = False
    tally: dict[str, int] = {}


class Sheet(Struct, omit_defaults=True):
    game: str
    seats: list[Holder | None]
    host: int
    #: Where it was opened from.
    address: str
    #: A hash.
    password: str | None = None
    #: By seat, the opener's wishes for computer players.
    wishes: dict[int, Opponent] = {}
    #: Whether it was ever given a seed or a position.
    staged: bool = False
    paused_by: int | None = None
    #: The keys of those whom the host has removed from this game.
    barred: tuple[str, ...] = ()
    game_number: int = 0
    first_round: int = 1
    round: int = 0
    seq: int = 0
    clock_ms: int = 0
    #: When somebody was last at the table, in Unix seconds.
    attended: int = 0
