import pygame
import pytest

from cardc import preferences_file
from cardc.devices.reading import Reading
from cardc.gui.held_keys import HeldKeys
from cardc.gui.widgets.focus import route
from cardproto.games import GAMES
from cardscene.night.presets import PRESETS

WAYS = [
    [],
    ["Play the computer"],
    ["Play the computer", "High scores"],
    ["Host a game"],
    ["Host a game", "High scores"],
    ["Join a game"],
    ["Join a game", "type"],
    ["Help"],
    ["Devices"],
    ["Recordings"],
    *(["Preferences", f"tab:{tab}"] for tab in ("general", "look", "opponents", *GAMES)),
    *(["Host a game", f"open:{game}"] for game in GAMES[1:]),
    ["Host a game", "The club"],
    *(["Host a game", f"settings:{preset}"] for preset in PRESETS),
    *(["Host a game", f"open:{preset}"] for preset in PRESETS),
    ["Host a game", "open:draw", "Settings"],
    *(["Play the computer", "poker", f"open:{name}"] for name in PRESETS if name != "friendly"),
    ["Play the computer", "poker", "Cash game", "Menu"],
    ["Play the computer", "poker", "Cash game", "Menu", "Players"],
    ["Play the computer", "poker", "Cash game", "Menu", "Settings"],
    ["Play the computer", "poker", "Cash game", "Menu", "Statistics"],
    ["Play the computer", "poker", "Tournament", "Menu", "The ledger"],
    *(["Play the computer", game] for game in GAMES),
    ["Play the computer", "Family games", "hearts"],
    ["Play the computer", "Family games", "settings:hearts"],
    ["Host a game", "Family games", "open:hearts"],
    *(["Play the computer", game, "Menu"] for game in GAMES[1:]),
]


@pytest.mark.parametrize("way", WAYS, ids="/".join)
def test_four_directions_reach_every_control_and_none_overlap(den, way):
    for name in way:
        den.click(name)
    den.wait()
    den.draw()
    live = den.screen.live()
    start = den.screen.focused() or live[-1]
    assert len({control.id for control in live}) == len(live)
    for control in live:
        assert route(live, start, control.id) is not None, control.id
        assert route(live, control, start.id) is not None, control.id
        assert den.screen.control_at(control.box.centre).id == control.id
        assert control.speech.strip()


def test_a_newcomer_plays_five_computer_players_after_three_clicks(den):
    den.click("Play the computer")
    den.click("Poker")
    den.click("Five-card draw")
    assert den.update.phase == "playing"
    assert [player.kind for player in den.update.players] == ["person"] + ["ai"] * 5


def test_continue_brings_back_the_same_cards(den):
    den.press("Play the computer", "Poker", "Five-card draw")
    cards = den.update.view.seats[0].cards
    den.key("escape")
    den.press("Leave the table", "Keep the game", "Continue Poker")
    assert den.update.view.seats[0].cards == cards


def test_a_game_given_up_is_not_offered_again(den):
    den.press("Play the computer", "Poker", "Five-card draw")
    den.key("escape")
    den.press("Leave the table", "Give it up", "Press again")
    assert den.labels[0] == "Play the computer"


def test_a_shared_table_waits_for_friends_until_the_host_starts_with_ai(den):
    den.press("Host a game", "Five-card draw", "Ready")
    den.wait(10)
    assert den.update.phase == "waiting"
    friend = den.world.client("Bo")
    friend.join(den.update.table)
    friend.ready()
    assert den.update.phase == "waiting"
    den.press("Start with AI")
    assert [player.kind for player in den.update.players] == ["person"] * 2 + ["ai"] * 4


def test_closing_a_hosting_window_warns_of_friends_at_other_tables(den):
    den.press("Host a game", "Heaps")
    den.world.seat("poker", "Bo")
    den.wait(2)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    den.wait()
    assert "Friends are still in your room" in den.page.speech
    den.press("Stay")
    assert not den.stopped


def test_a_table_password_is_asked_for_until_it_is_right(den):
    den.world.client("Bo").do("open", game="heaps", settings={"fill": False}, password="pizza")
    den.press("Join a game", "type")
    den.type("localhost")
    den.wait(2)
    den.press("I'm new", "Join Heaps")
    den.type("pasta")
    assert "password" in den.page.title
    den.type("pizza")
    assert den.update.seat == 1


def test_a_new_key_is_asked_who_it_is_and_a_pin_leads_back_to_the_seat(den):
    phone = den.world.client("Bo", browser=True)
    phone.open("heaps", fill=False)
    phone.do("set_pin", pin="4071")
    den.press("Join a game", "type")
    den.type("localhost")
    den.wait(2)
    den.press("be:Bo")
    den.type("4071")
    den.wait(2)
    den.press(f"join:{phone.table}", "Press again")
    assert (den.update.seat, den.update.players[0].name) == (0, "Bo")


def test_a_mistyped_address_stays_to_be_mended(den):
    den.press("Join a game", "type")
    den.type("192.168.1")
    assert den.page.text == "192.168.1"
    assert "not an address" in den.page._problem


def test_hosts_that_were_joined_are_remembered(den):
    den.press("Join a game", "type")
    den.type("localhost:7100")
    den.press("Back")
    assert "localhost:7100" in den.labels


def test_a_dropped_link_comes_back_by_itself_to_the_same_seat(den):
    den.press("Play the computer", "Poker", "Five-card draw")
    den.until(lambda: den.update.legal)
    before = den.update
    den.cables[-1].close()
    den.wait(0.01)
    assert "Retrying" in den.app.canvas().status
    den.wait(1)
    assert (den.update.seat, den.update.view) == (before.seat, before.view)
    assert den.update.seq > before.seq and den.screen.legal


