"""A game of the kit's in the room: kills, changed files, faults, stand-ins and the club."""

import json
import pickle
import subprocess
import sys
from contextlib import ExitStack
from functools import partialmethod

import pytest

from cardd.games import rules
from cardd.games.game import RulesFault
from cardd.games.kit.rules import PAUSE_MS
from cardd.table.repairs import FAULTS
from cardproto.framing import decode_notice
from cardproto.games import spec
from cardproto.offers import Intent
from cardproto.registry import KIT_GAMES
from cardproto.settings import describe
from cardscene import manual, scene_of, wire
from cardscene.kit.club import Winner, Wins
from cardscene.kit.club import blocks as club_blocks
from cardscene.sheets.setting_fields import field_for
from tests.kit_games import GO_FISH, changed, installed
from tests.sim.habits import mover, play_along
from tests.sim.sheets import ask, items_of
from tests.sim.world import World

FEWER_CARDS = "7 if len", "6 if len"
HOLDS = "self.holds(self.hand[seat], rank)"


@pytest.fixture
def world():
    with World(seed=1) as world:
        yield world


def hearts(world, *names, **settings):
    names = names or ("Ada", "Bo", "Cy")
    return world.seat("hearts", *names, **{"seats": 3, "passing": False} | settings)


def trick_of(client):
    ids = [plan["id"] for plan in client.view["about"]["zones"]]
    return client.view["zones"][ids.index("trick")]["cards"]


def sheet(client, name, about=""):
    return json.dumps(client.do("ask_sheet", sheet=name, about=about)["body"])


def test_a_full_trick_stays_on_show_and_a_kill_just_then_loses_nothing(world):
    people = ada, *_ = hearts(world)
    for _ in people:
        mover(people).act()
    before = [person.view for person in people]
    assert len(trick_of(ada)) == 3 and ada.view["lit"] and not ada.view["movers"]
    world.restart()
    for person in people:
        person.rejoin()
    assert [person.view for person in people] == before
    assert world.until(lambda: not trick_of(ada)) == pytest.approx(PAUSE_MS / 1000, abs=0.01)
    assert len(ada.view["last_trick"]["cards"]) == 3


@pytest.mark.parametrize("how", ["has changed", "no longer has"])
def test_a_saved_game_waits_for_its_file_and_says_why(world, tmp_path, how):
    with installed():
        ada, bo = world.seat("go_fish", "Ada", "Bo", seats=2)
        mover([ada, bo]).act()
        ada.do("save_game", name="Sundays")
        before, table = ada.view, ada.table
    with ExitStack() as stack:
        if how == "has changed":
            stack.enter_context(installed(changed(tmp_path, *FEWER_CARDS)))
        world.restart()
        ada.reconnect()
        assert how in ada.refusal("join", table=table)["message"]
        assert how in sheet(ada, "lobby")
        assert how not in sheet(world.client("Cy"), "lobby")
    with installed():
        world.restart()
        ada.rejoin()
        assert ada.view == before
        assert "Sundays" in sheet(ada, "lobby")


def test_a_saved_game_goes_on_under_a_file_that_was_only_reworded(world, tmp_path):
    with installed():
        people = ada, _ = world.seat("go_fish", "Ada", "Bo", seats=2)
        mover(people).act()
    for words in ("Fish!", "Try the pond."):
        before = ada.view
        with installed(changed(tmp_path, "Go fish!", words)):
            world.restart()
            for person in people:
                person.rejoin()
            assert (ada.view["own"], ada.view["zones"]) == (before["own"], before["zones"])
            mover(people).act()


def test_a_player_may_give_up_a_deal_that_a_changed_file_plays_otherwise(world, tmp_path):
    endless = "            self.end_game()\n", ""
    with installed(changed(tmp_path, *endless)):
        (ada,) = world.seat("go_fish", "Ada", seats=2, skill="easy")
        stop = play_along(ada)
        world.until(lambda: ada.view["deal"] == 2)
        stop()
        scores, table = ada.view["scores"], ada.table
    with installed(changed(tmp_path, *endless, *FEWER_CARDS)):
        world.restart()
        assert world.client("Cy").refusal("join", table=table, redeal=True)["code"] == "not_now"
        phone = world.client("Ada", scenes=True)
        assert "Deal again: Go Fish" in json.dumps(phone.do("browse")["scene"])
        ada.reconnect()
        ada.do("join", table=table, redeal=True)
        assert (ada.phase, ada.view["scores"]) == ("between", scores)
        assert scene_of(decode_notice(ada.lines[-1])).board.result.title == "Deal 2 does not count"
        ada.ready()
        assert (ada.view["deal"], ada.view["trouble"]) == (2, "")


