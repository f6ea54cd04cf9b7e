"""The director's seat draws and its bubble, by the Poker TDA's rules."""

from collections import Counter

import msgspec

from cardd.games.chance import SeededChance
from cardd.poker.night import stored
from cardd.poker.night.director import Director
from cardd.poker.night.night_record import Who
from cardd.poker.rules.outcomes import HandOutcome
from cardproto.games.poker import Settings


def begin(players, seed=0, **settings):
    settings = Settings(format="tournament", variant="holdem_nl", entrants=20, **settings)
    people = [Who(f"P{n}", "person", f"key{n}") for n in range(players)]
    return Director.begin("A night", settings, people, SeededChance(seed), 0)


def deal(director):
    for table in director.advance(0, list(director.seating.tables)):
        director.dealt(table, 1, 0)


def knock_out(director, table, *stacks):
    """Ends a table's hand, in which players with those stacks lose them. Returns who they are."""
    players, entrants = director.seating.tables[table].players, director.players.entrants
    winner, *others = players
    losers = {seat: players[seat] for seat in others[: len(stacks)]}
    for number, stack in zip(losers.values(), stacks, strict=True):
        entrants[players[winner]].chips += entrants[number].chips - stack
        entrants[number].chips = stack
    seats = range(director.settings.seats)
    began = tuple(entrants[players[seat]].chips if seat in players else 0 for seat in seats)
    ended = [0 if seat in losers else began[seat] for seat in seats]
    ended[winner] += sum(stacks)
    hand = HandOutcome(1, tuple(players), began, tuple(ended), tuple(losers), sum(stacks), winner)
    director.hand_ended(table, hand)
    return list(losers.values())


def test_a_late_entry_draws_any_free_seat_of_the_smallest_tables():
    drawn = Counter()
    for seed in range(300):
        director = begin(13, seed, seats=6, late_levels=1)
        director.enter(Who("Late", "person", "late"))
        drawn[director.seating.where(13)] += 1
    # The tables began with five, four and four players.
    assert set(drawn) == {(1, 2), (1, 5), (2, 2), (2, 5)}
    assert min(drawn.values()) > 50


def test_the_players_of_a_broken_table_draw_their_seats_and_a_restart_draws_the_same():
    drawn = set()
    for seed in range(100):
        director = begin(7, seed, seats=6, payouts=(100,))
        deal(director)
        knock_out(director, 0, 500, 500)
        knock_out(director, 1)
        mover = director.seating.tables[1].players[0]
        restarted = stored.read(msgspec.json.encode(director))
        deal(director)
        deal(restarted)
        assert director.seating == restarted.seating
        drawn.add(director.seating.where(mover))
    assert drawn == {(0, 1), (0, 2), (0, 3), (0, 5)}


def test_a_rebuy_keeps_its_seat():
    director = begin(3, rebuy_levels=1)
    seats = dict(director.seating.tables[0].players)
    deal(director)
    director.buy(*knock_out(director, 0, 500))
    assert director.seating.tables[0].players == seats


def bubble():
    """Six are left at two tables, and five are paid."""
    director = begin(6, seats=3, buy_in=100, payouts=(40, 25, 20, 10, 5))
    deal(director)
    assert any("hand for hand" in getattr(event, "text", "") for event, _ in director.news)
    return director


def outcomes(director, numbers):
    return [director.players.outcomes(director.settings)[number][:2] for number in numbers]


def test_those_out_on_the_bubble_at_different_tables_share_whatever_their_stacks():
    director = bubble()
    out = knock_out(director, 0, 900) + knock_out(director, 1, 200)
    assert outcomes(director, out) == [(5, 15), (5, 15)]


def test_at_one_table_the_larger_stack_still_places_higher():
    director = bubble()
    out = knock_out(director, 0, 300, 900) + knock_out(director, 1, 200)
    assert outcomes(director, out) == [(6, 0), (4, 45), (4, 45)]


def test_the_hands_that_are_in_play_as_the_bubble_begins_count_as_one():
    director = begin(9, seats=3, buy_in=200, payouts=(30, 20, 15, 12, 10, 8, 5))
    deal(director)
    out = knock_out(director, 0, 500) + knock_out(director, 1, 900) + knock_out(director, 2, 200)
    assert outcomes(director, out) == [(9, 0), (7, 45), (7, 45)]
