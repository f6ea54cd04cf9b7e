from pathlib import Path

import pytest
from twisted.internet.task import Clock

from cardd import passwords
from cardproto.base import Refused

SAMPLE = Path(__file__).parents[1] / "formats" / "password-1"


def test_hashes_are_salted_and_match_only_their_password():
    one, two = (passwords.hash_password("sesame") for _ in range(2))
    assert one != two
    assert [passwords.verify(guess, one) for guess in ("sesame", "Sesame", "")] == [1, 0, 0]


def test_a_hash_of_format_1_matches_however_its_accent_is_typed():
    stored = SAMPLE.read_text().strip()
    guesses = ("sesame", "se\u0301same", "sésame", "sesame")
    assert [passwords.verify(guess, stored) for guess in guesses] == [0, 1, 1, 0]


@pytest.mark.parametrize("stored", ["", "x", "scrypt1$zz$zz", "scrypt1$00$", "scrypt2$00$00"])
def test_a_damaged_hash_matches_nothing(stored):
    assert not passwords.verify("x", stored)


def test_an_address_gets_five_wrong_passwords_in_any_minute():
    clock = Clock()
    throttle = passwords.Throttle(clock.seconds)
    for _ in range(5):
        throttle.check("10.0.0.1")
        throttle.miss("10.0.0.1")
        clock.advance(10)
    with pytest.raises(Refused, match=r"5 a minute\. Try again in 10 s"):
        throttle.check("10.0.0.1")
    throttle.check("10.0.0.2")
    clock.advance(10)
    throttle.check("10.0.0.1")
    throttle.miss("10.0.0.1")
    with pytest.raises(Refused):
        throttle.check("10.0.0.1")
