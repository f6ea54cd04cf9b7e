"""A game in plain sentences, shared by the terminal, narration and the window's own text."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, ClassVar, Generic

from cardproto.base import Action, Event
from cardproto.events import Announced, Departed, Joined, Raced, Said, SatOut, TimedOut
from cardproto.notices import SettingsT, Update, ViewT
from cardproto.text import printable
from cardscene.settings import unusual

AnyUpdate = Update[Any, Any]


def name(update: AnyUpdate, seat: int) -> str:
    player = update.players[seat] if 0 <= seat < len(update.players) else None
    return printable(player.name) if player else f"Seat {seat + 1}"


def faces(update: AnyUpdate) -> dict[str, str]:
    return {printable(player.name): player.face for player in update.players if player}


def with_article(holding: str) -> str:
    """A poker hand as a sentence needs it: "a flush, ace high", but "two pair"."""
    single = holding.startswith(("pair", "straight", "flush", "full house", "royal flush"))
    return f"a {holding}" if single else holding


def does(update: AnyUpdate, seat: int, yours: str, theirs: str = "") -> str:
    """A subject with its verb: "You call", "Ada calls". Give `theirs` where -s will not do."""
    return (
        f"You {yours}" if seat == update.seat else f"{name(update, seat)} {theirs or yours + 's'}"
    )


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def lower(title: str) -> str:
    """A game's title as it is written in the middle of a sentence."""
    return title.lower().replace("omaha", "Omaha")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def minutes(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


class Words(ABC, Generic[SettingsT, ViewT]):
    #: A few words for the menu.
    tagline: ClassVar[str]
    #: One line, shown at each new game.
    how_to_play: ClassVar[str]
    #: What can be typed in a terminal, and what each does.
    commands: ClassVar[dict[str, str]]
    #: Whether its finished hands can be saved in a file.
    has_history: ClassVar[bool] = False
    #: Whether `odds` has an answer.
    has_odds: ClassVar[bool] = False

    def tell(self, event: Event, update: Update[SettingsT, ViewT]) -> str | None:
        """What happened. A game tells its own events, and leaves the table's to this."""
        match event:
            case Said(who, _, text):
                return printable(f"{who} says: {text}")
            case Joined(who, None) if update.entry and update.entry.name == who:
                return None
            case Joined(who, None):
                return printable(f"{who} is watching.")
            case Joined(who, seat, back) if seat != update.seat:
                return printable(f"{who} {'is back' if back else 'sits down'}.")
            case Departed(who, _, why):
                went = {"dropped": "has disconnected", "removed": "was removed"}
                return printable(f"{who} {went.get(why, 'left')}.")
            case TimedOut(seat):
                return f"{does(update, seat, 'ran', 'ran')} out of time."
            case SatOut(seat, out):
                how = ("sit out", "sits out") if out else ("are back", "is back")
                return f"{does(update, seat, *how)}."
            case Raced(_, beaten, by_ms) if beaten == update.seat:
                return f"Beaten by {by_ms} ms."
            case Raced(seat, _, by_ms):
                return f"{does(update, seat, 'were', 'was')} faster by {by_ms} ms."
            case Announced(_, about, own_text) if update.entry and update.entry.name == about:
                return printable(own_text)
            case Announced(text):
                return printable(text)
        return None

    def concerns_viewer(self, update: Update[SettingsT, ViewT]) -> bool:
        """Whether this viewer might be told the update's events in other words than a watcher."""
        return bool(update.events)

    def is_same_turn(
        self, before: Update[SettingsT, ViewT], update: Update[SettingsT, ViewT]
    ) -> bool:
        """Whether the player's choice is still the one that they have been told of."""
        return (before.legal, before.view) == (update.legal, update.view)

    def billing(self, settings: SettingsT) -> tuple[str, str]:
        """For the lobby: what is played, if the game's title does not say, and for what."""
        return "", ""

    def house_rules(self, update: Update[SettingsT, ViewT]) -> str:
        """The table's unusual settings, so that a guest knows what they sit down to."""
        return unusual(update.settings)

    def banter(
        self, event: Event, update: Update[SettingsT, ViewT], rng: Random
    ) -> tuple[int, str, str] | None:
        """What a player says aloud on this: the seat, a topic such as "fold", and the phrase."""
        return None

    def phrases(self) -> list[str]:
        """All that `banter` can say, with a 1 for any number. Each is recorded in `voices`."""
        return []

    def odds(self, cards: str, update: Update[SettingsT, ViewT]) -> str:
        """The player's chances, if the cards that they typed were thrown away."""
        return ""

    def finish_by_ms(self, update: Update[SettingsT, ViewT]) -> int | None:
        """On the play clock, when the whole game runs out of time, if it has a time limit."""
        return None

    def moves_to_type(self, update: Update[SettingsT, ViewT]) -> list[str]:
        """For the terminal's help: one form of each of the `commands` that this table has."""
        return [usage.partition(",")[0] for usage in self.commands]

    def how_to_type(self, update: Update[SettingsT, ViewT]) -> str:
        """For the terminal: how to type the move that is due, if the prompt does not show it."""
        return ""

    @abstractmethod
    def prompt(self, update: Update[SettingsT, ViewT]) -> str:
        """What the player may do, when `legal` is not empty."""

    @abstractmethod
    def hand(self, update: Update[SettingsT, ViewT]) -> str:
        """The player's own cards, grid or heaps."""

    @abstractmethod
    def pot(self, update: Update[SettingsT, ViewT]) -> str:
        """What is at stake: the pot, the centre piles or the score."""

    @abstractmethod
    def players(self, update: Update[SettingsT, ViewT]) -> str:
        """How everyone stands."""

    @abstractmethod
    def describe(self, action: Action, update: Update[SettingsT, ViewT]) -> str:
        """A move, as advice would put it: "Raise by $25"."""

    @abstractmethod
    def parse(self, line: str, update: Update[SettingsT, ViewT]) -> Action | None:
        """A typed move. None if it is no command of this game; `Refused` if it is a faulty one."""


AnyWords = Words[Any, Any]
