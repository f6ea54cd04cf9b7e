import pytest

from cardc.gui.skins import shortcuts
from cardd.games.speed.rules import Speed
from cardproto.base import Refused
from cardproto.games.speed import Fill, Play, Settings
from cardscene import scene_kind
from tests.speed_games import at, dead_position, laid_out, update_of

WORDS = scene_kind("speed").words


def told(game, seat, happened):
    update = update_of(game, seat, told=happened)
    return [WORDS.tell(event, update) for event in update.events]


@pytest.fixture
def update():
    return update_of(laid_out("5h, 2c Qc", "9d", "4s, 6h"), 0)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("1", Play("5h", 0, "4s")),
        (" 1R ", Play("5h", 1, "6h")),
        ("1 left", Play("5h", 0, "4s")),
        ("2", Fill("Qc", 2)),
        ("5", Fill("Qc", 4)),
        ("f", Fill("Qc", 2)),
        ("hello", None),
    ],
)
def test_a_typed_move_is_a_key_or_two(update, line, move):
    assert WORDS.parse(line, update) == move


@pytest.mark.parametrize(("line", "why"), [("2l", "queen does not fit"), ("0", "1 to 5")])
def test_a_faulty_move_is_told_why(update, line, why):
    with pytest.raises(Refused, match=why):
        WORDS.parse(line, update)


def test_the_prompt_gives_the_piles_and_the_numbered_stacks(update):
    assert WORDS.prompt(update) == (
        "Left four, right six. Your stacks are 1: five, 2: queen, 3: gap, 4: gap, 5: gap."
    )
    assert WORDS.players(update) == "You have 3 cards left. Bea has 1 card left, showing nine."


def test_a_play_and_the_countdown_that_follows_are_told():
    game = laid_out(", Qc 5h", "9d", "4s, 2h")
    assert told(game, 0, game.act(0, Play("5h", 0, "4s"), at(1))) == [
        "You play five on the left, turning up queen.",
        "Nobody can play. Flip in 3 seconds.",
    ]


def test_the_result_gives_the_time_and_the_reactions():
    game = laid_out("6h", "5d, Qd", "4s, 2h", best_of=3)
    game.act(1, Play("5d", 0, "4s"), at(20_000))
    assert told(game, 1, game.act(0, Play("6h", 0, "5d"), at(20_400)))[1] == (
        "Ada wins round 1. Out in 20.4 s, 1 card ahead. Ada reacted in 400 ms on average."
    )


def test_a_draw_is_explained():
    game = dead_position()
    assert told(game, None, game.wake(at(3000))) == [
        "It is a draw. No card can be played: 13 left against 13."
    ]


@pytest.mark.parametrize("seat", [0, None])
def test_the_queries_answer_before_the_deal(seat):
    update = update_of(Speed(Settings()), seat)
    assert [ask(update) for ask in (WORDS.hand, WORDS.pot, WORDS.players)] == [
        "No cards have been dealt.",
        "The centre is empty.",
        "At the table: Ada and Bea.",
    ]


def test_no_key_has_two_meanings_alone_or_with_two_at_the_keyboard():
    alone = [key for shortcut in shortcuts("speed") for key in shortcut.keys]
    shared = [key for shortcut in shortcuts("speed") for key in shortcut.halves or shortcut.keys]
    assert (len(set(alone)), len(set(shared))) == (len(alone), len(shared))
