"""The coach's grades, from hand histories and at a table."""

import gc
import json
import tomllib
from argparse import Namespace

import msgspec
import pytest
from twisted.logger import capturedLogs

from cardc import review_command
from cardd.cli import main
from cardd.poker.coach import decisions, verdicts
from cardd.poker.commands import review_feed
from cardd.poker.history import phh_reader as phh
from cardd.poker.history import phh_replay
from cardd.poker.history.phh_writer import document
from cardd.poker.players import dealt_out
from cardd.poker.players.omaha_expert import player as omaha
from cardd.poker.rules.results import read_record
from cardproto.base import Refused
from cardproto.games.poker import Move
from cardproto.notices import Reviewed
from cardproto.sheets import Column
from cardscene.poker.hand_file import HandFile
from cardscene.poker.review import Review
from cardscene.poker.sheets import coach, drills, file_review
from tests.daemon.poker.rules.playing import (
    VARIANTS,
    check_down,
    play,
    random_hand,
    table,
    turn,
)
from tests.sim.habits import mover, next_round
from tests.sim.world import World

BLINDS = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10}
BOARD = "Ks 9h 5h 2c 7d"
#: Seat 1 raises, checks it down to the river, and there calls a bet of twice the pot.
HERO_CALL = "14 c k k k k 96 c"


def played(script, hands=("Ac Ad", "4c 3d"), board=BOARD, **settings):
    game = table(hands, board, **(settings or BLINDS))
    play(game, script)
    check_down(game)
    return game


def reviewed(game, seat):
    found = decisions.of_record(read_record(game.result().record), seat)
    return verdicts.review(*found, seat)


def test_a_call_that_cannot_win_is_a_blunder_that_costs_the_call():
    last = reviewed(played(HERO_CALL), 1).verdicts[-1]
    assert (last.grade, last.best, last.sure) == ("blunder", {"do": "fold"}, True)
    assert last.lost == pytest.approx(96, abs=2) and last.lost_bb == pytest.approx(9.6, abs=0.2)
    assert last.why.startswith(
        "Holding only the board's king high wins about 0% against a rival who is ahead "
    )
    assert last.why.endswith(
        f"needs 40%. The price is too high. Folding is worth about ${last.lost} more."
    )
    assert (last.kind, last.habit) == ("calling_too_wide", "Calling too wide after the flop")


def test_no_grade_changes_with_cards_that_the_player_could_not_see():
    first = reviewed(played("14 c k k 30 f"), 1)
    other = reviewed(played("14 c k k 30 f", ("8c 6d", "4c 3d"), "Ks 9h 5h 2c Ah"), 1)
    assert first.verdicts == other.verdicts and len(first.verdicts) == 3


def test_the_result_is_split_into_mistakes_luck_and_the_rest():
    review = Review()
    review.add(hand := reviewed(played("990 c", ("Ac Ad", "4c 3d"), "Ks 6h 5h 2c 7d"), 1))
    assert hand.net == 1000 and hand.luck == pytest.approx(1690, abs=30)
    assert hand.verdicts[0].grade != "good" and not review.habits()
    review.add(Reviewed(2, hand.verdicts, -20))
    lost = 2 * hand.verdicts[0].lost
    tally, result, habit = review.summary()
    assert tally == "2 decisions in 2 hands: 2 mistakes."
    assert f"+$980: about −${lost:,} from your mistakes, +${hand.luck:,} from luck" in result
    assert habit == f"Betting too much before the flop cost ${lost:,} in 2 moves."


