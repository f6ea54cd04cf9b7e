"""What the window does about a fault of its own."""

import pytest


@pytest.fixture
def step(den, monkeypatch):
    """Runs one and the same step of the loop, which fails when told to."""
    monkeypatch.delenv("CARDC_DEBUG")
    cards = []

    def deal():
        cards.pop()

    def step(*, fails):
        cards[:] = [] if fails else ["As"]
        den.app._guarded(deal)

    return step


def test_a_fault_at_a_table_leads_back_to_the_menu(den, step):
    den.solo("poker")
    step(fails=True)
    assert (len(den.app.pages), den.stopped) == (1, False)
    assert "IndexError in test_faults.py" in den.toasts[-1]
    assert "Continue brings you back" in den.toasts[-1]


def test_passing_faults_on_the_menu_are_told_and_the_window_stays(den, step):
    for fails in (True, False, True):
        step(fails=fails)
    assert (den.stopped, den.status) == (False, 0)
    assert "IndexError in test_faults.py" in den.toasts[-1]


def test_a_menu_that_cannot_go_on_closes_the_window_and_says_why(den, step, capsys):
    step(fails=True)
    step(fails=True)
    assert (den.stopped, den.status) == (True, 1)
    assert "cardc: Something went wrong: IndexError" in capsys.readouterr().err
