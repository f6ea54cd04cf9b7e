"""The room from one evening to the next: who is dealt in, the main table, and the house games."""

import pytest

from cardd.room.finished_tables import CLOSE_AFTER_S
from cardproto.framing import read_notice
from cardscene import listings
from cardscene.table import rematch
from tests.daemon.table.test_tab import play_a_night
from tests.sim.habits import finish_round, next_round
from tests.sim.sheets import ask, fill, items_of
from tests.sim.world import World

WEEK_S = 7 * 86_400
CASH = {"variant": "holdem_nl", "stand_ins": False, "fill": False, "seats": 6, "big_blind": 50}


def names(client):
    return [each and each["name"] for each in client.players]


def listed(client):
    return {each["table"]: each for each in client.do("browse")["tables"]}


def main_table(client):
    return [id for id, each in listed(client).items() if each["main"]]


def cash_game(world, *who):
    host, *others = people = [world.client(name, browser=True) for name in who]
    host.open("poker", **CASH)
    for other in others:
        other.join(host.table)
    host.ready(now=True)
    return people


def finished_night(world, *who):
    people = cash_game(world, *who)
    people[0].do("finish")
    finish_round(people)
    assert people[0].phase == "over"
    return people


def finished_heaps(world, **settings):
    people = world.seat("heaps", "Ada", "Bo", **settings)
    while people[0].phase != "over":
        finish_round(people)
        if people[0].phase == "between":
            next_round(people)
    return people


def test_next_week_the_finished_game_is_in_the_club_and_not_in_the_lobby(world):
    ada, _ = finished_night(world, "Ada", "Bo")
    world.restart(cleanly=True, down_s=WEEK_S)
    assert ada.reconnect()["tables"] == [] and not listed(ada)
    assert len(ada.do("ask_club")["past"]) == 1
    assert not ada.open("poker").get("results")


def test_a_finished_game_waits_for_locked_phones_but_not_for_a_tv(world):
    ada, bo = finished_night(world, "Ada", "Bo")
    world.client("TV", guest=True, screen=True).join(ada.table, watch=True)
    ada.drop(), bo.drop()
    world.run(CLOSE_AFTER_S - 1)
    ada.rejoin()
    world.run(CLOSE_AFTER_S)
    assert len(world.room.tables) == 1
    ada.drop()
    world.run(CLOSE_AFTER_S + 1)
    assert len(world.room.tables) == 0


def test_an_unfinished_game_is_there_next_week_with_its_cards(world):
    ada, _ = cash_game(world, "Ada", "Bo")
    view = ada.view
    world.restart(cleanly=True, down_s=WEEK_S)
    world.run(2 * CLOSE_AFTER_S)
    ada.rejoin()
    assert ada.view == view and names(ada)[:2] == ["Ada", "Bo"]


def test_a_rematch_buys_in_only_those_who_are_there(world):
    ada, bo, cy = finished_night(world, "Ada", "Bo", "Cy")
    cy.drop()
    ada.ready(), bo.ready()
    world.until(lambda: ada.phase == "playing")
    assert [row["name"] for row in ada.do("ask_ledger")["rows"]] == ["Ada", "Bo"]


def test_a_rematch_with_nobody_left_waits_for_friends(world):
    ada, bo = finished_night(world, "Ada", "Bo")
    bo.drop()
    ada.ready()
    world.run(10)
    assert (ada.phase, names(ada)) == ("waiting", ["Ada", *[None] * 5])


@pytest.mark.parametrize("fills", [True, False])
def test_each_sees_who_is_ready_and_who_has_gone_and_no_computer_steps_in(world, fills):
    ada, bo = finished_heaps(world, fill=fills)
    bo.ready()
    assert ada.told("Bo is ready for a rematch")
    assert rematch(read_notice(ada.update)) == "Ready for a rematch: Bo."
    bo.do("leave")
    assert rematch(read_notice(ada.update)) == "Gone: Bo."
    assert bo.reconnect()["tables"] == []
    ada.ready()
    assert (ada.phase, names(ada)) == ("waiting", ["Ada", None])


@pytest.mark.parametrize(("away_s", "entered"), [(120, 3), (3600, 2)])
def test_a_tournament_enters_a_locked_phone_but_not_somebody_long_gone(world, away_s, entered):
    settings = {"format": "tournament", "variant": "holdem_nl", "fill": False, "seats": 6}
    ada, _, cy = world.seat("poker", "Ada", "Bo", "Cy", start=False, **settings)
    cy.drop()
    world.run(away_s)
    ada.ready(now=True)
    world.until(lambda: ada.phase == "playing")
    assert ada.tournament["entered"] == len([each for each in names(ada) if each]) == entered


