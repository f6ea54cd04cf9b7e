"""Progress, drills and charts. For the first two, a quick judge stands in for the coach."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from cardd.cli import main
from cardd.poker.coach import verdicts
from cardd.poker.practice import grading
from cardd.poker.room.grader import QUIET_S
from cardd.store.database import DATABASE, Store
from cardproto.base import Refused
from cardproto.games.poker import Fold
from cardproto.odds import cards_of
from cardproto.review import Verdict
from cardproto.sheets import Chart, Grid
from cardscene.poker.chart_request import PLAYERS, ChartRequest
from cardscene.poker.sheets import progress as progress_sheet
from cardscene.poker.sheets import starting_hands
from tests.sim import sheets
from tests.sim.habits import finish_round, meekly, mover, next_round
from tests.sim.invariants import cards_in
from tests.sim.walk import walk
from tests.sim.world import World

COST = "mistakes cost {} big blinds per 100 hands"


def folding_costs_three_blinds(decision, sums=str, chips_count=True):
    _, view, seat, legal, action = decision
    poor = action == Fold()
    return Verdict(
        move=len(view.moves),
        street="A street",
        cards=tuple(cards_of(view, seat)),
        board=view.board,
        action=msgspec.to_builtins(action),
        best=msgspec.to_builtins(legal[1] if poor and legal[1:] else action),
        made="fold" if poor else "play on",
        better="play on",
        lost=0,
        lost_bb=3.0 * poor,
        grade="blunder" if poor else "good",
        sure=True,
        why="Never fold.",
        kind="folding_too_much" * poor,
        habit="Folding too much" * poor,
    )


@pytest.fixture
def quick_coach(monkeypatch):
    monkeypatch.setattr(verdicts, "verdict", folding_costs_three_blinds)
    monkeypatch.setattr(World, "_coach", lambda world, ticket, work: world._offload(work))


@pytest.fixture
def world(quick_coach):
    with World(seed=1) as world:
        yield world


def folding(client, legal):
    return legal[0] if client.name == "Ada" else meekly(client, legal)


def night(world, hands, choose=folding, names=("Ada", "Bo"), *, finish=True):
    """Heads-up, Ada can fold only as the small blind, which is in every other hand."""
    people = world.seat("poker", *names, seats=2, variant="holdem_nl", pace="instant")
    for number in range(1, hands + 1):
        if number == hands and finish:
            people[0].do("finish")
        finish_round(people, choose)
        if number < hands:
            next_round(people)
    for person in people if finish else ():
        person.do("leave")
    return people


def ready(client, name, about=""):
    for _ in range(5):
        if not (sheet := sheets.ask(client, name, about)).again_ms:
            return sheet
        client.world.run(sheet.again_ms / 1000)
    raise AssertionError("It is never ready.")


def press(client, sheet, label):
    (offer,) = (each for each in sheet.offers if each.label.startswith(label))
    return ready(client, offer.makes.sheet, offer.makes.about)


def progress(client, about=""):
    return sheets.said(ready(client, "progress", about))


@pytest.fixture
def rates_at_once(monkeypatch):
    monkeypatch.setattr("cardscene.poker.sheets.progress._FEWEST_FOR_A_RATE", 1)


def test_a_hand_that_the_coach_has_just_reviewed_is_not_graded_again(world, monkeypatch):
    ada, _ = night(world, 2, finish=False)
    assert not ready(ada, "coach").subtitle
    monkeypatch.delattr(grading, "grade")
    assert "over 2 hands, mistakes cost 3 big blinds." in progress(ada)


def test_two_hands_have_a_cost_and_no_rate(world):
    ada, _ = night(world, 2)
    told = progress(ada) + progress(ada, "weeks")
    assert "over 2 hands, mistakes cost 3 big blinds." in told and "per 100" not in told


@pytest.mark.usefixtures("rates_at_once")
def test_each_week_has_its_cost_and_the_habit_is_named_and_it_is_all_ones_own(world):
    night(world, 4)
    world.days += 14
    ada, bo = night(world, 2, meekly)
    assert COST.format(0) in progress(ada) and "2 times, 100.0 big blinds" in progress(ada)
    (chart,) = (each for each in ready(ada, "progress").blocks if isinstance(each, Chart))
    assert (chart.steps, chart.series[0].values) == ((0, 2), (150, 0))
    assert "4 hands, 150.0" in progress(ada, "weeks")
    assert "no habit to mend" in progress(bo)
    assert "In a game with no blinds" in progress(ada)
    assert "your own phone" in progress(world.client("TV", screen=True))


def test_nothing_is_graded_during_play_until_asked_and_all_once_the_room_is_quiet(
    world, monkeypatch
):
    graded, grade = [], grading.grade
    monkeypatch.setattr(grading, "grade", lambda *each: graded.append(1) or grade(*each))
    ada, bo = night(world, 2, finish=False)
    for _ in range(3):
        next_round([ada, bo])
        finish_round([ada, bo])
        world.run(QUIET_S * 0.9)
    assert not graded
    ada.do("finish")
    finish_round([ada, bo])
    world.run(4 * QUIET_S)
    played = len(graded)
    assert played >= 10
    world.restart()
    ada.reconnect()
    assert not sheets.ask(ada, "progress").again_ms and len(graded) == played


@pytest.mark.usefixtures("rates_at_once")
def test_merged_people_have_both_their_pasts_and_somebody_forgotten_has_none(world):
    ada, _ = night(world, 2)
    night(world, 4, meekly, ("Adele", "Bo"))
    assert COST.format(150) in progress(ada)
    deeds = world.room.people.deeds
    world.room.change_people(lambda: deeds.merge("Ada", "Adele"))
    assert f"over 6 hands, {COST.format(50)}" in progress(ada)
    world.room.change_people(lambda: deeds.forget("Adele"))
    world.run()
    counts = "SELECT (SELECT count(*) FROM graded_hands), (SELECT count(*) FROM mistakes)"
    assert world.disk.execute(counts).fetchone() == (6, 0)


def test_another_lineage_learns_nothing_of_a_night_until_it_is_over(world):
    ada, bo = night(world, 2, finish=False)
    begin = ready(ada, "drills").offers[0].makes
    (laptop := world.client("Adele")).do("be", name="Adele", new=True)
    world.room.change_people(lambda: world.room.people.deeds.merge("Ada", "Adele"))
    for client in (laptop, bo):
        assert not cards_in(msgspec.to_builtins(ready(client, "drills", begin.about)))
    assert "no hand of poker" in progress(laptop)
    assert cards_in(msgspec.to_builtins(ready(ada, "drills", begin.about)))
    ada.join(bo.table)
    ada.do("finish")
    finish_round([ada, bo])
    assert "Folding too much" in progress(laptop)


def test_only_the_all_in_of_a_drill_takes_two_presses(world):
    ada, _ = night(world, 2)
    *others, all_in = (each for each in press(ada, ready(ada, "drills"), "Deal").offers)
    assert all_in.doubt == "Press again to go all in." and not any(e.doubt for e in others)


def test_a_table_that_was_taken_over_says_which_hand_the_coach_counts_from(quick_coach):
    with World(seed=1, practice=True) as world:
        ada, _ = people = night(world, 2, finish=False)
        next_round(people)
        taken = mover(people)
        position = {"seat": taken.seat, "view": taken.view, "clock_ms": taken.clock_ms}
        cy = world.client("Cy")
        cy.do("open", game="poker", settings=ada.settings, position=position)
        finish_round([cy], lambda _, legal: legal[0])
        for sheet in ("coach", "hands"):
            assert ready(cy, sheet).subtitle == "Hand 1 here is hand 3 at the table."


def test_a_drill_comes_back_until_it_is_played_well_on_two_days(world):
    ada, _ = night(world, 2)

    def play(answer):
        question = press(ada, ready(ada, "drills"), "Deal")
        assert "You, in the small blind" in sheets.said(question)
        press(ada, question, answer)
        verdict = press(ada, question, answer)  # Asking again must not count again.
        assert [offer.id for offer in question.offers][:2] == ["fold", "call"]
        assert verdict.blocks[0] == question.blocks[0] and verdict.blocks[0].felt
        return sheets.said(verdict)

    assert "Fold: blunder. Never fold." in play("Fold")
    assert "come back on another day" in play("Call")
    assert not ready(ada, "drills").offers
    world.days += 1
    assert "come round again" in play("Fold")
    assert "come back on another day" in play("Call")
    world.days += 1
    assert "You have learnt this spot" in play("Call")
    world.days += 9
    assert "Learnt. Spots: 1" in sheets.said(done := ready(ada, "drills")) and not done.offers


def test_the_walk_finds_no_leak_in_drills(quick_coach, monkeypatch):
    monkeypatch.setattr("cardd.room.room.Room.sheet_names", ["drills", "drills", "progress"])
    world, _ = walk("poker", 4, steps=100)
    assert any(b"What do you" in line for client in world.clients for line in client.lines)


def test_the_command_grades_the_hands_of_an_earlier_release(quick_coach, tmp_path, capsys):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript((Path(__file__).parents[2] / "formats/database-4.sql").read_text("utf-8"))

    def figures(name):
        assert main(["progress", name, "--json", "--state", str(tmp_path)]) == 0
        return json.loads(capsys.readouterr().out)

    with closing(Store.open(tmp_path)):  # As a running room holds it.
        assert figures("cy")["waiting"] == 2
    assert figures("Cy")["weeks"] == [{"monday": "2027-01-11", "hands": 2, "cost": 0}]
    assert not figures("Ada")["weeks"]  # Her night is still in play.


def test_the_chart_is_the_experts_and_tightens_in_an_early_seat(world):
    ada = world.client("Ada")

    def played(words):
        (grid,) = (e for e in ready(ada, "starting_hands", words).blocks if isinstance(e, Grid))
        return {each.text for row in grid.rows for each in row if sum(each.shares) > 50}

    early, late = played("cutoff 8 4 players"), played("small blind 8 4 players")
    assert {"AA", "AKo"} <= early < late and "72o" not in late and "K5o" in late - early


def test_a_range_is_written_as_players_write_it():
    hands = starting_hands.hand_names("holdem_nl")
    raised = {"AA", "KK", "QQ", "AKs", "AQs", "A5s", "A4s", "A3s", "KQo"}
    mixes = {hand: (0, 1) if hand in raised else (1, 0) for hand in hands}
    report = starting_hands.report(
        ChartRequest(), starting_hands.StartingHands(("Fold", "Raise to 3"), mixes, "")
    )
    assert "Play 4% of hands. Raise to 3 with QQ+, AQs+, A5s–A3s, KQo." in sheets.said(report)


@pytest.mark.parametrize("players", PLAYERS)
def test_every_offer_of_a_chart_leads_to_another(players):
    for seat in range(players):
        wanted = ChartRequest(players=players).in_seat(seat)
        assert ChartRequest.read(wanted.words, ChartRequest()) == wanted
        report = starting_hands.report(wanted, None)
        for offer in (each for each in report.offers + report.tabs if each.makes):
            other = ChartRequest.read(offer.makes.about, ChartRequest())
            assert (other == wanted) == (offer.id == report.tab)


def test_a_chart_is_asked_for_in_a_players_words():
    typed = "Big Blind vs the cutoff, 25 big blinds, 9-max, limit"
    assert ChartRequest.read(typed, ChartRequest()) == ("holdem", 9, 25, 8, 5)
    for words in ("button 1000", "utg against button", "utg+2", "omaha"):
        with pytest.raises(Refused):
            ChartRequest.read(words, ChartRequest())


def test_hands_that_progress_leaves_out_are_told_beside_its_count():
    week = progress_sheet.Week("2027-01-04", "4 January", 0, 6, 10)
    sheet = progress_sheet.report(progress_sheet.Standing((week,), (), 6, 1, 0), 7, 0, "now")
    assert "over 6 hands" in sheet.blocks[0].text
    assert "leaves out 1 hand that the coach could not judge" in sheet.blocks[-1].text
