"""Money from week to week: real payments, closing screens beside the tab, and unfinished nights."""

from contextlib import closing

import pytest

from cardd.cli import main
from cardd.store.database import Store
from cardproto import numerals
from cardproto.framing import read_notice
from cardscene.night import ledgers
from tests.daemon.table.test_absent_players import MONEY, enter, finish
from tests.daemon.table.test_ledger import fold_out
from tests.daemon.table.test_tab import TABLE, debts, make_owner, pay, play_a_night
from tests.sim.habits import finish_round, meekly
from tests.sim.sheets import answer, ask, errors_of, fill, items_of, rows_of, said
from tests.sim.world import World

WEEK_S = 7 * 86_400
EUROS = TABLE | {"currency": "EUR"}


@pytest.fixture
def people(world):
    return [world.client("Ada"), world.client("Bo")]


def loser_and_winner(people, ledger):
    return sorted(people, key=lambda each: each.name == ledger["rows"][0]["name"])


def begin(people, **settings):
    host, *others = people
    table = host.open("poker", **EUROS | settings)["table"]
    for other in others:
        other.join(table)
    host.ready(now=True)
    host.world.run(0.1)
    return table


def a_week_later(world, people):
    for person in people:
        person.drop()
    world.run(1)
    world.sleep(WEEK_S)
    world.restart()


def test_a_payment_that_turns_a_debt_round_is_confirmed_once(people):
    loser, winner = loser_and_winner(people, play_a_night(people))
    about = rows_of(ask(winner, "tab"))[0].offer.makes.about
    form = fill(winner, "paid", about, money="0,50").body
    assert form.is_query and form.submit == "Yes, tick off €0.50"
    assert form.error == f"{loser.name} will then be owed €0.30. Is that right?"
    assert fill(winner, "paid", about, money="5").body.is_query  # Another sum is another question.
    assert not fill(winner, "paid", about, money="0,50", draft=True).body.is_query
    assert fill(winner, "paid", about, money="0,50").body.is_query  # A draft is no first press.
    assert fill(winner, "paid", about, money="0,50", draft=True).body.is_query
    assert fill(winner, "paid", about, money="0,50").done
    assert debts(loser) == [(winner.name, loser.name, 30, "EUR")]


def test_a_payment_that_the_tab_never_asked_for_is_entered_once(people):
    loser, winner = loser_and_winner(people, play_a_night(people))
    about = ask(loser, "tab").offers[-1].makes.about
    assert not errors_of(ask(loser, "paid", about))
    values = {"from": winner.name, "money": "1 euro"}
    assert fill(loser, "paid", about, **values).body.is_query
    assert (
        fill(loser, "paid", about, **values).done == f"{winner.name} has paid {loser.name} €1.00."
    )
    assert answer(loser, "fill_in", sheet="paid", about=about, values=values)["code"] == "not_now"
    assert debts(loser) == [(loser.name, winner.name, 120, "EUR")]


def test_the_closing_screen_follows_the_tab(world, people):
    loser, winner = loser_and_winner(people, play_a_night(people))
    assert not loser.ledger.get("tab")
    pay(winner, loser.name, winner.name, 15)
    world.run(0.1)
    report = ask(loser, "ledger")
    assert report.blocks[0].text == "Owed now" and report.offers[0].label == "The tab"
    assert [row.spoken for row in report.blocks[1].rows] == [
        f"{loser.name} pays {winner.name} €0.05."
    ]
    assert f"{loser.name} would pay {winner.name} €0.20." in said(report)
    second = play_a_night(people, buy_in=40)
    assert second["tab"]["other_nights"] and second["payments"][0]["money"] == 40
    assert [tuple(each.values()) for each in second["tab"]["payments"]] == debts(loser)
    assert "This counts the night of" in said(ask(loser, "tab"))


def notes_to(client):
    return [each["message"] for each in client.heard if each["type"] in ("note", "left")]


