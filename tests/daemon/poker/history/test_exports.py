"""Our own hands as PHH, read back by us and by pokerkit."""

import json
import math
import random
import re
from pathlib import Path

import pytest
import tomli

from cardd.games.game import Lineup
from cardd.poker.history import hand_story, phh_reader, phh_replay
from cardd.poker.history.phh_writer import document
from cardproto.base import Refused
from cardproto.hands import VARIANTS as RULES
from cardproto.odds import cards_seen
from tests.daemon.poker.history import oracle
from tests.daemon.poker.rules.playing import VARIANTS, play, random_hand, table
from tests.hand_files import hands_in

FORMATS = Path(__file__).parents[3] / "formats"
SAMPLE_STACKS = [[1060, -30], [1050, -20], [100, 100]]


def stacks_by_position(game):
    hand = game.state.hand
    return [hand.stacks[seat] for seat in hand.terms.order]


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_export_replays_to_its_stacks_whole_or_as_one_player_saw_it(variant):
    for seed in range(40):
        stakes = "debt" if seed % 4 == 0 and not RULES[variant].any_amount else "table"
        *_, game = random_hand(seed, variant, stakes=stakes, max_raises=1 + seed % 5)
        for seats in (None, {0: None}):
            text = document(game.result().record, oracle.NAMES, seats)
            stacks, hand = oracle.ours(text)
            fields = tomli.loads(text)
            assert (stacks, hand.phase) == (stacks_by_position(game), "done")
            assert stacks == (fields.get("finishing_stacks") or fields["_finishing_stacks"])
            assert min(fields.get("finishing_stacks", [0])) >= 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_players_export_names_just_the_cards_that_they_saw(variant):
    for seed in range(30):
        *_, game = random_hand(seed, variant)
        actions = tomli.loads(document(game.result().record, oracle.NAMES, {0: None}))["actions"]
        named = re.findall("[2-9TJQKA][cdhs]", " ".join(actions))
        assert set(named) == set(cards_seen(game.view(0)))


@pytest.mark.parametrize("variant", oracle.STANDARD)
@pytest.mark.parametrize("compare", [oracle.compare_our_hand, oracle.compare_their_hand])
def test_pokerkit_reaches_the_same_stacks_but_for_the_known_differences(variant, compare):
    kinds = [compare(seed, variant) for seed in range(12)]
    assert set(kinds) <= {
        None,
        oracle.ODD_CHIPS,
        oracle.PHANTOM_LOW,
    }
    assert kinds.count(None) >= 8


def test_pokerkit_splits_a_side_pot_that_has_no_low_in_it():
    low, kings_up = "Ac 2c 3d 4d 7h Th Jh", "Kc Kd Qc Qd 9c 9d Js"
    hands = (low, kings_up, "Ts Td Jd Qh 2s 2h 9s", "As Ks Qs 9h 3c 3h Tc")
    game = table(hands, stacks=[10, 20, 1000, 1000], variant="stud7_hilo")
    play(game, "c c c  25 c" + " k k" * 3)
    text = document(game.result().record, oracle.NAMES, None)
    (mine, hand), other = oracle.ours(text), oracle.theirs(text)
    assert (mine, other) == ([20, 50, 1005, 955], [20, 43, 1012, 955])
    assert oracle.difference(hand, mine, other) == oracle.PHANTOM_LOW
    assert oracle.difference(hand, mine, [20, 30, 1025, 955]) == "unexplained"


def test_any_name_survives_the_trip():
    names = ['O"Neil \\', "Мария # 1", "'''\x1b[2J😀"]
    game = table()
    play(game, "10 f f")
    script = phh_reader.script(tomli.loads(document(game.result().record, names, None)))
    assert script.names == [*names[:2], "'''[2J😀"]


