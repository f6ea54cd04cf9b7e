"""The left corner of the table, which shows one thing at a time.

As a rule it has only the last two lines of the log. The player may open the whole log there, which
then stays open from hand to hand, or ask for the odds or for advice.
"""

from collections.abc import Sequence
from functools import partial
from typing import Final, Literal, Self

from cardc.gui.skins.outputs import Narrate, Send, Tell
from cardc.gui.skins.poker import panels
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card
from cardproto.games.poker import SPEC
from cardproto.notices import Advice
from cardproto.requests import Advise
from cardscene.poker import captions, odds
from cardscene.poker.captions import LogKind
from cardscene.poker.scene import PokerScene
from cardscene.poker.skill_answers import SkillAnswers

_LINES_KEPT: Final = 400
_SCROLL: Final = 4

LogLine = tuple[str, LogKind]


class Corner:
    def __init__(self, scene: PokerScene, tell: Tell) -> None:
        self._scene, self._tell = scene, tell
        #: What the player has asked for in this hand. It lies over the log.
        self.panel: Literal["", "odds", "ask", "hint"] = ""
        self._hint = ""
        self.asking: SkillAnswers | None = None
        #: The expert's chance to win at this turn, and whether the odds are still waiting for it.
        self.wins: float | None = None
        self.awaits_wins = False
        self.log_is_open = False
        #: By how many lines the log has been scrolled back.
        self.scrolled = 0
        self._earlier_hands: list[LogLine] = []
        #: Lines from events, each with how many of this hand's own lines came before it.
        self._asides: list[tuple[int, LogLine]] = []

    @property
    def is_open(self) -> bool:
        return bool(self.panel) or self.log_is_open

    def follow_on(self, last: Self) -> None:
        heading: LogLine = f"Hand {self._scene.update.view.hand:,}", "street"
        self._earlier_hands = [*last.log()[-_LINES_KEPT:], heading]
        self.log_is_open = last.log_is_open

    def follow(self, scene: PokerScene) -> None:
        self._scene = scene
        if scene.moved_on:
            self.asking, self.wins, self.awaits_wins = None, None, False
            if scene.update.legal:
                self.scrolled = 0
        if not scene.in_hand or (scene.moved_on and self.panel in ("ask", "hint")):
            self.panel = ""
        place = len(scene.log) if scene.before else 0
        self._asides += [(place, line) for line in captions.asides(scene.update)]
        if scene.moved_on:
            self._ask_for_the_chance()

    def hear(self, advice: Advice, marked: Sequence[Card]) -> None:
        update = self._scene.update
        by_expert = "expert" in (advice.skill, advice.asked) and advice.seq == update.seq
        if by_expert:
            self.wins = advice.wins
        if by_expert and self.awaits_wins:
            self.awaits_wins = False
            self._say_odds(marked)
        elif self.asking and not self.asking.is_whole:
            if answers := self.asking.hear(advice, update):
                self._tell(Narrate(answers))
        elif advice.seq == update.seq:  # The menu's Hint asked for it.
            self.panel, self._hint = "hint", " ".join(self._scene.answer(advice))
            self._tell(Narrate(self._hint))

    def turn_odds(self, marked: Sequence[Card]) -> None:
        self.panel = "" if self.panel == "odds" else "odds"
        self._ask_for_the_chance()
        # On closing too: a listener cannot see the panel, and wants the odds of new marks.
        if not self.awaits_wins:
            self._say_odds(marked)

    def turn_advice(self) -> None:
        if self.panel == "ask":
            self.close_panel()
            return
        self.panel, self.asking = "ask", SkillAnswers(self._scene.update.seq)
        for skill in SPEC.skills:
            self._tell(Send(1, Advise(skill)))

    def close_panel(self) -> None:
        self._tell(Narrate("Odds closed." if self.panel == "odds" else "Advice closed."))
        self.panel = ""

    def _ask_for_the_chance(self) -> None:
        """While the odds are open at a turn to bet, they are the expert's, as Ask gives them."""
        wanted = self.panel == "odds" and self.wins is None and not self.awaits_wins
        if wanted and odds.can_read_the_betting(self._scene.update):
            self.awaits_wins = True
            self._tell(Send(1, Advise("expert")))

    def _say_odds(self, marked: Sequence[Card]) -> None:
        update = self._scene.update
        if update.seat is not None:
            notation = update.settings.notation
            said = partial(odds.spoken, update.view, update.seat, marked, notation, self.wins)
            self._tell(Narrate(said, interrupt=False))

    def log(self) -> list[LogLine]:
        lines = [*self._scene.log]
        for place, line in reversed(self._asides):
            lines.insert(place, line)
        return self._earlier_hands + lines

    def turn_log(self) -> None:
        self.log_is_open = bool(self.panel) or not self.log_is_open
        self.panel, self.scrolled = "", 0

    def scroll(self, by: int) -> None:
        self.log_is_open = self.log_is_open or by > 0
        self.scrolled = max(0, min(len(self.log()) - _SCROLL, self.scrolled + by * _SCROLL))

    def paint(self, canvas: Canvas, marked: Sequence[Card]) -> None:
        update = self._scene.update
        if self.panel == "odds" and update.advice and update.seat is not None:
            panels.chances(canvas, update, update.seat, marked, self.wins)
        elif self.panel == "ask" and self.asking:
            panels.advice(canvas, self.asking.grouped)
        elif self.panel == "hint":
            panels.hint(canvas, self._hint)
        elif self.log_is_open:
            panels.log(canvas, self.log()[: -self.scrolled or None])
        elif update.view.hand == 1 and update.view.stage != "done":
            panels.how_to_play(canvas, self._scene.how_to_play())
        else:
            panels.latest(canvas, self.log())
