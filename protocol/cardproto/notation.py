"""How whole numbers of chips or of cents are written, and how they are read back."""

from typing import Final

from cardproto import money, numerals
from cardproto.base import Record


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
        return int(numerals.number(typed, self.decimals, code).scaleb(self.decimals))


#: Chips that stand for money have no sign, so that nobody takes them for it.
CHIPS: Final = Notation()
#: Chips that stand for nothing.
PLAY_DOLLARS: Final = Notation("$")


def in_currency(currency: str) -> Notation:
    return Notation(money.sign(currency), money.decimals(currency))
