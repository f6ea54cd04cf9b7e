"""Whole nights through the window, from the menu to the closing screen."""

import pytest

from cardc import preferences_file
from cardc.gui.pages.table.recall import RecallPage
from cardc.tape.reader import Tape
from cardproto.games.poker import Call
from cardproto.notices import Invitation
from cardproto.requests import Correct, Restart
from cardscene.invitations import qr_rows
from tests.clients.tape import reels
from tests.sim.habits import meekly, play_along


def cheaply(legal):
    return Call() if Call() in legal else legal[0]


def friends(den, *names):
    people = [den.world.client(name) for name in names]
    for person in people:
        person.join(den.update.table)
        play_along(person, meekly, ready=("between",))
    den.wait()
    return people


def test_a_cash_night_is_topped_up_looked_back_on_ended_and_kept(open_den):
    den = open_den(narrate=True)
    den.press("Host a game", "Cash game")
    friends(den, "Bo", "Cy")
    den.press("Start now")
    den.play_until(lambda: den.update.round == 3 and den.update.legal)
    den.press("Menu", "Top up")
    assert den.app.layer.rig.may_type, "the first digit of a sum would be lost"
    den.click("submit")
    den.key("j", "return")
    assert isinstance(den.page, RecallPage) and "Hand 2" in den.ears.heard()
    den.key(*["page down"] * 5)
    assert den.draw() and den.page.skin.view.stage == "done" and "win" in den.ears.heard()
    den.key("escape", "escape")
    den.play_until(lambda: den.update.round == 4)
    den.press("Menu", "End the night", "Press again")
    den.play_until(lambda: den.update.phase == "over")
    (own,) = (row for row in den.update.ledger.rows if row.name == "Ada")
    assert own.bought_in > 1000 and "owes anything" in den.ears.heard() and den.draw()
    den.poll_for(0.5)
    den.press("Leave", "The club", "Past nights (poker)")
    den.click(den.screen.live()[0].id)
    assert f"from ${own.bought_in:,} bought" in den.page.speech and den.draw()
    assert "poker" not in preferences_file.load()[0].games  # Solo play keeps its own settings.


def test_a_stack_is_corrected_on_a_pad_of_digits_and_an_open_ledger_follows(open_den):
    den = open_den()
    den.press("Host a game", "Cash game")
    friends(den, "Bo")
    den.press("Start now")
    den.play_until(lambda: den.update.phase == "between")
    table = den.page
    den.press("Menu", "Correct a stack", "2. Bo")
    assert den.labels == [*"1234567890.", "Erase", "Cancel", "Done"]
    for key in ("7", "5", "0", "Done"):
        den.click(key)
    den.key("l")
    den.wait()
    assert "to $750" in den.page.speech and "to $600" not in den.page.speech
    table.link.send(Correct(1, 600))
    den.poll_for(0.2)
    assert "to $750" in den.page.speech and "to $600" in den.page.speech


