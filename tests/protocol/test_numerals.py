import pytest

from cardproto.base import Refused
from cardproto.numerals import whole_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        (" 025 ", 25),
        ("-3", -3),
        ("$ 25", 25),
        ("+1,000", 1000),
        ("12,345,678", 12_345_678),
        ("5\u202f000", 5000),
        ("5_000", 5000),
        ("\uff15\uff10", 50),
    ],
)
def test_a_whole_number_is_read_as_people_type_it(typed, number):
    assert whole_number(typed) == number


@pytest.mark.parametrize("typed", ["50,00", "2,5", "5000,000", ",500", "5,", "0,500", "1 000,500"])
def test_a_comma_that_may_be_a_decimal_point_is_refused_by_name(typed):
    with pytest.raises(Refused, match=f'"{typed}" is unclear: a comma') as caught:
        whole_number(typed, "bad_action")
    assert caught.value.code == "bad_action"


@pytest.mark.parametrize("typed", ["", "ten", "1.000", "2.5", "50 00", "1e3", "--1"])
def test_anything_else_is_no_whole_number(typed):
    with pytest.raises(Refused, match="not a whole number"):
        whole_number(typed)


def test_a_number_without_end_is_refused():
    with pytest.raises(Refused, match="too large"):
        whole_number("9" * 10_000)
