"""What the program needs of a screen on its stack."""

from cardc.gui.skins.skin import AnySkin
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.screen import Screen
from cardscene.words import AnyUpdate


class Stacked(Screen):
    title = ""
    #: Whether it is a sheet over the page beneath, which goes on being drawn.
    overlay = False
    #: Whether keys give text rather than shortcuts.
    typing = False
    #: The game whose keys apply, and for how many people at this machine.
    game: str | None = None
    players = 1

    @property
    def speech(self) -> str:
        """What narration says as the page comes to the top, before the focused control."""
        return self.title

    @property
    def status(self) -> str | None:
        """For the top bar. None leaves it to the pages beneath."""
        return None

    @property
    def help_topic(self) -> str | None:
        """The page of the manual that F1 opens. None leaves it to the pages beneath."""
        return None

    @property
    def table_update(self) -> AnyUpdate | None:
        """At a table, how it stands. The manual tells the rules that are played there."""
        return None

    @property
    def live_skin(self) -> AnySkin | None:
        """At a live table, the screen that its readings go to."""
        return None

    def field_opener(self) -> Control | None:
        """The control whose field would open if the player began to type."""
        return None

    def answer(self, query: str) -> str:
        """To a question about the table: "hand", "pot", "players" or "last"."""
        return ""

    def tick(self, now_ms: int) -> None:
        """Called at every poll of the devices, on top or not."""

    def surfaced(self) -> None:
        """It has come to the top, for the first time or again."""

    def closed(self) -> None:
        """It has left the stack, and should let go of what it holds."""

    def quit_warning(self) -> str | None:
        """What the player should know before the window closes."""
        return None