def test_the_main_table_has_the_most_people_present_and_no_password(world):
    looker = world.client("Looker")
    (solo,) = world.seat("patience", "Di")
    assert main_table(looker) == [solo.table]
    ada, bo = cash_game(world, "Ada", "Bo")
    assert main_table(looker) == [ada.table]
    bo.drop()
    assert main_table(looker) == [ada.table]
    ada.drop()
    assert main_table(looker) == [solo.table]
    solo.do("leave")
    looker.do("open", game="heaps", password="x")
    world.run(1)
    assert main_table(looker) == []


def test_an_owners_choice_of_main_table_holds_while_somebody_plays_there():
    with World(owner="key-of-Olga") as world:
        olga, (ada, _) = world.client("Olga"), cash_game(world, "Ada", "Bo")
        (solo,) = world.seat("patience", "Di")
        assert ada.refusal("make_main", table=solo.table)["code"] == "not_owner"
        chosen = items_of(ask(olga, "main_table"))[f"main:{solo.table}"].offer.makes
        olga.do("make_main", table=chosen.table)
        assert main_table(olga) == [solo.table]
        solo.drop()
        assert main_table(olga) == [ada.table]
        solo.rejoin()
        olga.do("make_main")
        assert main_table(olga) == [ada.table]


def test_no_two_tables_read_alike(world):
    (ada,), _ = world.seat("heaps", "Ada"), world.seat("heaps", "Bo")
    labels = [item.offer.label for item in ask(ada, "lobby").groups[0].items]
    assert labels == ["Back to your seat: Heaps (Ada's)", "Heaps (Bo's): full"]
    ada.open("heaps")
    assert len({each["title"] for each in listed(ada).values()}) == 3


def test_the_groups_game_is_one_press_away_next_week_whatever_was_played_alone(world):
    ada, _ = finished_night(world, "Ada", "Bo")
    world.seat("poker", "Cy", variant="stud7")
    world.restart(cleanly=True, down_s=WEEK_S)
    ada.reconnect()
    opening = items_of(ask(ada, "lobby"))["open:house:"].offer.makes
    ada.open(opening.game, **opening.settings)
    assert ada.phase == "waiting" and CASH.items() <= ada.settings.items()


def test_a_house_game_is_saved_by_name_and_is_its_savers(world):
    ada, bo = cash_game(world, "Ada", "Bo")
    assert bo.refusal("save_game", name="Mine")["code"] == "not_host"
    assert fill(ada, "save_game", name="Friday").done
    world.restart()
    ada.reconnect(), bo.reconnect()
    house = [id for id in items_of(ask(bo, "lobby")) if id.startswith("open:house:")]
    assert house == ["open:house:Friday"]
    assert "Somebody else saved" in bo.refusal("forget_game", name="friday")["message"]
    ada.do("forget_game", name="friday")
    assert ada.all("note")[-1]["message"] == "Friday is no longer a house game."
    assert "open:house:Friday" not in items_of(ask(bo, "lobby"))


def test_patience_has_room_for_whoever_comes_and_starts_with_them(world):
    ada, bo = world.client("Ada"), world.client("Bo")
    ada.open("patience", **items_of(ask(ada, "lobby"))["open:patience"].offer.makes.settings)
    bo.join(ada.table)
    ada.ready(now=True)
    assert (ada.phase, names(ada)) == ("playing", ["Ada", "Bo"])


def test_a_latecomer_who_reloads_keeps_their_place_in_the_queue(world):
    ada, bo = cash_game(world, "Ada", "Bo")
    cy, di = world.client("Cy"), world.client("Di")
    cy.join(ada.table), di.join(ada.table)
    assert cy.reconnect()["tables"] == [ada.table]
    cy.join(ada.table)
    assert (cy.queue, cy.own_seat) == (["Cy", "Di"], "queued")
    finish_round([ada, bo])
    next_round([ada, bo])
    assert (cy.seat, di.seat) == (2, 3)


