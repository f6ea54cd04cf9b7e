import pytest

from cardc.launch import Launch
from cardc.link.profile import Profile
from cardc.text.console import Console
from cardc.text.hall import Hall


class Typist:
    """The real terminal client, on the den's clock and cables."""

    def __init__(self, den, capsys):
        self.den, self._capsys = den, capsys
        self.console = Console(den)
        self.hall = Hall(self.console, Profile.take(), Launch(name="Bo"))
        self.console._obey = self.hall.obey

    @property
    def update(self):
        return self.hall.visit.link.update

    def type(self, line):
        """Gives all that has been printed since the last look."""
        self.console.answered()
        self.console._typed(line)
        return self.wait(0.1)

    def type_ahead(self, *lines):
        """Enters them all at one moment, so that each is held until the last has its answer."""
        self.console._settled = self.hall.settled
        for line in lines:
            self.console._typed(line)
        return self.wait(0.1)

    def be_a_person(self):
        """Until now it was a script, whose lines are never too hasty."""
        self.console.scripted = False
        self.console.hide_typing = lambda hidden: None

    def wait(self, seconds):
        self.den.world.run(seconds)
        return self._capsys.readouterr().out

    def until(self, condition):
        self.den.world.until(condition, 900)
        return self._capsys.readouterr().out

    def play(self, wish):
        return self.type(f"play {wish} pace=instant") + self.until(lambda: self.update.legal)


@pytest.fixture
def bo(den, capsys):
    typist = Typist(den, capsys)
    capsys.readouterr()  # The den's window has the first profile, and it is told so.
    yield typist
    typist.hall.close()