def test_whoever_leaves_in_mid_hand_is_told_the_sum_that_goes_on_the_tab(world, people):
    (ada, bo), cy = people, world.client("Cy")
    begin([ada, cy, bo], stand_ins=False)  # Bo has a blind in the pot.
    bo.do("leave")
    assert "your sum is not final" in notes_to(bo)[-1]
    fold_out([ada, cy])
    assert notes_to(bo)[-1].startswith("That hand is over. You leave down €0.20. It goes on")
    ada.do("finish")
    if ada.phase != "over":
        fold_out([ada, cy])
    world.run(0.1)
    ((payee, owed),) = [(to, money) for payer, to, money, _ in debts(ada) if payer == "Bo"]
    assert owed == 20
    assert notes_to(bo)[-1].endswith(f"you finished down €0.20. Owed now: Bo pays {payee} €0.20.")
    assert not any("you finished" in each for each in notes_to(cy))


def test_a_leaver_is_promised_no_sum_that_computers_can_still_change(people):
    everybody = [*people, people[0].world.client("Cy")]
    begin(everybody, stand_ins=True)
    people[1].do("leave")
    fold_out([everybody[0], everybody[2]])
    assert "That can change until the night ends" in notes_to(people[1])[-1]


def test_a_tab_that_is_all_square_still_has_a_summary(people):
    loser, winner = loser_and_winner(people, play_a_night(people))
    pay(winner, loser.name, winner.name, 20)
    assert ask(loser, "tab").to_copy.startswith("The poker tab\nNobody owes anything.")


@pytest.mark.parametrize("buy_in", [20, None])
def test_only_a_night_for_money_promises_payments_at_its_end(people, buy_in):
    begin(people, buy_in=buy_in)
    detail = items_of(ask(people[0], "menu"))["finish"].detail
    assert ("who pays whom" in detail) == bool(buy_in)


def test_whoever_is_out_of_a_tournament_and_in_the_lobby_is_told_whom_to_pay(world):
    ada, bo, cy = people = enter(world, "ABC", **MONEY)
    fold_out(people)
    cy.do("leave")
    finish(ada, [ada, bo])
    world.run(0.1)
    own = [each for each in debts(ada) if "C" in each[:2]]
    assert own and all(f"{payer} pays {payee} €" in notes_to(cy)[-1] for payer, payee, *_ in own)


def test_the_club_counts_games_apart_from_nights(people):
    play_a_night(people), play_a_night(people)
    assert "2 games in the top three, over 1 night." in said(ask(people[0], "club"))


def test_blinds_in_money_are_on_the_page_with_the_buy_in(people):
    people[0].open("poker", **EUROS)
    keys = {each.key for each in ask(people[0], "settings").groups[0].fields}
    assert {"buy_in", "money_stakes"} <= keys


def test_results_go_by_present_names(world, people):
    winner = play_a_night(people)["rows"][0]["name"]
    world.room.change_people(lambda: world.room.people.deeds.rename(winner, "Cy"))
    world.run(0.1)
    ledger = people[0].ledger
    assert ledger["rows"][0]["name"] == ledger["biggest_pot"]["name"] == "Cy"


def test_a_story_follows_somebody_who_is_renamed_in_mid_game(world, people):
    begin(people)
    fold_out(people)
    winner = people[0].do("ask_ledger")["biggest_pot"]["name"]
    world.room.change_people(lambda: world.room.people.deeds.rename(winner, "Cy"))
    people[0].do("finish")
    assert people[0].ledger["biggest_pot"]["name"] == "Cy"