def test_a_mistake_stays_explained_and_its_game_goes_on_once_the_file_is_mended(world, tmp_path):
    with installed(changed(tmp_path, HOLDS, "slip")):
        people = ada, bo = world.seat("go_fish", "Ada", "Bo", seats=2)
        for _ in range(FAULTS):
            mover(people).say("act", seq=ada.seq, action=mover(people).legal[0])
        shown = scene_of(decode_notice(ada.lines[-1])).how_to_play()
        assert "mistake in go_fish.py, line" in shown
        assert "bets" not in json.dumps(ada.events("announced"))
        for _ in range(FAULTS):
            ada.ready(), bo.ready()
            hand, table = ada.view["own"]["hand"], ada.table
            mover(people).say("act", seq=ada.seq, action=mover(people).legal[0])
        assert "mistake in go_fish.py, line" in sheet(ada, "lobby")
        world.take_faults()
    with installed():
        world.restart()
        ada.reconnect()
        assert ada.join(table)["view"]["own"]["hand"] == hand


def test_a_game_that_its_last_player_gives_up_is_not_played_on_for_a_tv(world):
    (ada,) = hearts(world, "Ada")
    world.client("TV", screen=True).join(ada.table, watch=True)
    ada.do("leave")
    assert not len(world.room.tables)


def test_a_built_in_game_keeps_its_scores_when_its_rules_change(world, monkeypatch):
    (ada,) = hearts(world, "Ada")
    stop = play_along(ada)
    world.until(lambda: ada.view["deal"] == 2)
    stop()
    scores, kind = ada.view["scores"], rules("hearts")
    monkeypatch.setattr(kind, "VERSION", kind.VERSION + 1)
    author = kind.DEFINITION.kind
    monkeypatch.setattr(author, "deal", partialmethod(later_deal, author.deal))
    monkeypatch.setattr(author, "note", lambda game, seat: game.novelty)
    world.restart()
    world.take_faults()
    ada.rejoin()
    assert (ada.phase, ada.view["scores"]) == ("between", scores)
    ada.ready()
    assert (ada.view["deal"], ada.view["scores"], ada.view["notes"][0]) == (2, scores, "new")


def later_deal(game, deal):
    deal(game)
    game.novelty = "new"


def test_the_owner_can_close_a_saved_game_whose_file_has_gone(world):
    with installed():
        (ada,) = world.seat("go_fish", "Ada")
    world.restart()
    world.room.close_table(ada.table)
    world.restart()
    assert not world.room.tables.shelved and not world.store.tables()


def test_a_game_that_raises_stops_only_its_own_table(world, tmp_path):
    with installed(changed(tmp_path, HOLDS, "raise SystemExit")):
        others = hearts(world, "Bo", "Cy", "Dee")
        (ada,) = world.seat("go_fish", "Ada")
        play_along(ada)
        world.until(lambda: ada.all("left"))
        assert "mistake in go_fish.py, line" in ada.all("left")[0]["message"]
        assert {type(fault) for fault in world.take_faults()} == {RulesFault}
        mover(others).act()


def test_a_computer_plays_for_somebody_who_is_away_and_gives_the_cards_back(world):
    ada, bo, cy = hearts(world)
    for person in (ada, cy):
        play_along(person)
    bo.drop()
    world.until(lambda: len(ada.view["history"]) >= 12)
    assert len(ada.events("timed_out")) == 1
    assert ada.players[1]["name"] == "Bo" and ada.players[1]["sitting_out"]
    bo.rejoin()
    world.until(lambda: bo.legal)
    world.run(30)
    assert bo.legal and bo.view["own"]["hand"] and not bo.players[1].get("sitting_out")


def test_a_player_may_ask_for_a_stand_in_and_has_a_whole_turn_on_coming_back(world):
    people = hearts(world)
    first = mover(people)
    world.run(59)
    first.do("sit_out", out=True)
    first.do("sit_out", out=False)
    world.run(50)
    assert first.legal and not first.events("timed_out")
    first.do("sit_out", out=True)
    world.run(2)
    assert len(trick_of(first)) == 1