def test_chat_goes_both_ways_in_any_script(den):
    den.press("Host a game", "Five-card draw")
    friend = den.world.client("山田")
    friend.join(den.update.table)
    friend.do("chat", text="שלום 🂡 नमस्ते")
    den.key("t")
    den.draw()
    den.type("привет")
    den.draw()
    assert friend.events("said")[-1]["text"] == "привет"
    assert list(den.page._chat) == ["山田: שלום 🂡 नमस्ते", "Ada: привет"]


def test_the_host_hands_an_absent_players_seat_to_a_watcher(den):
    den.press("Host a game", "Five-card draw")
    gone, spare = den.world.client("Bo"), den.world.client("Cy")
    gone.join(den.update.table)
    gone.ready()
    den.press("Start with AI")
    spare.join(den.update.table, watch=True)
    cards = gone.view["seats"][1]["cards"]
    gone.drop()
    den.wait()
    den.key("escape")
    den.press("Players", "2. Bo", "Give it to Cy", "Press again")
    assert (spare.seat, spare.view["seats"][1]["cards"]) == (1, [None] * len(cards))


def test_opponents_sit_down_as_they_were_set_up(den):
    den.press("Play the computer", "settings:poker", "tab:opponents", "4:active", "0:name")
    den.type("Zoë")
    den.press("Save and start")
    assert len(den.update.players) == 5
    assert den.update.players[1].name == "Zoë"
    assert preferences_file.load()[0].opponents[0].name == "Zoë"


def test_a_failed_save_is_told_and_the_game_starts_anyway(den):
    preferences_file.path().mkdir(parents=True)
    den.press("Play the computer", "settings:poker")
    den.reach("ante")
    den.key("right")
    den.press("Save and start")
    assert den.toasts[-1].startswith("Not saved")
    assert den.update.settings.ante == 15


@pytest.mark.parametrize(
    ("way", "key"),
    [
        (["Host a game", "settings:tournament"], "rebuy_levels"),
        (["Preferences", "tab:poker"], "format"),
    ],
)
def test_a_setting_stays_under_the_pointer_as_others_come_and_go(den, way, key):
    den.press(*way)
    arrow, forms = den.find(key).arrows()[2].centre, {frozenset(den.labels)}
    for _ in range(3):
        den.click(arrow)
        forms.add(frozenset(den.labels))
        assert den.screen.control_at(arrow).id == key
    assert len(forms) > 1


def test_a_number_has_its_unit_in_the_form_and_plain_words_in_the_terms(den):
    den.press("Host a game", "settings:tournament")
    assert den.find("break_every").value == "every 4 levels"
    den.press("Open the table")
    terms = den.screen.scene.words.house_rules(den.update)
    assert "Blinds rise every 15 minutes · A break every 60 minutes" in terms


def test_the_form_never_lets_the_bets_cross(den):
    den.press("Preferences", "tab:poker")
    den.reach("min_bet")
    den.key(*["right"] * 5)
    den.press("Save")
    assert "Small raise must be less than Medium raise" in den.page.speech
    assert den.app.preferences.games["poker"] == {"min_bet": 20}
    assert not preferences_file.path().exists()


def test_resets_go_back_to_the_saved_and_to_the_default(den):
    den.press("Preferences", "tab:poker", "ante")
    den.type("33")
    den.press("Save", "Preferences", "tab:poker", "Reset to defaults")
    assert den.find("ante").value == "10"
    den.press("Reset to saved")
    assert den.find("ante").value == "33"


def test_help_opens_on_the_game_in_play_and_closes_back_to_it(den):
    den.press("Play the computer", "heaps")
    den.key("f1")
    assert den.page.about == "heaps"
    den.key("f1")
    assert den.update.game == "heaps"


def test_help_opens_on_the_variant_in_play(den):
    den.press("Play the computer", "Poker", "Cash game")
    den.key("f1")
    assert den.page.about == "poker-variants"


def test_escape_takes_back_what_was_changed_in_preferences_but_not_what_was_saved(den):
    den.press("Preferences", "tab:look", "table", "tab:general", "name")
    den.type("Zed")
    assert (den.app.preferences.look.table, den.app.name) == ("baize", "Zed")
    den.key("f3", "escape")
    assert (den.app.preferences.look.table, den.app.name) == ("lagoon", "Ada")
    assert den.ears.muted


@pytest.mark.parametrize("opening", ["draw", "cash", "tournament", "speed"])
def test_settings_begin_with_a_few_and_name_the_groups_of_the_rest(den, opening):
    den.press("Host a game", f"settings:{opening}")
    rows = [each for each in den.screen.live() if each.kind == "row"]
    groups = [each.label for each in den.screen.live() if each.id.startswith("group:")]
    assert 4 <= len(rows) <= 5 and groups == [each.title for each in den.page.sheet.groups]


def test_the_sound_switch_is_remembered(den):
    den.key("f3")
    assert den.ears.muted
    assert preferences_file.load()[0].general.sound is False


def test_a_held_press_does_not_reach_the_next_page():
    gate, held = HeldKeys(), Reading(button1=100, pointer=(1, 1))
    assert gate.admit(1, held) == held
    assert gate.shut() == [(1, Reading(pointer=(1, 1)))]
    assert gate.admit(1, Reading(button1=100, up=100)).held == ("up",)
    gate.admit(1, Reading())
    assert gate.admit(1, held) == held


def test_the_games_of_a_rotation_are_ticked_in_order_and_saved(den):
    den.click("Preferences")
    den.click("tab:poker")
    den.reach("variant")
    den.key("left")
    den.press("choices", "draw", "razz", "Back", "Save")
    games = ("stud5", "stud7", "stud7_hilo", "holdem", "holdem_nl", "razz")
    assert preferences_file.load()[0].games["poker"] == {"variant": "rotation", "choices": games}
