"""Poker as its viewer meets it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Final, Self

from cardproto.base import Event, Refused
from cardproto.cards import Card, card_name
from cardproto.events import Said
from cardproto.games.poker import (
    BoughtIn,
    Crowned,
    Dealt,
    Moved,
    Revealed,
    Rose,
    Settings,
    View,
    Won,
    rules_of,
)
from cardproto.notices import Notice, Recalled
from cardproto.offers import Intent, Offer
from cardproto.sheets import Report
from cardscene import table
from cardscene.headline import Headline
from cardscene.night import ledger_report, ledgers, tournaments
from cardscene.poker import captions, choices, early, facts, menu, past, purchases, tallies, typed
from cardscene.poker.drawing import Controls, Drawing, wager_words
from cardscene.poker.early import Early
from cardscene.poker.moments import moments
from cardscene.poker.picture import (
    Picture,
    bystander,
    outlook,
    own_hands,
    picture,
    sitting_out_soon,
)
from cardscene.poker.words import WORDS
from cardscene.scene import Scene
from cardscene.sheet_parts import GameItems, Opening
from cardscene.words import listed, name

BUBBLE_LENGTH: Final = 40
#: With more seats than this, the bubbles of the others have room for one short line.
ROOMY_SEATS: Final = 6
CROWDED_LENGTH: Final = 20
_DEED_SOUNDS: Final = {"fold": "deal", "muck": "deal", "show": "flip"}
_EVENT_SOUNDS: Final[dict[type[Event], str]] = {Dealt: "deal", Revealed: "flip"}


class PokerScene(Scene[Settings, View]):
    words = WORDS
    ROUND = "hand"
    STATISTICS = tallies.CATEGORIES
    WHY_CLOSED = typed.WHY_CLOSED
    TYPED: ClassVar[dict[str, str]] = {
        "show [CARDS]": "after a hand, turn up those cards, or all of them",
        "straddle": "straddle whenever you can, or stop",
        "run twice": "agree to run the board twice, or stop",
        "wait": "come back only at your big blind, or stop waiting",
        "take back": "take back the chips that you have asked for",
        "approve": "as host, let a player have the chips that they ask for",
        "decline": "as host, turn that down",
        "add on": "take the add-on",
        "enter": "enter the tournament late",
        "propose split": "have the next hand wait, to talk about splitting the prizes",
        "split icm": "agree to split the prizes by ICM; type clock for the sums",
        "split chips": "agree to split the prizes by chips",
        "play on": "turn down a split",
        "next table": "watch the next table",
    }

    def standing_offers(self) -> Iterator[Offer]:
        return choices.standing_offers(self.update)

    def game_offers(self) -> Iterator[Offer]:
        yield from choices.offers(self.update)
        if self.update.tournament:
            yield from tournaments.offers(self.update)

    def placeholders(self) -> Iterator[Offer]:
        return choices.placeholders(self.update)

    def how_to_play(self) -> str:
        return captions.how_to_play(self.update.view)

    def menu_items(self) -> GameItems:
        return menu.items(self.update, self.offers)

    @classmethod
    def presets(cls) -> list[Opening]:
        return menu.presets()

    def drawing(self) -> Drawing:
        picture, update = self.picture, self.update
        choosing = update.view.stage == "choosing"
        event = None if update.phase == "over" else update.tournament
        return Drawing(
            title="Dealer's choice" if choosing else picture.title,
            seats=picture.seats,
            boards=picture.boards,
            board_size=0 if choosing else picture.board_size,
            status=picture.status,
            urgent=picture.urgent,
            pots=picture.pots,
            result=picture.result,
            street=picture.street,
            gathered=picture.gathered,
            pot=update.view.pot or picture.paid,
            side_pots=captions.side_pots(update),
            face_off=facts.is_face_off(update),
            on_break=captions.is_on_break(update),
            deal=tournaments.deal(event, update.settings) if event else None,
            moments=moments(update, self.before),
            notation=update.settings.notation,
            outlook=picture.outlook,
            bystander=picture.bystander,
            controls=None if update.seat is None else self._controls(),
        )

    def own_picture(self, watchers: Self) -> dict[str, object]:
        update = self.update
        own: dict[str, object] = {"bystander": bystander(update)}
        if update.seat is None:
            return own
        own["seats"] = own_hands(update, watchers.update.view, watchers.picture)
        own["controls"] = self._controls()
        if update.unseen or sitting_out_soon(update):
            own["outlook"] = outlook(update)
        # Only these can say "You".
        if update.seat == update.view.turn or update.view.stage == "done":
            own["status"], own["urgent"] = captions.status(update)
            own["pots"], own["result"] = captions.pots(update), captions.result(update)
        return own

    def unaffected_seats(self) -> set[int]:
        """A check, call or fold touches only who made it and who is next. A raise also touches
        whoever is still in, since it is they who owe it."""
        view, was = self.update.view, self.before and self.before.view
        if not was or view.turn is None or (view.stage, view.street) != (was.stage, was.street):
            return set()
        if self.words.concerns_viewer(self.update):
            return set()
        raised = view.bet != was.bet or facts.bring_in_due(was)
        seats = {n for n, each in enumerate(view.seats) if not (raised and each.status == "in")}
        seats -= {event.seat for event in self.update.events if isinstance(event, Moved)}
        return seats - {view.turn, was.turn}

    def _controls(self) -> Controls:
        update, view = self.update, self.update.view
        markable = self.markable if view.stage == "done" or rules_of(view).draws else ()
        return Controls(
            owing=captions.owing(update),
            markable=markable,
            most_marks=self.most_marks if markable else 0,
            marking=self.marking if markable else "",
            early=early.on_offer(update),
            early_moves=early.moves(update),
            moment=early.moment(update) if self.in_hand else None,
            wager=wager_words(update) if update.legal else None,
        )

    def headline_parts(self) -> Headline:
        return captions.headline(self.update)

    def help_topic(self) -> str:
        return "poker" if self.update.view.variant == "draw" else "poker-variants"

    def closing(self) -> Report | None:
        return ledger_report.closing(self.update)

    @cached_property
    def picture(self) -> Picture:
        return picture(self.update)

    @cached_property
    def log(self) -> list[tuple[str, captions.LogKind]]:
        return captions.log(self.update)

    @cached_property
    def hand_words(self) -> str:
        return self.words.hand(self.update)

    def sounds(self) -> list[str]:
        update, heard = self.update, []
        for event in update.events:
            if isinstance(event, Moved):
                heard.append(_sound_of(event))
            elif isinstance(event, Won):
                heard += ["pot", "applause"] if event.seat == update.seat else ["pot"]
            elif sound := _EVENT_SOUNDS.get(type(event)):
                heard.append(sound)
        if update.legal and update.acted is None and self.moved_on:
            heard.append("turn")
        return list(dict.fromkeys(heard))

    @property
    def moved_on(self) -> bool:
        """Whether somebody has acted, or the turn has passed."""
        was, view = self.before and self.before.view, self.update.view
        return not was or (was.moves, was.turn) != (view.moves, view.turn)

    @property
    def in_hand(self) -> bool:
        return facts.in_hand(self.update.view, self.update.seat)

    @property
    def broke(self) -> bool:
        seat = self.update.seat
        return seat is not None and self.update.view.seats[seat].status == "out"

    @cached_property
    def markable(self) -> tuple[Card, ...]:
        """The cards that may be marked, for a draw to come or to be shown, in the order shown."""
        view, seat = self.update.view, self.update.seat
        if seat is not None and self.allows("show"):
            return facts.unshown(view, seat)
        if seat is None or not (self.in_hand and facts.before_draw(view, seat)):
            return ()
        return tuple(filter(None, facts.in_order(view, seat)))

    @property
    def most_marks(self) -> int:
        return len(self.markable) if self.allows("show") else facts.may_discard(self.update.view)

    @property
    def marking(self) -> str:
        """What a marked card is for."""
        return "show" if self.allows("show") else "discard"

    def commands(self) -> dict[str, str]:
        return {
            usage: about
            for usage, about in self.TYPED.items()
            if usage.startswith("show") or self.allows(usage.replace(" ", "_"))
        }

    def typed(self, usage: str, rest: str) -> Intent:
        if not usage.startswith("show"):
            return Intent(usage.replace(" ", "_"))
        if not self.allows("show"):
            raise Refused("not_now", "You have no hidden cards to show, until a hand is over.")
        return Intent("show", typed.cards_named(rest, self.update) if rest else self.markable)

    def has_one_left(self) -> bool:
        """The tournament's own count is an update behind, so its last table's chips tell."""
        event, seats = self.update.tournament, self.update.view.seats
        if event is None or tournaments.table_number(self.update):
            return False
        seated = [held for held, player in zip(seats, self.update.players, strict=False) if player]
        return event.left <= len(seated) and sum(held.cash > 0 for held in seated) < 2

    def changes(self) -> list[str]:
        was, now, told = table.me(self.before or self.update), table.me(self.update), []
        if was and now and was.prefers != now.prefers:
            changed = sorted({*was.prefers} ^ {*now.prefers})
            told = [f"{self.offers[wish].spoken}." for wish in changed if wish in self.offers]
        earlier, event = self.before and self.before.tournament, self.update.tournament
        if event and tournaments.is_talking(event):
            if not (earlier and tournaments.is_talking(earlier)):
                told += tournaments.split_words(event, self.update.settings)
            if not earlier or earlier.split != event.split or not tournaments.is_talking(earlier):
                told += tournaments.talk_words(event, self.update.clock_ms)
        if purchases.awaits_rebuy(self.update) and not (
            self.before and purchases.awaits_rebuy(self.before)
        ):
            told.append(f"{captions.hold_up(self.update)}.")
        view, was_view = self.update.view, self.before and self.before.view
        if view.chances and (not was_view or was_view.chances != view.chances):
            odds = ((n, chance) for n, chance in enumerate(view.chances) if chance is not None)
            who = [
                f"{'you' if n == self.update.seat else name(self.update, n)} {c}%" for n, c in odds
            ]
            told.append(f"To win: {listed(who)}.")
        return told

    def news(self) -> list[str]:
        """The closing ledger has a line for each player and payment."""
        update, told = self.update, []
        for event in update.events:
            if isinstance(event, Crowned) and update.ledger:
                told += ledgers.spoken(update.ledger, 10, table.own_name(update))
            elif line := self.words.tell(event, update):
                told.append(line)
        return told

    def notes(self) -> list[str]:
        """A short line of chat is left to the bubble at its speaker's seat."""
        update = self.update
        if all(type(event) is Moved for event in update.events):
            return []
        quiet = {self.words.tell(event, update) for event in self.sayings()}
        money = (
            self.words.tell(e, update) for e in update.events if isinstance(e, BoughtIn | Rose)
        )
        return [line for line in (*super().notes(), *money) if line and line not in quiet]

    def sayings(self) -> list[Said]:
        seen = self.update.events if self.update.phase in ("playing", "between") else ()
        said = (each for each in seen if isinstance(each, Said))
        return [
            each
            for each in said
            if each.seat is not None and len(each.text) <= self._room(each.seat)
        ]

    def _room(self, seat: int) -> int:
        roomy = len(self.update.players) <= ROOMY_SEATS or seat == self.update.seat
        return BUBBLE_LENGTH if roomy else CROWDED_LENGTH

    def ending(self) -> list[str]:
        """Who won, for a hand that is gone through again without the events that told it."""
        return [self.words.pot(self.update)] if self.update.view.shares else []

    def answer(self, notice: Notice) -> list[str]:
        if not isinstance(notice, Recalled):
            return super().answer(notice)
        scenes = [*map(PokerScene, past.steps(notice))]
        return [line for scene in scenes for line in scene.news() + scene.ending()]

    @cached_property
    def early(self) -> dict[str, Early]:
        """What may be chosen now, to be done when the player's turn comes."""
        return {each.id: each for each in early.choices(self.update)}

    def marks_words(self, marked: Sequence[Card]) -> str:
        return (
            f"Marked to {self.marking}: {listed(list(map(card_name, marked)))}." if marked else ""
        )


def _sound_of(move: Moved) -> str:
    if move.deed in _DEED_SOUNDS:
        return _DEED_SOUNDS[move.deed]
    if not move.amount:
        return "click"
    return "deal" if move.deed == "draw" else "chips"


SCENE: Final = PokerScene
