"""The window's renderers, and its stack of the room's sheets."""

import pytest

from cardc import preferences_file
from cardc.gui.pages.sheets.asked import LIVE_EVERY_MS
from cardc.gui.pages.sheets.page import SheetPage
from cardc.gui.widgets.focus import route
from cardc.link.link import Link
from cardd.room.sheets import general
from cardproto.base import Refused
from cardproto.notices import Error
from cardproto.offers import Press
from cardproto.requests import AskSheet, Chat, FillIn
from cardproto.sheets import (
    Cell,
    Chart,
    Column,
    Field,
    FieldGroup,
    Form,
    Heading,
    Item,
    ItemGroup,
    Menu,
    Portrait,
    Progress,
    QrCode,
    Report,
    Row,
    Rows,
    Series,
    Text,
)
from cardscene.sheet_parts import opens
from tests.clients.gui.test_outside_text_and_numbers import at_most
from tests.daemon.table.test_tab import debts, pay, play_a_night
from tests.sim.sheets import rows_of, said

SAY = Press("say", "Say hello", Chat("hello"))
FACE = Portrait("Bo", "no such face", 10**9)


@pytest.fixture
def sent(monkeypatch):
    """Every request that the window sends."""
    requests, send = [], Link.send
    monkeypatch.setattr(Link, "send", lambda link, each: (requests.append(each), send(link, each)))
    return requests


@pytest.fixture
def serve(monkeypatch):
    """Adds a sheet to the room, which must not be open yet. The window has never heard of it."""
    makers = {}
    monkeypatch.setitem(general.SHEETS, "novel", lambda asked: makers["novel"](asked))
    return lambda make: makers.update(novel=make)


@pytest.fixture
def table(serve, open_den):
    """The window in a waiting room, where only a test makes anything happen."""
    den = open_den(narrate=True)
    den.press("Host a game", "Cash game")
    den.friend = den.world.client("Bo")
    den.friend.join(den.update.table)
    den.wait()
    den.table = den.page
    return den


def open_novel(den):
    den.table.sheets.open("novel")
    den.wait()


def asks(sent):
    return sum(isinstance(each, AskSheet) and each.sheet == "novel" for each in sent)


def long_report(count, **more):
    rows = tuple(Row((Cell(f"Name {n}"), Cell(cards=("As",)))) for n in range(count))
    return Report(title="Novel", blocks=(Rows((Column("Who"), Column("")), rows),), **more)


def test_a_new_report_is_shown_read_out_and_pressed_with_no_code_in_the_window(serve, table):
    blocks = (
        Text("It begins.", "good"),
        Heading("People"),
        Rows((Column("Who"),), (Row((Cell("Bo", face=FACE),), "He came late.", offer=SAY),)),
        Progress(1, 2, "Half done"),
        Chart((0, 1), (Series("Bo", (0, 5)),), "", "Bo has five."),
    )
    serve(lambda asked: Report(title="Novel", blocks=blocks))
    table.ears.heard()
    open_novel(table)
    assert table.draw()
    said = "Novel. It begins. People. Who: Bo. He came late. Half done. Bo has five."
    assert table.ears.heard().startswith(said)
    table.press("say")
    assert table.friend.events("said")[-1]["text"] == "hello" and table.page is table.table


def test_every_row_of_a_long_report_comes_into_sight_once(serve, table):
    serve(lambda asked: long_report(25))
    open_novel(table)
    seen = []
    for _ in range(3):
        seen += [label for label in table.labels if label.startswith("Who: ")]
        table.key("page down")
    assert [label.split(".")[0] for label in seen] == [f"Who: Name {n}" for n in range(25)]


def test_an_offer_opens_on_top_but_a_tab_or_a_page_takes_its_own_sheets_place(serve, table):
    def make(asked):
        return Report(
            title=f"Novel {asked.about}",
            tabs=(opens("novel", "Tab", "tab"),),
            pages=(opens("novel", "Page", "page"),),
            offers=(opens("novel", "Deeper", "deeper"),),
        )

    serve(make)
    open_novel(table)
    depth = len(table.app.pages)
    table.press("Tab", "Page")
    assert (table.page.title, len(table.app.pages)) == ("Novel page", depth)
    table.press("Deeper")
    assert (table.page.title, len(table.app.pages)) == ("Novel deeper", depth + 1)
    table.key("escape")
    assert table.page.title == "Novel page"


def test_a_request_carries_the_seq_that_was_on_screen_when_its_sheet_was_asked_for(
    serve, table, sent
):
    serve(lambda asked: Menu(title="Novel", groups=(ItemGroup("", (Item(SAY),)),)))
    seen = table.update.seq
    open_novel(table)
    table.friend.ready()
    table.press("Say hello")
    (chat,) = (each for each in sent if isinstance(each, Chat))
    assert chat.seq == seen < table.update.seq


def test_a_live_sheet_is_asked_for_again_in_silence_and_keeps_its_focus_and_its_page(
    serve, table, sent
):
    serve(lambda asked: long_report(25, live=True, subtitle=str(asked.update.seq)))
    open_novel(table)
    table.key("page down", "up")
    focus, labels = table.page.focused().id, table.labels
    table.poll_for(1)
    assert asks(sent) == 1
    table.ears.heard()
    for _ in range(3):
        table.friend.do("sit_out", out=not table.table.update.players[1].sitting_out)
    table.poll_for(2 * LIVE_EVERY_MS / 1000)
    assert asks(sent) == 2 and table.page.sheet.subtitle == str(table.table.update.seq)
    assert (table.page.focused().id, table.labels) == (focus, labels)
    assert "Novel" not in table.ears.heard()


