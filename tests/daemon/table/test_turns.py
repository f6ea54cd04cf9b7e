"""Actions and their answers, readiness, pace, and the turn clock."""

import pytest

from cardproto.games import GAMES, spec
from tests.sim.habits import finish_round, meekly, mover, next_round, play_along

CHECK, CALL, BET = {"do": "check"}, {"do": "call"}, {"do": "raise", "by": 25}


def heads_up(world, **settings):
    """Two people at poker, the first to act first."""
    people = world.seat("poker", "Ada", "Bo", seats=2, **settings)
    return sorted(people, key=lambda person: not person.legal)


def refused(person, action, seq=None):
    return person.refusal("act", seq=person.seq if seq is None else seq, action=action)["code"]


def test_an_actions_id_comes_back_to_its_sender_alone_and_seq_is_the_same_for_all(world):
    first, second = heads_up(world)
    seq = first.seq
    first.do("act", id="mine", seq=seq, action=CHECK)
    assert (first.acted, first.seq, first.legal) == ("mine", seq + 1, [])
    assert ("acted" in second.update, second.seq) == (False, seq + 1)


def test_a_wrong_action_is_refused_by_name_and_changes_nothing(world):
    first, second = heads_up(world)
    seq = first.seq
    assert refused(second, CHECK) == "not_your_turn"
    assert refused(first, {"do": "raise", "by": 11}) == "illegal"
    assert refused(first, {"do": "take"}) == refused(first, {"do": "raise"}) == "bad_action"
    assert refused(first, CHECK, seq + 1) == "stale"
    assert first.seq == seq


def test_a_late_click_is_refused_though_the_next_hand_has_begun(world):
    first, second = people = heads_up(world)
    first.act(BET)
    seq = second.seq
    second.act(CALL)
    assert refused(second, CALL, seq) == "stale"
    finish_round(people)
    next_round(people)
    while not (second.legal and CALL in second.legal):
        mover(people).act(BET if first.legal else CHECK)
    assert refused(second, CALL, seq) == "stale"


def test_no_money_moves_for_a_button_that_changed_its_meaning(world):
    first, second = heads_up(world)
    before_the_bet = second.seq
    first.act(BET)
    assert refused(second, CALL, before_the_bet) == "stale"


def test_chat_and_a_newcomer_do_not_make_an_action_stale(world):
    first, second = heads_up(world)
    seq = first.seq
    second.do("chat", text="Well?")
    world.client("Wes").join(first.table, watch=True)
    second.rejoin()
    assert first.do("act", id=1, seq=seq, action=CHECK)["acted"] == 1


def test_simultaneous_moves_on_two_grids_both_apply_and_a_repeat_does_not(world):
    people = world.seat("patience", "Ada", "Bo", seats=2)
    seq, move = people[0].seq, people[0].legal[0]
    for person in people:
        person.post("act", seq=seq, action=move)
    world.run()
    assert [seat["placed"] for seat in people[0].view["seats"]] == [1, 1]
    assert refused(people[0], people[0].legal[0], seq) == "stale"


def test_of_two_simultaneous_moves_for_one_pile_the_loser_is_told(world):
    ada, bo = people = world.seat("speed", "Ada", "Bo", pace="instant", seed=1)

    def plays(person):
        return {move["pile"]: move for move in person.legal if move["do"] == "play"}

    world.until(lambda: plays(ada).keys() & plays(bo).keys())
    pile = min(plays(ada).keys() & plays(bo).keys())
    for person in people:
        person.post("act", id="race", seq=person.seq, action=plays(person)[pile])
    world.run(0.3)
    answers = [
        [m.get("code", "played") for m in person.heard if "race" in (m.get("id"), m.get("acted"))]
        for person in people
    ]
    assert sorted(answers) == [["beaten"], ["played"]]


def test_ready_during_play_is_ignored_and_causes_no_update(world):
    first, second = heads_up(world)
    assert first.say("ready") == second.say("ready", fill=True) == []


def test_ai_fills_the_empty_seats_once_all_seated_people_are_ready(world):
    ada, bo = world.seat("poker", "Ada", "Bo", start=False)
    ada.ready()
    world.run(600)
    assert (bo.phase, bo.players[0]["ready"], bo.players[2]) == ("waiting", True, None)
    bo.ready()
    assert [player["kind"] for player in bo.players] == ["person"] * 2 + ["ai"] * 4
    assert len({player["name"] for player in bo.players}) == 6


def test_readies_that_come_together_make_one_update(world):
    ada, bo, cy = world.seat("poker", "Ada", "Bo", "Cy", start=False)
    seq = cy.seq
    for person in (ada, bo):
        person.post("ready")
    world.run()
    assert (cy.seq, cy.players[0]["ready"], cy.players[1]["ready"]) == (seq + 1, True, True)


def test_with_fill_off_ready_waits_for_friends_until_it_asks_for_ai(world):
    (ada,) = world.seat("poker", "Ada", fill=False)
    world.run(600)
    assert ada.phase == "waiting"
    assert ada.ready(fill=True)["phase"] == "playing"


