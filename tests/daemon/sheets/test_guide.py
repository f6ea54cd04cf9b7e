"""What a stranger to a variant is taught, and where a tournament's action is."""

from itertools import pairwise

import pytest

from cardproto.hands import VARIANTS, judging
from cardscene.poker.sheets import guide
from cardscene.sheets.sentences import sentences
from tests.sim import sheets
from tests.sim.habits import mover
from tests.sim.world import World


def read(client, sheet, about=""):
    return " ".join(sentences(sheets.ask(client, sheet, about)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_example_beats_the_next_by_the_variants_own_rules(variant):
    rules = VARIANTS[variant]
    ladders = [(judging.power, guide.EXAMPLES[rules.ranking])]
    if rules.high_low:
        ladders.append((judging.low_power, guide.LOW_HALF_EXAMPLES))
    for power, examples in ladders:
        hands = [tuple(cards.split()) for cards in examples.values()]
        assert {card for hand in hands for card in hand} <= set(rules.deck)
        powers = [power(rules, hand[:2], hand[2:]) for hand in hands]
        assert all(better > worse > 0 for better, worse in pairwise(powers))


def test_the_guide_is_to_the_game_at_the_table_even_before_it_is_dealt():
    with World() as world:
        (ada,) = world.seat("poker", "Ada", start=False, variant="badugi")
        assert "The best badugi" in read(ada, "guide")
        assert "The last draw: swap up to 4 cards first" in read(ada, "guide", "deal")
        assert "while you are in a hand" in read(ada, "guide", "odds")


@pytest.mark.parametrize("advice", [True, False])
def test_odds_follow_the_marked_cards_and_need_advice_to_be_on(advice):
    with World() as world:
        ada, _ = world.seat("poker", "Ada", "Bo", seats=2, advice=advice)
        first, *_ = ada.view["seats"][0]["cards"]
        told = read(ada, "guide", f"odds:{first} nonsense")
        assert ("Against random cards" in told) == ("After you throw" in told) == advice


def test_at_a_turn_to_bet_the_odds_are_those_that_ask_gives():
    with World() as world:
        ada = mover(world.seat("poker", "Ada", "Bo", seats=2, advice=True))
        ada.say("advise")
        world.run(1)
        advice = ada.all("advice")[-1]
        assert f" wins about {advice['wins']:.0%} " in advice["reason"]
        assert f"a single rival you win about {advice['wins']:.0%}" in read(ada, "guide", "odds")


def test_a_watcher_is_led_to_an_all_in_at_another_table_and_a_player_is_not():
    terms = {"format": "tournament", "variant": "holdem_nl", "entrants": 4, "seats": 2}
    with World() as world:
        people = world.seat("poker", "Ada", "Bo", "Cy", "Di", **terms)
        (tv := world.client("TV", guest=True, screen=True)).join(people[0].table, watch=True)
        world.until(lambda: sum(bool(each.legal) for each in people) == 2)
        assert sheets.ask(tv, "floor").offers[0].makes is None
        bold = mover(each for each in people if each.table != tv.table)
        bold.act(bold.legal[-1])
        assert sheets.ask(tv, "floor").offers[0].makes.table == bold.table
        assert "All in" in read(tv, "floor")
        player = next(each for each in people if each.table == tv.table)
        assert sheets.ask(player, "floor").offers[0].makes is None
