"""Amounts as players say them, moves chosen early, chat at the seat, and the log."""

import pytest

from cardc.gui.skins import outputs as cues
from cardproto.events import Announced, Said
from cardproto.games.poker import BoughtIn, Call, Check, Fold, Raise
from cardproto.requests import Chat
from cardscene.poker import captions, facts
from tests.poker_table import Table


def digits(number):
    return [f"pick_{digit}" for digit in str(number)]


def facing(variant="holdem_nl", **settings):
    """On the flop, with the seat before the viewer's the first to act."""
    table = Table(variant=variant, seats=3, **settings)
    table.until(lambda: table.view.street > 0 and table.view.turn == 2 and table.view.dealer == 1)
    return table


def test_a_raise_is_named_by_its_total_everywhere():
    table = facing()
    table.move(Raise(55))
    table.settle()
    assert (table.find("call").label, table.find("wager").label) == ("Call $55", "Raise to $110")
    assert "raise to between $110 and $925" in table.screen.scene.words.prompt(table.screen.update)
    table.tap(*digits(400), "button1")
    assert table.sent == [Raise(345)]
    table.answer()
    scene = table.screen.scene
    assert (
        scene.news() == ["You raise to $400."] and scene.picture.seats[0].doing == "Raises to $400"
    )
    assert captions.log(scene.update)[-1][0] == "You raise to $400"


@pytest.mark.parametrize("variant", ["stud7", "razz", "holdem", "omaha_pl", "deuce_single"])
def test_the_log_works_out_the_totals_that_the_room_tells(variant):
    table, told = Table(variant=variant, seats=5, starting_cash=150), []
    table.watch = lambda: told.extend(n[:-1] for n in table.screen.scene.news() if "raise" in n)
    for _ in range(8):
        table.until(lambda: table.game.stage != "playing", table.move_at_random)
        logged = [line for line, _ in captions.log(table.screen.update) if "raise" in line]
        assert logged == [line.removesuffix(", all in") for line in told]
        told.clear()
        if table.game.stage == "over":
            break
        table.deal()


def test_a_typed_amount_out_of_bounds_bets_nothing_until_it_is_mended():
    table = facing()
    table.move()
    table.settle()
    table.tap(*digits(4000), "button1", "raise_3")
    assert table.find("wager").label == "$4,000: at most $925" and not table.sent
    table.tap("button2", "button1")
    assert table.sent == [Raise(400)]


def test_a_point_in_a_typed_amount_never_makes_it_a_hundred_times_larger():
    table = facing()
    table.move()
    table.settle()
    table.tap(*digits(4), "react_ouch", *digits(50), "button1")
    assert table.find("wager").label == "4.50: not a whole number" and not table.sent


@pytest.mark.parametrize(
    ("key", "move", "sent"),
    [
        ("fold", Check(), [Check()]),
        ("fold", Raise(50), [Fold()]),
        ("check", Check(), [Check()]),
        ("check", Raise(50), []),
        ("call_any", Raise(500), [Call()]),
        ("call_any", Check(), [Check()]),
    ],
)
def test_a_move_chosen_early_is_made_at_the_turn_unless_the_price_has_changed(key, move, sent):
    table = facing()
    table.tap(key)
    assert not table.sent
    table.move(move)
    assert table.sent == sent


def test_a_second_press_takes_an_early_move_back():
    table = facing()
    table.tap("fold", "fold")
    table.move(Raise(50))
    assert not table.sent


def test_short_chat_and_reactions_go_to_the_seat_and_long_chat_to_the_notes():
    table = facing()
    table.tap("react_nice")
    assert table.requests == [Chat("Nice hand!")]
    table.hear(events=(Said("Boris", 1, "hi"), Said("Cleo", 2, "so " * 40), Said("W", None, "yo")))
    notes = [cue.text for cue in table.cues if isinstance(cue, cues.Note)]
    assert [note[:4] for note in notes] == ["Cleo", "W sa"]
    assert table.screen.art.sayings[1].text == "hi"


def test_the_log_scrolls_back_into_the_hand_before_and_a_rise_is_announced():
    table = Table(variant="holdem_nl", seats=3, rise_every=1)
    table.until(lambda: table.view.hand == 2)
    assert cues.Note("The stakes rise. Blinds $20 and $50.") in table.cues
    table.tap("page_up", "page_up")
    assert (
        "win" in [kind for _, kind in table.screen.corner.log()]
        and table.screen.corner.scrolled == 8
    )


def test_the_log_keeps_purchases_and_corrections_in_their_place():
    table = Table(variant="holdem_nl", seats=2)
    table.until(lambda: table.view.stage == "done")
    table.hear(events=(BoughtIn(1, 500), Announced("Ada changed a stack.")))
    table.deal()
    lines = [text for text, _ in table.screen.corner.log()]
    before = lines[: lines.index("Hand 2")]
    assert before[-2:] == ["Boris tops up with $500", "Ada changed a stack"]


def test_the_log_gives_the_cards_of_a_hand_that_is_turned_up_early():
    table = Table(variant="holdem_nl", seats=2)
    table.move(table.game.legal(*table.game.movers())[-1])
    table.until(lambda: table.view.stage == "done")
    cards = " ".join(map(facts.symbol, table.view.seats[1].cards))
    assert (f"Boris shows {cards}", "move") in table.screen.scene.log
