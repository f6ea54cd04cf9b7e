"""The hands of a file of any kind that we read. The kind is told from the content.

Each hand is given unread, with a way to play it, so that one which is refused stops no other.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Final, NamedTuple

from cardd.poker.history import phh_files, phh_reader, phh_replay
from cardd.poker.history.script import Replayed
from cardd.poker.history.sites import ohh, playing, pokernow, pokernow_log, stars
from cardd.poker.history.sites.pokernow_owner import Owner
from cardd.poker.history.text_files import broken, opened
from cardproto.base import Refused, Wire

KINDS: Final = "a PokerNow log, PokerStars or GGPoker text, Open Hand History or PHH"
_LIMIT_MIB: Final = 64
#: Open Hand History takes about ten times as many bytes for a hand as the others.
_OHH_LIMIT_MIB: Final = 256
_PHH_SIGN: Final = re.compile(
    r"""^[ \t\xa0]*["']?(?:variant|antes|starting_stacks|actions)["']?[ \t\xa0]*=""",
    re.MULTILINE | re.IGNORECASE,
)
_TAPE_SIGN: Final = re.compile(r'\s*\{[^\n]*"tape"\s*:\s*"cardc"')
_TOML_SIGN: Final = re.compile(r"(?:\s|#[^\n]*+)*+(?:\[[\w\"' -]+\]|[\w-]+ *=|\Z)")


class Entry(NamedTuple):
    #: What the file calls the hand. The one hand of a `.phh` file has no heading.
    heading: str | None
    play: Callable[[], Replayed]
    #: The hand's number, for where there is no heading.
    number: str = "1"
    #: Where the file tells its owner's cards but not who that is, the names that it could be.
    possible_owners: tuple[str, ...] = ()

    def place_in(self, file: str) -> str:
        return file if self.heading is None else f"{file} [{self.heading}]"


def each_hand(path: Path, owner: str | None = None) -> Iterator[Entry]:
    """In order. A long file may be refused after some hands have been given.

    `owner` is who the reader says that they are in a PokerNow log.
    """
    with opened(path, _limit_mib) as (start, text):
        count = 0
        for entry in _entries(start, text, owner):
            count += 1
            yield entry
        if not count:
            raise broken("It holds no hand.")


def _limit_mib(start: str) -> int:
    return _OHH_LIMIT_MIB if ohh.SIGN.search(start) else _LIMIT_MIB


def _entries(start: str, text: IO[str], owner: str | None) -> Iterator[Entry]:
    """PHH comes first, since its notes may quote a hand as its site wrote it."""
    if _PHH_SIGN.search(start):
        return _phh(text)
    if pokernow_log.SIGN.search(start):
        return _pokernow(text, owner)
    if stars.SIGN.search(start):
        return (Entry(n, partial(_play_stars, lines)) for n, lines in stars.hands(text))
    if ohh.SIGN.search(start):
        return (Entry(n, partial(_play_ohh, piece)) for n, piece in ohh.hands(text))
    if _TOML_SIGN.match(start):
        return _phh(text)
    advice = ""
    if start.startswith("PK\x03\x04"):
        advice = " Unpack an archive first, and save a spreadsheet as CSV."
    elif start.startswith(("player_nickname", '"player_nickname')):
        advice = " This is PokerNow's ledger: download the game's full log instead."
    elif _TAPE_SIGN.match(start):
        advice = " This is a tape: use cardc review for it."
    raise broken(f"It is not a file of hands that cardd reads, which is {KINDS}.{advice}")


def _play_stars(lines: list[str]) -> Replayed:
    return playing.replay(stars.read(lines))


def _play_ohh(piece: str) -> Replayed:
    """Only the right reading of its raises can add up to its pots."""
    written = ohh.read(piece)
    try:
        return playing.replay(written)
    except Refused:
        if written.collected:
            with suppress(Refused):
                return playing.replay(ohh.with_raises_as_totals(written))
        raise


def _phh(text: IO[str]) -> Iterator[Entry]:
    for heading, table in phh_files.hands(text):
        yield Entry(heading, partial(_play_phh, table), str(table.get("hand", 1)))


def _play_phh(table: Wire) -> Replayed:
    script = phh_reader.script(table)
    return Replayed(script, phh_replay.replay(script), partial(phh_replay.choices, script))


def _pokernow(text: IO[str], claimed: str | None) -> Iterator[Entry]:
    """The whole log is gone through twice, since its last hand may be what shows whose it is."""
    hands = list(pokernow_log.hands(text))
    owner = Owner(_readable(hands), claimed)
    candidates = tuple(owner.candidates())
    for number, entries in hands:
        try:
            logged = pokernow.read(entries)
        except Refused as refused:
            yield Entry(number, partial(_refuse, refused))
            continue
        unknown = () if owner.give_cards(logged) else candidates
        yield Entry(number, partial(playing.replay, logged.transcript), possible_owners=unknown)


def _readable(hands: list[tuple[str, list[str]]]) -> Iterator[pokernow.LoggedHand]:
    for _, entries in hands:
        with suppress(Refused):
            yield pokernow.read(entries)


def _refuse(refused: Refused) -> Replayed:
    raise refused
