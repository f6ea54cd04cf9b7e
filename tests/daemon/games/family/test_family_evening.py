"""An evening of several games: going on from one to the next, and who has won it."""

from datetime import datetime

import pytest

from cardd.store.wins import evening_began
from cardproto.framing import decode_notice
from cardproto.games import spec
from cardproto.sheets import Rows
from cardscene import scene_of
from cardscene.sheets import help, house_games
from tests.sim.habits import finish_round, meekly, mover, play_along
from tests.sim.sheets import ask, items_of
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
    assert listed == {name: ["3", str(winners.count(name))] for name in ("Ada", "Bo")}
    assert "Crazy Eights" in tonight.rows[0].detail
    assert all("poker" in tab.label for tab in club.tabs if tab.id != "games")

    book = world.store.wins
    assert book.since(2**40) == [] and sum(each.won for each in book.ever()) == 2


@pytest.mark.parametrize(("hour", "day"), [(5, 1), (6, 2), (23, 2)])
def test_an_evening_lasts_until_six_in_the_morning(hour, day):
    now = datetime(2027, 1, 2, hour).timestamp()
    assert datetime.fromtimestamp(evening_began(now)) == datetime(2027, 1, day, 6)


def go_on(host, name):
    request = items_of(ask(host, "next_game"))[f"next:{name}"].offer.makes
    host.do("move_on", game=request.game, settings=request.settings, give_up=request.give_up)


def test_the_turn_clock_and_pace_go_on_to_any_game_and_a_game_given_up_has_no_winner(world):
    people = ada, _ = world.seat("crazy_eights", "Ada", "Bo", turn_seconds=0, pace="instant")
    stops = [play_along(each, meekly, ready=()) for each in people]
    world.until(lambda: ada.phase == "between")
    for stop in stops:
        stop()
    assert ada.refusal("move_on", game="hearts")["code"] == "not_now"
    for item in items_of(ask(ada, "next_game")).values():
        request = item.offer.makes
        settings = spec(request.game).settings.parse(request.settings)
        assert item.offer.doubt and not settings.conflict()
        if not item.offer.id.startswith(f"next:{house_games.PREFIX}"):
            assert (settings.pace, settings.turn_limit_s) == ("instant", 0), request
    go_on(ada, "oh_hell")
    assert [each.game for each in people] == ["oh_hell"] * 2
    assert "Crazy Eights" not in str(ask(ada, "club", "games"))


def test_a_night_of_poker_cannot_be_given_up(world):
    ada, _ = world.seat("poker", "Ada", "Bo")
    assert ada.refusal("move_on", game="hearts", give_up=True)["code"] == "not_now"


def test_whoever_sat_out_a_game_for_two_has_a_seat_at_the_next(world):
    ada, bo, cy = world.seat("hearts", "Ada", "Bo", "Cy", seats=3)
    dee = world.client("Dee")
    dee.join(ada.table, watch=True)
    assert "so Cy will watch" in items_of(ask(ada, "next_game"))["next:gin_rummy"].detail
    go_on(ada, "gin_rummy")
    ada.do("join", table=ada.table, watch=True)  # She makes way for Cy.
    cy.join(ada.table)
    go_on(bo, "spades")
    assert (bo.seat, cy.seat, ada.seat, dee.seat) == (0, 1, 2, None)
    assert scene(dee).how_to_play().endswith("Bo with Ada, against Cy with a free seat.")


@pytest.mark.parametrize("deals_scored", [0, 2])
def test_a_game_that_is_ended_in_mid_deal_shows_no_points_for_that_deal(world, deals_scored):
    (ada,) = world.seat("oh_hell", "Ada", seats=3, first_hand=2)
    stop = play_along(ada, meekly)
    world.until(lambda: ada.view["deal"] > deals_scored)
    stop()
    ada.do("finish")
    board = scene(ada).drawing()
    assert (board.result.title == "No result") == (not deals_scored)
    assert "+" not in str(board.charts) and bool(board.charts) == bool(deals_scored)


def test_the_dealers_forbidden_bid_is_shown_with_its_reason_and_every_score_is_told(world):
    people = world.seat("oh_hell", "Ada", "Bo", "Cy", seats=3, first_hand=2)
    for _ in range(2):
        mover(people).act({"do": "bid", "tricks": 1})
    dealer = mover(people)
    board = scene(dealer).drawing()
    counters = next(zone for zone in board.zones if zone.id == "counters")
    assert [bool(place.refusal) for place in counters.places] == [True, False, False]
    assert "Not 0" in board.status
    finish_round(people)
    for line, points in zip(dealer.view["news"], dealer.view["scores"], strict=True):
        assert line.endswith(f" {points}.")
    assert "bid 1" in str(ask(dealer, "score_sheet"))


@pytest.mark.parametrize(("game", "tricks"), [("hearts", 2), ("spades", 3), ("oh_hell", 3)])
def test_a_game_of_tricks_shows_what_one_is_in_cards(game, tricks):
    tables = [block for block in help.report(game, phone=True).blocks if isinstance(block, Rows)]
    shown = [row.cells[0].cards for table in tables for row in table.rows if row.cells[0].cards]
    assert len(shown) == tricks and shown[0] == ("9d", "Kd", "4d", "Jd")


def test_poker_tells_a_straddle_as_a_choice_and_the_high_scores_lead_to_the_club(world):
    ada = world.client("Ada")
    ada.open("poker", variant="holdem_nl", rebuys=True, straddle=True, fill=False)
    terms = scene(ada).words.house_rules(scene(ada).update)
    assert "Players may straddle" in terms and "Straddle: on" not in terms and "twice" not in terms
    assert [offer.makes.sheet for offer in ask(ada, "scores").offers] == ["club"]
