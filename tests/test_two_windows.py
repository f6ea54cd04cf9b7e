"""Two real windows under Xvfb, worked by xdotool, at one table of a real daemon.

A control is clicked once, when its window shows it: on a busy machine a second click would land on
the next page. Only the keys of moves are repeated, for a screen ignores those that come too soon.
A watcher on the wire tells how far things have got.
"""

import pytest

from tests.desk import Desk
from tests.needs import need_programs
from tests.real import Daemon, wait_until


class Evening:
    def __init__(self, desk, daemon):
        self.watcher = daemon.client("Watcher")
        options = (daemon.address, "--size", "640x360", "--set", "pace=instant", "--name")
        self.ada, self.bo = (desk.cardc(*options, name, reporting=True) for name in ("Ada", "Bo"))

    def sit_down(self, *way):
        """Ada opens a table by these controls, and Bo joins it."""
        # Once Ada has sat down, a window that arrived later would first be asked who it is.
        wait_until(lambda: "Bo" in self.watcher.ask("lobby", type="browse")["people"])
        for control in way:
            self.ada.press(control)
        (table,) = wait_until(lambda: self.watcher.ask("lobby", type="browse")["tables"])
        self.table = table["table"]
        self.bo.press(f"join:{self.table}")
        self.until(lambda update: update["players"][1])

    def look(self):
        update = self.watcher.ask("update", type="join", table=self.table, watch=True)
        self.watcher.ask("left", type="leave")
        return update

    def until(self, condition, press=lambda: None):
        """Its patience begins again whenever the game moves on, so a slow game is no failure."""

        def moved_on():
            press()
            now = self.look()
            return now if condition(now) or now["view"] != update["view"] else None

        update = self.look()
        while not condition(update):
            update = wait_until(moved_on)
        return update

    def both(self, *keys):
        self.ada.key(*keys)
        self.bo.key(*keys)


@pytest.fixture
def evening(tmp_path):
    need_programs("Xvfb", "xdotool")
    with Desk() as desk, Daemon(tmp_path) as daemon:
        yield Evening(desk, daemon)


def test_two_windows_play_a_hand_of_poker_with_ai_in_the_other_seats(evening):
    evening.sit_down("open:draw")
    evening.bo.press("ready")
    evening.until(lambda update: update["players"][1].get("ready"))
    evening.ada.press("fill")
    dealt = evening.until(lambda update: update["phase"] != "waiting")
    assert [player["kind"] for player in dealt["players"]] == ["person"] * 2 + ["ai"] * 4
    ended = evening.until(lambda u: u["phase"] == "between", lambda: evening.both("k", "c", "d"))
    seats = ended["view"]["seats"]
    assert sum(seat["cash"] for seat in seats) == 6000
    assert all(None not in seat["cards"] and len(seat["cards"]) == 5 for seat in seats[:2])


def test_two_windows_race_each_other_to_the_end_of_speed(evening):
    evening.sit_down("open:speed")
    evening.ada.press("ready")
    evening.bo.press("ready")
    ended = evening.until(lambda update: update["phase"] == "over", lambda: evening.both(*"12345"))
    assert [player["name"] for player in ended["players"]] == ["Ada", "Bo"]
    assert [player["kind"] for player in ended["players"]] == ["person"] * 2
