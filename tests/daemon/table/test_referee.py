from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardd.table.race.lag import SILENT_AFTER_MS, Lag
from cardd.table.race.referee import MAX_WAITING, Referee
from cardproto.base import Refused
from cardproto.events import Raced

WIRE = [1] * 20
#: The smallest is 20, the mean 40 and the 95th percentile 97, which allows 100.
JITTERY = [20] * 5 + [30] * 5 + [40] * 5 + [60, 60, 63, 70, 97]


def link(trips_ms):
    lag = Lag()
    for trip_ms in trips_ms:
        lag.pong(lag.ping(0), trip_ms)
    return lag


def refereed(first=WIRE, second=JITTERY, cap_ms=150):
    referee = Referee(2, cap_ms)
    referee.lags = [None if trips is None else link(trips) for trips in (first, second)]
    referee.sent(7, 1000)
    return referee


def order(referee, now_ms=10**9):
    return [stamped.move for stamped in referee.release(now_ms)]


def test_the_faster_hand_wins_though_it_arrives_second_and_the_loser_learns_by_how_much():
    referee = refereed()
    slower = referee.submit(0, "wired", 1424, 7, 423)
    assert order(referee, 1459) == []
    faster = referee.submit(1, "lagged", 1460, 7, 400)
    assert list(referee.release(1500)) == [faster]
    referee.took(faster, "pile")
    assert list(referee.release(1523)) == [slower]
    assert referee.lost(slower, "pile") == Raced(1, 0, 23)
    assert referee.lost(slower, "other pile") is referee.lost(faster, "pile") is None


@pytest.mark.parametrize(("seat", "arrives_ms"), [(0, 1401), (1, 1430)])
def test_every_move_waits_for_the_larger_allowance_so_no_seat_has_a_head_start(seat, arrives_ms):
    referee = refereed()
    referee.submit(seat, "alone", arrives_ms, 7, 400)
    assert (referee.due_ms, order(referee, 1499.9), order(referee, 1500)) == (1500, [], ["alone"])
    assert referee.due_ms is None


def test_between_two_wires_a_move_waits_five_ms_at_most():
    referee = refereed(WIRE, WIRE)
    referee.submit(0, "move", 1401, 7, 400)
    assert referee.due_ms - 1401 <= 5


def test_a_computers_move_waits_for_the_person():
    referee = refereed(None, JITTERY)
    assert referee.submit(0, "computer", 1400).stamp_ms == 1400
    assert referee.due_ms == 1500
    referee.submit(1, "person", 1430, 7, 390)
    assert order(referee, 1500) == ["person", "computer"]


@pytest.mark.parametrize(
    ("seq", "after_ms", "stamp_ms"),
    [
        (7, 460, 1460),
        (7, 0, 1400),
        (7, -5, 1400),
        (7, -1e308, 1400),
        (7, 1e308, 1500),
        (7, None, 1480),
        (99, 100, 1480),
    ],
)
def test_a_stamp_lies_between_the_allowance_and_the_arrival(seq, after_ms, stamp_ms):
    assert refereed().submit(1, "move", 1500, seq, after_ms).stamp_ms == stamp_ms


def test_the_cap_bounds_a_claim_however_slow_the_link():
    referee = refereed(WIRE, [900] * 20, cap_ms=150)
    assert referee.submit(1, "claim", 3000, 7, 0).stamp_ms == 2850
    assert referee.submit(1, "no claim", 4000).stamp_ms == 3850


def test_a_seats_moves_keep_their_order():
    referee = refereed()
    referee.submit(1, "first", 1500, 7, 490)
    assert referee.submit(1, "second", 1501, 7, 0).stamp_ms == 1490
    assert order(referee) == ["first", "second"]


def test_ties_alternate():
    referee, winners = refereed(WIRE, WIRE), []
    for after_ms in (100, 200, 300, 400):
        for seat in (1, 0):
            referee.submit(seat, seat, 1001 + after_ms, 7, after_ms)
        winners.append(order(referee)[0])
    assert winners == [0, 1, 0, 1]


def test_an_alarm_waits_only_for_moves_made_before_it():
    referee = refereed()
    referee.submit(0, "move", 1401, 7, 400)
    assert (referee.has_move_before(1400), referee.has_move_before(1399)) == (True, False)


def test_a_flood_is_refused_and_leaves_the_other_seat_alone():
    referee = refereed()
    for _ in range(MAX_WAITING):
        referee.submit(0, "flood", 1400)
    with pytest.raises(Refused, match=str(MAX_WAITING)):
        referee.submit(0, "flood", 1400)
    referee.submit(1, "honest", 1400)
    assert len(order(referee)) == MAX_WAITING + 1


@given(
    st.lists(
        st.tuples(st.integers(0, 1), st.floats(0, 200), st.integers(6, 8), st.none() | st.floats()),
        max_size=MAX_WAITING,
    )
)
def test_whatever_is_claimed_every_move_leaves_in_its_seats_order_within_the_cap(moves):
    referee, now_ms, left = refereed(), 1000, []
    for seat, gap_ms, seq, after_ms in moves:
        now_ms += gap_ms
        left += referee.release(now_ms)
        assert now_ms - 150 <= referee.submit(seat, None, now_ms, seq, after_ms).stamp_ms <= now_ms
    left += referee.release(now_ms + 150)
    assert len(left) == len(moves)
    for seat in (0, 1):
        stamps = [stamped.stamp_ms for stamped in left if stamped.seat == seat]
        assert stamps == sorted(stamps)


def test_an_honest_player_can_always_pay():
    lag = link(JITTERY)
    claims = [JITTERY[n * 7 % 20] for n in range(200)]
    assert [lag.grant_ms(claim, 150) for claim in claims] == claims


def test_a_liar_soon_gets_little_more_than_the_mean_round_trip():
    lag = link(JITTERY)
    granted = [lag.grant_ms(10**6, 150) for _ in range(50)]
    assert granted[0] == 100
    assert max(granted[3:]) < mean(JITTERY) + 10


def test_a_liar_on_a_wire_gains_next_to_nothing():
    assert link(WIRE).grant_ms(10**6, 150) <= 4


def test_pongs_that_are_not_due_change_nothing():
    lag = link(WIRE)
    forgotten = lag.ping(0)
    for _ in range(100):
        lag.ping(0)
    assert [lag.pong(n, 140) for n in (1, forgotten, 10**9)] == [False] * 3
    assert lag.allowance_ms(150) == link(WIRE).allowance_ms(150)


def test_an_outage_is_silence_and_is_not_taken_for_lag():
    lag = link(WIRE)
    pings = [lag.ping(ms) for ms in range(200, 4000, 200)]
    assert (lag.silent(SILENT_AFTER_MS), lag.silent(4000)) == (False, True)
    for n in pings:
        lag.pong(n, 4000)
    assert (lag.silent(4000), lag.allowance_ms(150)) == (False, link(WIRE).allowance_ms(150))


def test_a_client_that_never_answers_pings_is_not_silent_and_gets_no_allowance_to_speak_of():
    lag = Lag()
    lag.ping(0)
    lag.heard(10)
    assert (lag.silent(10**6), lag.rtt_ms) == (False, None)
    assert lag.grant_ms(100, 150) <= 3


def test_old_round_trips_are_forgotten():
    assert link([140] * 80 + [10] * 80).allowance_ms(150) == 13
