"""Friends who come and go, and the host who keeps order."""

import pytest

from cardproto.requests import Act, Leave
from tests.sim.habits import finish_round, meekly, mover, next_round
from tests.sim.invariants import cards_in


def poker(world, *names, **settings):
    return world.seat("poker", *names, **{"skill": "fair", "pace": "instant", **settings})


def watcher(world, at, name="Wes"):
    client = world.client(name)
    client.join(at.table, watch=True)
    return client


def own(person):
    return person.view["seats"][person.seat]


def bet_everything(_, legal):
    return ([move for move in legal if move["do"] in ("call", "raise")] or legal)[-1]


def until_one_is_broke(people):
    while True:
        finish_round(people, bet_everything)
        if broke := [person for person in people if own(person)["status"] == "out"]:
            return broke[0]
        next_round(people)


def test_a_break_stops_every_clock(world):
    ada, bo = people = poker(world, "Ada", "Bo", seats=2)
    person = mover(people)
    move = person.legal[0]
    world.run(20)
    ada.do("pause")
    world.run(1800)
    assert (bo.phase, bo.halt["reason"], bo.halt["seat"], person.legal) == (
        "paused",
        "asked",
        0,
        [],
    )
    assert person.refusal("act", seq=person.seq, action=move)["code"] == "paused"
    ada.do("pause", paused=False)
    assert world.until(lambda: bo.events("timed_out")) == pytest.approx(40, abs=0.01)


@pytest.mark.parametrize("game", ["poker", "speed", "patience"])
def test_a_break_stops_the_computers_and_outlasts_a_restart(world, game):
    (ada,) = world.seat(game, "Ada", seats=2, skill="fair")
    paused = ada.do("pause")
    world.run(100)
    world.restart()
    ada.rejoin()
    world.run(100)
    assert (ada.phase, ada.view, ada.clock_ms) == ("paused", paused["view"], paused["clock_ms"])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("pause", {}),
        ("restart", {}),
        ("configure", {"settings": {}}),
        ("remove", {"seat": 0}),
        ("hand_over", {"seat": 0}),
    ],
)
def test_only_the_host_has_the_hosts_powers(world, kind, fields):
    ada, bo = poker(world, "Ada", "Bo")
    assert bo.refusal(kind, **fields)["code"] == "not_host"
    assert watcher(world, ada).refusal(kind, **fields)["code"] == "not_seated"


def test_the_role_passes_on_when_the_host_leaves_and_is_lent_while_they_are_away(world):
    ada, bo, cy = poker(world, "Ada", "Bo", "Cy")
    ada.do("pause")
    ada.drop()
    world.run(61)
    bo.do("pause", paused=False)
    assert (cy.host, cy.phase) == (1, "playing")
    assert ada.rejoin()["host"] == 0
    ada.do("leave")
    assert cy.host == 1 and cy.told("Bo is now the host")
    world.restart()
    cy.rejoin()
    assert bo.rejoin()["host"] == 1


def test_a_removed_player_loses_the_seat_to_ai_and_cannot_come_back_to_this_game(world):
    ada, bo = poker(world, "Ada", "Bo")
    assert ada.refusal("remove", seat=0)["code"] == ada.refusal("remove", seat=9)["code"]
    ada.do("remove", seat=1)
    assert "removed" in bo.all("left")[0]["message"]
    assert ada.players[1]["kind"] == "ai"
    assert bo.refusal("join", table=ada.table, watch=True)["code"] == "removed"
    finish_round([ada])


def test_seats_change_only_between_games_and_people_keep_theirs(world):
    ada, bo, cy = poker(world, "Ada", "Bo", "Cy", start=False, ante=5)
    bo.do("leave")
    cy.ready()
    assert '"ante"' in ada.refusal("configure", settings={"ante": 0})["message"]
    ada.do("configure", settings={"seats": 2, "variant": "holdem"})
    assert (cy.seat, cy.settings["ante"], cy.players[1].get("ready")) == (1, 5, None)
    next_round([ada, cy])
    assert cy.view["variant"] == "holdem"
    assert ada.refusal("configure", settings={"seats": 3})["code"] == "not_now"


