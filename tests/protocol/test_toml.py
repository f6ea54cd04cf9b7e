import tomllib

import pytest

from cardproto import toml
from cardproto.base import Refused


def load(tmp_path, text):
    (tmp_path / "typed.toml").write_text(text, "utf-8")
    return toml.with_plain_keys(tomllib.loads(toml.read(tmp_path / "typed.toml")))


def test_booleans_and_keys_read_in_any_letter_case_at_any_depth(tmp_path):
    text = "On=True # it's on\n[[Port]]\nDead-Zone = { Flip = [FALSE,\nTRUE] }"
    assert load(tmp_path, text) == {"on": True, "port": [{"dead_zone": {"flip": [False, True]}}]}


def test_curled_quotes_and_no_break_spaces_read_as_plain_ones(tmp_path):
    text = "a\xa0=\xa0“True\xa0Den”\nb = [„Zoë“, “”]"
    assert load(tmp_path, text) == {"a": "True\xa0Den", "b": ["Zoë", ""]}


@pytest.mark.parametrize(
    "string",
    [
        '"True"',
        "'# FALSE\\'",
        '"\\" True \\\\"',
        '""',
        '"The “Den”"',
        '"""\nb = True " "" \\""" False""""',
        "'''\nb = True ' False'''''",
    ],
)
def test_strings_and_comments_stay_as_they_were_typed(tmp_path, string):
    found = load(tmp_path, f"a = [{string}, True]  # True Story")
    assert found == tomllib.loads(f"a = [{string}, true]")
    assert toml.read(tmp_path / "typed.toml").endswith("# True Story")


def test_two_spellings_of_a_key_are_refused(tmp_path):
    with pytest.raises(Refused, match='"min_bet" is given twice'):
        load(tmp_path, "[poker]\nmin_bet = 1\nMin-Bet = 2")
