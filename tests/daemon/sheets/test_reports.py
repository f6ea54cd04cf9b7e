"""What the reports say, and to whom."""

import re

import pytest
from msgspec.structs import replace

from cardd.poker.history import past_hands
from cardd.poker.room.night_reviews import WANTED_S
from cardproto.framing import read_notice
from cardproto.games import GAMES
from cardproto.night import LedgerRow, Payment
from cardproto.notices import HighScore, Invitation, Ledger, Scores, Stats
from cardproto.sheets import Chart, Progress, QrCode
from cardscene.night import ledger_report
from cardscene.sheets import help, scores, statistics
from tests.sim.habits import finish_round, mover, next_round
from tests.sim.sheets import ask, items_of, rows_of, said
from tests.sim.witness import Witness
from tests.sim.world import World


def night(world, hands, **settings):
    """Whoever is first to act folds each hand."""
    people = world.seat("poker", "Ada", "Bo", seats=2, pace="instant", **settings)
    for number in range(hands):
        if number:
            next_round(people)
        mover(people).act({"do": "fold"})
    return people


def follow(client, offer):
    return ask(client, offer.makes.sheet, offer.makes.about)


def test_the_ledger_the_closing_screen_and_the_clubs_night_agree():
    with World(seed=1) as world:
        ada, bo = night(world, 3, buy_in=20, currency="USD")
        assert ask(ada, "ledger").title == "The ledger so far"
        ada.do("finish")
        report = ask(bo, "ledger")
        assert report == ledger_report.closing(read_notice(bo.update))
        (payment,) = bo.ledger["payments"]
        assert f"{payment['from']} pays {payment['to']} $0.20." in said(report)
        assert report.face.name == payment["to"] and any(type(b) is Chart for b in report.blocks)
        assert [row.cells[1].text for row in rows_of(report)[1:] if row.own] == ["Bo"]
        assert [row.cells[1].text for row in rows_of(ask(bo, "club")) if row.own] == ["Bo"]
        (past,) = rows_of(ask(bo, "club", "nights"))
        assert follow(bo, past.offer) == report


def test_a_stranger_cannot_read_the_ledger_of_a_locked_table(world):
    ada = world.client("Ada")
    ada.do("open", game="poker", settings={"seats": 2}, password="sesame")
    world.run(1)
    ada.ready()
    about = ada.do("ask_ledger")["night"]
    assert ask(ada, "ledger", about).live
    refusal = world.client("Eve").refusal("ask_sheet", sheet="ledger", about=about)
    assert refusal["code"] == "table_password_needed"


def test_a_large_ledger_has_the_readers_row_and_payment_on_every_page():
    rows = tuple(LedgerRow(f"P{n}", "person", 10, 0, 0, n) for n in range(1, 46))
    whole = Ledger(night="n", title="T", over=True, first_stack=10, currency="USD", rows=rows)
    whole = replace(whole, payments=(Payment("P45", "P44", 5), Payment("P30", "P31", 5)))
    first = ledger_report.report(whole, "P45")
    assert len(first.blocks[3].rows) == 21 and "P45 pays P44" in said(first)
    second = ledger_report.report(whole, "P45", first.pages[1].makes.about)
    assert "P30 pays" in said(second) and "P30 pays" not in said(first)


def test_earlier_hands_are_paged_and_show_only_ones_own_cards(world):
    ada, bo = night(world, 23)
    first = ask(ada, "hands")
    last = follow(ada, first.pages[1])
    assert [row.offer.makes.number for row in rows_of(first) + rows_of(last)] == [*range(23, 0, -1)]
    assert first.pages[0].makes is None and last.pages[1].makes is None
    assert set(rows_of(first)[0].cells[1].cards) == set(ada.view["seats"][0]["cards"])
    (wes := world.client("Wes")).join(bo.table, watch=True)
    assert not any(row.cells[1].cards for row in rows_of(ask(wes, "hands")))


def test_the_witness_notices_anothers_cards_in_a_sheet(world, monkeypatch):
    with Witness().watching() as witness:
        world.on_send = witness.check_cards
        ada, bo = night(world, 2)
        ask(ada, "hands")
        assert witness.sheets == 1
        summary = past_hands.summary
        monkeypatch.setattr(past_hands, "summary", lambda n, hand, _: summary(n, hand, bo.identity))
        ada.say("ask_sheet", sheet="hands")
    assert [type(each) for each in world.take_faults()] == [AssertionError]