def test_the_phones_page_draws_the_rooms_link_or_says_why_not(den):
    den.press("Host a game", "Cash game", "Invite a friend")
    assert "does not serve phones" in den.page.speech
    link = "http://192.0.2.1:7052/#an-invitation-of-length"
    starts = []

    def invite(peer, start):
        starts.append(start)
        return Invitation(link)

    den.world.room.phones.invite = invite
    den.press("Back", "Invite a friend")
    assert starts[0]
    canvas, rows = den.app.canvas(), qr_rows(link)
    surface, area = den.draw(), canvas.rect(den.find("picture").box)
    side = area.w // (len(rows) + 8)
    left, top = (middle - side * len(rows) // 2 + side // 2 for middle in area.center)
    places = range(0, side * len(rows), side)
    dark = [[surface.get_at((left + x, top + y)).r == 0 for x in places] for y in places]
    assert dark == [[bit == "1" for bit in row] for row in rows]


def test_a_tournament_is_taped_across_tables_and_can_be_taken_over(open_den, tmp_path):
    pairs = ("entrants=8", "seats=2", "levels=500/1000", "skill=bonehead", "pace=fast")
    den = open_den(pairs=(*pairs, "starting_cash=3000"), record=tmp_path / "t.tape", narrate=True)
    den.press("Play the computer", "Poker", "Tournament")
    den.play_until(lambda: den.update.phase == "over", cheaply)
    told = den.ears.heard()
    assert "Level 1. Blinds $500 and $1,000." in told and "the tournament" in told
    den.app.close_above(den.app.pages[0])
    assert len({cue.notice.table for cue in reels.updates(tmp_path / "t.tape")}) > 1
    with Tape.open(tmp_path / "t.tape") as tape:
        assert reels.verify(tape)
    replay = reels.playing(den, tmp_path / "t.tape")
    den.key("j", "down", "return")
    assert replay.hand == len(replay.hands) - 2
    replay.seek_hand(0)
    while not replay.stage.screen.update.legal:
        replay.step()
    view = replay.stage.screen.view
    den.click("Take over")
    den.until(lambda: den.seated and den.update.legal)
    assert den.update.view == view and den.update.tournament is None


def test_somebody_who_is_out_of_a_tournament_can_save_their_hands(open_den):
    pairs = ("entrants=6", "seats=6", "levels=500/1000", "skill=bonehead", "pace=fast", "seed=1")
    den = open_den(pairs=pairs)
    den.press("Play the computer", "Poker", "Tournament")
    den.play_until(lambda: den.update.seat is None or den.update.phase == "over", cheaply)
    assert den.update.seat is None
    den.press("Menu", "Save my hands")
    assert den.toasts[-1].startswith("Saved ")
    den.key("escape", "i")
    assert "Save for a tracker" in den.labels


@pytest.mark.parametrize("variant", ["omaha_hilo", "razz", "badugi", "short_deck", "deuce_single"])
def test_every_kind_of_variant_is_taken_over_from_its_tape(den, tmp_path, variant):
    (path := tmp_path / "t.tape").write_bytes(
        reels.reel("poker", 1, f"variant={variant}", "seats=3", "pace=instant", "skill=bonehead")
    )
    replay = reels.playing(den, path)
    while not replay.stage.screen.update.legal:
        replay.step()
    view = replay.stage.screen.view
    den.click("Take over")
    den.until(lambda: den.seated and den.update.legal)
    assert den.update.view == view
    den.play_until(lambda: den.update.phase != "playing")


def test_restart_opens_the_settings_and_begins_afresh_with_them(open_den):
    den = open_den(pairs=("pace=instant",))
    den.solo("poker")
    den.play_until(lambda: den.update.phase == "between")
    den.press("Menu", "Restart")
    den.reach("seats")
    den.key("left")
    den.press("Restart", "Press again")
    assert (len(den.update.players), den.update.view.hand, den.update.round) == (5, 1, 2)


def test_chat_has_keys_on_the_screen_only_for_who_cannot_type(den):
    den.solo("poker")
    den.key("t")
    assert den.labels == ["Keys", "Close", "Send"]
    den.key("escape")
    den.app.layer.has_typist = False
    den.page.command("chat")
    assert "Shift" in den.labels


def test_the_host_can_pick_another_address_for_the_code(den):
    first, second = "http://192.0.2.1:7052/#invitation", "http://[fd00::1]:7052/#invitation"
    den.press("Host a game", "Cash game")
    den.world.room.phones.invite = lambda peer, start: Invitation(first, others=(second,))
    den.press("Invite a friend", "Try another address")
    assert second in den.page.speech and den.page.sheet.blocks[0].rows == qr_rows(second)
    den.press("Try another address")
    assert first in den.page.speech


def test_a_restart_opens_the_results_over_the_table_until_they_are_put_away(open_den):
    den = open_den()
    den.press("Host a game", "Cash game")
    friends(den, "Bo")
    den.press("Start now")
    den.play_until(lambda: den.update.phase == "between")
    table = den.page
    table.link.send(Restart(wait=True))
    den.poll_for(0.5)
    assert "the night" in den.page.speech and den.draw()
    den.press("Put the results away")
    den.poll_for(0.5)
    assert den.page is table and not den.update.results