def test_there_cannot_be_fewer_seats_than_people(world):
    ada, *_ = poker(world, "Ada", "Bo", "Cy", start=False)
    assert "at least 3" in ada.refusal("configure", settings={"seats": 2})["message"]


def test_restart_between_hands_resets_the_stacks_and_the_statistics(world):
    ada, _ = people = poker(world, "Ada", "Bo", seats=3)
    assert ada.refusal("restart")["code"] == "not_now"
    finish_round(people)
    ada.do("restart")
    assert (ada.view["hand"], ada.round) == (1, 2)
    assert {seat["cash"] + seat["staked"] for seat in ada.view["seats"]} == {1000}
    stats = ada.do("ask_stats")
    assert (stats["seats"], stats["chart"], stats["career"]["hands"]) == ([{}] * 3, [], 1)


def test_a_latecomer_watches_then_takes_an_ai_seat_with_a_fresh_stack_at_the_next_hand(world):
    (ada,), bo = poker(world, "Ada", seats=2), world.client("Bo")
    assert bo.join(ada.table)["seat"] is None
    assert bo.told("next hand") and not cards_in(bo.heard)
    assert bo.say("ready") == []
    assert world.client("Cy").refusal("join", table=ada.table)["code"] == "table_full"
    finish_round([ada])
    ada.ready()
    assert (bo.seat, bo.players[1]["name"], own(bo)["cash"] + own(bo)["staked"]) == (1, "Bo", 1000)
    assert len(cards_in(bo.view)) == 5


@pytest.mark.parametrize("how", ["drop", "leave"])
def test_no_chip_is_lost_when_the_only_caller_goes_at_the_showdown(world, how):
    people = poker(world, "Ada", "Bo", seats=2)
    while people[0].view["stage"] != "betting" or not people[0].view["street"]:
        mover(people).act()
    (bettor := mover(people)).act({"do": "raise", "by": 50})
    caller = mover(people)
    caller.link.visitor.receive(Act(caller.seq, {"do": "call"}))
    # In the same reactor turn, so before anybody has been told who won.
    caller.drop() if how == "drop" else caller.link.visitor.receive(Leave())
    world.run()
    assert bettor.phase == "between"
    assert sorted(seat["cash"] for seat in bettor.view["seats"]) == [940, 1060]
    for view in (update["view"] for update in bettor.all("update")):
        assert view["pot"] + sum(seat["cash"] for seat in view["seats"]) == 2000


def test_a_latecomer_who_leaves_again_takes_no_seat(world):
    (ada,), bo = poker(world, "Ada", seats=2), world.client("Bo")
    bo.join(ada.table)
    bo.drop()
    finish_round([ada])
    assert ada.ready()["players"][1]["kind"] == "ai"


def test_leaving_and_joining_again_is_no_way_to_a_fresh_stack(world):
    ada, bo = poker(world, "Ada", "Bo", seats=4)
    finish_round([ada, bo])
    seat, cash = bo.seat, own(bo)["cash"]
    assert cash != 1000
    bo.do("leave")
    world.restart()
    ada.rejoin()
    bo.rejoin()
    assert bo.told("their seat back")
    ada.ready()
    assert (bo.seat, own(bo)["cash"] + own(bo)["staked"]) == (seat, cash)
    assert not bo.events("bought_in")
    assert bo.do("ask_stats")["seats"][seat]["hands"] == 1


def test_a_newcomer_never_sees_the_last_hand_of_whoever_had_the_seat(world):
    ada, bo, cy = poker(world, "Ada", "Bo", "Cy", seats=3)
    mover([ada, bo, cy]).act({"do": "raise", "by": 10})
    finish_round([ada, bo, cy], lambda _, legal: legal[0])
    bo.do("leave")
    ada.do("sit_out")
    cy.do("sit_out")
    dee = world.client("Dee")
    dee.join(ada.table)
    next_round([ada, cy])
    assert (dee.seat, dee.phase) == (1, "between")
    world.restart()
    for person in ada, cy, dee:
        person.rejoin()
    assert not cards_in(dee.heard)
    ada.do("sit_out", out=False)
    next_round([ada, dee])
    assert len(cards_in(dee.view)) == 5


