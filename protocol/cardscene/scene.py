"""One update, as its viewer is to meet it. Each part is plain data, worked out when first read."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Final, Generic, Self

from msgspec.structs import asdict, replace

from cardproto.base import Action, Record
from cardproto.events import TABLE_EVENTS, Raced
from cardproto.games import spec
from cardproto.notices import (
    Advice,
    Notice,
    Par,
    SettingsT,
    Update,
    ViewT,
)
from cardproto.offers import Intent, Offer
from cardproto.requests import Request, Voice
from cardproto.sheets import Report
from cardscene import table, voices
from cardscene.headline import Headline
from cardscene.sheet_parts import GameItems, Opening
from cardscene.tallies import GAMES_WON, Categories
from cardscene.words import AnyWords, name

_NOTED: Final = frozenset(TABLE_EVENTS) - {Raced}


class Remark(Record, frozen=True):
    """What a computer player says aloud."""

    seat: int
    name: str
    voice: Voice
    topic: str
    text: str
    #: The recordings that say it, in order, and how fast to play them. See `voices`.
    clips: tuple[str, ...] = ()
    rate: float = 1.0


class Scene(ABC, Generic[SettingsT, ViewT]):
    words: ClassVar[AnyWords]
    #: What a round is called: "Next hand", "Replay that hand".
    ROUND: ClassVar[str] = "round"
    #: Every command that the game ever has, on offer or not, and what each does.
    TYPED: ClassVar[dict[str, str]] = {}
    #: By the id of one of the game's own offers, why it may be closed.
    WHY_CLOSED: ClassVar[dict[str, str]] = {}
    #: The tabs and columns of its statistics.
    STATISTICS: ClassVar[Categories] = GAMES_WON

    def __init__(
        self, update: Update[SettingsT, ViewT], before: Update[SettingsT, ViewT] | None = None
    ) -> None:
        """`before` is the viewer's last update, if there was one."""
        self.update, self.before = update, before
        self.playing = update.phase == "playing"
        self._table_offers: dict[str, Offer] | None = None

    # What a game defines

    @abstractmethod
    def game_offers(self) -> Iterable[Offer]:
        """One with the id of an offer of the table's takes its place."""

    def standing_offers(self) -> Iterable[Offer]:
        """The game's offers that no move changes. They hang only on the people, the settings and
        the phase, so they are made again only when one of those has changed."""
        return ()

    def menu_items(self) -> GameItems:
        """What the game adds to the table's menu."""
        return GameItems()

    def how_to_play(self) -> str:
        """One line, shown at each new game."""
        return self.words.how_to_play

    def help_topic(self) -> str:
        """The page of the manual that has the rules in play."""
        return self.update.game

    def scores_topic(self) -> str:
        """In a game that keeps high scores, the `about` of those in which this table plays."""
        return f"{self.update.game}/{spec(self.update.game).boards[0]}"

    @classmethod
    def presets(cls) -> list[Opening]:
        """The tables that the lobby offers. With none, it offers one with the usual settings."""
        return []

    def placeholders(self) -> Iterable[Offer]:
        """Closed offers that are shown only to keep the places of a player's buttons."""
        return ()

    def sounds(self) -> list[str]:
        return []

    def has_one_left(self) -> bool:
        """Whether only one player of a tournament has any chips, now that a round is over."""
        return False

    def changes(self) -> list[str]:
        """Sentences for what has changed since `before`, that no event tells of."""
        return []

    def drawing(self) -> object:
        """What a skin with no rules of its own needs to draw the game, beyond the view."""
        return None

    def own_picture(self, watchers: Self) -> object:
        """The fields of this viewer's drawing that differ from those of the watcher's scene.

        Of a list that has the same length in both, it holds just the items that differ, by index.
        A game may give a quicker answer, with fields to spare or with only some fields of an item.
        """
        own, shared = _as_fields(self.drawing()), _as_fields(watchers.picture_for_all)
        return {
            name: _items_that_differ(value, shared.get(name))
            for name, value in own.items()
            if name not in shared or value != shared[name]
        }

    def unaffected_seats(self) -> Collection[int]:
        """In the watcher's scene: the seats for which this update changes nothing but what
        everybody sees. Their offers and their own picture are not worked out again."""
        return ()

    def headline_parts(self) -> Headline:
        """What must stay in sight whatever else is shown."""
        return Headline()

    def headline(self, clock_ms: int) -> str:
        return self.headline_parts().line(clock_ms)

    def closing(self) -> Report | None:
        """The report that takes the table's place once the game is over, if the game has one."""
        return None

    def commands(self) -> dict[str, str]:
        """What can be typed besides moves, and what each does."""
        return {}

    def typed(self, usage: str, rest: str) -> Intent:
        """What one of those commands means, with the rest of its line."""
        return Intent(usage)

    def seats_unaffected_by_ready(self) -> Collection[int]:
        """In the watcher's scene: if some players have become ready and that is all, the others."""
        update, before = self.update, self.before
        if before is None or update.events or update.view != before.view:
            return ()
        if not table.stands_the_same(update, replace(before, players=update.players)):
            return ()
        pairs = [*zip(update.players, before.players, strict=True)]
        if any(now != (was and replace(was, ready=bool(now and now.ready))) for now, was in pairs):
            return ()
        return [seat for seat, (now, was) in enumerate(pairs) if now == was]

    @cached_property
    def picture_for_all(self) -> object:
        """In the watcher's scene, its drawing, which every viewer's `own_picture` is laid over."""
        return self.drawing()

    # What may be done

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """By id. A window's skin draws these."""
        return self.sent_offers | {each.id: each for each in self.placeholders()}

    @cached_property
    def sent_offers(self) -> dict[str, Offer]:
        """The same without the placeholders, as they are sent to a page."""
        if self._table_offers is None:
            standing = (*table.offers(self.update, self.ROUND), *self.standing_offers())
            self._table_offers = {each.id: each for each in standing}
        offers = self._table_offers.copy()
        offers["advice"] = table.advice(self.update)
        for each in self.game_offers():
            offers[each.id] = each
        return offers

    def reuse_table_offers(self, earlier: Self) -> None:
        """For a scene in which the people, the settings and the phase are as in the earlier one."""
        self._table_offers = earlier._table_offers

    def allows(self, offer: str) -> bool:
        found = self.sent_offers.get(offer)
        return found is not None and found.makes is not None

    def made(self, intent: Intent) -> Action | Request | None:
        """None if that is not on offer."""
        return self.offers[intent.offer].made(intent.value) if self.allows(intent.offer) else None

    def intent_for(self, action: Action) -> Intent | None:
        for offer in self.offers.values():
            if type(offer.makes) is type(action) and offer.made(offer.value_in(action)) == action:
                return Intent(offer.id, offer.value_in(action))
        return None

    # What is said

    def news(self) -> list[str]:
        """A sentence for each thing that happened."""
        update = self.update
        return [line for event in update.events if (line := self.words.tell(event, update))]

    def notes(self) -> list[str]:
        """The part of the news that the picture does not show."""
        update = self.update
        events = [e for e in update.events if type(e) in _NOTED]
        return [line for event in events if (line := self.words.tell(event, update))]

    def remarks(self) -> list[Remark]:
        update, said = self.update, []
        if not any(player and player.kind == "ai" for player in update.players):
            return []
        rng = Random(update.seq)
        for event in update.events:
            if not isinstance(event, TABLE_EVENTS):
                seat, topic, text = self.words.banter(event, update, rng) or (None, "", "")
                if seat is not None and (player := update.players[seat]) and player.kind == "ai":
                    who, voice = player.name, player.voice or "male"
                    clips = voices.clips(text, who, voice)
                    said.append(Remark(seat, who, voice, topic, text, clips, voices.rate(who)))
        return said

    def badges(self) -> list[str]:
        """What is marked beside the players' names."""
        said: list[str] = []
        gathering = self.update.phase == "waiting"
        for seat, player in enumerate(self.update.players):
            if player and seat == self.update.seat and gathering:
                said.insert(0, "You are ready." if player.ready else "You are not ready.")
            elif player and seat != self.update.seat:
                marks = {
                    f"a computer, of skill {player.skill}": player.skill,
                    "offline": player.away,
                    "ready": player.ready and player.kind != "ai",
                    "not ready": gathering and not player.ready and player.kind != "ai",
                }
                said += [
                    f"{name(self.update, seat)} is {mark}." for mark, on in marks.items() if on
                ]
        return said

    def answer(self, notice: Notice) -> list[str]:
        """The answer to one of the player's questions, in sentences."""
        match notice:
            case Advice(_, skill, action, reason):
                move = self.words.describe(spec(self.update.game).action(action), self.update)
                said = f"{skill.capitalize()} says: {move}. {reason}"
                if notice.asked:
                    return [f"{notice.asked.capitalize()} had no time to answer.", said]
                return [said]
            case Par(skill, score):
                return [f"On the same cards, {skill} scores {score}."]
        return []


AnyScene = Scene[Any, Any]


def _as_fields(drawing: Any) -> dict[str, Any]:
    return asdict(drawing) if isinstance(drawing, Record) else drawing or {}


def _items_that_differ(own: Any, shared: Any) -> Any:
    if not (
        isinstance(own, list | tuple) and type(own) is type(shared) and len(own) == len(shared)
    ):
        return own
    return {str(index): item for index, item in enumerate(own) if item != shared[index]}