def test_in_draw_throwing_away_three_kings_is_caught_and_an_equal_discard_is_not():
    hands = ("Kc Kd Kh 5s 2c", "Jc Jd 8h 6s 3c")
    broken, sound = (
        played(f"k k -{thrown} -8h6s3c", hands, "", variant="draw") for thrown in ("KcKdKh", "5s2c")
    )
    wrong, right = (reviewed(game, 0).verdicts[1] for game in (broken, sound))
    assert wrong.grade in ("mistake", "blunder") and wrong.better.startswith("throw ")
    assert right.grade == "good" and right.made == "draw two to K-K-K"
    assert wrong.made == "draw three to 5-2" and "draw two to K-K-K" in wrong.mix
    assert wrong.street == "The draw"
    found = Review()
    found.add(reviewed(broken, 0))
    *_, result, rows = coach.report(found, 1, 2).blocks
    assert rows.columns[2] == Column("When", minor=True)
    assert "Your result so far, from 1 hand played, is " in result.text


def test_a_move_that_is_not_judged_is_in_no_count():
    game = played("c k - -", ("2c 3d 4h 5s 7c", "Kc Kd 9h 9s 2d"), "", variant="deuce_single")
    hand, review = reviewed(game, 0), Review()
    (draw,) = (each for each in hand.verdicts if not each.judged)
    assert (draw.made, draw.lost, draw.kind) == ("stand pat", 0, "")
    review.add(hand)
    tally = review.summary()[0]
    assert tally.startswith("3 decisions in 1 hand: ") and tally.endswith(" and 1 not judged.")
    review.add(Reviewed(0, (draw,)))
    assert review.summary()[0] == "The coach could not judge your 1 decision."


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_stored_hand_its_history_and_its_last_view_give_the_same_decisions(variant):

    for seed in range(6):
        seen, held = [], {}
        for game in random_hand(seed, variant):
            for seat, cards in enumerate(game.state.hand.cards):
                held[seat] = game.state.hand.received(seat) if cards else ()
            if game.stage == "playing" and not game.state.hand.bring_in_due:
                view = game.view(turn(game))
                seen.append((view.turn, len(view.moves), view.seats[view.turn].cards, view.pot))
        record, order = read_record(game.result().record), game.state.hand.terms.order
        script = phh.script(tomllib.loads(document(game.result().record, ["A"] * 10, None)))
        ended = phh_replay.replay(script)
        written = [
            each for _, each in decisions.decisions(phh_replay.choices(script), ended, range(10))
        ]
        for seat in order:
            behind = decisions.record_behind(game.settings, game.view(seat), seat, held[seat])
            stored, taped = (decisions.of_record(each, seat)[0] for each in (record, behind))
            own = [each for each in written if each.seat == order.index(seat)]
            for found in (stored, taped, own):
                facts = {(sorted_(each), each.view.pot) for each in found}
                assert facts >= {
                    (tuple(sorted(cards)), pot) for n, _, cards, pot in seen if n == seat
                }
            assert [each.action for each in stored] == [each.action for each in taped]


def sorted_(decision):
    return tuple(sorted(decision.view.seats[decision.seat].cards))


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gets_a_sentence_for_each_decision(variant, monkeypatch, hasty_solver):
    monkeypatch.setattr(dealt_out, "_DEALS", 60)
    monkeypatch.setattr(omaha, "_CAREFUL", (50, 100))
    *_, game = random_hand(4, variant)
    found = [
        each for seat in game.state.hand.terms.order[:3] for each in reviewed(game, seat).verdicts
    ]
    assert found and all(each.why.endswith(".") and each.lost >= 0 for each in found)


def history(tmp_path, *games):
    hands = [document(game.result().record, ["Bo", "Ada"], None) for game in games]
    text = "".join(f"[{n}]\n{hand}\n" for n, hand in enumerate(hands, 1))
    (path := tmp_path / "night.phhs").write_text(text)
    return path


def test_the_command_prints_a_line_of_json_for_each_decision(tmp_path, capsys):
    path = history(tmp_path, played(HERO_CALL))
    assert main(["review", str(path), "--json", "--player", "ADA"]) == 0
    *others, last = map(json.loads, capsys.readouterr().out.splitlines())
    actions = tomllib.loads(path.read_text())["1"]["actions"]
    assert [actions[each["index"]] for each in others] == [each["action"] for each in others]
    wanted = {"hand": "1", "player": "Ada", "action": "p2 cc", "best": "p2 f", "grade": "blunder"}
    assert len(others) == 3 and last.items() >= wanted.items() and last["sure"] is True