def test_somebody_who_left_gets_their_seat_back_in_mid_deal_and_nobody_else_does(world):
    ada, bo, _ = hearts(world)
    hand, table = bo.view["own"]["hand"], bo.table
    bo.do("leave")
    assert ada.players[1]["kind"] == "ai"
    assert world.client("Dee").refusal("join", table=table)["code"] == "table_full"
    assert "Back to your seat" in sheet(bo, "lobby")
    bo.join(table)
    assert (bo.seat, bo.view["own"]["hand"]) == (1, hand)


def test_a_game_among_friends_enters_the_club_and_one_alone_does_not(world):
    (cy,) = hearts(world, "Cy", target=1)
    people = ada, _ = hearts(world, "Ada", "Bo", target=1)
    for person in (*people, cy):
        play_along(person)
    world.until(lambda: ada.phase == cy.phase == "over")
    leads_to_club = [scene_of(decode_notice(e.lines[-1])).allows("club") for e in (ada, cy)]
    assert leads_to_club == [True, False]
    *_, heading, rows, _ = json.loads(sheet(ada, "club"))["blocks"]
    listed = {row["cells"][1]["text"]: row["cells"][3]["text"] for row in rows["rows"]}
    assert heading["text"] == "Hearts, all time"
    assert listed == {each.name: str(int(each.seat in ada.view["winners"])) for each in people}
    assert str(ada.view["scores"][0]) in sheet(ada, "score_sheet")


@pytest.mark.parametrize("in_mid_deal", [False, True])
def test_the_host_ends_a_game_by_its_scores_and_the_club_ranks_its_people(world, in_mid_deal):
    people = ada, bo, _ = hearts(world, seats=4)
    for person in people:
        play_along(person, ready=())
    world.until(lambda: ada.phase == "between")
    scores = ada.view["scores"]
    world.run(30)
    assert ada.phase == "between"
    if in_mid_deal:
        world.until(lambda: ada.phase == "playing" and ada.view["pause"])
        ada.do("pause", paused=True)
    assert bo.refusal("finish")["code"] == "not_host"
    assert "End the game" in sheet(ada, "menu")
    ada.do("finish")
    world.run(5)
    world.restart()
    ada.rejoin()
    assert (ada.phase, ada.view["scores"]) == ("over", scores)
    assert ada.view["winners"] == [seat for seat in range(4) if scores[seat] == min(scores)]
    club = json.loads(sheet(ada, "club"))
    listed = [[cell["text"] for cell in row["cells"]] for row in club["blocks"][-2]["rows"]]
    own = {each.name: scores[each.seat] for each in people}
    assert len(set(own.values())) > 1 and not club.get("tabs")
    for place, name, played, _ in listed:
        assert int(place) == 1 + sum(score < own[name] for score in own.values())
        assert played == "1"
    assert len(listed) == 3
    games = sheet(ada, "next_game")
    assert games.index("Hearts") < games.index("Speed")


def test_a_game_that_is_ended_before_any_score_has_no_winner_and_can_be_played_again(world):
    people = ada, *_ = hearts(world)
    ada.do("finish")
    assert (ada.phase, ada.view["winners"]) == ("over", [])
    assert "Hearts" not in sheet(ada, "club")
    assert ada.refusal("finish")["code"] == "not_now"
    for person in people:
        person.ready()
    assert ada.phase == "playing"


def test_friends_have_hints_and_are_told_their_tables_own_rules(world):
    ada, _ = world.seat("crazy_eights", "Ada", "Bo", target=1, skips=True)
    assert ada.advice
    told = sheet(ada, "help", "crazy_eights")
    assert "reaches 1." in told and "After a queen" in told and "An ace turns" not in told
    assert "reaches 100." in sheet(ada, "help", "hearts")


@pytest.mark.parametrize("game", KIT_GAMES)
def test_every_house_rule_changes_what_its_games_page_teaches(game):
    page = next(each for each in manual.topics() if each.name == game)
    usual = {key: each.default for key, each in rules(game).DEFINITION.settings.items()}
    assert manual.read(game, page.markdown, usual) == page and "<!--" not in str(page.blocks)
    for key, value in usual.items():
        other = not value if isinstance(value, bool) else value + 1
        taught = manual.read(game, page.markdown, usual | {key: other}).blocks
        assert taught != page.blocks and "<!--" not in str(taught), key


