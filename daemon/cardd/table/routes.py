"""Which part of a table answers each request, and who may make it.

`route` is a generator of effects. It makes every check before it yields the first, so a request
that is refused has changed nothing.
"""

from dataclasses import dataclass

from cardd.table import host_requests
from cardd.table.addon import RequestHandler
from cardd.table.attendance import Presence
from cardd.table.effects import UNSEEN, Acted, Attempt, Effects, GoOn, Signal
from cardd.table.journal import Forfeit, Stop
from cardd.table.pauses import Pauses
from cardd.table.play import Play
from cardd.table.saved import is_hidden_from
from cardd.table.seat_assigner import SeatAssigner
from cardd.table.seats import Seats
from cardd.table.services import Member, Services
from cardproto import requests
from cardproto.base import Refused, Wire
from cardproto.events import Announced, Said
from cardproto.games import Spec
from cardproto.settings import Settings
from cardproto.text import tidy
from cardscene.settings import change_news


@dataclass(frozen=True)
class Routes:
    """Keeps no state. A request is refused before its first effect, or not at all."""

    spec: Spec
    seats: Seats
    assigner: SeatAssigner
    pauses: Pauses
    play: Play
    #: For the requests that only some games have.
    addon: RequestHandler
    services: Services

    def route(
        self, member: Member, request: requests.Request, presence: Presence, seq: int
    ) -> Effects:
        game, timing = self.play.journal.game, self.play.timing
        match request:
            case requests.Act():
                seat = presence.own_seat(member)
                attempt = Attempt(seat, self.spec.action(request.action), Acted(member, request.id))
                timing.check(seat, request, seq)
                self.pauses.check()
                if is_hidden_from(member, seat, self.play.results.dealt):
                    assert attempt.action
                    if not game.allows_unseen(seat, attempt.action):
                        raise UNSEEN
                yield from timing.submit(attempt, self.pauses.clock.ms, request)
            case requests.Ready(now=False):
                if game.stage != "playing" and member not in presence.queue:
                    seat = presence.own_seat(member)
                    yield from self._ready(seat, fill=request.fill and seat == presence.host)
            case requests.Chat():
                if not (text := tidy(request.text)):
                    raise Refused("bad_message", '"text" must hold something printable.')
                yield Said(presence.name_of(member), presence.places[member], text)
            case requests.Speak():
                if not member.screen:
                    raise Refused("illegal", "Only a shared screen can speak for the table.")
                yield from self.assigner.offer_to_speak(member, request.tag)
            case requests.Show():
                seat = presence.own_seat(member)
                newcomer = self.seats[seat].newcomer
                if not newcomer and is_hidden_from(member, seat, self.play.results.dealt):
                    raise UNSEEN
                yield from self.addon(seat, request, game, self.seats)
            case requests.Rebuy() | requests.CancelRebuy() | requests.Prefer():
                yield from self.addon(presence.own_seat(member), request, game, self.seats)
            case requests.SitOut(seat=None):
                seat = presence.own_seat(member)
                if not (self.spec.drop_in or game.STANDS_IN):
                    raise Refused("illegal", "Nobody can sit out of this game.")
                if not (game.STANDS_IN and request.out):
                    yield from self.seats.sit_out(seat, request.out)
                elif game.under_way:
                    yield from self.seats.stand_in(seat)
                else:
                    raise Refused("not_now", "No game is under way.")
            case requests.SetLevel():
                raise Refused("illegal", "Only a tournament that has begun has levels.")
            case requests.CancelEntry():
                raise Refused("illegal", "Only a tournament that has begun has entries to cancel.")
            case requests.Split() | requests.ProposeSplit():
                raise Refused("illegal", "Only a tournament that has begun has prizes to split.")
            case requests.Claim():
                yield Forfeit(self.pauses.forfeiter(presence.own_seat(member)))
            case requests.Pause() if self.spec.waits_for_all:
                yield from self._pause(presence.own_seat(member), request)
            case requests.HandOver(to=None) if self.pauses.waits_for(request.seat):
                # It may be the host who has gone silent, so the other player needs no such role.
                if presence.own_seat(member) == request.seat:
                    raise Refused("illegal", '"seat" must be the seat of a player who is away.')
                self.pauses.check_waited()
                yield from self.assigner.hand_over(request.seat, None, game)
            case _:
                if (seat := presence.own_seat(member)) != presence.host:
                    raise Refused("not_host", "Only the host of the table can do that.")
                yield from self._for_host(seat, request, presence)

    def _for_host(self, seat: int, request: requests.Request, presence: Presence) -> Effects:
        game, assigner = self.play.journal.game, self.assigner
        match request:
            case requests.Pause():
                yield from self._pause(seat, request)
            case requests.Ready():
                yield from host_requests.start_now(
                    self.spec, game, assigner, presence, fill=request.fill
                )
            case requests.SitOut():
                yield from host_requests.sit_out(request, self.spec, self.seats, presence)
            case requests.Arrange():
                yield from host_requests.arrange(request.names, game, self.seats, assigner)
            case requests.Finish() if self.spec.is_kit:
                if not game.under_way:
                    raise Refused("not_now", "There is no game to finish.")
                self.pauses.ask(None)
                lost = " The deal in play does not count." if game.stage == "playing" else ""
                yield Announced(f"{self.seats[seat].name} has ended the game.{lost}")
                yield Stop()
            case requests.Finish() | requests.Correct() | requests.Approve():
                yield from self.addon(seat, request, game, self.seats)
            case requests.Configure():
                settings = self._changed(request.settings, presence)
                yield from host_requests.configure(self.seats[seat].name, settings, game, assigner)
            case requests.Restart():
                host_requests.check_restart(
                    self.play.intermission.in_play(game, presence), game, presence
                )
                settings = self._changed(request.settings, presence)
                self.seats.amend(seat, sitting_out=False)
                new_game = type(game)(settings)
                if settings != game.next_settings:
                    name = self.seats[seat].name
                    yield Announced(change_news(name, game.next_settings, settings))
                yield from host_requests.restart(
                    self.seats[seat].name, new_game, assigner, presence, wait=request.wait
                )
            case requests.AddComputer():
                host_requests.check_computer(game, presence)
                yield from assigner.add_computer(game)
            case requests.Remove():
                host_requests.check_removal(request.seat, self.spec, game, presence)
                yield from assigner.remove(request.seat, game)
            case requests.HandOver():
                friend = host_requests.successor(request, presence)
                self.pauses.check_waited()
                yield from assigner.hand_over(request.seat, friend, game)

    def _changed(self, changes: Wire, presence: Presence) -> Settings:
        wanted = self.play.journal.game.next_settings.to_wire() | changes
        settings = host_requests.checked_settings(self.spec, wanted, self.services)
        host_requests.check_fit(settings, presence)
        return settings

    def _pause(self, seat: int, request: requests.Pause) -> Effects:
        if request.paused and not self.play.journal.game.under_way:
            raise Refused("not_now", "There is no game to pause.")
        self.pauses.ask(seat if request.paused else None)
        yield Signal.CHANGED

    def _ready(self, seat: int, *, fill: bool) -> Effects:
        game, intermission = self.play.journal.game, self.play.intermission
        filling = fill and not game.under_way and self.seats.empty()
        if seat in intermission.ready and not filling:
            return
        intermission.add_ready(seat)
        if game.stage == "over" and not intermission.ready.issuperset(self.seats.people()):
            yield Announced(f"{self.seats[seat].name} is ready for a rematch.")
        if game.stage == "over" and self.seats[seat].sitting_out:
            yield from self.seats.sit_out(seat, False)
        if filling and not game.settings.directed:
            yield from self.assigner.unseat_absent()
            yield from self.assigner.fill(game)
        yield GoOn(if_due=True)
