"""Speed at a real table on the simulator: races, lag, pauses and matches."""

import pytest

from cardd.table.journal import replay
from cardd.table.pauses import CLAIM_MS, RESUME_MS
from cardd.table.race.lag import SILENT_AFTER_MS
from tests.sim.habits import play_along
from tests.sim.world import World
from tests.speed_games import dead_position, laid_out

FIVE = {"do": "play", "card": "5h", "pile": 0, "on": "4s"}
THREE = {"do": "play", "card": "3d", "pile": 0, "on": "4s"}
NINE = {"do": "play", "card": "9d", "pile": 1, "on": "8h"}
RUN = "5h, 6h, 7h, 8s, Qc Qh"


@pytest.fixture
def world():
    with World(seed=4) as world:
        yield world


def contest(**settings):
    """Both seats fit the left pile, and seat 1 the right one as well."""
    return laid_out(RUN, "3d, 9d, Qd Qs", "4s, 8h", **settings)


def seat_two(world, delay_ms=0, *, pongs=True, **settings):
    """Ada on a wire and Bea `delay_ms` each way from the daemon, long enough to be measured."""
    ada, bea = world.client("Ada"), world.client("Bea", delay_ms=delay_ms, pongs=pongs)
    ada.open("speed", **settings)
    bea.join(ada.table)
    world.run(2)
    ada.ready()
    bea.ready()
    return ada, bea


def lay(world, client, game):
    """Shows a position, and gives the number of the update that did."""
    table = world.table(client)
    game.state.due_ms += int(table.clock_ms)
    world.lay(table, game)
    return table.seq


def react(client, seq, move, took_ms, /, **claim):
    """Sends a move `took_ms` after an update that has only now been sent reaches the client."""
    fields = {"seq": seq, "action": move, "after_ms": took_ms, **claim}
    wait_s = (client.delay_ms + took_ms) / 1000
    client.world.clock.callLater(wait_s, lambda: client.post("act", **fields))


def race(world, ada, bea, ada_ms, bea_ms, **beas_claim):
    """The seat that is given the left pile."""
    seq = lay(world, ada, contest())
    react(ada, seq, FIVE, ada_ms)
    react(bea, seq, THREE, bea_ms, **beas_claim)
    world.run(1.5)
    return ["5h", "3d"].index(ada.view["piles"][0])


def codes(client):
    return [error["code"] for error in client.all("error")]


# Races


@pytest.mark.parametrize("delay_ms", [0, 15, 60])
def test_the_faster_hand_wins_by_its_true_margin_so_lag_neither_costs_nor_pays(world, delay_ms):
    ada, bea = seat_two(world, delay_ms)
    assert race(world, ada, bea, 423, 400) == 1
    assert race(world, ada, bea, 400, 402) == 0
    assert [(each["seat"], each["by_ms"]) for each in ada.events("raced")] == [(1, 23), (0, 2)]
    assert codes(ada) == codes(bea) == ["beaten"]


def test_lag_beyond_the_cap_is_the_players_own_loss(world):
    ada, bea = seat_two(world, 100)
    assert race(world, ada, bea, 449, 400) == 0
    assert race(world, ada, bea, 452, 400) == 1


def test_a_liar_on_a_steady_link_gains_three_ms_however_slow_it_is(world):
    ada, bea = seat_two(world, 60)
    assert race(world, ada, bea, 400, 402, after_ms=0) == 1
    assert race(world, ada, bea, 400, 404, after_ms=0) == 0


def test_a_liar_who_holds_back_its_pongs_gains_no_more_than_the_cap(world):
    ada, bea = seat_two(world, 400)
    bea.delay_ms = 0
    world.run(0.5)
    assert race(world, ada, bea, 400, 551, after_ms=0) == 0


def test_moves_in_the_same_instant_on_different_piles_both_apply(world):
    ada, bea = seat_two(world)
    seq = lay(world, ada, contest())
    react(ada, seq, FIVE, 400)
    react(bea, seq, NINE, 400)
    world.run(1)
    assert ada.view["piles"] == bea.view["piles"] == ["5h", "9d"]
    assert codes(ada) == codes(bea) == []


def test_dead_heats_alternate_and_the_loser_is_told(world):
    ada, bea = seat_two(world, 20)
    assert [race(world, ada, bea, 400, 400) for _ in range(4)] == [0, 1, 0, 1]
    assert codes(ada) == codes(bea) == ["beaten"] * 2


def test_the_wait_does_not_tell_whether_the_other_player_has_a_play(world):
    ada, _ = seat_two(world, 40)
    waits = []
    for game in (contest(), laid_out(RUN, "Qd", "4s, 8h")):
        react(ada, lay(world, ada, game), FIVE, 400)
        world.run(0.1)
        waits.append(world.until(lambda: ada.view["piles"][0] == "5h"))
    assert waits[0] == pytest.approx(waits[1], abs=1e-4)