def test_a_broken_hand_gets_a_sentence_and_the_others_are_still_reviewed(tmp_path, capsys):
    path = history(tmp_path, played("f"), played(HERO_CALL))
    text = path.read_text().replace("p2 f", "p2 dances").replace("d dh p2 4c3d", "d dh p2 ????")
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    (empty := tmp_path / "empty.phh").touch()
    assert main(["review", str(empty), str(path)]) == 1
    printed, errors = capsys.readouterr()
    assert "holds no hand" in errors and "[1]: Action 3" in errors
    assert "Bo: The river, with Ac Ad on Ks 9h 5h 2c 7d: bet $96." in printed
    assert "== Bo\n" in printed


def test_each_review_command_points_to_the_other_only_where_that_may_help(tmp_path, capsys):
    (tape := tmp_path / "night.txt").write_text('{"tape":"cardc","version":1}\n')
    assert main(["review", str(tape)]) == 1 and "use cardc review" in capsys.readouterr().err
    with pytest.raises(Refused, match=r"not a cardc tape\. If it is a hand history, use cardd"):
        review_command.run(Namespace(file=history(tmp_path, played("f"))))
    with pytest.raises(Refused, match="Cannot read"):
        review_command.run(Namespace(file=tmp_path / "missing.txt"))


def test_the_window_asks_whose_a_file_is_and_then_lists_their_cards(tmp_path):
    path = history(tmp_path, played("f"))
    path.write_text(path.read_text().replace("d dh p1 AcAd", "d dh p1 ????"))
    told, opened = review_feed.news(path, None)
    assert (told.own_cards, opened.names, opened.choices) == ((), (), ("Ada",))
    assert next(review_feed.news(path, "Ada")).own_cards == ("4c", "3d")


def test_a_files_review_tells_of_the_hands_in_which_the_players_cards_are_hidden(tmp_path):
    path, file = history(tmp_path, played("f"), played("f")), HandFile("night.phhs")
    path.write_text(path.read_text().replace("d dh p2 4c3d", "d dh p2 ????", 1))
    for news in review_feed.news(path, "Ada"):
        file.hear(news)
    assert file_review.report(file, "").blocks[0].text == (
        "The file does not show your cards in 1 hand, so your moves there are not graded."
    )


def test_a_drill_tells_of_a_missed_blind_since_whoever_posts_one_may_check():
    posts = (Move(0, 0, "blind", 5), Move(0, 1, "blind", 10), Move(0, 2, "blind", 10))
    view = table(("", "", ""), "", seats=3, **BLINDS).view(0)
    view = msgspec.structs.replace(
        view, blinds=(5, 10, -10), moves=(*posts, Move(0, 2, "check", 0))
    )
    asked = drills.Question(view, 0, ("Ada", "Bo", "Cy"), (), (), "fold")
    told = drills.question(asked, drills.Turn(1, 0), "today").blocks[1]
    assert told.text == "Before the flop: Cy posted a missed blind, Cy checked."


def test_the_summary_is_on_the_first_page_only():
    review, hand = Review(), reviewed(played("f"), 1)
    for number in range(1, 26):
        review.add(Reviewed(number, hand.verdicts))
    first, second = (coach.report(review, 25, 25, about=page) for page in ("every", "every:20"))
    assert first.blocks[0].text.startswith("25 decisions")
    assert second.blocks[0].text == "Decisions 21 to 25 of 25" and len(second.blocks) == 2


def test_a_player_who_is_not_in_the_file_is_named(tmp_path, capsys):
    assert main(["review", str(history(tmp_path, played("f"))), "--player", "Adda"]) == 1
    assert "Ada" in capsys.readouterr().err