def test_each_row_adds_up_with_the_computers_share(people):
    terms = {"fill": True, "skill": "bonehead", "money_stakes": [0.1, 0.2]}
    ledger = read_notice(play_a_night(people, finish_round, **terms) | {"type": "ledger"})
    assert "Computers' share" in ledgers.headings(ledger)
    for row in ledger.rows:
        cells = ledgers.cells(ledger, row)
        if row.player == "computer":
            assert ledgers.name(ledger, row).endswith("(AI)")
        else:
            bought, stack, share, result = (
                numerals.number(cells[each], 2) for each in ledgers.headings(ledger)[1:]
            )
            assert stack - bought + share == result


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_a_night_that_was_never_ended_times_nobody_out_and_can_be_ended(world, people, format):
    ada = people[0]
    table = begin(people, format=format)
    fold_out(people)
    a_week_later(world, people)
    ada.reconnect()
    ada.join(table)
    view = ada.update["view"]
    world.run(200)
    assert ada.update["halt"]["reason"] == "unfinished" and ada.update["view"] == view
    assert "unfinished since" in items_of(ask(ada, "lobby"))[f"join:{table}"].offer.label
    assert "Never ended" in said(ask(ada, "tab"))
    ada.post("finish")
    world.run(0.1)
    tab = ada.do("ask_tab")
    assert len(tab["nights"]) == 1 and tab["payments"] and not tab["unfinished"]


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_the_host_may_play_on_a_week_later(world, people, format):
    table = begin(people, format=format)
    fold_out(people)
    for person in people:
        person.ready()
    world.until(lambda: people[0].phase == "playing")
    a_week_later(world, people)
    for person in people:
        person.reconnect()
        person.join(table)
    assert answer(people[1], "pause", paused=False)["code"] == "not_host"
    people[0].post("pause", paused=False)
    world.run(0.1)
    assert people[0].phase == "playing"


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_a_game_left_in_its_first_hand_is_no_night(world, people, format):
    begin(people, format=format)
    assert not people[0].do("ask_tab")["unfinished"]
    a_week_later(world, people)
    people[0].reconnect()
    tab = people[0].do("ask_tab")
    assert not (tab["unfinished"] or tab["nights"] or list(world.room.tables))


def test_an_unfinished_game_is_not_taken_for_the_night_of_its_date(world, people):
    play_a_night(people)
    begin(people)
    fold_out(people)
    a_week_later(world, people)
    people[0].reconnect()
    tab = ask(people[0], "tab")
    assert "another game on " in said(tab)
    assert tab.to_copy.endswith(", of 1 hand, which was never ended.")


@pytest.mark.parametrize("wins", [False, True])
def test_a_top_up_in_mid_hand_counts_what_was_staked_as_lost(world, people, wins):
    begin(people, rebuys=True, variant="holdem_nl")
    first, second = sorted(people, key=lambda each: not each.legal)
    asker = second if wins else first
    most = ask(asker, "top_up").offers[0]
    assert most.label.startswith("Add up to ") and "pay at most €" in most.doubt
    assert fill(asker, "top_up", **most.makes.values).done.startswith("Up to ")
    fold_out(people)
    for person in people:
        person.ready()
    world.until(lambda: asker.phase == "playing")
    row = next(each for each in asker.do("ask_ledger")["rows"] if each["name"] == asker.name)
    assert row["bought_in" if wins else "stack"] == 1000


def test_a_part_payment_says_what_is_left(people):
    loser, winner = loser_and_winner(people, play_a_night(people))
    about = rows_of(ask(winner, "tab"))[0].offer.makes.about
    done = fill(winner, "paid", about, money="0.05").done
    assert done.endswith(f"€0.05. {loser.name} still owes €0.15 in all.")


def test_an_owner_ends_an_unfinished_night_from_the_tab(world, people):
    begin(people)
    fold_out(people)
    make_owner(world, "Ada")
    a_week_later(world, people)
    people[0].reconnect()
    ending = rows_of(ask(people[0], "tab"))[0].offer.makes
    people[0].post("close_table", table=ending.table)
    world.run(0.1)
    assert debts(people[0])


def test_a_phone_left_open_is_not_taken_on_to_a_game_for_money(world, people):
    play_a_night(people)
    world.sleep(WEEK_S)
    people[0].post("move_on", game="poker", settings=EUROS | {"format": "tournament"})
    world.run(0.1)
    assert people[1].update["seat"] is None
    assert items_of(ask(people[1], "menu"))["sit_down"].offer.label == "Sit down for €20.00"


def test_once_all_is_paid_that_is_the_headline_and_undo_names_its_payment(world, people):
    loser, winner = loser_and_winner(people, play_a_night(people))
    pay(winner, loser.name, winner.name, 20)
    world.run(0.1)
    report = ask(loser, "ledger")
    assert report.title == "Nobody owes anything" and " pays " not in said(report)
    doubt = rows_of(ask(winner, "tab", "history"))[0].offer.doubt
    assert f"{loser.name} paid {winner.name} €0.20" in doubt