def test_a_locked_tables_watcher_needs_no_password_after_a_reload_but_does_after_leaving(world):
    ada, bo = world.client("Ada"), world.client("Bo")
    ada.do("open", game="heaps", password="sesame")
    bo.join(ada.table, watch=True, password="sesame")
    bo.reconnect()
    bo.join(ada.table, watch=True)
    bo.do("leave")
    assert bo.refusal("join", table=ada.table)["code"] == "table_password_needed"


def test_a_last_game_of_another_kind_does_not_make_the_room_forget_the_main_one(world):
    ada, _ = people = finished_night(world, "Ada", "Bo")
    ada.do("move_on", game="heaps", settings={"fill": False})
    for person in people:
        person.say("ready")
    world.until(lambda: ada.phase == "playing")
    kept = {each["name"]: each["game"] for each in ada.do("browse")["house_games"]}
    assert kept == {"": "heaps", "Game before": "poker"}


def test_somebody_who_was_never_dealt_in_has_no_place_in_the_result(world):
    ada, bo, wes = world.seat("poker", "Ada", "Bo", "Wes", start=False, **CASH)
    wes.do("sit_out", out=True)
    ada.ready(now=True)
    finish_round([ada, bo])
    ada.do("finish")
    world.until(lambda: ada.phase == "over")
    assert sorted(row["name"] for row in ada.ledger["rows"]) == ["Ada", "Bo"]


def test_the_main_table_and_the_queue_outlast_a_kill():
    with World(seed=1, owner="laptop") as world:
        owner = world.client("Olga", identity="laptop")
        owner.open("heaps", fill=False)
        people = cash_game(world, "Ada", "Bo")
        late = [world.client("Cy"), world.client("Di")]
        for each in late:
            each.join(people[0].table)
        owner.do("make_main", table=owner.table)
        world.restart()
        assert late[1].reconnect()["tables"] == [people[0].table]
        for each in (owner, *people, *reversed(late)):
            each.rejoin()
        assert people[0].queue == ["Cy", "Di"]
        assert [e["table"] for e in owner.do("browse")["tables"] if e["main"]] == [owner.table]


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_somebody_in_the_waiting_room_can_just_watch_and_sit_down_again(world, format):
    ada, bo, cy = world.seat("poker", "Ada", "Bo", "Cy", start=False, fill=False, format=format)
    ada.join(ada.table, watch=True)
    world.run(1)
    assert (ada.seat, bo.watchers, bo.host) == (None, ["Ada"], bo.seat)
    ada.join(ada.table)
    bo.ready(now=True)
    world.until(lambda: cy.phase == "playing")
    ada.join(ada.table, watch=True)
    assert ada.seat is not None


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_a_house_game_has_its_name_at_the_table_and_in_past_nights(world, format):
    ada, bo = world.seat("poker", "Ada", "Bo", start=False, **CASH, format=format)
    ada.do("save_game", name="Friday")
    ada.do("leave"), bo.do("leave")
    ada.open("poker", **items_of(ask(ada, "lobby"))["open:house:Friday"].offer.makes.settings)
    bo.join(ada.table)
    assert ask(bo, "menu").title.startswith("Friday: No-limit hold'em")
    ada.ready(now=True)
    world.restart()
    ada.rejoin(), bo.rejoin()
    ada.do("finish")
    finish_round([ada, bo])
    world.until(lambda: ada.phase == "over")
    assert ada.do("ask_club")["past"][0]["title"].startswith("Friday: No-limit hold'em")
    assert (
        ask(world.client("Cy"), "lobby").groups[0].items[0].offer.label
        in {
            "cash": ["Join Friday"],
            "tournament": ["Friday: finished"],
        }[format]
    )


def test_a_table_that_everybody_has_gone_from_is_listed_last_even_for_its_own_players(world):
    ada, bo = people = [world.client("Ada"), world.client("Bo")]
    play_a_night(people)
    deserted, cy = ada.table, world.client("Cy")
    cy.open("heaps", fill=False)
    ada.drop(), bo.drop()
    ada.reconnect()
    lobby = read_notice(ada.do("browse"))
    assert [each.table for each in listings.known(lobby)] == [cy.table, deserted]


def test_a_device_that_only_guesses_its_name_is_not_in_the_lobby_until_it_says_who_it_is(world):
    ada = world.client("Ada")
    ada.open("heaps", fill=False)
    laptop = world.client("pi", guessed=True)
    assert ada.do("browse", always=True)["people"] == ["Ada"]
    laptop.do("be", name="Bo", new=True)
    world.run(1)
    assert ada.do("browse", always=True)["people"] == ["Ada", "Bo"]
