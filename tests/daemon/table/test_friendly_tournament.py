"""A small tournament for play, as its players read it from the lobby to the result."""

from cardc.gui.skins.interludes import seats_shown
from cardproto.notices import HouseGame
from cardscene import table
from cardscene.night import ledgers, tournaments
from cardscene.night.presets import settings_of
from cardscene.sheets import house_games
from tests.daemon.table.test_rebuys import scene
from tests.daemon.table.test_tournaments import enter
from tests.sim.habits import finish_round
from tests.sim.sheets import ask, said


def all_in_at_once(world, **settings):
    """Three equal stacks go in, so the two who lose share a place."""
    people = enter(world, "ABC", **settings)
    finish_round(people, lambda who, legal: legal[-1])
    world.until(lambda: people[0].phase == "over")
    return people


def test_the_waiting_room_has_as_many_free_places_as_may_still_enter(world):
    host, *_ = enter(world, "ABC", entrants=5, seats=9, start=False)
    assert table.free_places(scene(host).update) == 2
    assert len(seats_shown(scene(host).update)) == 5
    host.do("configure", settings={"entrants": 27})
    assert table.free_places(scene(host).update) == 24


def test_a_break_that_would_come_after_the_end_is_never_told(world):
    terms = settings_of("tournament", {}, shared=True) | {"hours": 0.25, "buy_in": None}
    host, _ = enter(world, "AB", start=False, **terms | {"entrants": 5, "pace": "normal"})
    told = scene(host).words.house_rules(scene(host).update)
    assert told == "Up to 5 players · Just for fun · About 15 minutes · Blinds rise every minute"
    host.ready(now=True)
    assert "Break" not in scene(host).picture.outlook[-1]


def test_blinds_that_rose_in_mid_hand_are_told_as_those_of_the_next_hand(world):
    levels = [[5, 10], [10, 20], [20, 40]]
    host, _ = enter(world, "AB", levels=levels, pace="normal", turn_seconds=0)
    assert scene(host).picture.outlook[-1] == "Next: $10/$20"
    host.do("set_level", level=2)
    assert scene(host).picture.outlook[-1] == "Next hand: $10/$20"


def test_a_result_for_play_has_places_and_no_accounts(world):
    people = all_in_at_once(world)
    closing, ledger = scene(people[0]).closing(), scene(people[0]).update.ledger
    standings = closing.blocks[0]
    assert standings.podium and [len(row.cells) for row in standings.rows] == [2, 2, 2]
    assert "Settling up" not in said(closing) and "down" not in " ".join(ledgers.spoken(ledger))
    assert [offer.label for offer in closing.offers] == ["The club"]
    told = sorted(tournaments.own_standing(scene(each).update) for each in people)
    assert [("joint 2nd" in each) for each in told] == [False, True, True]


def test_a_result_for_money_keeps_its_accounts(world):
    closing = scene(all_in_at_once(world, buy_in=20)[0]).closing()
    assert "Settling up" in said(closing) and " pays " in said(closing)


def test_a_finished_table_of_ones_own_is_listed_after_one_that_is_gathering(world):
    host, *_ = all_in_at_once(world)
    world.client("Di").open("heaps", fill=False)
    host.do("browse")
    first, second = ask(host, "lobby").groups[0].items
    assert first.offer.label.startswith("Join Heaps") and "tournament" in second.offer.label


def test_a_game_that_was_merely_played_lately_is_no_house_game():
    names = ("", house_games.BEFORE, "Friday")
    offered = house_games.openings([HouseGame(name, "heaps", {}) for name in names])
    assert [house_games.is_saved(each) for each in offered] == [False, False, True]
    assert offered[1].title == "The game before last"
