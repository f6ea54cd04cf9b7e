"""Writes a night to the store, and once it is over enters it in the club's lists."""

from cardd.poker.night.books import Books
from cardd.poker.night.stored import Night
from cardd.store.club import Past, Placing, home_of
from cardd.table.services import Services


def keep(services: Services, id: str, night: Night) -> None:
    services.store.put_night(id, night)
    services.once_saved(_nothing)


def enter(services: Services, id: str, night: Night, first_round: int, *, ranked: bool) -> None:
    """A cash game's nets are put in the terms of its buy-in, as a tournament's already are.

    The night is dated by its first hand, `first_round` of its first table, because it may be
    weeks before its table is closed.
    """
    keep(services, id, night)
    if not night.night_record.hands:
        return
    rows, rate = list(night.standings()), 1.0
    if isinstance(night, Books):
        rows = [each for each in rows if night.accounts[each[0]].played]
        rate = (night.buy_in or night.first_stack) / night.first_stack
    placings = [
        Placing(who.identity, who.name, round(row.net * rate), row.place)
        for _, who, row in rows
        if who.identity and ranked
    ]
    played = services.store.first_played(home_of(id), first_round) or int(services.today())
    past = Past(id, played, night.title, len(rows), rows[0][1].name)
    services.store.add_to_club(past, placings)


def post_results(services: Services, id: str, night: Night) -> None:
    """They are leaving the table, and each who played is to have them until they put them away."""
    if night.night_record.hands:
        people = [who.key for _, who, _ in night.standings() if who.key and who.kind == "person"]
        services.unread.post(id, [home_of(id), *people])


def _nothing() -> None:
    """The store commits only when somebody waits for it to, so `keep` waits with this."""