def test_the_verdict_is_journalled_so_a_replay_and_a_restart_agree(world):
    ada, bea = seat_two(world, 60)
    assert race(world, ada, bea, 423, 400) == 1
    table, live = world.table(ada), ada.view
    assert replay("speed", table._play.journal.lines).game.snapshot() == table.game.snapshot()
    world.restart()
    assert ada.rejoin()["view"] == live


def test_a_replay_agrees_at_every_step_of_a_jittery_match_reaction_times_and_all(world):
    ada, bea = seat_two(world, 10, pace="instant", best_of=3)
    table, bea.jitter_ms = world.table(ada), 40

    def compare(_):
        assert replay("speed", table._play.journal.lines).game.snapshot() == table.game.snapshot()

    ada.listeners.append(compare)
    play_along(ada, think_s=0.3)
    play_along(bea, think_s=0.28)
    world.until(lambda: ada.phase == "over")
    assert ada.events("raced")
    assert all(hand["reactions"] for hand in ada.view["seats"])


def test_a_computers_move_waits_in_the_queue_for_a_faster_person(world):
    bea = world.client("Bea", delay_ms=60)
    bea.open("speed", skill="expert")
    world.run(2)
    bea.ready()
    table = world.table(bea)
    seq = lay(world, bea, laid_out(RUN, "3d, Qd Qs", "4s, Ah"))
    react(bea, seq, FIVE, table._play.computers.due_ms - table.clock_ms - 10)
    world.until(lambda: bea.events("raced"), 3)
    assert [(each["seat"], each["by_ms"]) for each in bea.events("raced")] == [(0, 10)]


# What a client may send


@pytest.mark.parametrize(
    "claim",
    [
        {"after_ms": -5000},
        {"after_ms": 1e300},
        {"after_ms": None},
        {"seq": 0},
        {"seq": 10**9},
    ],
    ids=str,
)
def test_a_wild_claim_wins_nothing_and_the_move_is_still_played(world, claim):
    ada, bea = seat_two(world, 30)
    assert race(world, ada, bea, 400, 410, **claim) == 0
    assert race(world, ada, bea, 500, 400, **claim) == 1
    assert codes(bea) == ["beaten"]


def test_a_claim_that_is_no_number_is_refused_by_name_and_play_goes_on(world):
    ada, bea = seat_two(world)
    assert race(world, ada, bea, 500, 400, after_ms="soon") == 0
    assert "after_ms" in bea.all("error")[0]["message"]


def test_a_client_that_never_answers_pings_plays_by_arrival(world):
    ada, bea = seat_two(world, 30, pongs=False)
    assert race(world, ada, bea, 450, 400) == 0
    assert race(world, ada, bea, 470, 400) == 1


def test_late_repeated_and_unasked_pongs_buy_no_allowance(world):
    ada, bea = seat_two(world)
    for n in (1, 1, 2, 10**9):
        bea.say("pong", n=n)
    assert race(world, ada, bea, 400, 410, after_ms=0) == 0


def test_a_client_that_stops_answering_pings_plays_on_while_it_moves(world):
    ada, bea = seat_two(world, pace="instant")
    bea.pongs = False
    play_along(ada, think_s=0.2)
    play_along(bea, think_s=0.1)
    world.until(lambda: ada.phase == "over", 60)


def test_a_fast_honest_player_never_meets_the_rate_limit(world):
    ada, bea = seat_two(world, 10, pace="instant")
    before = [ada.charged, bea.charged]
    for player in (ada, bea):
        play_along(player, think_s=0.01, ready=("over",))
    took_s = world.until(lambda: len(ada.events("finished")) == 10)
    assert len(ada.events("played")) / took_s > 20
    assert "beaten" in codes(bea)
    assert max(ada.charged - before[0], bea.charged - before[1]) / took_s < 5


def test_a_beaten_run_is_refused_card_by_card_and_costs_no_card(world):
    ada, bea = seat_two(world, 30)
    seq = lay(world, ada, contest())
    react(bea, seq, THREE, 400)
    for n, (card, on) in enumerate([("5h", "4s"), ("6h", "5h"), ("7h", "6h")]):
        react(ada, seq, {**FIVE, "card": card, "on": on}, 410 + 10 * n)
    world.run(1)
    assert codes(ada) == ["beaten"] * 3
    assert (len(ada.events("raced")), ada.view["seats"][0]["sizes"]) == (1, [1, 1, 1, 1, 2])


# Silence and pauses


