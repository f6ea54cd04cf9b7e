"""The coach at a live table, from which a decision is played again on a practice one."""

from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.coach import Changed, CoachPage
from cardc.gui.pages.tapes.takeover import retry
from cardc.link.link import Link
from cardc.reviewing import Reviewing
from cardproto.notices import Error, Notice, Recalled
from cardproto.requests import AskHand
from cardscene.poker import past
from cardscene.poker.review import Point


def show_coach(app: App, link: Link, number: int | None = None) -> None:
    """For that hand, or else for the night: its latest hand first while it is still going on."""

    def start(changed: Changed) -> Reviewing:
        asking = Reviewing(link, changed)
        asking.night() if number is None else asking.hands([number])
        return asking

    def recalled(point: Point, notice: Notice) -> None:
        if isinstance(notice, Recalled) and app.pages[-1] is page and link.update:
            retry(app, [past.as_dealt(step, link.update) for step in past.steps(notice)], point[1])
        elif isinstance(notice, Error):
            app.toast(notice.message)

    page = CoachPage(
        app,
        start,
        lambda point: link.ask(AskHand(point[0]), partial(recalled, point)),
        lambda: bool(link.update and link.update.legal),
        costliest=number is None and link.latest().phase == "over",
    )
    app.push(page)
