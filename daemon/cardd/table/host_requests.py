"""What only the host of a table may ask for, and what is checked before it is done.

These functions keep no state. `Routes` has already made sure that it is the host who asks. Each
`check_` function raises `Refused` or does nothing, and is called before anything is changed.
"""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from cardd.games.game import AnyGame
from cardd.table.attendance import Presence
from cardd.table.effects import Effects, GoOn, Signal
from cardd.table.journal import Amend
from cardd.table.seat_assigner import SeatAssigner
from cardd.table.seats import STRIKES, Seats
from cardd.table.services import Member, Services
from cardproto.base import Refused, Wire
from cardproto.events import Announced
from cardproto.fields import quoted
from cardproto.games import Spec
from cardproto.money import local_currency
from cardproto.requests import HandOver, SitOut
from cardproto.settings import Settings, seat_bounds
from cardscene.settings import change_news, changes_in_words


def checked_settings(spec: Spec, data: Wire, services: Services) -> Settings:
    """The room remembers the currency of a game for money, and uses it where none is named."""
    settings = spec.settings.parse(data)
    if settings.seed is not None and not services.practice:
        raise Refused("bad_setting", '"seed" is accepted only by a daemon started with --practice.')
    remembered = (services.store.setting("currency") or b"").decode()
    settings = settings.completed(lambda: remembered or local_currency())
    if settings.played_for and settings.played_for != remembered:
        services.store.put_setting("currency", settings.played_for.encode())
    return settings


def check_fit(settings: Settings, presence: Presence) -> None:
    if settings.seats < len(presence.people):
        least = len(presence.people)
        raise Refused("bad_setting", f'"seats" must be at least {least}, as so many are seated.')


def configure(host: str, settings: Settings, game: AnyGame, assigner: SeatAssigner) -> Effects:
    if game.under_way:
        settings = game.settings.amended_to(settings)
    if not game.under_way:
        yield from assigner.clear_for(type(game)(settings))
        yield Announced(change_news(host, game.next_settings, settings))
    elif changes := changes_in_words(game.next_settings, settings):
        yield Amend(settings.to_wire())
        yield Announced(f"From the next hand: {changes}.")
    else:
        yield Signal.CHANGED


def start_now(
    spec: Spec, game: AnyGame, assigner: SeatAssigner, presence: Presence, *, fill: bool
) -> Effects:
    """A game that cannot be played with empty seats is made as small as the company."""
    if not (game.under_way or fill):
        invited = [holder for holder in presence.holders if holder and holder.invited]
        players = len(presence.people) + len(invited)
        if spec.drop_in and players < 2:
            raise Refused(
                "illegal", "Nobody else is here yet. Wait for a friend, or start with AI."
            )
        if not spec.drop_in and None in presence.holders:
            here = len(presence.here())
            if here < seat_bounds(spec.settings)[0]:
                raise Refused("illegal", "This game needs a player in every seat.")
            yield from assigner.unseat_absent()
            yield from assigner.clear_for(type(game)(replace(game.settings, seats=here)))
    if game.stage != "playing":
        yield GoOn(fill=fill, short=True)


def sit_out(request: SitOut, spec: Spec, seats: Seats, presence: Presence) -> Effects:
    """Only players themselves can say that they are to be dealt in again."""
    if not spec.drop_in or presence.group:
        raise Refused("illegal", "The host cannot sit anybody out of this game.")
    if request.seat is None or request.seat not in presence.people:
        raise Refused("illegal", '"seat" must be the seat of a person.')
    if not request.out:
        raise Refused("illegal", "Only the player can ask to be dealt in again.")
    yield from seats.sit_out(request.seat, True)
    if request.seat in presence.away:  # Their turn in this hand is not waited for either.
        seats.amend(request.seat, strikes=STRIKES)
    yield Announced(f"The host has sat {seats[request.seat].name} out. Deal me in ends that.")


def arrange(names: Sequence[str], game: AnyGame, seats: Seats, assigner: SeatAssigner) -> Effects:
    """Whoever is not named sits after those who are, in the order that they had."""
    if game.settings.directed:
        raise Refused("illegal", "A tournament's seats are drawn by lot.")
    if game.under_way:
        raise Refused("not_now", "The seats can be put in order only between games.")
    wanted = [name.casefold() for name in names]
    seated = [holder.name.casefold() for _, holder in seats.held()]
    for name in names:
        if name.casefold() not in seated:
            raise Refused("illegal", f"Nobody called {quoted(name)} has a seat here.")
        if wanted.count(name.casefold()) > 1:
            raise Refused("illegal", f"{quoted(name)} is named twice, and has only one seat.")
    if game.stage == "over":  # Its result is by seat, and so cannot stay on show.
        yield from assigner.clear_for(type(game)(game.next_settings))
    ranks = {name: rank for rank, name in enumerate(wanted)}
    held = [seat for seat, _ in seats.held()]
    held.sort(key=lambda seat: ranks.get(seats[seat].name.casefold(), len(ranks)))
    yield from seats.arrange(held)
    yield Announced("The host has put the seats in order.")


def check_computer(game: AnyGame, presence: Presence) -> None:
    """Refuses unless one more computer could sit down."""
    if game.settings.directed:
        raise Refused("illegal", "Computers enter a tournament only as it starts: Start with AI.")
    if presence.holders.count(None) <= len(presence.queue):
        raise Refused("table_full", "No seat is free for a computer.")


def check_restart(in_play: Collection[int], game: AnyGame, presence: Presence) -> None:
    others = {*in_play, *filter(game.live, presence.people)} - {presence.host}
    if game.stage == "waiting" or (game.stage == "playing" and others):
        raise Refused("not_now", "A game can be restarted only between hands.")


def restart(
    host: str, game: AnyGame, assigner: SeatAssigner, presence: Presence, *, wait: bool
) -> Effects:
    """A game that the host began with seats left empty begins again in the same way."""
    was_full = None not in presence.holders
    yield from assigner.clear_for(game)
    if wait:
        yield Announced(f"{host} has ended that game, and set up a new one.")
        return
    yield Announced(f"{host} began a new game.")
    yield GoOn(fill=game.settings.fill or (was_full and game.settings.has_stand_ins), short=True)


def check_removal(seat: int, spec: Spec, game: AnyGame, presence: Presence) -> None:
    """A computer can go only where a game can be played with its seat empty."""
    holder = presence.holders[seat] if seat < len(presence.holders) else None
    computer = holder and not (holder.key or holder.gone)
    if computer and not game.settings.directed and (spec.drop_in or game.stage == "waiting"):
        return
    if seat == presence.host or seat not in presence.people:
        raise Refused("illegal", '"seat" must be the seat of another person.')


def successor(request: HandOver, presence: Presence) -> Member | None:
    """The watcher who is to have the seat, or None for AI."""
    seat, to = request.seat, request.to
    computer = (
        seat < len(presence.holders) and presence.holders[seat] and seat not in presence.people
    )
    if seat not in presence.away and (to is None or not computer):
        raise Refused("illegal", '"seat" must be the seat of a player who is away or has left.')
    named = (each for each in presence.watchers() if each.name.casefold() == (to or "").casefold())
    friend = next(named, None)
    if to is not None and friend is None:
        raise Refused("illegal", f"Nobody called {quoted(to)} is watching this table.")
    return friend
