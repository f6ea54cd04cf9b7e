"""Writes a night to the store, and once it is over enters it in the club's lists and on the tab."""

from collections.abc import Container, Mapping
from contextlib import suppress
from functools import partial

from cardd.poker.night import stored
from cardd.poker.night.night_record import VERSION
from cardd.poker.night.stored import Night, players
from cardd.poker.table.closing import ledger_today
from cardd.store.club import Past, Placing, home_of
from cardd.store.database import Store
from cardd.store.tab import GUEST, Winning
from cardd.table.services import Services
from cardproto.base import Refused
from cardscene.night.ledgers import closing_words


def keep(services: Services, id: str, night: Night) -> None:
    services.store.put_night(id, night)
    services.once_saved(_nothing)


def enter(services: Services, id: str, night: Night, first_round: int, *, ranked: bool) -> None:
    """The night is dated by its first hand, `first_round` of its first table, because it may be
    weeks before its table is closed."""
    house_name = services.house_name(home_of(id))
    if house_name and not night.title.startswith(f"{house_name}: "):  # It may be entered again.
        night.title = f"{house_name}: {night.title}"
    keep(services, id, night)
    if not night.night_record.hands:
        return
    store, dealt = services.store, players(id, night)
    played = store.first_played(home_of(id), first_round) or int(services.today())
    winner = dealt[0][0]
    store.club.add_past(Past(id, played, night.title, len(dealt), winner.name, winner.identity))
    _put_results(store, id, night, played, {}, ranked=ranked)
    # A night that was begun before there was a tab counts as paid.
    if night.version >= VERSION and any(row.money for _, row in dealt):
        store.tab.add_night(id)
        services.once_saved(partial(_tell_early_leavers, services, id, night))


def _tell_early_leavers(services: Services, id: str, night: Night) -> None:
    """Whoever is back in the lobby sees no closing screen, but must still know whom to pay."""
    ledger = ledger_today(services.store, id, night)
    present = services.store.people.present_names()
    names = {who.key: present.get(who.key, who.name) for who, _ in players(id, night) if who.key}
    services.tell_in_lobby({key: closing_words(ledger, name) for key, name in names.items()})


def post_results(
    services: Services, id: str, night: Night, keys: Container[str] | None = None
) -> None:
    """They are leaving the table, and each who played is to have them until they put them away.

    With `keys`, they are only for those people.
    """
    if night.night_record.hands:
        people = [who.key for _, who, _ in night.standings() if who.key and who.kind == "person"]
        readers = [key for key in people if keys is None or key in keys]
        services.unread.post(id, [home_of(id), *readers])


def recount(services: Services) -> None:
    """Enters again the results that an earlier release rounded, or mixed with chips.

    It is done once, at the first start after the upgrade. A damaged night is left as it was.
    """
    store = services.store
    if not (uncounted := store.club.uncounted()):
        return
    merged_into = {old: person.id for person in store.people.all() for old in person.absorbed}
    for id, data, played, ranked in uncounted:
        with suppress(Refused):
            _put_results(store, id, stored.read(data), played, merged_into, ranked=ranked)
    store.club.clear_uncounted()
    services.once_saved(_nothing)


def _put_results(
    store: Store,
    id: str,
    night: Night,
    played: int,
    merged_into: Mapping[str, str],
    *,
    ranked: bool,
) -> None:
    """A night that one person played alone is on no leaderboard."""
    ledger, people = night.ledger(id), [each for each in players(id, night) if each[0].key]
    placings, winnings = [], []
    for who, row in people if len(people) > 1 else ():
        person = who.identity and merged_into.get(who.identity, who.identity)
        if person and ranked:
            placings.append(Placing(person, who.name, 0 if ledger.buy_in else row.net, row.place))
        if ledger.currency:
            winnings.append(Winning(person or GUEST + who.name, ledger.currency, row.money))
    store.club.put_results(id, played, placings, winnings, ranked=ranked)


def _nothing() -> None:
    """The store commits only when somebody waits for it to, so `keep` waits with this."""
