"""Names for computer players, and keeping any two names apart."""

from collections.abc import Callable
from itertools import chain, count
from typing import Final

from cardproto.requests import Voice
from cardproto.text import NAME_LENGTH

NAMES: Final[dict[Voice, tuple[str, ...]]] = {
    "female": (
        *("Alma", "Bette", "Carmen", "Dolly", "Edith", "Flo", "Greta", "Hattie", "Imani", "June"),
        *("Kitty", "Lola", "Mabel", "Nadia", "Opal", "Priya", "Rosa", "Stella", "Vera", "Yuki"),
    ),
    "male": (
        *("Amos", "Bruno", "Clyde", "Diego", "Earl", "Felix", "Gus", "Hank", "Ivan", "Jasper"),
        *("Kenji", "Leo", "Milo", "Ned", "Omar", "Percy", "Ravi", "Silas", "Tariq", "Virgil"),
    ),
}


def numbered(name: str, taken: Callable[[str], bool]) -> str:
    """The name itself, or else "Ada 2". `taken` is asked about names in folded case."""
    others = (f"{name[: NAME_LENGTH - 1 - len(str(n))].rstrip()} {n}" for n in count(2))
    return next(each for each in chain([name], others) if not taken(each.casefold()))
