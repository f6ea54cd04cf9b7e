from pathlib import Path

import msgspec
import pytest

from cardc import preferences_file
from cardc.preferences import Preferences, Rival
from cardproto.base import Refused

SAMPLE = (Path(__file__).parent.parent / "formats" / "preferences-1.toml").read_text("utf-8")


def load(text, encoding="utf-8"):
    path = preferences_file.path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return preferences_file.load()


def test_format_1_opens():
    preferences, warnings = load(SAMPLE)
    assert not warnings
    assert (preferences.general.name, preferences.general.sound) == ("Zoë", False)
    assert preferences.games == {"poker": {"ante": 25, "skill": "good", "check_raise": False}}
    assert preferences.opponents[1] == Rival(name="Max", skill="expert", style="tight")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE.replace("\n", "\r\n\r\n"), "utf-8-sig"),
        (SAMPLE, "utf-16"),
        (SAMPLE, "cp1252"),
        (SAMPLE.replace("[poker]", "[Poker]").replace("ante", "ANTE"), "utf-8"),
        (SAMPLE.replace("good", "Good").replace("false", '"Off"').replace("25", "25.0"), "utf-8"),
        (SAMPLE.replace("false", "False").replace("true", "TRUE"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text, encoding):
    assert load(text, encoding) == load(SAMPLE)


@pytest.mark.parametrize(
    ("line", "settings", "named"),
    [
        ("ante = 900", {"ante": 100}, '"ante"'),
        ("starting_cash = -4", {"starting_cash": 100}, '"starting_cash"'),
        ("turn_seconds = 7", {"turn_seconds": 10}, '"turn_seconds"'),
        ('ante = "lots"', {}, '"ante"'),
        ("ante = [1]", {}, '"ante"'),
        ("min_bet = 40\nante = 5", {"ante": 5}, '"min_bet"'),
        ("antee = 5", {}, "Did you mean ante?"),
    ],
)
def test_a_bad_value_is_mended_with_a_warning_that_names_its_key(line, settings, named):
    preferences, (warning,) = load(f"[poker]\n{line}")
    assert preferences.games["poker"] == settings
    assert named in warning


def test_saving_changes_only_what_changed():
    text = SAMPLE.replace("ante = 25", "# We play high.\nAnte = 25  # for now") + "mine = 1\n"
    preferences, _ = load(text)
    preferences.games["poker"]["ante"] = 30
    preferences_file.save(preferences)
    assert preferences_file.path().read_text("utf-8") == text.replace("25", "30")


def test_the_sound_switch_does_not_save_other_changes():
    preferences, _ = load(SAMPLE)
    preferences.games["poker"]["ante"] = 30
    preferences.general = msgspec.structs.replace(preferences.general, sound=True)
    preferences_file.save(preferences, only=("sound",))
    saved, _ = preferences_file.load()
    assert (saved.general.sound, saved.games["poker"]["ante"]) == (True, 25)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[poker\n", "line 1"), ("format = 2", "newer"), ("[poker]\nante = 5\nAnte = 9", "twice")],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(text, cause):
    preferences, (warning,) = load(text)
    assert preferences == Preferences() and cause in warning
    with pytest.raises(Refused, match="Not saved"):
        preferences_file.save(preferences)
    assert preferences_file.path().read_text() == text


def test_a_name_with_its_accent_apart_is_no_fault():
    assert load(SAMPLE.replace("ë", "e\u0308")) == load(SAMPLE)
