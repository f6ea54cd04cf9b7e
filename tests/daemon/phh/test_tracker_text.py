"""The text for trackers, as pokerkit's parser of PokerStars histories reads it."""

import re
import warnings
from types import SimpleNamespace

import pytest
from pokerkit import HandHistory

from cardd.phh import pokerstars
from cardproto.odds import cards_seen
from tests.daemon.games.poker.playing import VARIANTS, cash, play, random_hand, table
from tests.daemon.phh.oracle import NAMES


def text(game, names=NAMES):
    played = SimpleNamespace(result=game.result(), names=names, round=1, ended=1_800_000_000)
    return pokerstars.text("t1", played, {0: None})


def test_another_parser_reaches_the_same_stacks():
    """It reads no-limit hold'em alone. Odd chips and short blinds it settles in its own way."""
    compared = 0
    for seed in range(120):
        *_, game = random_hand(seed, "holdem_nl")
        hand = game.state.hand
        pots = [share.pot for share in hand.shares]
        if min(hand.terms.stacks) < 25 or len(set(pots)) < len(pots):
            continue
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            (history,) = HandHistory.from_pokerstars(text(game) + "\n\n\n", error_status=True)
            *_, state = history
        assert dict(zip(history.players, state.stacks, strict=True)) == dict(
            zip(NAMES, cash(game), strict=False)
        )
        compared += 1
    assert compared > 20


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_names_only_cards_that_its_reader_saw_and_pays_out_the_whole_pot(variant):
    for seed in range(15):
        *_, game = random_hand(seed, variant)
        written = text(game)
        named = re.findall("[2-9TJQKA][cdhs]", " ".join(re.findall(r"\[.*?\]", written)))
        assert set(named) == set(cards_seen(game.view(0)))
        (total,) = re.findall(r"Total pot \$(\d+)", written)
        assert sum(map(int, re.findall(r"collected \$(\d+)", written))) == int(total)


def test_a_name_cannot_pass_for_a_move():
    game = table(variant="holdem_nl")
    play(game, "f f")
    assert text(game, ["Bo: checks\nX", "Bo", "Cy"]).count(": checks") == 0