def test_the_coach_works_only_while_somebody_asks(world):
    world.solves, world.slow_s = True, 1
    ada, _ = night(world, 10)
    report = ask(ada, "coach")
    assert report.again_ms and report.blocks[0] == Progress(0, 10, "Reviewed 0 of 10 hands")
    world.run(60)
    report = ask(ada, "coach")
    assert 0 < report.blocks[0].done <= WANTED_S + 1
    while report.again_ms:
        world.run(report.again_ms / 1000)
        report = ask(ada, "coach")
    assert [row.offer.makes.number for row in rows_of(report)] in (
        [10, 8, 6, 4, 2],
        [9, 7, 5, 3, 1],
    )
    assert "5 decisions in 10 hands" in said(report) and all(row.detail for row in rows_of(report))
    number = rows_of(report)[0].offer.makes.number
    assert rows_of(ask(ada, "coach", str(number))) == rows_of(report)[:1]


def test_a_hand_that_the_coach_had_no_time_for_is_told_of_and_tried_again(world):
    ada, _ = night(world, 2)
    ask(ada, "coach")
    report = ask(ada, "coach")
    assert "had no time" in said(report) and not report.again_ms and not ada.all("error")
    world.solves = True
    world.run(WANTED_S + 1)
    assert ask(ada, "coach").again_ms
    assert len(rows_of(ask(ada, "coach"))) == 1


def test_statistics_are_in_a_players_words(world):
    ada, _ = world.seat("speed", "Ada", "Bo")
    tally = {"rounds": 2, "rounds_won": 1, "reactions": 10, "reacting_ms": 11_714}
    words = said(statistics.report(read_notice(ada.update), Stats((tally, {}), {}, ())))
    assert "Ada. Rounds: 2. Rounds won: 1 (50%). Mean reaction: 1.17 s. Bo: nothing yet." in words


def test_pokers_statistics_begin_with_the_chart(world):
    ada, _ = people = world.seat("poker", "Ada", "Bo", seats=2)
    finish_round(people)
    report = ask(ada, "statistics")
    assert {each.name for each in report.blocks[0].series} == {"Ada", "Bo"}
    assert "Ada. Style: too soon to say." in said(follow(ada, report.tabs[1]))
    assert "Ada. Hands: 1." in said(follow(ada, report.tabs[2]))


def test_the_scores_open_at_the_readers_latest():
    entries = tuple(HighScore("Ada", 99 - n, 61_000, "2026-12-31", n == 41) for n in range(50))
    found = Scores("patience", "normal", entries)
    assert [row.cells[0].text for row in rows_of(scores.report(found)) if row.own] == ["42"]
    assert rows_of(scores.report(found, "patience/normal:0"))[0].cells[0].text == "1"


def test_the_tournaments_clock_runs_between_updates(world):
    settings = {"format": "tournament", "seats": 2, "turn_seconds": 0}
    ada, _ = world.seat("poker", "Ada", "Bo", **settings)
    world.run(60.5)
    assert "Level 1, 14:00 to go" in said(ask(ada, "tournament"))


def test_the_invitation_has_a_code_for_each_address(world):
    ada = world.client("Ada")
    assert "does not serve phones" in said(ask(ada, "invitation"))
    links = Invitation("http://10.0.0.2:7052/#abc", others=("http://10.0.0.3:7052/#abc",))
    world.room.phones.invite = lambda peer, start: links
    first = ask(ada, "invitation")
    second = follow(ada, first.pages[0])
    assert type(first.blocks[0]) is QrCode and first.blocks[0] != second.blocks[0]
    assert "http://10.0.0.3:7052/tv#abc" in said(second) and follow(ada, second.pages[0]) == first


def test_the_lobby_is_paged(world):
    for number in range(23):
        world.client(f"P{number}", address=f"127.0.0.{number + 2}").open("heaps", fill=False)
    first = ask(new := world.client("New"), "lobby")
    assert [len(each.groups[0].items) for each in (first, follow(new, first.pages[1]))] == [20, 3]


@pytest.mark.parametrize("game", GAMES)
def test_help_at_a_table_opens_its_game_and_tells_a_phone_of_no_keys(world, game):
    window, phone = world.client("Ada"), world.client("Bo", browser=True)
    window.open(game)
    offer = items_of(ask(window, "menu"))["help"].offer
    assert follow(window, offer) == help.report(game)
    assert "On a phone" in said(follow(phone, offer))
    assert not re.search(r"\b(F\d|Mouse|Escape|Enter)\b|<!--", said(follow(phone, offer)))


def test_a_phone_is_not_offered_the_pages_about_the_window():
    titles = [{row.offer.label for row in rows_of(help.report(phone=p))} for p in (False, True)]
    assert "Tapes: replay and take over" in titles[0] - titles[1] and "Poker variants" in titles[1]


def test_people_with_level_results_share_a_place_in_the_club():
    with World(1) as world:
        people = world.seat("poker", "Ada", "Bo", "Cy", variant="holdem_nl", seats=3)
        finish_round(people, lambda _, legal: legal[-1])
        assert people[0].phase == "over"
        assert [row.cells[0].text for row in rows_of(ask(people[0], "club", "ever"))] == [*"122"]