def test_a_rematch_that_cannot_start_leaves_the_last_games_statistics(world):
    ada, bo = poker(world, "Ada", "Bo", seats=2, starting_cash=100)
    until_one_is_broke([ada, bo])
    before = ada.do("ask_stats", id=1)
    bo.do("sit_out")
    ada.ready()
    assert ada.phase == "over" and ada.told("two players")
    assert ada.do("ask_stats", id=1) == before


@pytest.mark.parametrize("game", ["speed", "patience", "heaps"])
def test_other_games_seat_a_latecomer_once_they_are_over(world, game):
    (ada,), bo = world.seat(game, "Ada", seats=2, pace="instant"), world.client("Bo")
    assert "watch" in bo.refusal("join", table=ada.table)["message"]
    finish_round([ada])
    assert bo.join(ada.table)["seat"] == 1
    next_round([ada, bo])
    assert bo.phase == "playing"


def test_a_broke_player_rebuys_and_the_standings_count_it(world):
    people = poker(world, "Ada", "Bo", seats=2, starting_cash=100, stakes="table", rebuys=True)
    assert people[0].refusal("rebuy")["code"] == "illegal"
    broke = until_one_is_broke(people)
    assert broke.phase == "between"
    broke.do("rebuy")
    next_round(people)
    finish_round(people)
    _, standings = broke.do("ask_stats")["chart"][-1]
    assert (own(broke)["rebuys"], standings[broke.seat]) == (1, own(broke)["cash"] - 100)
    assert sum(standings) == 200


def test_with_no_rebuys_the_last_player_is_champion(world):
    people = poker(world, "Ada", "Bo", seats=2, starting_cash=100)
    broke = until_one_is_broke(people)
    assert (broke.phase, broke.view["champion"]) == ("over", 1 - broke.seat)
    assert broke.refusal("rebuy")["code"] == "illegal"


def test_whoever_sits_out_watches_the_computers_and_comes_back_at_the_next_hand(world):
    (ada,) = poker(world, "Ada", seats=3)
    ada.do("sit_out")
    finish_round([ada])
    world.until(lambda: ada.round == 3)
    assert (own(ada)["status"], own(ada)["cards"]) == ("away", [])
    ada.do("sit_out", out=False)
    finish_round([ada])
    ada.ready()
    assert len(own(ada)["cards"]) == 5


def test_with_one_opponent_left_sitting_out_stops_the_deal_and_says_why(world):
    (ada,) = poker(world, "Ada", seats=2)
    ada.do("sit_out")
    finish_round([ada])
    world.run(60)
    assert ada.phase == "between" and ada.told("two players")
    ada.do("sit_out", out=False)
    assert ada.ready()["round"] == 2


def test_asking_for_a_rematch_ends_sitting_out(world):
    people = poker(world, "Ada", "Bo", seats=2, starting_cash=100)
    broke = until_one_is_broke(people)
    broke.do("sit_out")
    next_round(people)
    assert own(broke)["status"] == "in"


def test_the_host_hands_an_absent_players_seat_to_a_friend_who_plays_its_cards_unseen(world):
    ada, bo = poker(world, "Ada", "Bo", seats=2)
    laptop, seat = watcher(world, ada, "Bo's laptop"), own(bo)
    assert ada.refusal("hand_over", seat=1, to="Bo's laptop")["code"] == "illegal"
    bo.drop()
    world.run()
    assert "Nobody called" in ada.refusal("hand_over", seat=1, to="Cy")["message"]
    ada.do("hand_over", seat=1, to="bo's laptop")
    assert (laptop.seat, own(laptop)) == (1, seat | {"cards": [None] * 5})
    assert bo.reconnect()["tables"] == []
    finish_round([ada, laptop])