def test_a_coach_who_is_late_gets_a_sentence_and_leaves_nothing_in_the_log():
    with World(seed=1) as world, capturedLogs() as logged:
        folder = mover(world.seat("poker", "Ada", "Bo", seats=2, **BLINDS))
        folder.act({"do": "fold"})
        assert "no time for hand 1" in folder.refusal("ask_review", number=1)["message"]
        gc.collect()
    assert not logged


def test_a_room_reviews_only_ones_own_finished_hands():
    with World(seed=1) as world:
        world.solves = True
        people = world.seat("poker", "Ada", "Bo", seats=2, advice=False, **BLINDS)
        assert people[0].refusal("ask_review", number=1)["code"] == "not_now"
        folder = mover(people)
        folder.act({"do": "fold"})
        done = folder.update
        next_round(people)
        watcher = world.client("Cy")
        watcher.join(folder.table, watch=True)
        for person in (*people, watcher, folder):
            person.say("ask_review", number=1)
            world.run(1)
            assert len(person.all("reviewed")[-1]["verdicts"]) == (person is folder)
        assert folder.refusal("ask_review", number=2)["code"] == "not_now"
        taped = {"settings": done["settings"], "view": done["view"], "seat": 0, "dealt": []}
        assert folder.refusal("ask_review", number=1, hand=taped)["code"] == "bad_position"


@pytest.mark.parametrize(
    "change", [{"dealt": []}, {"dealt": ["As"] * 9}, {"seat": 5}, {"view": {}}]
)
def test_a_taped_hand_that_makes_no_sense_is_refused(change):
    game = played(HERO_CALL)
    view = msgspec.to_builtins(game.view(1))
    taped = {"settings": game.settings.to_wire(), "view": view, "seat": 1, "dealt": ["4c", "3d"]}
    with World(seed=1, practice=True) as world:
        world.solves, ada = True, world.client("Ada")
        ada.say("ask_review", number=1, hand=taped | change)
        world.run(1)
        assert ada.all("error")[-1]["code"] in ("damaged", "bad_position")


def written(tmp_path, capsys, actions, *flags, **fields):
    fields = {"antes": [0, 0, 0], "blinds_or_straddles": [1, 2, 0], "min_bet": 2} | fields
    fields |= {"starting_stacks": fields.get("starting_stacks", [200] * 3), "variant": "NT"}
    fields["actions"] = ["d dh p1 KsKh", "d dh p2 7c2d", "d dh p3 8c3d", *actions]
    (path := tmp_path / "hand.phh").write_text("".join(f"{k} = {v!r}\n" for k, v in fields.items()))
    assert main(["review", str(path), *flags]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("fields", "best"),
    [
        ({"starting_stacks": [float("inf")] * 3}, "p1 c"),
        (
            {"blinds_or_straddles": [0.1, 0.25, 0], "min_bet": 0.25, "starting_stacks": [25] * 3},
            "p1 c",
        ),
    ],
)
def test_folding_kings_costs_some_blinds_at_any_depth_and_stakes(tmp_path, capsys, fields, best):
    last = json.loads(
        written(tmp_path, capsys, ["p3 f", "p1 f"], "--json", **fields).splitlines()[-1]
    )
    assert last["grade"] == "blunder" and 3 < last["lost_bb"] < 15
    assert last["best"].startswith(best) and len(last["best"].partition(".")[2]) <= 2


def test_a_hand_with_antes_and_no_blinds_is_reviewed(tmp_path, capsys):
    no_blinds = {"antes": [2] * 3, "blinds_or_straddles": [0] * 3}
    printed = written(tmp_path, capsys, ["p1 cbr 6", "p2 f", "p3 f"], **no_blinds)
    assert "p2: Before the flop, with 7c 2d: fold. Good." in printed
    assert "Your" not in printed and "Their result is +$4:" in printed


def test_a_hand_that_needed_no_decision_counts_in_the_result(tmp_path, capsys):
    assert (
        main(["review", str(history(tmp_path, played("f"), played("14 f"))), "--player", "Bo"]) == 0
    )
    assert "Their result is −$5:" in capsys.readouterr().out
