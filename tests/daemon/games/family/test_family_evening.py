"""An evening of several games: going on from one to the next, and who has won it."""

from datetime import datetime

import pytest

from cardd.store.wins import evening_began
from cardproto.framing import decode_notice
from cardscene import scene_of
from tests.sim.habits import meekly, play_along
from tests.sim.sheets import ask
from tests.sim.world import World


@pytest.fixture
def world():
    with World(seed=1) as world:
        yield world


def scene(client):
    return scene_of(decode_notice(client.lines[-1]))


def play_out(world, people):
    """Returns the names of the winners."""
    stops = [play_along(each, meekly) for each in people]
    world.until(lambda: people[0].phase == "over")
    for stop in stops:
        stop()
    return [each.name for each in people if each.seat in people[0].view["winners"]]


def test_the_club_opens_on_tonights_wins_at_every_game(world):
    people = ada, _ = world.seat("poker", "Ada", "Bo", seats=2, variant="holdem_nl", rebuys=True)
    ada.do("finish")
    next(each for each in people if each.legal).act({"do": "fold"})
    world.until(lambda: ada.phase == "over")
    assert ask(ada, "club").tab == "season"
    winners = [ada.do("ask_club")["past"][0]["winner"]]
    for _ in range(2):
        ada.do("move_on", game="crazy_eights", settings={"seats": 2, "target": 1})
        winners += play_out(world, people)

    club = ask(ada, "club")
    heading, most, tonight, *_ = club.blocks
    best = max(winners, key=winners.count)
    assert (club.tab, heading.text) == ("games", "Tonight, all games")
    assert most.text == f"{best} has won the most: {winners.count(best)} games."
    listed = {row.cells[1].face.name: [e.text for e in row.cells[2:]] for row in tonight.rows}
    assert listed == {name: [str(winners.count(name)), "3"] for name in ("Ada", "Bo")}
    assert "Crazy Eights" in tonight.rows[0].detail
    assert all("poker" in tab.label for tab in club.tabs if tab.id != "games")

    book = world.store.wins
    assert book.since(2**40) == [] and sum(each.won for each in book.ever()) == 2


@pytest.mark.parametrize(("hour", "day"), [(5, 1), (6, 2), (23, 2)])
def test_an_evening_lasts_until_six_in_the_morning(hour, day):
    now = datetime(2027, 1, 2, hour).timestamp()
    assert datetime.fromtimestamp(evening_began(now)) == datetime(2027, 1, day, 6)
