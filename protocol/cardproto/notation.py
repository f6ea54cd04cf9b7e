"""How whole numbers of chips or of cents are written, and how they are read back."""

from typing import Final

from cardproto import money, numerals
from cardproto.base import Record, Refused
from cardproto.fields import quoted


class Notation(Record, frozen=True):
    """With the sign "€" and two decimals, 1920 is written "€19.20"."""

    sign: str = ""
    decimals: int = 0

    def written(self, amount: int) -> str:
        minus = "−" if amount < 0 else ""
        whole, fraction = divmod(abs(amount), 10**self.decimals)
        if self.decimals:
            return f"{minus}{self.sign}{whole:,}.{fraction:0{self.decimals}}"
        return f"{minus}{self.sign}{whole:,}"

    def signed(self, amount: int) -> str:
        """For a sum that was won or lost."""
        return f"+{self.written(amount)}" if amount > 0 else self.written(amount)

    def typed(self, amount: int) -> str:
        """As it stands in a field, to be edited."""
        return Notation("", self.decimals).written(amount).replace(",", "")

    def read(self, typed: str, code: str = "bad_number") -> int:
        number = numerals.number(typed, self.decimals, code)
        if self.mistakes_for_money(typed):
            raise Refused(code, f"{quoted(typed.strip())} is money. Give a number of chips.")
        return int(number.scaleb(self.decimals))

    def mistakes_for_money(self, typed: str) -> bool:
        """Where chips are bought, "€2" may mean 2 chips, or what €2 buys."""
        return not self.sign and bool(numerals.sign_in(typed))


#: Chips that stand for money have no sign, so that nobody takes them for it.
CHIPS: Final = Notation()
#: Chips that stand for nothing.
PLAY_DOLLARS: Final = Notation("$")


def in_currency(currency: str) -> Notation:
    return Notation(money.sign(currency), money.decimals(currency))
