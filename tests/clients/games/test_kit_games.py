"""A client that lacks a game's file still shows, speaks, types and replays it."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from cardc.gui.pages.table.page import TablePage
from cardc.link import game_files
from cardc.tape.reader import Tape
from cardproto.base import Refused
from cardproto.cards import RANK_OF
from cardproto.framing import decode_notice
from cardproto.games import hosted
from cardproto.kit import Move
from cardscene import scene_of
from cardscene.kit.names import named
from cardscene.kit.words import WORDS, trick_words
from cardscene.narration import Narrator
from tests.clients.tape.reels import acts, playing, reel, studio, verify
from tests.kit_games import (
    changed,
    installed,
    position,
    whist,
)
from tests.sim.habits import mover
from tests.sim.world import World


def update_of(game, **settings):
    """That of whoever moves first, as a client without the game reads it."""
    with World(seed=1) as world, installed():
        people = world.seat(game, "Ada", "Bo", "Cy 2", seats=3, **settings)
        line = mover(people).lines[-1]
    return decode_notice(line)


def test_a_tape_plays_and_verifies_without_the_file_and_is_taken_over_with_it(tmp_path):
    with installed():
        (path := tmp_path / "fish.tape").write_bytes(reel("go_fish", 1, "lucky_draw=off"))
    assert "go_fish" not in hosted()
    with Tape.open(path) as tape:
        assert verify(tape) == len(acts(path)) > 5
    with studio() as den:
        replay = playing(den, path)
        den.key("p")
        replay.seek(acts(path)[3].ms - 1)
        shown = replay.stage.screen.update
        with installed():
            den.key("button1")
            assert isinstance(den.page, TablePage) and den.update.view == shown.view
            den.key("f1")
            assert "you go fish" in str(den.page.sheet)
            den.key("escape")
            den.play_until(lambda: den.update.phase == "over")


@pytest.mark.parametrize(
    ("text", "own", "others"),
    [
        ("{0} passes to {1}.", "You pass to Bo.", "Ada passes to you."),
        ("{0} has it. {0} tries.", "You have it. You try.", "Ada has it. Ada tries."),
        ("{0} bids and goes alone.", "You bid and go alone.", "Ada bids and goes alone."),
        ("{0} has twos and tens.", "You have twos and tens.", "Ada has twos and tens."),
        ("{0}'s deal goes on", "Your deal goes on", "Ada's deal goes on"),
    ],
)
def test_a_sentence_fits_its_reader(text, own, others):
    update = update_of("hearts")
    assert [named(text, replace(update, seat=seat)) for seat in (0, 1)] == [own, others]


def test_a_move_is_typed_in_any_order_and_read_back_as_it_can_be_typed():
    update = update_of("go_fish")
    words = scene_of(update).words
    other = next(move.player for move in update.legal)
    name = update.players[other].name
    for line in (f"ask {name} for sevens", f"7 {name}", f"ASK 7♥ {name.lower()}"):
        assert words.parse(line, update) == Move("ask", rank="7", player=other)
    assert all(words.parse(words.describe(move, update), update) == move for move in update.legal)
    assert words.parse("score sheet", update) is None
    with pytest.raises(Refused, match="Ask takes a rank and a player's name"):
        words.parse("ask sevens", update)


def test_a_player_is_asked_to_pass_once_however_many_others_pass_first():
    with World(seed=1) as world:
        ada, *others = world.seat("hearts", "Ada", "Bo", "Cy", seats=3)
        for person in (*others, ada):
            person.act()
    narrator = Narrator()
    updates = [each for each in map(decode_notice, ada.lines) if hasattr(each, "view")]
    told = [line for update in updates for line in narrator.tell(update, "")]
    assert sum(line.startswith("Choose three cards") for line in told) == 1
    assert sum(line.startswith("You get the") for line in told) == 1
    hand = next(zone for zone in scene_of(updates[-1]).board.zones if zone.id == "hand_0")
    assert sum(place.tag == "New" for place in hand.places) == 3


def test_a_stand_ins_moves_are_told_as_its_own_and_nobody_is_asked_for_them():
    with World(seed=1) as world:
        (ada,) = world.seat("hearts", "Ada", passing=False)
        ada.do("sit_out", out=True)
        since = len(ada.lines) - 1
        world.until(lambda: ada.view["last_trick"].get("cards"))
    narrator = Narrator()
    updates = [each for each in map(decode_notice, ada.lines[since:]) if hasattr(each, "view")]
    told = " ".join(line for update in updates for line in narrator.tell(update, ""))
    assert "Your stand-in plays" in told and "You play" not in told and "Play:" not in told
    assert trick_words(updates[-1], last=False) == "Nobody has led yet."
    last = trick_words(updates[-1], last=True)
    assert last.startswith("Last trick: two of clubs from") and "from you" in last


def test_a_double_click_on_the_stock_draws_one_card():
    with studio() as den:
        den.solo("crazy_eights")
        den.until(lambda: den.update.legal)
        den.wait(1)
        held = len(den.update.view.own.hand)
        den.click("draw")
        den.hasty = True
        den.wait(0.15)
        den.click("draw")
        den.wait(0.15)
        assert den.update.legal and len(den.update.view.own.hand) == held + 1


def test_the_window_tells_house_rules_keeps_scores_in_place_and_can_end_the_game():
    with studio(pairs=("target=1", "turn_seconds=90")) as den:
        den.solo("crazy_eights")
        den.until(lambda: den.update.legal)
        box = den.find("Scores").box
        den.key("f1")
        assert "somebody reaches 1." in str(den.page.sheet)
        canvas = Mock(now_ms=den.app.now_ms + 30_000)
        den.page.paint_over(canvas)
        assert canvas.text.call_args.args[0] in ("Your turn · 1:00", "Your turn · 0:59")
        den.key("escape")
        den.play_until(lambda: not den.update.legal)
        assert den.find("Scores").box == box
        den.key("escape")
        den.press("End the game")
        den.key("button1")
        den.until(lambda: den.update.phase == "over")
        assert "The game was ended early." in den.update.view.news[0]
        den.draw()


def scene_for(person):
    return scene_of(decode_notice(person.lines[-1]))


def test_plates_say_who_deals_and_who_sits_out_and_the_last_trick_who_took_it(tmp_path):
    alone = 'self.stage = "play"', 'self.stage, self.sitting_out = "play", [self.dealer]'
    with World(seed=1) as world, installed(whist(tmp_path, *alone)) as game:
        people = world.seat(game, "Ada", "Bo", "Cy", "Di")
        dealer = people[0].view["dealer"]
        partner = next(each for each in people if each.seat == (dealer + 2) % 4)
        assert scene_for(partner).board.plates[dealer].note == "partner · dealer"
        assert "Pass. Make trumps." in WORDS.prompt(scene_for(mover(people)).update)
        while not partner.view["lit"]:
            mover(people).act()
        winning = partner.view["lit"]
        world.until(lambda: not partner.view["lit"])
        board = scene_for(partner).board
    assert board.plates[dealer].note == "partner · sitting out"
    assert [each.piece for each in board.zones[-1].places if each.state == "lit"] == [winning]


def test_partners_are_told_apart_the_best_card_so_far_is_tagged_and_a_game_has_winners():
    with World(seed=1) as world:
        ada, *_ = people = world.seat("spades", "Ada", "Bo", "Cy", "Di")
        while len(ada.view["history"]) < 4 + 3:
            mover(people).act()
        board = scene_for(ada).board
        assert [plate.team for plate in board.plates] == [0, 1, 0, 1]
        assert [entry.seats for entry in board.charts[0].entries] == [(0, 2), (1, 3)]
        trick = next(zone.places for zone in board.zones if zone.id == "trick")
        led = trick[0].piece[1]
        best = max(trick, key=lambda it: ("s" in it.piece, led in it.piece, RANK_OF[it.piece]))
        assert [(each.piece, each.tag) for each in trick if each.tag] == [(best.piece, "Ahead")]
        update = scene_for(ada).update
    for stage, winners in (("between", ()), ("over", (1, 3))):
        ended = replace(update, view=replace(update.view, stage=stage, winners=winners))
        assert scene_of(ended).board.result.winners == winners


def test_a_pile_bears_a_suit_that_is_not_its_top_cards_own():
    update = update_of("crazy_eights")
    own_suit = dict(update.view.figures)["Suit"]
    for suit, sign in (("clubs", "♣"), ("diamonds", "♦")):
        view = replace(update.view, figures=(("Suit", suit),))
        zones = scene_of(replace(update, view=view)).board.zones
        tags = [(zone.id, each.tag) for zone in zones for each in zone.places if each.tag]
        assert tags == ([] if suit == own_suit else [("discards", sign)])


def test_a_rule_follows_its_tables_settings(tmp_path):
    path = changed(tmp_path, "Most books wins.", "Lucky: {lucky_draw}.")
    with World(seed=1) as world, installed(path) as game:
        (ada,) = world.seat(game, "Ada", lucky_draw=False)
        assert scene_for(ada).how_to_play().endswith("Lucky: False.")


def test_a_pile_that_is_offered_beside_a_button_has_a_button_too():
    with World(seed=1) as world:
        assert scene_for(mover(world.seat("gin_rummy", "Ada", "Bo"))).buttons() == ["pass", "take"]


def test_melds_are_named_on_the_board_and_in_words_and_deadwood_is_not():
    with World(seed=1) as world:
        update = scene_for(world.seat("gin_rummy", "Ada", "Bo")[0]).update
    view = position("gin_rummy", ("7c 7d 7h As 2s 3s 9d Td Qd Kc", "2d"), discards="2h").view(0)
    scene = scene_of(replace(update, seat=0, view=view))
    hand = next(zone for zone in scene.board.zones if zone.id == "hand_0")
    assert [place.group for place in hand.places] == [*["Set"] * 3, *["Run"] * 3, *[""] * 4]
    assert "three of spades; loose, nine of diamonds" in WORDS.hand(scene.update)


def test_cards_that_cannot_be_played_say_why():
    update = update_of("hearts", passing=False)
    scene = scene_of(update)
    places = scene.zone_of("play").places
    assert [each.piece for each in places if not each.refusal] == ["2c"]
    assert "lowest club" in places[-1].refusal
    assert scene.words.parse("10h", update) == Move("play", card="Th")


def test_a_file_is_given_to_own_rooms_only_while_it_is_unchanged(tmp_path):
    path = changed(tmp_path)
    assert game_files.game_named(str(path)) == "go_fish"
    assert game_files.unchanged() == {"go_fish": str(path.resolve())}
    changed(tmp_path, "def deal(self):", "def deal(self)")
    assert game_files.unchanged() == {}
    with pytest.raises(Refused, match=r"go_fish\.py, line \d+: SyntaxError"):
        game_files.game_named(str(path))


def test_a_room_cannot_name_a_game_so_as_to_steer_the_name_of_a_tape():
    with pytest.raises(Refused):
        decode_notice(b'{"type":"update","game":"../x"}')