def test_a_files_own_page_has_its_tables_number(world, tmp_path):
    path = changed(tmp_path, "When all thirteen books", "When {goal} books")
    setting = 'goal = Setting(13, "Books", "How many.", range(14))\n    lucky_draw = '
    path.write_text(path.read_text().replace("lucky_draw = ", setting))
    with installed(path) as game:
        assert "When 13 books" in sheet(world.client("Bo"), "help", game)
        (ada,) = world.seat(game, "Ada", goal=5)
        told = sheet(ada, "help", game)
    assert "When 5 books" in told and "Books: 5. How many." in told


def test_a_hint_names_the_offer_and_the_cards_to_mark(world):
    ada, *_ = hearts(world, passing=True)
    scene = scene_of(decode_notice(ada.lines[-1]))
    advice = decode_notice(json.dumps(ada.do("advise", skill="good")).encode())
    assert wire.answer(scene, advice)["intent"] == Intent("pass", tuple(advice.action["cards"]))


def next_game(host, game):
    return items_of(ask(host, "next_game"))[f"next:{game}"]


def test_another_game_is_played_as_friends_last_played_it(world):
    ada, _ = world.seat("crazy_eights", "Ada", "Bo", target=50, skips=True)
    ada.do("finish")
    ada.do("move_on", game="heaps")
    world.seat("crazy_eights", "Cy", target=7)
    world.restart()
    ada.rejoin()
    item = next_game(ada, "crazy_eights")
    assert item.detail.startswith("As last time.") and "Play to: 50" in item.detail
    assert next_game(ada, "hearts").offer.makes.settings == {"fill": False}
    ada.do("move_on", game="crazy_eights", settings=item.offer.makes.settings)
    assert ada.view["about"]["unusual"] == "Play to: 50 · Queens skip: on"


@pytest.mark.parametrize(
    ("game", "steps"), [("hearts", ("75", "100", "125")), ("spades", ("450", "500", "550"))]
)
def test_the_score_to_play_to_takes_long_steps(game, steps):
    target = next(each for each in describe(spec(game).settings) if each.key == "target")
    found = field_for(target, target.default).steps
    at = found.index(str(target.default))
    assert found[at - 1 : at + 2] == steps


def test_the_club_adds_up_each_persons_family_games():
    ada, bo = Winner("a", "Ada", 2, 3, 2, yours=True), Winner("b", "Bo", 1, 3, 1, yours=False)
    winners = {"hearts": [ada, bo], "spades": [bo._replace(won=4, played=5)]}
    heading, totals, *_ = club_blocks(Wins(ever=winners))
    assert heading.text == "All family games, all time"
    assert [[cell.text for cell in row.cells] for row in totals.rows] == [
        ["1", "Bo", "8", "5"],
        ["2", "Ada", "3", "2"],
    ]


def test_a_game_brings_its_own_help_and_settings_and_reads_them_as_typed(world):
    with installed():
        ada = world.client()
        assert "you go fish" in sheet(ada, "help", "go_fish")
        assert "Lucky draw" in sheet(ada, "open", "go_fish")
        assert ada.refusal("open", game="go_fish", settings={"seats": 7})["code"] == "bad_setting"
        ada.open("go_fish", lucky_draw="Off")
        assert ada.view["about"]["unusual"] == "Lucky draw: off"
    assert world.client("Bo").refusal("open", game="go_fish")["code"] == "unknown_game"


def test_another_process_finds_the_game_from_its_settings():
    with installed(GO_FISH) as name:
        settings = spec(name).settings.parse({"lucky_draw": False})
        pickled = pickle.dumps(settings)
    program = (
        "import pickle, sys; from tests.kit_games import play_deal, started;"
        "settings = pickle.load(sys.stdin.buffer);"
        "print(settings.lucky_draw, sum(play_deal(started('go_fish'), 'go_fish', ['easy'] * 3)))"
    )
    root = GO_FISH.parents[1]
    ran = subprocess.run(
        [sys.executable, "-c", program], input=pickled, capture_output=True, cwd=root
    )
    assert ran.stdout.split() == [b"False", b"13"], ran.stderr
