"""The terminal from its first prompt: getting into a room, and passing each line to its reader.

Outside a room, the hall's own commands are all there is. Inside, it hands lines and notices to a
`Stay`, and itself looks after the connection: the room's key and password, and what to do when
the link fails.
"""

import sys
from collections.abc import Callable

from cardc import preferences_file
from cardc.launch import Launch
from cardc.link import pins, venue
from cardc.link.link import ROOM_PASSWORD
from cardc.link.nearby import Nearby
from cardc.link.profile import Profile
from cardc.link.whereabouts import whereabouts
from cardc.plan import VisitPlan, opening
from cardc.text import commands, help, usages
from cardc.text.commands import Command, Run, described
from cardc.text.console import Console
from cardc.text.stay import Stay
from cardc.visit import Visit
from cardproto.address import Address
from cardproto.base import Refused
from cardproto.keys import short
from cardproto.notices import Error, Invitation, Left, Lobby, Note, Notice, Update, Welcome
from cardproto.requests import Open
from cardproto.text import tidy
from cardscene.invitations import WARNING
from cardscene.night.presets import PRESETS

_SEARCH_S = 2


class Hall:
    def __init__(self, console: Console, profile: Profile, launch: Launch) -> None:
        self.visit: Visit | None = None
        #: Whether the command line's own wish has yet to come true. If it fails, so does cardc.
        self.unproven = False
        self._console, self._profile, self._launch = console, profile, launch
        self._preferences, warnings = preferences_file.load()
        self._stay: Stay | None = None
        #: Takes the next line, which answers a question.
        self._question: Callable[[str], None] | None = None
        #: Whether the lobby or a table has been shown since connecting.
        self._arrived = False
        self._wants_table = False
        #: In the solo room with no game open, the line that asked for its records.
        self._records = ""
        self._retrying = False
        self._sent_away = ""
        console.say(*warnings, profile.warning)

    def greet(self) -> None:
        unfinished = "continue, " if self._profile.unfinished else ""
        self._console.say(
            f"cardd, the card room. The games are {commands.game_list()}; {usages.PRESET_NAMES}.",
            f"Type {unfinished}play GAME, host, rooms, join HOST, help or quit.",
        )

    def solo(self, wish: str) -> None:
        table = self._opening(wish, shared=False)
        self._go(
            venue.private(self._profile, table.settings.get("seed") is not None), VisitPlan(table)
        )

    def host(self, wish: str | None) -> None:
        table = self._opening(wish, shared=True) if wish else None
        self._go(venue.hosted(self._profile, self._launch.hosting), VisitPlan(table))

    def join(self, address: Address) -> None:
        self._go(venue.Remote(address), VisitPlan())

    def close(self) -> None:
        if self._stay:
            self._stay.stand_up()
        visit, self.visit, self._stay = self.visit, None, None
        self._records = ""
        if visit:
            visit.close()

    def settled(self) -> bool:
        """Whether the next line may be taken. Alone, a script's line waits for its turn."""
        if self._stay is None or self._question or self._retrying:
            return True
        return self._arrived and not self._stay.busy

    def obey(self, line: str) -> None:
        if question := self._question:
            self._question = None
            question(line)
        elif self._records and commands.obey(
            self._own_commands(), commands.meant(tidy(line), in_room=False)
        ):
            pass
        elif self._stay:
            self._stay.obey(line, self._own_commands())
        elif line := tidy(line):
            meant = commands.meant(line, in_room=False)
            if not commands.obey(self._own_commands(), meant):
                raise help.unknown(line)

    def _own_commands(self) -> list[Command]:
        here = []
        if self.visit is None or self._records:
            start: dict[str, Run] = {
                "play GAME [KEY=VALUE]...": self.solo,
                "host [GAME]": self.host,
                "join HOST": lambda text: self.join(Address.parse(text)),
                "rooms": lambda _: self._look_around(),
                "continue [NUMBER]": self._continue,
            }
            if not self._records:  # Once that room is open, it knows these itself.
                start["club [TAB]"] = lambda tab: self._open_records(f"club {tab or 'past'}")
                start["scores [MODE]"] = lambda mode: self._open_records(f"scores {mode}")
            abouts = dict(usages.START)
            if recent := pins.recent():
                abouts["join HOST"] += f", as in join {recent[0].brief}"
            here = described(abouts, start)
        elif self.visit.venue.shared:
            here = described(usages.SHARED_ROOM, {"phones": self._phones})
        always: dict[str, Run] = {"help [WORD]": self._help, "quit": lambda _: self._console.quit()}
        return here + described(usages.ANYWHERE, always)

    def _help(self, word: str) -> None:
        known = [*(self._stay.commands() if self._stay else ()), *self._own_commands()]
        seat = self._stay.seat if self._stay else None
        moves = seat.words.commands if seat else {}
        here = moves | {command.usage: command.about for command in known if command.applies}
        if word:
            lines = help.about(word, here, seat.scene.update if seat else None)
        elif self._stay and seat:
            lines = help.at_table(
                seat.words.moves_to_type(seat.scene.update), self._stay.table_commands()
            )
        else:
            lines = [*commands.explained(here), help.topic_list()]
        self._console.say(*lines)

    def _open_records(self, line: str) -> None:
        """Opens the solo room for as long as they are read. The hall's commands go on working."""
        self._go(venue.solo(self._profile), VisitPlan(), records=line)

    def _go(self, place: venue.Venue, plan: VisitPlan, records: str = "") -> None:
        self.close()
        self._records = records
        name = self._launch.chosen_name(self._preferences)
        self.visit = Visit(
            self._console.loop.reactor,
            place,
            self._profile,
            name,
            plan,
            self._preferences.general.face,
        )
        self._stay = Stay(
            self._console,
            self.visit,
            self._launch.player_name(self._preferences),
            lambda wish: self._opening(wish, shared=True),
            self._go_home,
        )
        self.visit.on_notice, self.visit.on_state = self._heard, self._changed
        self._arrived, self._wants_table = False, bool(plan.open or plan.table)
        self.visit.link.connect()

    def _phones(self, _: str = "") -> None:
        def heard(notice: Notice) -> None:
            if isinstance(notice, Invitation):
                self._console.say(*_ways_in(notice))
            elif isinstance(notice, Error):
                self._console.say(notice.message)
            self._console.answered()

        assert self.visit
        self._console.await_answer()
        self.visit.link.invite(heard)

    def _go_home(self) -> None:
        self.close()
        self.greet()

    def _look_around(self) -> None:
        nearby = Nearby()
        nearby.start()

        def tell() -> None:
            found = [f"{room.name}: type join {room.address.brief}" for room in nearby.rooms]
            nearby.stop()
            self._console.say(*found or ["No room was found. Joining by address always works."])

        self._console.loop.reactor.callLater(_SEARCH_S, tell)
        self._console.await_answer(_SEARCH_S + 0.1)

    def _continue(self, number: str) -> None:
        if not (games := self._profile.unfinished):
            raise Refused("unclear", "There is no unfinished game.")
        numbered = {str(n): each for n, each in enumerate(games, 1)}
        if not (game := games[0] if len(games) == 1 and not number else numbered.get(number)):
            listed = (f"{n}. {each.game}. {each.description}." for n, each in numbered.items())
            self._console.say(*listed, "Type the game's number, or an empty line for none.")
            self._question = lambda line: self._continue(line.strip()) if line.strip() else None
            return
        self._go(
            venue.again(game.where, self._profile, self._launch.hosting),
            VisitPlan(table=game.table),
        )

    def _changed(self) -> None:
        assert self.visit
        link, say = self.visit.link, self._console.say
        was_retrying, self._retrying = self._retrying, link.state == "retrying"
        if self._retrying and not was_retrying:
            say("The connection was lost. Trying again.")
            if self._stay and self._stay.seat:
                self._stay.seat.clock_warning.cancel()
        elif link.state == "up" and link.venue.shared:
            say(f"{whereabouts(link)}. The room's key is {short(link.fingerprint)}.")
            if link.welcome and not was_retrying:
                say(_introduction(link.welcome, self._launch.chosen_name(self._preferences)))
            if (self._launch.web or self._launch.public_url) and link.venue.where == "hosted":
                self._phones()
        elif link.state == "failed" and (trouble := link.trouble):
            if trouble.code in ROOM_PASSWORD:
                self._ask_password(trouble.message, link.connect)
            elif trouble.code == "key_changed":
                say(trouble.message, "Type accept to trust the new key, or anything else to leave.")
                self._question = self._judge_key
            elif self.unproven or trouble.message != self._sent_away:
                self._fail(trouble.message)
            else:  # It has just been said, as the reason for leaving the table.
                self._go_home()
        self._console.answered()

    def _judge_key(self, line: str) -> None:
        if self.visit and line.strip().lower() == "accept":
            self.visit.link.accept_key()
        else:
            self._fail("The new key was not accepted.")

    def _ask_password(self, why: str, use: Callable[[str], None]) -> None:
        self._console.say(why, "Type the password, or an empty line to give up.")
        self._console.hide_typing(True)

        def answer(line: str) -> None:
            self._console.hide_typing(False)
            if line:
                use(line)
            elif not self._arrived:
                self._fail("No password was given.")

        self._question = answer

    def _fail(self, message: str) -> None:
        if self.unproven:
            print(f"cardc: {tidy(message)}", file=sys.stderr)
            self._console.quit(1)
        else:
            self._console.say(message)
            self._go_home()

    def _heard(self, port: int, notice: Notice) -> None:
        stay = self._stay
        assert self.visit and stay
        match notice:
            case Error(_, message) if not self._arrived:
                self._fail(message)
                self._console.answered()
                return
            case Update():
                self._arrived, self._wants_table, self.unproven = True, False, False
                self._records = ""
            case Lobby() if self._records and not self._arrived:
                self._arrived = True
                stay.obey(self._records, [])
            case Lobby() if not self._arrived:
                if not self._wants_table:
                    self._arrived, self.unproven = True, False
                    stay.tables.list_all()
                    stay.ask_who()
            case Welcome() if not self._records:
                self._console.say(tidy(f"You are {notice.name}."))
                stay.ask_who()
            case Note(message):
                self._console.say(tidy(message))
            case Lobby():
                stay.tables.announce_new()
            case Left(_, message, to) if to:
                self._console.say(message)
                stay.stand_up()
            case Left(_, message):
                self._console.say(message or "You have left the table.")
                stay.stand_up()
                self._arrived, self._sent_away = False, message
                if not self.visit.venue.shared:
                    self._go_home()
        stay.hear(notice)

    def _opening(self, wish: str, *, shared: bool) -> Open:
        game, *pairs = commands.split_pairs(commands.by_short_name(wish)) or [""]
        if game.lower() in PRESETS:
            game, pairs = "poker", [f"preset={game}", *pairs]
        given = (*self._launch.pairs, *pairs)
        game = commands.game_named(game, in_room=self.visit is not None)
        return opening(game, self._preferences, given, shared=shared)


def _ways_in(invitation: Invitation) -> list[str]:
    """The warning follows the links that it is true of."""
    first, *others = invitation.link, *invitation.others
    if first.startswith("https:"):
        local = [f"On the room's own network, they can also use {' or '.join(others)}", WARNING]
        return [f"Phones join from anywhere at {first}", *(local if others else ())]
    fallback = f"If they cannot reach that: {' or '.join(others)}" if others else ""
    return [f"Phones join at {first}", WARNING, fallback]


def _introduction(welcome: Welcome, chosen_name: str | None) -> str:
    room = f"The room is called {welcome.room}." if welcome.room else ""
    if welcome.known:
        return tidy(f"{room} You are {welcome.name}.")
    if chosen_name is None and not welcome.sheet:
        how = "For another name, start cardc with --name."
        return tidy(f"{room} You are {welcome.name}, after your login. {how}")
    return tidy(room)
