"""A night for money on phones: from its stakes to the tab, in real Chromium."""

from tests.browser import play
from tests.real import wait_until

STAKES = {"buy_in": 20, "currency": "EUR", "money_stakes": [0.1, 0.2]}


def test_a_night_in_money_ends_on_the_tab_where_it_is_copied_and_ticked_off(party):
    ada, bo = phones = party.table("poker", ("Ada", "Bo"), variant="holdem_nl", **STAKES)
    bo.sees("Buy-in €20.00")
    bo.shot("money_waiting")
    ada.tap("Start now")
    wait_until(lambda: any(phone.update["legal"] for phone in phones))
    winner, loser = (ada, bo) if ada.update["legal"] else (bo, ada)
    winner.tap("^Raise…")
    winner.page.get_by_label("Amount", exact=True).fill("0,60")
    winner.button("Raise to €0.60").wait_for()
    winner.shot("money_raise")
    winner.tap("Raise to €0.60")
    loser.tap("^Fold")
    ada.tap("Menu", "^End the night", "Press again to end it.")
    play(phones, ["^See the results"], winner.page.locator(".closing").count)
    winner.sees(f"{loser.name} pays {winner.name}")
    winner.shot("money_closing")

    winner.tap("The tab")
    winner.page.evaluate("addEventListener('copy', (it) => (window.copied = it.target.value))")
    winner.button("Copy a summary").wait_for()
    winner.shot("money_tab")
    winner.tap("Copy a summary")
    summary = f"The poker tab\n{loser.name} pays {winner.name} €0.20"
    assert winner.page.evaluate("window.copied").startswith(summary)
    winner.titled("The poker tab")
    winner.tap("Back", f"^.*{loser.name} pays")
    winner.button("Tick off €0.20").wait_for()
    winner.shot("money_paid")
    winner.page.get_by_label("Sum paid").fill("0,15")
    winner.tap("Tick off €0.15")
    winner.titled("The tab")
    loser.sees("this is what is owed in all")
    loser.shot("money_in_all")
    loser.tap("The tab")
    loser.sees("€0.05")
    winner.tap(f"^.*{loser.name} pays", "Tick off €0.05")
    loser.sees("Nobody owes anything")
    winner.tap("^Paid", "^.* paid .*0.15", "^Press again to undo")
    winner.sees("Undone: ")
    winner.tap("^Owed", f"^.*{loser.name} pays")
    winner.page.get_by_label("Sum paid").fill("15")
    winner.tap("^Tick off")
    winner.sees("Is that right?")
    winner.shot("money_overpaid")
    winner.tap("^Yes, tick off €15.00")
    loser.sees("€14.85")