def test_the_sample_record_of_version_1_exports_as_the_sample_history():
    record = json.loads((FORMATS / "poker-hand-1.json").read_text())
    text = (FORMATS / "history-1.phh").read_text()
    assert document(record, oracle.NAMES, None) == text
    assert oracle.ours(text)[0] == [1045, 965, 990]
    with pytest.raises(Refused, match="another version"):
        document(record | {"version": 4}, oracle.NAMES, None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_damaged_history_is_told_or_refused_and_never_crashes(variant):
    rng, refused = random.Random(1), 0
    for seed in range(20):
        fields = tomli.loads(oracle.export(seed, variant, rng.choice((None, [0]))))
        for _ in range(15):
            actions = list(fields["actions"])
            place = rng.randrange(len(actions))
            player = f"p{rng.randint(1, len(fields['antes']))}"
            stray = (f"{player} sm", f"{player} sm -", f"{player} f", f"d dh {player} ??")
            actions[place : place + rng.choice((0, 1, 99))] = rng.choice(
                ([], [rng.choice(actions)], [rng.choice(stray)])
            )
            script = phh_reader.script(fields | {"actions": actions})
            try:
                hand = phh_replay.replay(script)
            except Refused:
                refused += 1
                continue
            assert any(line.startswith("Stacks") for line in hand_story.story(script, hand))
            pot = 0 if hand.phase == "done" else sum(hand.staked)
            assert sum(hand.stacks) + pot == sum(script.terms.stacks)
    assert refused > 50


def test_the_sample_record_of_version_2_has_two_boards_and_a_shown_card():
    record = json.loads((FORMATS / "poker-hand-2.json").read_text())
    text = document(record, oracle.NAMES, None)
    assert oracle.ours(text)[0] == [105, 95, 300]
    assert (text.count("d db"), text.count("# p3 shows")) == (3, 1)
    assert tomli.loads(text)["_second_run"] == "3s6sQcAcTc"


def test_the_sample_record_of_version_3_has_a_level_and_a_raise_after_half_a_bet():
    record = json.loads((FORMATS / "poker-hand-3.json").read_text())
    text = document(record, oracle.NAMES, None)
    assert oracle.ours(text)[0] == record["finishing_stacks"]
    assert tomli.loads(text)["level"] == 4
    with pytest.raises(Refused, match="does not reopen"):
        document(record | {"terms": record["terms"] | {"half_bet_reopens": False}}, "ABC", None)


def test_the_sample_histories_of_version_2_replay_with_their_debt_and_their_second_run():
    scripts = [*map(phh_reader.script, hands_in(FORMATS / "history-2.phhs").values())]
    assert [script.recorded for script in scripts] == SAMPLE_STACKS
    assert [phh_replay.replay(script).stacks for script in scripts] == SAMPLE_STACKS


def test_a_debt_is_in_a_field_of_our_own():
    game = table(("Ac Ad Ah 2c 3d", "Kc Kd 9h 5s 2d"), stacks=[1000, 30])
    play(game, "50 c - - k k")
    fields = tomli.loads(document(game.result().record, oracle.NAMES, None))
    assert "finishing_stacks" not in fields
    assert (fields["starting_stacks"], fields["_finishing_stacks"]) == ([1000, 30], [1060, -30])


@pytest.mark.parametrize("variant", ["holdem", "omaha_hilo", "razz", "badugi"])
def test_pokerkit_follows_a_hand_that_is_bet_into_debt(variant):
    on_credit = 0
    for seed in range(12):
        text = oracle.export(seed, variant, stakes="debt")
        (mine, hand), other = oracle.ours(text), oracle.theirs(text)
        on_credit += math.inf in other
        # It can say nothing of a stack without end.
        other = [
            own if stack == math.inf else stack for own, stack in zip(mine, other, strict=True)
        ]
        assert other == pytest.approx(mine, abs=len(hand.shares) - 1)
    assert on_credit > 5


def run_twice(script):
    lineup = Lineup((0, 1), wishes={"run_twice": (0, 1)})
    game = table(stacks=[100, 100], lineup=lineup, variant="holdem_nl", run_twice=True)
    play(game, script)
    return game, document(game.result().record, oracle.NAMES, None)


@pytest.mark.parametrize("script", ["75 c", "c k 75 c", "c k k k 75 c"])
def test_a_hand_run_twice_has_one_board_among_its_actions(script):
    game, text = run_twice(script)
    assert text.count("d db") == 3 and sum(oracle.theirs(text)) == 200
    stacks, hand = oracle.ours(text)
    assert (stacks, hand.reruns) == (stacks_by_position(game), game.state.hand.reruns)


@pytest.mark.parametrize(("cards", "why"), [("Xx", "not a card"), ("??", "cannot be unknown")])
def test_a_bad_second_run_is_named(cards, why):
    fields = tomli.loads(run_twice("c k k k 75 c")[1]) | {"_second_run": cards}
    with pytest.raises(Refused, match=f'"_second_run": .*{why}'):
        phh_replay.replay(phh_reader.script(fields))


def test_pokerkit_must_be_taught_that_half_a_bet_reopens_the_betting():
    game = table(stacks=[1000, 1000, 50], variant="holdem", small_blind=10, big_blind=20)
    play(game, "c c k  20 c 10 20 c  k k  k k")
    text = document(game.result().record, oracle.NAMES, None)
    assert oracle.ours(text)[0] == stacks_by_position(game)
    with pytest.raises(ValueError):
        oracle.theirs(text)
    with oracle.reopening_at_half_a_bet():
        assert oracle.theirs(text) == stacks_by_position(game)