@pytest.mark.parametrize(
    ("names", "pace", "pause_s"),
    [("AB", "normal", 7), ("AB", "fast", 3.15), ("AB", "instant", None), ("A", "normal", None)],
)
def test_play_goes_on_by_itself_only_with_company_and_a_pace(world, names, pace, pause_s):
    ada, *_ = people = world.seat("poker", *names, seats=2, pace=pace, skill="fair")
    finish_round(people)
    if pause_s:
        assert ada.due_ms - ada.clock_ms == pytest.approx(pause_s * 1000, abs=1)
        assert world.until(lambda: ada.round == 2) == pytest.approx(pause_s, abs=0.02)
    else:
        world.run(600)
        assert (ada.phase, ada.due_ms) == ("between", None)
        next_round(people)
        assert ada.round == 2


@pytest.mark.parametrize("game", ["poker", "patience", "heaps"])
def test_at_instant_pace_a_computer_takes_no_time(world, game):
    (ada,) = world.seat(game, "Ada", seats=2, pace="instant", skill="fair")
    play_along(ada, think_s=0, ready=())
    assert world.until(lambda: ada.phase != "playing") < 0.05


def test_a_rematch_waits_for_both_and_the_first_move_alternates(world):
    ada, bo = people = world.seat("heaps", "Ada", "Bo")
    assert ada.legal
    finish_round(people)
    ada.ready()
    world.run(600)
    assert bo.phase == "over"
    assert bo.ready()["legal"]


@pytest.mark.parametrize("game", GAMES)
def test_a_fast_honest_player_is_never_charged_to_the_rate_limit(world, game):
    people = world.seat(game, "Ada", "Bo", seats=2, pace="instant", skill=spec(game).skills[0])
    for person in people:
        person.charged, person.delay_ms = 0, 1
        play_along(person, meekly, think_s=0.01, ready=("between", "over"))
    world.until(lambda: people[0].round > 3)
    stale = sum(error["code"] == "stale" for person in people for error in person.all("error"))
    assert sum(person.charged for person in people) == stale == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_flood_of_readies_actions_or_pongs_is_charged(world, game):
    (ada,) = world.seat(game, "Ada", skill="fair")
    move = {"do": "play", "card": "As", "pile": 0, "on": "As"}
    for kind, fields in (("ready", {}), ("pong", {"n": 999}), ("act", {"seq": 0, "action": move})):
        ada.charged = 0
        for _ in range(40):
            ada.post(kind, **fields)
            world.run(0.001)
        assert ada.charged >= 35


def test_everyone_sees_the_turn_clock_and_at_its_end_the_player_checks(world):
    first, second = heads_up(world, turn_seconds=10)
    assert second.due_ms - second.clock_ms == 10_000
    world.run(5)
    first.do("chat", text="Thinking")
    first.rejoin()
    assert world.until(lambda: second.legal) == pytest.approx(5, abs=0.01)
    assert [event["event"] for event in second.update["events"]] == ["timed_out", "moved"]
    assert second.view["moves"][-1][2] == "check"


def test_out_of_time_a_player_folds_to_a_bet_and_stands_pat(world):
    first, second = heads_up(world)
    first.act(CHECK)
    second.act(CHECK)
    world.run(60.1)
    assert first.view["seats"][first.seat]["drew"] == 0
    second.act()
    first.act(BET)
    world.run(60.1)
    assert first.view["seats"][second.seat]["status"] == "folded"


def test_alone_there_is_no_turn_clock(world):
    (ada,) = world.seat("poker", "Ada", skill="fair")
    world.run(600)
    assert ada.legal and ada.due_ms is None


@pytest.mark.parametrize("seconds", [None, 0])
def test_a_table_never_hangs_on_a_player_who_has_dropped(world, seconds):
    first, second = heads_up(world, turn_seconds=seconds)
    first.drop()
    world.run()
    assert second.players[first.seat]["away"]
    assert world.until(lambda: second.legal) == pytest.approx(60, abs=0.01)


def test_repeated_timeouts_sit_a_player_out_until_they_come_back(world):
    ada, bo, cy = world.seat("poker", "Ada", "Bo", "Cy", seats=3, turn_seconds=10)
    for person in (bo, cy):
        play_along(person, meekly)
    world.until(lambda: bo.round == 2)
    assert bo.players[0]["sitting_out"] and bo.view["seats"][0]["status"] == "away"
    assert world.until(lambda: bo.round == 4) < 5
    ada.do("sit_out", out=False)
    world.until(lambda: bo.round == 5)
    assert bo.view["seats"][0]["status"] == "in"


def test_timeouts_count_only_in_a_row(world):
    first, second = heads_up(world, turn_seconds=10)
    play_along(second, meekly)
    world.until(lambda: first.events("timed_out") and first.legal)
    first.act()
    world.until(lambda: len(first.events("timed_out")) == 2)
    assert not first.events("sat_out")