def fall_silent(world, quiet, other):
    lay(world, other, contest())
    world.run(0.2)
    quiet.cut = True
    took_s = world.until(lambda: other.phase == "paused")
    assert took_s == pytest.approx(SILENT_AFTER_MS / 1000, abs=0.4)
    assert (other.halt["reason"], other.halt["seat"]) == ("silent", quiet.seat)


def test_a_silent_link_stops_the_clock_and_play_resumes_with_a_countdown(world):
    ada, bea = seat_two(world, 20)
    fall_silent(world, bea, ada)
    stopped = ada.clock_ms, ada.view
    assert ada.refusal("act", seq=ada.seq, action=FIVE)["code"] == "paused"
    world.run(60)
    bea.cut = False
    world.until(lambda: ada.halt["reason"] == "resuming", 1)
    assert world.until(lambda: ada.phase == "playing") == pytest.approx(RESUME_MS / 1000)
    assert (ada.clock_ms, ada.view) == stopped
    assert race(world, ada, bea, 400, 410, after_ms=0) == 0  # The outage was not taken for lag.


def test_a_player_who_rejoins_in_a_countdown_has_the_same_cards_and_is_measured_afresh(world):
    ada, bea = seat_two(world, 40)
    dealt = bea.view
    bea.drop()
    world.run(10)
    assert (bea.rejoin()["seat"], bea.view) == (1, dealt)
    world.until(lambda: ada.view["flips"])
    assert race(world, ada, bea, 410, 400) == 1


@pytest.mark.parametrize("stays", [0, 1], ids=["host", "guest"])
def test_the_win_can_be_claimed_once_the_other_player_has_had_time_to_come_back(world, stays):
    players = seat_two(world, best_of=3)
    here = players[stays]
    assert here.refusal("claim")["code"] == "not_now"
    fall_silent(world, players[1 - stays], here)
    assert "20 s" in here.refusal("claim")["message"]
    world.run(CLAIM_MS / 1000)
    here.do("claim")
    assert (here.phase, here.view["champion"]) == ("over", stays)


@pytest.mark.parametrize("stays", [0, 1], ids=["host", "guest"])
def test_or_the_computer_can_take_the_seat_and_play_on(world, stays):
    players = seat_two(world)
    here = players[stays]
    fall_silent(world, players[1 - stays], here)
    assert here.refusal("hand_over", seat=1 - stays)["code"] == "not_now"
    world.run(CLAIM_MS / 1000)
    here.do("hand_over", seat=1 - stays)
    assert (here.players[1 - stays]["kind"], here.halt["reason"]) == ("ai", "resuming")
    world.until(lambda: any(each["seat"] != stays for each in here.events("played")), 20)


def test_either_player_pauses_and_a_move_made_before_the_pause_stands(world):
    ada, bea = seat_two(world, 60)
    react(ada, lay(world, ada, contest()), FIVE, 400)
    world.run(0.35)
    bea.do("pause", paused=True)
    assert (ada.phase, ada.view["piles"][0], ada.legal) == ("paused", "5h", [])
    world.run(600)
    ada.do("pause", paused=False)
    assert world.until(lambda: ada.phase == "playing") == pytest.approx(RESUME_MS / 1000)
    assert ada.view["countdown"] is None


# Stalls and matches


def test_a_player_who_sits_on_a_play_is_counted_down_and_flipped_over(world):
    ada, _ = seat_two(world)
    lay(world, ada, contest(stall_seconds=5))
    world.run()
    assert world.until(lambda: ada.view["countdown"] == "idle") == pytest.approx(5, abs=0.01)
    assert world.until(lambda: ada.view["piles"] == ["Kc", "Kd"]) == pytest.approx(3, abs=0.01)


def test_the_queue_empties_before_a_flip(world):
    ada, _ = seat_two(world, 60)
    react(ada, lay(world, ada, contest(stall_seconds=1)), FIVE, 3950)
    world.run(4.5)
    assert (ada.view["piles"], ada.view["countdown"]) == (["5h", "8h"], None)


def test_the_dead_position_ends_by_itself(world):
    ada, _ = seat_two(world)
    lay(world, ada, dead_position())
    world.until(lambda: ada.phase == "over", 4)
    assert (ada.view["outcome"]["ending"], ada.view["champion"]) == ("dead", None)


def test_a_match_runs_until_it_is_won_and_a_rematch_needs_one_press_from_each(world):
    ada, bea = seat_two(world, best_of=5)
    stop = play_along(ada)
    play_along(bea, think_s=1, ready=())
    world.until(lambda: ada.phase == "over")
    stop()
    assert [each["winner"] for each in bea.events("finished")].count(0) == 3
    assert ada.ready()["phase"] == "over"
    bea.ready()
    assert (ada.phase, ada.view["round"]) == ("playing", 1)
    assert [hand["wins"] for hand in ada.view["seats"]] == [0, 0]
