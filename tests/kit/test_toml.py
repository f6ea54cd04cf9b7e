import tomllib

import pytest

from cardkit import toml
from cardproto.base import Refused
from tests.hand_files import hands_in


def load(tmp_path, text):
    (tmp_path / "typed.toml").write_text(text, "utf-8")
    return toml.load(tmp_path / "typed.toml")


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
        r'"C:\\Users\\Zo\u00eb"',
        r'"A:\"b\""',
        r'"\r\n"',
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


@pytest.mark.parametrize("quotes", ['""', "“”", "''"])
@pytest.mark.parametrize(
    "path", [r"D:\temp\new", r"c:\Users\Zoë O", "D:\\temp\\", r"\\nas\table", r"..\new", r"~\n"]
)
def test_a_windows_path_is_read_as_it_was_pasted(tmp_path, path, quotes):
    pasted = path.join(quotes)
    assert load(tmp_path, f'a = {pasted} # "x"\nb = [{pasted}, {pasted}]') == {
        "a": path,
        "b": [path, path],
    }


def test_any_other_stray_backslash_comes_with_the_way_to_write_it(tmp_path):
    with pytest.raises(Refused, match=r"line 2.*single quotes"):
        load(tmp_path, 'a = 1\nb = "rooms\\den"')


ODD = {
    "key": ("a." * 30_000 + "a = 1", "16 dotted parts"),
    "heading": ("[" + "a . " * 30_000 + "a]", "16 dotted parts"),
    "quoted parts": ("x = {" + '\'a\'."=\\"".' * 9000 + "a = 1}", "16 dotted parts"),
    "many keys": ("".join(f"k{n}{'.a' * 15}=1\n" for n in range(9000)), "too many tables"),
    "many headings": ("".join(f"[{n}]\n" for n in range(90_000)), "too many tables"),
    "number": ("a = 0x" + "f" * 9000, "too long"),
}


@pytest.mark.parametrize("kind", ODD)
def test_what_would_swamp_a_parser_never_reaches_one(tmp_path, kind):
    text, cause = ODD[kind]
    with pytest.raises(Refused, match=cause):
        load(tmp_path, text)
    with pytest.raises(ValueError, match=cause):
        toml.read(tmp_path / "typed.toml")
    with pytest.raises(Refused, match=cause):
        hands_in(tmp_path / "typed.toml")


def test_dots_and_brackets_in_strings_comments_and_numbers_count_for_nothing(tmp_path):
    odd = "a." * 30_000 + "[" * 30_000
    found = load(tmp_path, f"# {odd}\na = '{odd}'\nb = [{'0.5, ' * 30_000}]")
    assert found == {"a": odd, "b": [0.5] * 30_000}