@pytest.mark.parametrize("format", ["cash", "tournament"])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_page_that_joins_by_itself_a_week_later_only_watches(world, people, format, restarts):
    ada, bo = people
    play_a_night(people)
    if restarts:
        a_week_later(world, people)
        ada, bo = world.client("Ada"), world.client("Bo")
    else:
        world.sleep(WEEK_S)
    table = ada.open("poker", **EUROS | {"format": format})["table"]
    bo.post("join", table=table, unasked=True)
    world.run(0.1)
    assert bo.table == table and bo.update["seat"] is None
    bo.post("join", table=table)
    ada.ready(now=True)
    world.run(0.1)
    assert bo.update["seat"] is not None and bo.phase == "playing"


@pytest.mark.parametrize(("later_s", "plays"), [(3600, True), (WEEK_S, False)])
def test_a_rematch_buys_in_only_those_who_have_pressed_this_evening(world, people, later_s, plays):
    ada, bo, cy = people = [*people, world.client("Cy")]
    begin(people, seats=3)
    ada.do("finish")
    fold_out(people)
    world.sleep(later_s)
    world.run(1)
    cy.ready()
    ada.ready(now=True)
    world.run(0.1)
    if ada.phase == "waiting":
        ada.ready(now=True)
    assert ada.phase == "playing" and bo.table == ada.table
    assert (bo.update["seat"] is not None) == plays


def test_a_top_up_for_money_has_a_price_and_takes_two_presses(people):
    begin(people, rebuys=True)
    fold_out(people)
    loser, _ = loser_and_winner(people, people[0].do("ask_ledger"))
    offer = ask(loser, "top_up").offers[0]
    assert " for €" in offer.label and offer.doubt.startswith("Press again to pay €")


def test_a_closed_split_gives_all_its_reasons_at_once(people):
    begin(people, format="tournament", late_levels=4, rebuy_levels=2)
    detail = items_of(ask(people[1], "menu"))["split"].detail
    assert "on sale until level 2" in detail and "open until level 4" in detail


def test_a_closed_split_gives_its_reason(people):
    begin(people, format="tournament", late_levels=4, rebuy_levels=0)
    assert "Late entry is open until level 4" in items_of(ask(people[1], "menu"))["split"].detail


def test_whoever_leaves_is_told_their_result(people):
    begin(people)
    fold_out(people)
    assert "€0.20" in people[1].do("leave")["message"]


def test_somebody_who_is_merged_stays_in_their_seat(world, people):
    cy = world.client("Cy")
    cy.open("heaps", fill=False)
    cy.do("leave")
    begin(people)
    world.room.change_people(lambda: world.room.people.deeds.merge("Bo", "Cy"))
    world.run(0.1)
    assert people[1].update["players"][people[1].update["seat"]]["name"] == "Cy"


def test_an_absent_player_who_is_sat_out_is_not_waited_for(world, people):
    people.append(world.client("Cy"))
    begin(people)
    while people[0].update["legal"]:
        people[0].act(meekly(people[0], people[0].legal))
        world.run(0.1)
    mover = next(each for each in people if each.update["legal"])
    seat = mover.update["seat"]
    mover.drop()
    world.run(1)
    people[0].do("sit_out", seat=seat)
    world.run(2)
    assert people[0].update["view"]["seats"][seat]["status"] == "folded"


def test_a_seat_that_was_given_up_is_not_offered_back(world, people):
    people.append(world.client("Cy"))
    table = begin(people)
    leaver = next(each for each in people if not each.legal)
    leaver.do("leave")
    offer = items_of(ask(leaver, "lobby"))[f"join:{table}"].offer
    assert offer.label.startswith("Join") and offer.doubt == "Press again to buy in for €20.00."


def test_a_pause_keeps_the_sums_of_a_split_in_sight(world, people):
    begin(people, format="tournament", late_levels=0, rebuy_levels=0)
    people[1].do("propose_split")
    fold_out(people)
    world.run(0.1)
    people[0].do("pause")
    assert "A split by ICM gives" in people[1].update["halt"]["message"]


def test_the_command_names_a_night_that_was_never_ended(tmp_path, capsys, monkeypatch):
    with closing(Store.open(tmp_path)) as store, World(store=store) as world:
        begin(people := [world.client("Ada"), world.client("Bo")])
        fold_out(people)
        a_week_on = world.room._services.today() + WEEK_S
    monkeypatch.setattr("cardd.poker.commands.tab.time.time", lambda: a_week_on)
    assert main(["tab", "--state", str(tmp_path)]) == 0
    assert "which was never ended" in capsys.readouterr().out
