"""The reports on a tape of poker: its hands, and the coach's review of them.

They are the reports that a room makes of a night, built here from the tape.
"""

from collections.abc import Callable

from cardc.gui.app import App
from cardc.gui.pages.sheets.own import OwnPage
from cardc.gui.pages.tapes.takeover import decision_named, retry, retry_note
from cardc.gui.replay import Replay
from cardc.tape.reader import Tape
from cardc.tape_review import TapeReview
from cardproto.notation import PLAY_DOLLARS
from cardproto.notices import Hands
from cardproto.offers import Press
from cardproto.requests import AskHand
from cardproto.sheets import Report
from cardscene.poker import past
from cardscene.poker.sheets import coach, hands
from cardscene.sheet_parts import Page


class TapeHandsPage(OwnPage):
    def __init__(
        self, app: App, replay: Replay, places: dict[int, int], pick: Callable[[int], object]
    ) -> None:
        """By a hand's number, `places` has its place in the replay. `pick` is given a number."""
        super().__init__(app)
        self._replay, self._places, self._pick = replay, places, pick

    def build(self) -> Report:
        count = len(self._places)
        numbers = [*reversed(self._places)][Page.named(self.about).rows]
        lasts = [(n, self._replay.last_of_hand(self._places[n])) for n in numbers]
        notation = next((last.settings.notation for _, last in lasts if last), PLAY_DOLLARS)
        found = tuple(past.summary(number, last) for number, last in lasts if last)
        return hands.earlier(Hands(hands=found, count=count), notation, self.about)

    def on_press(self, name: str, port: int) -> None:
        super().on_press("back" if name == "hands" else name, port)

    def carry_out(self, offer: Press) -> None:
        if isinstance(offer.makes, AskHand):
            self._pick(offer.makes.number)
        else:
            self.app.push(TapeCoachPage(self.app, self._replay.tape))


class TapeCoachPage(OwnPage):
    def __init__(self, app: App, tape: Tape) -> None:
        super().__init__(app)
        self.tape_review = TapeReview(app.loop.reactor, tape, lambda reviewed: None)

    def follows(self) -> object:
        return self.tape_review.answered, self.tape_review.total

    def build(self) -> Report:
        so_far = self.tape_review
        # Until the coach has begun, there is a hand still to come as far as anybody knows.
        total = 1 if so_far.total is None else so_far.total
        return coach.report(
            so_far.review, so_far.answered, total, so_far.troubles, self.about, over=True
        )

    def tick(self, now_ms: int) -> None:
        was_working = self.sheet and self.sheet.again_ms
        super().tick(now_ms)
        if was_working and self.tape_review.finished:
            self.app.announce(self)

    def on_press(self, name: str, port: int) -> None:
        super().on_press("back" if name == "coach" else name, port)

    def carry_out(self, offer: Press) -> None:
        if decision := decision_named(offer.id):
            retry(self.app, self.tape_review.updates(decision.hand), decision.move)

    def foot_note(self) -> str:
        return retry_note(self.controls())

    def closed(self) -> None:
        self.tape_review.close()
