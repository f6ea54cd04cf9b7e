"""Room and table passwords: how they are kept, and how guessing is slowed."""

import hashlib
import hmac
import math
import secrets
import unicodedata
from collections.abc import Callable
from typing import Final

from cardproto.base import Refused

WRONG_PER_MINUTE: Final = 5

# The prefix is the format's version: other costs would need another.
_FORMAT: Final = "scrypt1"
_REMEMBERED: Final = 2048

# Hashes whose password this process has seen, each with a quick digest of that password. So a
# whole room that rejoins after a restart pays for scrypt once.
_known: dict[str, bytes] = {}
_pepper = secrets.token_bytes(32)


def hash_password(password: str) -> str:
    """A salted hash, fit to store. Takes some 50 ms, so call it off the reactor."""
    salt = secrets.token_bytes(16)
    stored = f"{_FORMAT}${salt.hex()}${_stretch(password, salt).hex()}"
    _remember(password, stored)
    return stored


def verify(password: str, stored: str) -> bool:
    """Whether the password made this hash. As slow as hashing until it has once been right."""
    if digest := _known.get(stored):
        return hmac.compare_digest(digest, _digest(password))
    try:
        kind, salt, expected = stored.split("$")
        right = kind == _FORMAT and hmac.compare_digest(
            _stretch(password, bytes.fromhex(salt)), bytes.fromhex(expected)
        )
    except ValueError:
        return False
    if right:
        _remember(password, stored)
    return right


class Throttle:
    """Counts each address's wrong passwords, for the room and its tables together."""

    def __init__(self, seconds: Callable[[], float], per_minute: int = WRONG_PER_MINUTE) -> None:
        self._seconds = seconds
        self._per_minute = per_minute
        # The address that missed longest ago comes first.
        self._misses: dict[str, list[float]] = {}
        #: For each of those, the digests of its latest guesses that were given to `miss`.
        self._guesses: dict[str, list[bytes]] = {}

    def check(self, address: str) -> None:
        """Refuses while the address has no tries left. Ask again after a slow `verify`."""
        misses = self._misses.get(address, [])
        if len(misses) >= self._per_minute and (wait_s := misses[0] + 60 - self._seconds()) > 0:
            raise Refused(
                "too_many_passwords",
                f"Too many wrong passwords: the limit is {self._per_minute} a minute. "
                f"Try again in {math.ceil(wait_s)} s.",
            )

    def miss(self, address: str, guess: str | None = None) -> None:
        """The same `guess` again, such as an old link, can find nothing out and counts once."""
        if guess is not None:
            known = self._guesses.get(address, [])
            if _digest(guess) in known:
                return
            self._guesses[address] = [*known, _digest(guess)][-self._per_minute :]
        now = self._seconds()
        self._misses[address] = [*self._misses.pop(address, ()), now][-self._per_minute :]
        while self._misses[oldest := next(iter(self._misses))][-1] < now - 60:
            del self._misses[oldest]
            self._guesses.pop(oldest, None)


def _typed(password: str) -> bytes:
    """The same bytes whichever way a keyboard composes its accents."""
    return unicodedata.normalize("NFC", password).encode(errors="surrogatepass")


def _stretch(password: str, salt: bytes) -> bytes:
    return hashlib.scrypt(_typed(password), salt=salt, n=2**14, r=8, p=1, dklen=32)


def _digest(password: str) -> bytes:
    return hmac.digest(_pepper, _typed(password), "sha256")


def _remember(password: str, stored: str) -> None:
    if len(_known) >= _REMEMBERED:
        _known.clear()
    _known[stored] = _digest(password)
