"""Money, as a whole number of a currency's smallest unit, which is called a cent in any currency.

Chips are plain whole numbers, and money is `Cents`, so the type checker keeps the two apart.

What there is to know of currencies comes from Babel. It takes a twentieth of a second to load, so
it is imported only when first needed, and a room that plays for nothing never loads it.
"""

import os
from decimal import Decimal
from functools import cache, lru_cache
from typing import Annotated, Final, NewType

from msgspec import Meta

Cents = NewType("Cents", int)
NO_MONEY: Final = Cents(0)
Currency = Annotated[
    str, Meta(pattern="^[A-Z]{3}$", description="a currency's code, such as USD or EUR")
]

#: Where the computer's locale names no country. It is also that of any buy-in that 0.2.0 stored.
DOLLARS: Final = "USD"
#: The signs that several currencies share. Each stands for one of these, and usually the first.
_SHARED_SIGNS: Final = {
    "$": ("USD", "CAD", "AUD", "NZD", "MXN", "SGD", "HKD", "TWD", "ARS", "CLP", "COP", "BRL"),
    "¥": ("JPY", "CNY"),
}


@lru_cache(maxsize=256)
def decimals(currency: str) -> int:
    """2 for dollars, 0 for yen and 3 for dinars."""
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency)


@lru_cache(maxsize=256)
def sign(currency: str) -> str:
    """What is written before a sum: "$", "€", "CA$", or the code and a space."""
    from babel.numbers import get_currency_symbol

    symbol = get_currency_symbol(currency, "en")
    return f"{currency}\N{NO-BREAK SPACE}" if symbol[-1].isalpha() else symbol


def cents(amount: float | Decimal, currency: str) -> Cents:
    """12.5 euros are 1,250 cents."""
    return Cents(round(Decimal(str(amount)).scaleb(decimals(currency))))


def amount(money: Cents, currency: str) -> Decimal:
    """1,250 cents are 12.50 euros."""
    return Decimal(money).scaleb(-decimals(currency))


def is_exact(amount: float, currency: str) -> bool:
    """Whether it is a whole number of cents."""
    return Decimal(str(amount)).scaleb(decimals(currency)) == cents(amount, currency)


@cache
def currencies() -> frozenset[str]:
    from babel.numbers import list_currencies

    return frozenset(list_currencies())


def currency_of(typed: str, usual: str) -> str | None:
    """The currency that a code or a sign stands for, to somebody whose own is `usual`."""
    typed = typed.strip().upper()
    if sharing := _SHARED_SIGNS.get(typed):
        return usual if usual in sharing else sharing[0]
    if typed in currencies():
        return typed
    return next((code for code in sorted(currencies()) if sign(code) == typed), None)


def local_currency() -> str:
    """That of the country in this computer's locale."""
    import locale

    from babel.numbers import get_territory_currencies

    names = [os.environ.get(each) for each in ("LC_ALL", "LC_MONETARY", "LANG")]
    if os.name == "nt":
        import ctypes

        language = ctypes.windll.kernel32.GetUserDefaultLCID()  # type: ignore[attr-defined]
        names.append(locale.windows_locale.get(language))
    # A locale's name is such as "de_CH.UTF-8".
    country = next(filter(None, names), "").partition("_")[2][:2]
    return next(iter(get_territory_currencies(country)), DOLLARS)
