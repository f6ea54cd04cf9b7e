"""The manual: the report of one topic, with a tab for each of the others."""

from msgspec.structs import replace

from cardc.gui.app import App
from cardc.gui.pages.sheets.own import OwnPage
from cardproto.sheets import Report
from cardscene import manual
from cardscene.sheet_parts import opens
from cardscene.sheets import help
from cardscene.words import AnyUpdate


class HelpPage(OwnPage):
    def __init__(self, app: App, topic: str | None, at: AnyUpdate | None = None) -> None:
        """A `topic` that the manual lacks opens its first. `at` is of the table beneath."""
        self._at = at
        names = [each.name for each in manual.topics()]
        super().__init__(app, topic if topic and topic in names else names[0])

    def build(self) -> Report:
        tabs = tuple(opens("help", each.title, each.name, id=each.name) for each in manual.topics())
        return replace(help.report(self.about, at=self._at), tabs=tabs, tab=self.about, offers=())
