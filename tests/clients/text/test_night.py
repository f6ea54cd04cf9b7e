"""A night of poker from the terminal, against real daemons."""

import pytest

from tests.clients.text.test_text import Terminal
from tests.real import Daemon


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path) as running:
        yield running


def seat_a_friend(daemon, ada, opening):
    ada.type(f"{opening} seats=2 pace=instant turn_seconds=0")
    ada.expect("At the table: Ada")
    bo = daemon.client("Bo")
    bo.ask("update", type="join", table=bo.ask("lobby", type="browse")["tables"][0]["table"])
    bo.ask("update", type="ready")
    ada.type("ready")
    return bo


def answer(ada, line, *texts):
    ada.type(line)
    return [ada.expect(text) for text in texts][-1]


def test_a_cash_night_is_opened_by_its_preset_looked_back_on_and_ended(daemon):
    with Terminal(daemon.address, "--name", "Ada") as ada:
        bo = seat_a_friend(daemon, ada, "open cash")
        update = bo.expect("update", lambda update: update["phase"] == "playing")
        assert (update["view"]["variant"], update["settings"]["rebuys"]) == ("holdem_nl", True)
        ada.expect("Hand 1")
        if not update["legal"]:
            answer(ada, "call", "You call $5")
            update = bo.expect("update", lambda update: update["legal"])
        answer(ada, "will dance", "Choose from")
        answer(ada, "will fold", "At your turn: check/fold.")
        bo.send(type="act", seq=update["seq"], action={"do": "raise", "by": 50})
        ended = bo.expect("update", lambda update: update["phase"] == "between")
        assert ended["view"]["seats"][0]["status"] == "folded"

        answer(ada, "hands", "Bo won $20")
        answer(ada, "recall 1", "Bo raises to $60", "You fold")
        answer(ada, "recall 2", "no hand 2")
        answer(ada, "review", "Your result is −$10", "Hand 1. Before the flop: fold.")
        answer(ada, "review 2", "no hand 2")
        answer(ada, "review night", " in 1 hand: ")
        answer(ada, "ledger", "The ledger so far", "Ada: down $10")
        answer(ada, "finish", "Bo wins the night")
        assert ada.expect("owes") == "There is no buy-in, so nobody owes anything.\n"
        assert bo.expect("update", lambda update: update["phase"] == "over")["ledger"]["over"]


def test_a_tournament_is_opened_by_its_preset_and_tells_its_clock(daemon):
    with Terminal(daemon.address, "--name", "Ada") as ada:
        seat_a_friend(daemon, ada, "open tournament entrants=2 levels=15/30")
        ada.expect("Hand 1")
        answer(ada, "clock", "to go. Blinds 15/30", "2 of 2")


def test_an_entrant_at_a_second_table_hears_the_terms_and_is_not_taken_for_the_host(daemon):
    terms = {"format": "tournament", "variant": "holdem_nl", "seats": 2, "entrants": 6}
    bo, cy = (daemon.client(name) for name in ("Bo", "Cy"))
    opened = bo.ask("update", type="open", game="poker", settings=terms | {"fill": False})
    cy.ask("update", type="join", table=opened["table"])
    with Terminal(daemon.address, "--name", "Ada") as ada:
        ada.expect("Type join")
        answer(ada, "join 1", "tournament. Up to 6 players", "drawn when Bo starts")
        assert ada.expect("to begin") == "Type ready to begin.\n"
        answer(ada, "ready", "You are ready.")


def test_the_first_chance_to_raise_says_how_a_total_is_typed(daemon):
    with Terminal(daemon.address, "--name", "Ada") as ada:
        bo = seat_a_friend(daemon, ada, "open cash")
        update = bo.expect("update", lambda update: update["phase"] == "playing")
        if update["legal"]:
            bo.send(type="act", seq=update["seq"], action={"do": "call"})
        ada.expect("Type raise to 20 for that total, or raise 10 to add that much.")


def test_a_restart_reads_out_the_results_of_the_night_that_it_ends(daemon):
    with Terminal(daemon.address, "--name", "Ada") as ada:
        bo = seat_a_friend(daemon, ada, "open cash")
        update = bo.expect("update", lambda update: update["phase"] == "playing")
        if update["legal"]:
            bo.send(type="act", seq=update["seq"], action={"do": "fold"})
        else:
            ada.expect("Your turn")
            ada.type("fold")
        ada.expect("Type ready to go on")
        answer(ada, "restart", "wins the night", "Biggest pot")
