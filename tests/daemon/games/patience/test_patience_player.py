import subprocess
import sys
from importlib.resources import files
from random import Random
from statistics import mean

import numpy as np
import pytest

from cardd.games.patience.computer import train, weights
from cardd.games.patience.computer.layouts import appraise
from cardd.games.patience.computer.outs import FULL_DECK, read_column, read_row
from cardd.games.patience.computer.prospects import WEIGHTS, reach
from cardproto.cards import DECK
from cardproto.games.patience import POINTS, SPEC, Finish, Place, Swap
from cardproto.games.patience.grid import hand, open_cells, points
from tests.solitaire import NINETY_TWO, ROW_BY_ROW, choices, dealt, play, player, score, stacked


def advice(game):
    return player(game, "expert").choose(game.view(0), game.legal(0), 0)


def grid_of(layout):
    return tuple(tuple(DECK[card] for card in layout[row : row + 5]) for row in range(0, 25, 5))


def test_the_players_quick_scoring_agrees_with_the_rules():
    rng = Random(0)
    # Small packs, so that the rare hands come up.
    for pack in (range(52), range(32, 52), range(0, 52, 4), range(12), [*range(16), 48, 49]):
        for _ in range(400):
            line = rng.sample(pack, rng.choice((2, 3, 4, 5, 5, 5)))
            mask = sum(1 << card for card in line)
            read = {reader(mask, FULL_DECK ^ mask).points for reader in (read_row, read_column)}
            assert read == {POINTS[hand(tuple(DECK[card] for card in line))]}


def test_the_players_open_cells_agree_with_the_rules():
    rng = Random(0)
    for count in range(1, 25):
        taken = rng.sample(range(25), count)
        grid = [["As" if 5 * r + c in taken else None for c in range(5)] for r in range(5)]
        assert reach(sum(1 << n for n in taken)) == sum(1 << 5 * r + c for r, c in open_cells(grid))


def test_the_gain_of_every_swap_agrees_with_the_rules():
    layout = [DECK.index(card) for card in (*NINETY_TWO, "9s", "Kc", "Th", "6h", "Qh")]
    (total,), (gains,) = appraise(np.array([layout], np.int32))
    assert total == 92
    for a, b in np.ndindex(30, 30):
        after = list(layout)
        after[a], after[b] = after[b], after[a]
        assert gains[a, b] == points(grid_of(after)) - 92


def test_the_skills_are_a_ladder():
    easy, fair, good, expert = (mean(score(n, skill) for n in range(16)) for skill in SPEC.skills)
    assert 18 < easy < fair < good and fair + 5 < expert > 48


def test_a_choice_does_not_depend_on_cards_to_come():
    made = [
        [choice for choice, _ in zip(choices(stacked(deck), "expert"), range(12), strict=False)]
        for deck in (NINETY_TWO, NINETY_TWO[:12] + NINETY_TWO[:11:-1])
    ]
    assert made[0] == made[1]


def test_a_hint_follows_straights_whichever_way_they_were_laid():
    cards = ["5s", "6h", "7d", "8c", "9s"]
    across = advice(play(stacked(cards), [Place(2, n) for n in range(4)]))
    down = advice(play(stacked(cards), [Place(n, 2) for n in range(4)]))
    assert (across.action, down.action) == (Place(2, 4), Place(4, 2))
    assert across.reason.startswith("It makes a straight in its row.")


def test_expert_finds_swaps_that_pay_only_together():
    def total(skill):
        return sum(score(seed, skill, mode="extended") for seed in range(2))

    assert total("expert") > total("fair") + 60


def test_expert_keeps_to_its_plan_and_within_the_limit():
    game = play(dealt(5, mode="extended"), ROW_BY_ROW)
    first = advice(game)
    made = [choice.action for choice in choices(game, "expert")]
    part_two = made[: made.index(Finish())]
    assert 1 < len(part_two) <= 20 and all(isinstance(action, Swap) for action in part_two)
    promised = int(first.reason.rstrip(".").split()[-1])
    assert game.view(0).parts[1] >= promised - 2 > game.view(0).parts[0]


def test_the_weights_are_small_and_carry_a_version():
    data = (files("cardd.games.patience.computer") / "data" / weights.NAME).read_bytes()
    assert len(data) <= 500_000
    assert weights.decode(weights.encode(weights.learned())) == weights.learned()
    with pytest.raises(ValueError, match="another version"):
        weights.decode(data.replace(b"format 1", b"format 2"))


def test_training_is_repeatable_and_learns_the_scale_of_the_game():
    def trained():
        table, visits = np.zeros(WEIGHTS), np.zeros(WEIGHTS)
        decks = np.random.default_rng(0).permuted(np.tile(np.arange(52), (3, 1)), axis=1)
        train.learn(table, visits, decks, 0.003, 1.0)
        return table

    table = trained()
    assert table.sum() > 0 and np.array_equal(table, trained())


def test_playing_needs_no_numba():
    script = "import sys; sys.modules['numba'] = None; from tests.solitaire import score;"
    script += "print(score(0, 'good', mode='extended'))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stderr, int(done.stdout)) == ("", score(0, "good", mode="extended"))
