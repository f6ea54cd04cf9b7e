"""The six digits that let a TV into a room with a password.

An invitation is too long to type with a remote control. So somebody who is already in the room asks
for a code, which stands for the invitation of that moment. Six digits could be guessed, and so a
code works once, for ten minutes, and is ended by a few wrong guesses from any addresses.
"""

import hmac
import secrets
from collections.abc import Callable
from typing import Final

LASTS_S: Final = 600
MOST_WRONG: Final = 10


class TvCode:
    def __init__(self, seconds: Callable[[], float]) -> None:
        self._seconds = seconds
        self._code = self._invitation = ""
        self._until_s = 0.0
        self._guesses_left = 0

    def issue(self, invitation: str) -> str:
        """While a code is good, everybody who asks is given the same one."""
        if not self._is_good() or invitation != self._invitation:
            self._code, self._invitation = f"{secrets.randbelow(10**6):06}", invitation
            self._guesses_left = MOST_WRONG
        self._until_s = self._seconds() + LASTS_S
        return self._code

    def redeem(self, guess: str) -> str | None:
        """The invitation for which the code stands, or None if that is not the code."""
        if not (self._is_good() and guess.isdecimal()):
            return None
        is_right = hmac.compare_digest(guess.encode(), self._code.encode())
        self._guesses_left = 0 if is_right else self._guesses_left - 1
        return self._invitation if is_right else None

    def _is_good(self) -> bool:
        return self._guesses_left > 0 and self._seconds() < self._until_s
