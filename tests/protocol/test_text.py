import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproto.text import printable, tidy


@pytest.mark.parametrize(
    "name", ["Zoë", "李小龍", "Ада", "نامه\u200cای", "👩\u200d🚀", "O'Hara", "=1+1"]
)
def test_names_in_any_script_are_kept(name):
    assert tidy(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t\r\n L ", "Ada L"),
        ("A\x00d\x1ba\x9b", "Ada"),
        ("\u202eAda\u200b", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("\u200d \ud800", ""),
    ],
)
def test_what_could_steer_a_terminal_or_a_font_is_dropped(typed, kept):
    assert tidy(typed) == kept


@given(st.text(st.characters()))
def test_any_text_becomes_one_line_that_can_be_encoded(text):
    assert len(printable(text).splitlines()) <= 1
    assert tidy(tidy(text)).encode() == tidy(text).encode()
