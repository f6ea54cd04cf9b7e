"""Where each of a visitor's requests goes.

After the checks that hold for all requests, each is passed to the part of the room that answers
it. Whatever no part claims is for the visitor's table, or first for that table's group. Nothing is
kept here.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from cardd.room.addon import Answerer
from cardd.room.admissions import Admissions
from cardd.room.groups import Groups
from cardd.room.house_games import HouseGames
from cardd.room.lobby import LobbyBoard
from cardd.room.main_table import MainTable
from cardd.room.moving_on import MovingOn
from cardd.room.outbox import Outbox
from cardd.room.people.desk import PeopleDesk
from cardd.room.phones import Phones
from cardd.room.questions import Questions
from cardd.room.sheets.registry import Sheets
from cardd.room.visitor import Visitor
from cardd.room.wakefulness import Wakefulness
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto import requests
from cardproto.base import Refused
from cardscene.dates import in_words

#: Whoever makes one of these from a closing screen has done with its results.
_WAYS_ON_FROM_RESULTS = (
    *(requests.Ready, requests.Leave, requests.MoveOn),
    *(requests.Restart, requests.Configure, requests.Arrange),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomRoutes:
    services: Services
    outbox: Outbox
    visitors: Collection[Visitor]
    people: PeopleDesk
    groups: Groups
    lobby: LobbyBoard
    main: MainTable
    house_games: HouseGames
    admissions: Admissions
    wakefulness: Wakefulness
    moving_on: MovingOn
    phones: Phones
    questions: Questions
    sheets: Sheets
    #: By the kind of request, what answers it.
    answerers: Mapping[type[requests.Request], Answerer]
    #: Called when a table's settings have changed.
    table_set_up: Callable[[Table], None]

    def carry_out(self, visitor: Visitor, request: requests.Request) -> bool:
        """True if the request is free of the rate limit."""
        self.people.doorstep.check(visitor, request)
        if isinstance(request, requests.Open | requests.Chat):
            visitor.check_not_screen()
        visitor.check_fresh(request)
        if isinstance(request, _WAYS_ON_FROM_RESULTS):
            visitor.pass_closing_screen()
        self.wakefulness.before(visitor, request)
        match request:
            case requests.Act():
                return (
                    visitor.own_table().request(visitor, request)
                    and visitor.exemptions.take_free_move()
                )
            case requests.Ready():
                due = visitor.exemptions.ready(visitor.own_table().readiness().calls)
                return self._at_table(visitor, request) and due
            case requests.Advise():
                self.questions.advise(visitor, request)
                return visitor.exemptions.advice(visitor.own_table().seq)
            case requests.Hello():
                raise Refused("bad_message", "You have already said hello.")
            case requests.Browse():
                self.lobby.browse(visitor, always=request.always)
            case requests.Invite():
                self.phones.send_invitation(visitor, request)
            case requests.HandOver():
                table = visitor.own_table()
                self._at_table(visitor, request)
                for other in self.visitors:  # A watcher may have been given a seat.
                    if other.table is table and other.is_seated:
                        with suppress(Refused):  # A full room lets them play, and forgets them.
                            self.people.identities.enrol(other)
            case requests.StopPhones():
                self.phones.stop(visitor.peer)
                visitor.tell("No more phones can connect.", request.id)
                self.outbox.flush()
            case requests.MakeMain():
                visitor.check_owner()
                visitor.tell(self.main.choose(request.table), request.id)
                self.lobby.changed()
            case requests.MoveOn():
                visitor.check_host()
                self.moving_on.move(visitor, request)
            case requests.SaveGame(name):
                visitor.check_host()
                visitor.tell(self.house_games.save(visitor, name), request.id)
            case requests.ForgetGame(name):
                visitor.tell(self.house_games.forget(visitor, name), request.id)
            case requests.Open():
                self.admissions.open(visitor, request)
            case requests.Join():
                self.wakefulness.join(visitor, request)
            case requests.Leave():
                table = visitor.own_table()
                parting = "" if request.keep else table.parting_words(visitor)
                visitor.leave(keep=request.keep, message=parting)
                if not request.keep:
                    self.groups.organiser(table).left_for_good(table)
                if table.closed:  # Whoever walks away from the last seat wants no closing screen.
                    visitor.put_away(self.services.unread.night_for(visitor.key))
            case requests.Finish() if visitor.own_table().left_over:
                self._end_left_over(visitor)
            case requests.Pause(paused=False) if visitor.own_table().left_over:
                visitor.check_host()
                for table in self.groups.tables_with(visitor.own_table()):
                    table.play_on()
                self._at_table(visitor, request)
            case requests.PutAway(night):
                visitor.put_away(night)
            case requests.AskSheet():
                self.sheets.ask(visitor, request)
            case requests.FillIn():
                self.sheets.fill_in(visitor, request)
            case _ if type(request) in self.answerers:
                self.answerers[type(request)](visitor, request)
            case requests.Rebuy() | requests.AddComputer():
                self._at_table(visitor, request)
                visitor.note_done(request)
            case requests.Configure() | requests.Restart():
                self._at_table(visitor, request)
                if visitor.table:
                    self.table_set_up(visitor.table)
            case _:
                self._at_table(visitor, request)
        return False

    def _end_left_over(self, visitor: Visitor) -> None:
        """Its hand in play is void, as those who were dealt it may not be here to finish it."""
        if not visitor.is_owner:
            visitor.check_host()
        table = visitor.own_table()
        message = f"{visitor.name} has ended the night of {in_words(table.left_over)}. See The tab."
        self.groups.organiser(table).close(table, message)

    def _at_table(self, visitor: Visitor, request: requests.Request) -> bool:
        table = visitor.own_table()
        for_group = self.groups.organiser(table).request(visitor, request)
        return for_group or table.request(visitor, request)
