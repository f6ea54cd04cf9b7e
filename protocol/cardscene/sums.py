"""Sums and places, as they are written."""


def money(amount: int) -> str:
    return f"−${-amount:,}" if amount < 0 else f"${amount:,}"


def signed(amount: int) -> str:
    return f"+{money(amount)}" if amount > 0 else money(amount)


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def brief(amount: int) -> str:
    """For a round sum where there is little room."""
    if abs(amount) < 1_000_000:
        return money(amount)
    sign = "−" if amount < 0 else ""
    return f"{sign}${abs(amount) / 1_000_000:g}M"