def test_a_sheet_is_asked_for_again_after_its_time_and_goes_if_that_is_refused(serve, table, sent):
    def make(asked):
        if asks(sent) > 2:
            raise Refused("not_now", "That is over.")
        return Report(title="Novel", again_ms=500)

    serve(make)
    open_novel(table)
    table.poll_for(0.8)
    assert asks(sent) == 2
    table.poll_for(0.5)
    assert (table.page, table.toasts[-1]) == (table.table, "That is over.")


def test_a_form_sends_what_was_typed_unread_and_shows_the_rooms_answer(table, sent):
    table.press("Settings", "starting_cash")
    table.type("1.50")
    draft = next(each for each in sent if isinstance(each, FillIn))
    assert (draft.values, draft.draft) == ({"starting_cash": "1.50"}, True)
    assert table.find("starting_cash").value == "1.50"
    assert "is not a whole number" in table.ears.heard()
    table.press("starting_cash")
    table.type("2,001")
    table.key("right")
    table.press("Save")
    assert (table.page, table.toasts[-1]) == (table.table, "Saved.")
    assert table.update.settings.starting_cash == 2500


def test_a_stale_refusal_raises_no_alarm(table):
    table.table.hear(1, Error("stale", "That has just been done."))
    assert "error" not in table.ears.effects
    table.table.hear(1, Error("not_now", "Not now."))
    assert "error" in table.ears.effects


def test_with_the_link_down_the_menu_still_has_help_and_a_way_out(table, monkeypatch):
    monkeypatch.setattr(Link, "_dial", lambda link: None)
    table.cables[-1].close()
    table.wait(1)
    table.key("escape")
    assert "Players" not in table.labels
    table.press("help")
    assert table.page.title == "Poker variants"
    table.press("Back", "Leave the table")
    assert table.page is table.app.pages[0]


def test_the_lobby_follows_the_room_and_shows_its_key(den):
    den.press("Host a game")
    assert "Room key ffff" in den.page.speech and "Watch" not in den.labels
    den.world.client("Bo").open("heaps", fill=False)
    den.poll_for(2)
    assert "Join Heaps" in den.labels


def test_a_table_opens_from_the_lobby_with_the_saved_settings_and_opponents(open_den):
    preferences_file.path().parent.mkdir(parents=True, exist_ok=True)
    preferences_file.path().write_text('[poker]\nante = 25\nskill = "good"\n')
    den = open_den()
    den.press("Preferences", "Opponents", "0:name")
    den.type("Zoë")
    den.press("Save", "Host a game", "settings:last", "password")
    den.type("pizza")
    den.press("Open the table", "Start with AI")
    den.wait(2)
    assert (den.update.settings.ante, den.update.players[1].name) == (25, "Zoë")
    assert den.page.visit.lobby.tables[0].locked


@pytest.mark.parametrize("game", ["poker", "heaps", "speed"])
@pytest.mark.parametrize("begun", [False, True])
def test_a_watcher_is_shown_a_way_to_sit_down_and_a_way_back(den, game, begun):
    bo = den.world.client("Bo")
    bo.open(game, fill=False)
    if begun:
        bo.ready(fill=True)
    den.press("Host a game", "Watch")
    assert "sit_down" in [control.id for control in den.screen.controls()]
    den.click("Back to the lobby")
    assert den.page.title == "Your room"
    if not begun:
        den.press("Watch", "Sit down")
        assert den.update.seat == 1


LONG = "word " * 200_000
ODD_SHEETS = {
    "empty report": Report(title=""),
    "long text": Report(title=LONG[:5000], subtitle=LONG[:5000], blocks=(Text(LONG),)),
    "ragged rows": Report(
        title="t", blocks=(Rows((Column("a"),), (Row(()), Row((Cell("x"),) * 30))), Rows((), ()))
    ),
    "odd chart": Report(
        title="t", blocks=(Chart((5, 5), (Series("a", (1,)), Series("b", (0, 2**50))), "", ""),)
    ),
    "odd code": Report(title="t", blocks=(QrCode(("1" * 9999,) * 3, ""), Progress(9, 0, ""))),
    "empty menu": Menu(title="t", groups=()),
    "long menu": Menu(
        title="t", groups=(ItemGroup("g", tuple(Item(opens("a", "a", str(n))) for n in range(60))),)
    ),
    "empty form": Form(title="t", groups=(), submit="Go"),
    "long form": Form(
        title="t",
        groups=(FieldGroup("", tuple(Field(str(n), "a", "choice") for n in range(70))),),
        submit="Go",
    ),
}


@pytest.mark.parametrize("name", ODD_SHEETS)
def test_any_sheet_that_a_room_can_send_is_cheap_to_draw_and_can_be_left(den, name):
    page = SheetPage(den.app)
    with at_most(1_000_000):
        page.show(ODD_SHEETS[name])
        den.app.push(page)
        den.draw()
    live = page.live()
    assert route(live, page.focused(), "back") is not None
    assert all(control.box.bottom <= 720 for control in live)


def test_the_tab_stays_open_after_an_undo_and_shows_it(table):
    den, world = table, table.world
    cy, di = people = [world.client("Cy"), world.client("Di")]
    play_a_night(people)
    payer, payee, *_ = debts(cy)[0]
    pay(cy if payee == "Cy" else di, payer, payee, 5)
    den.table.sheets.open("tab", "history")
    den.poll_until(lambda: getattr(den.page, "sheet", None))
    tab, undo = den.page, rows_of(den.page.sheet)[0].offer
    den.press(undo.id, undo.id)
    den.wait(1)
    assert den.page is tab and f"Undone: {payer} paid {payee}" in said(tab.sheet)