def test_the_host_hands_an_absent_players_seat_to_ai(world):
    ada, bo = poker(world, "Ada", "Bo", seats=2)
    bo.drop()
    ada.do("hand_over", seat=1)
    assert ada.players[1]["kind"] == "ai" and ada.told("takes over from Bo")
    finish_round([ada])
    assert not ada.events("timed_out")


def test_the_next_hand_waits_only_a_little_for_someone_who_has_dropped(world):
    ada, bo = people = poker(world, "Ada", "Bo", seats=3)
    finish_round(people)
    bo.drop()
    ada.ready()
    assert world.until(lambda: ada.round == 2) == pytest.approx(8, abs=0.01)


def test_a_link_that_falls_silent_counts_as_away_until_it_speaks(world):
    ada, bo = poker(world, "Ada", "Bo", start=False)
    world.run(5)
    bo.cut = True
    assert world.until(lambda: ada.players[1].get("away")) < 20
    bo.cut = False
    assert world.until(lambda: not ada.players[1].get("away")) < 5


def test_a_client_that_never_answers_pings_can_play(world):
    ada = world.client("Ada", pongs=False)
    ada.open("speed")
    ada.ready()
    world.run(20)
    assert ada.pings and {update["phase"] for update in ada.all("update")} == {"waiting", "playing"}


@pytest.mark.parametrize("watched", [False, True])
def test_a_table_whose_players_have_all_gone_stands_still(world, watched):
    (ada,) = poker(world, "Ada", pace="normal", turn_seconds=10)
    wes, view = watched and watcher(world, ada), ada.view
    ada.drop()
    world.run(600)
    assert world.room.listings()[0].phase == "paused"
    assert not wes or wes.halt["reason"] == "empty"
    assert ada.rejoin()["view"] == view


def test_a_spectator_sees_no_hidden_card_and_cannot_play(world):
    ada, _ = people = poker(world, "Ada", "Bo")
    wes = watcher(world, ada)
    assert ada.watchers == ["Wes"]
    assert wes.refusal("act", seq=wes.seq, action={"do": "check"})["code"] == "not_seated"
    finish_round(people, meekly)
    *during, showdown = wes.all("update")
    assert not cards_in(during) and not any(update["legal"] for update in during)
    assert len(set(cards_in(showdown))) == 5 * len(showdown["view"]["shown"]) > 0


def test_chat_reaches_the_table_as_plain_text_in_any_script(world):
    (ada,), (other,) = poker(world, "Ада"), world.seat("heaps", "Cy")
    wes = watcher(world, ada)
    ada.do("chat", text=" 你好\x1b\u202e\n'); DROP TABLE 🂡 ")
    wes.do("chat", text="x" * 300)
    said = [(event["name"], event["seat"], event["text"]) for event in wes.events("said")]
    assert said == [("Ада", 0, "你好 '); DROP TABLE 🂡"), ("Wes", None, "x" * 300)]
    assert not other.events("said")
    assert "300" in ada.refusal("chat", text="x" * 301)["message"]
    assert ada.refusal("chat", text="\x07 ")["code"] == "bad_message"


def test_a_history_hides_what_a_seat_was_dealt_after_it_changed_hands(world):
    ada, bo = poker(world, "Ada", "Bo", seats=2, variant="stud7")
    laptop, first = watcher(world, ada), own(bo)["cards"][0]
    bo.drop()
    world.run()
    ada.do("hand_over", seat=1, to="Wes")
    while len(own(laptop)["cards"]) < 7:
        (person := mover([ada, laptop])).act(meekly(person, person.legal))
    last = world.table(ada).game.view(1).seats[1].cards[6]
    mover([ada, laptop]).act({"do": "fold"})
    bo.reconnect()
    bo.join(ada.table, watch=True)
    (hand,) = bo.do("ask_history")["hands"]
    assert (first in hand, last in hand) == (True, False)
