"""A table in the terminal: each update as sentences, and typed lines as moves.

The sentences are the narrator's, as in the window. The seat adds only what somebody at a keyboard
needs besides: how a move is typed, and how a watcher sits down or leaves.
"""

import re

import msgspec
from msgspec.structs import replace

from cardc import history
from cardc.clock_warning import ClockWarning
from cardc.text.console import Console
from cardc.text.exchange import THINKING_S, Exchange
from cardc.text.poker_aids import PokerAids
from cardc.visit import Visit
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.games.poker import Crowned
from cardproto.notices import Error, Notice, SheetNotice, Update
from cardproto.requests import Act, AskSheet, PutAway
from cardscene import closed_offers, prompts, scene_of, table
from cardscene.narration import Narrator
from cardscene.scene import AnyScene
from cardscene.sheets.sentences import sentences
from cardscene.words import AnyUpdate


class Seat:
    def __init__(
        self,
        console: Console,
        visit: Visit,
        exchange: Exchange,
        update: AnyUpdate,
        results_told: set[str],
    ) -> None:
        """`results_told` are the nights whose results have been read out. The seat adds to them."""
        self._console, self._visit, self._exchange = console, visit, exchange
        #: That of the latest update.
        self.scene: AnyScene = scene_of(update)
        self.words = self.scene.words
        self.narrator = Narrator(lambda command: f"Type {command}")
        self.clock_warning = ClockWarning(console.loop.reactor, console.say)
        self.poker = PokerAids(console, visit.link) if update.game == "poker" else None
        self._typing_told: set[str] = set()
        self._watching_told = ""
        self._results_told = results_told
        #: The night whose results were last put away.
        self._results_put_away = ""

    @property
    def busy(self) -> bool:
        """Whether the game is going on with nothing for this player to do yet."""
        update = self.scene.update
        if update.phase == "paused":
            return update.halt is not None and update.halt.reason == "resuming"
        return update.phase == "waiting" or (update.phase == "playing" and not update.legal)

    def move(self, line: str) -> bool:
        """Whether the line was a move. One that is not on offer is sent all the same, because the
        room's refusal names the rule."""
        update = self.scene.update
        action = self.words.parse(line, update)
        if action is not None:
            self._exchange.send(Act(update.seq, msgspec.to_builtins(action)))
        return action is not None

    def is_worded_move(self, line: str) -> bool:
        """Whether the line is a move such as `call`, which cannot be meant as a sum."""
        return line[:1].isalpha() and self.words.parse(line, self.scene.update) is not None

    def why_closed(self, offer: str) -> str:
        return closed_offers.why(self.scene, offer)

    def hear(self, notice: Notice) -> None:
        update = self.scene.update
        if isinstance(notice, Update):
            self._follow(notice)
        elif not isinstance(notice, Error):
            self._console.say(*self.scene.answer(notice))
        elif notice.code == "stale" and update.phase == "playing" and update.legal:
            self._console.say(self.words.prompt(update))

    def save(self, format: str) -> None:
        if not self.words.has_history:
            raise Refused("illegal", "This game has no hands to save.")
        if format.lower() not in ("", "phh", "tracker", "pokerstars"):
            raise Refused("unclear", "Type save for PHH, or save tracker.")

        def tell(text: str) -> None:
            self._console.say(text)
            self._console.answered()

        self._console.await_answer(THINKING_S)
        history.save(self._visit.link, tell, for_tracker=format.lower() not in ("", "phh"))

    def _follow(self, update: AnyUpdate) -> None:
        self.scene = scene_of(update)
        self._console.say(*self.narrator.tell(update, self._how_to_go_on()))
        self.clock_warning.follow(update)
        self._tell_typing()
        self._tell_watching()
        self._tell_results()
        if self.poker:
            self.poker.follow(self.scene)

    def _how_to_go_on(self) -> str:
        update = self.scene.update
        if update.phase != "waiting":
            return "Type ready"
        if not self._visit.venue.shared:
            return ""  # A solo game begins by itself.
        if not table.is_host(update):
            return "Type ready"
        if spec(update.game).drop_in:
            return "Type ready, start now to leave seats empty, or start to fill up with AI,"
        return "Type ready, or start to fill up with AI,"

    def _tell_results(self) -> None:
        """What has been printed stays on the screen, so results are put away once they are told."""
        update, link = self.scene.update, self._visit.link

        def tell(answer: Notice) -> None:
            if isinstance(answer, SheetNotice) and answer.body:
                self._console.say(*sentences(replace(answer.body, offers=(), pages=())))

        if update.ledger and any(isinstance(each, Crowned) for each in update.events):
            self._results_told.add(update.ledger.night)
        if update.results and update.results != self._results_put_away:
            if update.results not in self._results_told:
                self._results_told.add(update.results)
                link.ask(AskSheet("results", update.results), tell)
            self._results_put_away = update.results
            link.send(PutAway(update.results))

    def _tell_typing(self) -> None:
        """Once for each kind of move, the first time that it is due."""
        update = self.scene.update
        if update.phase == "playing" and update.legal and not table.has_stand_in(update):
            sentence = self.words.how_to_type(update)
            kind = re.sub(r"(as in \w+).*", r"\1", sentence)  # The example's cards change.
            if kind not in self._typing_told:
                self._typing_told.add(kind)
                self._console.say(sentence)

    def _tell_watching(self) -> None:
        """Whenever what a watcher can do has changed, and when they stop watching."""
        update = self.scene.update
        if update.seat is not None:
            if self._watching_told:
                go_on = " Type ready to go on." if self.scene.allows("ready") else ""
                self._console.say(f"You have a seat.{go_on}")
            sentence = ""
        elif self._visit.link.queueing and not update.tournament:
            sentence = "You are watching until you are given a seat. Type leave to go to the lobby."
        elif self.scene.allows("sit_down"):
            playing = f"Type sit down to play{prompts.for_price(update)}"
            sentence = f"You are watching. {playing}, or leave to go to the lobby."
        else:
            sentence = "You are watching. Type leave to go to the lobby."
        if sentence != self._watching_told:
            self._watching_told = sentence
            self._console.say(sentence)
