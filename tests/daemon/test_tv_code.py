"""A TV's six digits stand for the invitation, but not for long and not for a guesser."""

from twisted.internet.task import Clock

from cardd.room.tv_code import LASTS_S, MOST_WRONG, TvCode


def test_a_code_works_once():
    codes = TvCode(Clock().seconds)
    code = codes.issue("secret")
    assert [codes.redeem(code), codes.redeem(code)] == ["secret", None]


def test_a_code_ends_with_time():
    codes = TvCode((clock := Clock()).seconds)
    code = codes.issue("secret")
    clock.advance(LASTS_S)
    assert codes.redeem(code) is None


def test_wrong_guesses_end_a_code():
    codes = TvCode(Clock().seconds)
    code = codes.issue("secret")
    assert [codes.redeem("1") for _ in range(MOST_WRONG)] == [None] * MOST_WRONG
    assert codes.redeem(code) is None
