"""Two real windows under Xvfb, worked by xdotool, at one table of a real daemon.

A watcher on the wire tells how far things have got. A window may not be ready for a press, so
each is one that does no harm twice, and is repeated until it shows.
"""

import pytest

from cardproto.games import GAMES
from tests.desk import Desk
from tests.needs import need_programs
from tests.real import Daemon, wait_until

NEW_TABLE = {game: (1060, 212 + 67 * place) for place, game in enumerate(GAMES)}
FIRST_PRESET = (190, 160)
JOIN = (660, 222)
START_WITH_AI = (640, 578)


class Evening:
    def __init__(self, desk, daemon):
        self.watcher = daemon.client("Watcher")
        options = (daemon.address, "--size", "640x360", "--set", "pace=instant", "--name")
        self.ada, self.bo = (desk.cardc(*options, name) for name in ("Ada", "Bo"))

    def sit_down(self, game):
        def tables():
            return self.watcher.ask("lobby", type="browse")["tables"]

        (table,) = wait_until(
            lambda: self.ada.click(*NEW_TABLE[game]) or self.ada.click(*FIRST_PRESET) or tables()
        )
        self.table = table["table"]
        self.until(lambda: self.bo.click(*JOIN), lambda update: update["players"][1])

    def until(self, press, condition):
        def look():
            press()
            update = self.watcher.ask("update", type="join", table=self.table, watch=True)
            self.watcher.ask("left", type="leave")
            return condition(update) and update

        return wait_until(look)

    def both(self, *keys):
        self.ada.key(*keys)
        self.bo.key(*keys)


@pytest.fixture
def evening(tmp_path):
    need_programs("Xvfb", "xdotool")
    with Desk() as desk, Daemon(tmp_path) as daemon:
        yield Evening(desk, daemon)


def test_two_windows_play_a_hand_of_poker_with_ai_in_the_other_seats(evening):
    evening.sit_down("poker")
    evening.until(lambda: evening.bo.key("n"), lambda update: update["players"][1].get("ready"))
    dealt = evening.until(
        lambda: evening.ada.click(*START_WITH_AI), lambda update: update["phase"] != "waiting"
    )
    assert [player["kind"] for player in dealt["players"]] == ["person"] * 2 + ["ai"] * 4
    ended = evening.until(lambda: evening.both("k", "c", "d"), lambda u: u["phase"] == "between")
    seats = ended["view"]["seats"]
    assert sum(seat["cash"] for seat in seats) == 6000
    assert all(None not in seat["cards"] and len(seat["cards"]) == 5 for seat in seats[:2])


def test_two_windows_race_each_other_to_the_end_of_speed(evening):
    evening.sit_down("speed")
    evening.until(lambda: evening.both("n"), lambda update: update["phase"] != "waiting")
    ended = evening.until(lambda: evening.both(*"12345"), lambda update: update["phase"] == "over")
    assert [player["name"] for player in ended["players"]] == ["Ada", "Bo"]
    assert [player["kind"] for player in ended["players"]] == ["person"] * 2
