"""The terminal's menu and lobby: getting into a room, and to a table in it."""

import sys
from collections.abc import Callable

import msgspec

from cardc import preferences_file
from cardc.launch import Launch
from cardc.link import pins, venue
from cardc.link.link import ROOM_PASSWORD, TABLE_PASSWORD
from cardc.link.nearby import Nearby
from cardc.link.profile import Profile
from cardc.link.whereabouts import whereabouts
from cardc.plan import Plan, opening
from cardc.text import commands, help, usages
from cardc.text.commands import Command, Run, described
from cardc.text.console import Console
from cardc.text.seat import Seat
from cardc.visit import Visit
from cardproto import fields
from cardproto.address import Address
from cardproto.base import Refused
from cardproto.games import GAMES
from cardproto.keys import short
from cardproto.notices import Club, Error, Invitation, Ledger, Left, Lobby, Notice, Update
from cardproto.requests import AskClub, AskLedger, Join, Open, Request
from cardproto.text import tidy
from cardscene import listings
from cardscene.invitations import WARNING
from cardscene.night import ledgers
from cardscene.night.presets import PRESETS

_SEARCH_S = 2


class Hall:
    def __init__(self, console: Console, profile: Profile, launch: Launch) -> None:
        self.visit: Visit | None = None
        #: Whether the command line's own wish has yet to come true. If it fails, so does cardc.
        self.unproven = False
        self._console, self._profile, self._launch = console, profile, launch
        self._preferences, warnings = preferences_file.load()
        self._seat: Seat | None = None
        self._joining: Join | None = None
        #: Takes the next line, which answers a question.
        self._question: Callable[[str], None] | None = None
        #: Whether the lobby or a table has been shown since connecting.
        self._arrived = False
        self._wants_table = False
        self._retrying = False
        self._sent_away = ""
        self._listed: list[str] = []
        console.say(*warnings)

    def greet(self) -> None:
        unfinished = "continue, " if self._profile.unfinished else ""
        self._console.say(
            f"cardd, the card room. The games are {', '.join(GAMES)}; {usages.PRESET_NAMES}.",
            f"Type {unfinished}play GAME, host, rooms, join HOST, help or quit.",
        )

    def solo(self, wish: str) -> None:
        table = self._opening(wish, shared=False)
        self._go(venue.private(self._profile, table.settings.get("seed") is not None), Plan(table))

    def host(self, wish: str | None) -> None:
        table = self._opening(wish, shared=True) if wish else None
        self._go(venue.hosted(self._launch.listen, self._launch.web), Plan(table))

    def join(self, address: Address) -> None:
        self._go(venue.Remote(address), Plan())

    def close(self) -> None:
        self._stand_up()
        visit, self.visit = self.visit, None
        if visit:
            visit.close()

    def settled(self) -> bool:
        """Whether the next line may be taken. Alone, a script's line waits for its turn."""
        if self.visit is None or self._question or self._retrying:
            return True
        if not self._arrived:
            return False
        waits = self._console.scripted and not self.visit.venue.shared
        return not (waits and self._seat and self._seat.busy)

    def obey(self, line: str) -> None:
        if question := self._question:
            self._question = None
            question(line)
            return
        line = tidy(line)
        if not line or commands.obey(self._commands(), line):
            return
        if self._seat and self._seat.move(line):
            return
        if not commands.obey(self._commands(), commands.meant(line, in_room=bool(self.visit))):
            self._console.say(f"I do not know {fields.quoted(line)}. Type help for the commands.")

    def _commands(self) -> list[Command]:
        if self._seat:
            here = [command for group in self._seat.commands().values() for command in group]
        elif self.visit:
            lobby: dict[str, Run] = {
                "tables": lambda _: self._list_tables(),
                "open GAME [KEY=VALUE]...": self._open,
                "join NUMBER": self._sit,
                "watch NUMBER": lambda text: self._sit(text, watch=True),
                "club": lambda _: self._send(AskClub()),
                "night ID": lambda id: self._send(AskLedger(id[:40])),
                "leave": lambda _: self._go_home(),
            }
            here = described(usages.LOBBY, lobby)
        else:
            start: dict[str, Run] = {
                "play GAME [KEY=VALUE]...": self.solo,
                "host [GAME]": self.host,
                "join HOST": lambda text: self.join(Address.parse(text)),
                "rooms": lambda _: self._look_around(),
                "continue": lambda _: self._continue(),
            }
            abouts = dict(usages.START)
            if recent := pins.recent():
                abouts["join HOST"] += f", as in join {recent[0].brief}"
            here = described(abouts, start)
        if self.visit and self.visit.venue.shared:
            here += described(usages.SHARED_ROOM, {"phones": self._phones})
        always: dict[str, Run] = {"help [WORD]": self._help, "quit": lambda _: self._console.quit()}
        return here + described(usages.ANYWHERE, always)

    def _help(self, word: str) -> None:
        moves = self._seat.words.commands if self._seat else {}
        here = moves | {command.usage: command.about for command in self._commands()}
        if word:
            lines = help.about(word, here)
        elif self._seat:
            groups = {"Moves": [usage.partition(",")[0] for usage in moves]}
            for title, group in self._seat.commands().items():
                groups[title] = [command.usage for command in group]
            lines = [f"{title}: {', '.join(group)}." for title, group in groups.items()]
            lines.append("Type help and a command for more, help topics for the manual, or quit.")
        else:
            lines = [*commands.explained(here), help.topic_list()]
        self._console.say(*lines)

    def _go(self, place: venue.Venue, plan: Plan) -> None:
        name = self._launch.player_name(self._preferences)
        self.visit = Visit(
            self._console.loop.reactor,
            place,
            self._profile,
            name,
            plan,
            self._preferences.general.face,
        )
        self.visit.on_notice, self.visit.on_state = self._heard, self._changed
        self._arrived, self._wants_table = False, bool(plan.open or plan.table)
        self.visit.link.connect()

    def _phones(self, _: str = "") -> None:
        def heard(notice: Notice) -> None:
            if isinstance(notice, Invitation):
                self._console.say(f"Phones join at {notice.link}", WARNING)
                if notice.others:
                    self._console.say(f"If they cannot reach that: {' or '.join(notice.others)}")
            elif isinstance(notice, Error):
                self._console.say(notice.message)
            self._console.answered()

        assert self.visit
        self._console.await_answer()
        self.visit.link.invite(heard)

    def _stand_up(self) -> None:
        if self._seat:
            self._seat.clock_warning.cancel()
        self._seat = None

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

    def _continue(self) -> None:
        if not (game := self._profile.unfinished):
            raise Refused("unclear", "There is no unfinished game.")
        self._go(
            venue.again(game.where, self._profile, self._launch.listen, self._launch.web),
            Plan(table=game.table),
        )

    def _changed(self) -> None:
        assert self.visit
        link, say = self.visit.link, self._console.say
        was_retrying, self._retrying = self._retrying, link.state == "retrying"
        if self._retrying and not was_retrying:
            say("The connection was lost. Trying again.")
            if self._seat:
                self._seat.clock_warning.cancel()
        elif link.state == "up" and link.venue.shared:
            say(f"{whereabouts(link)}. The room's key is {short(link.fingerprint)}.")
            if self._launch.web and link.venue.where == "hosted":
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
        assert self.visit
        if isinstance(notice, Update):
            self._seat = self._seat or Seat(self._console, self.visit)
            self._arrived, self._wants_table, self.unproven = True, False, False
        if isinstance(notice, Left):
            self._console.say(notice.message or "You have left the table.")
            self._stand_up()
            self._arrived, self._sent_away = False, notice.message
            if not self.visit.venue.shared:
                self._go_home()
        elif self._seat:
            if not self._seat.hear(notice):
                self._console.proceed()
                return
        elif isinstance(notice, Lobby):
            self._see_lobby(notice)
            self._console.proceed()
            return
        elif isinstance(notice, Error):
            self._refused(notice)
        elif isinstance(notice, Club | Ledger):
            tell = (
                ledgers.club_words(notice) if isinstance(notice, Club) else ledgers.spoken(notice)
            )
            self._console.say(*tell)
        else:
            return
        self._console.answered()

    def _see_lobby(self, lobby: Lobby) -> None:
        if not self._arrived and not self._wants_table:
            self._arrived, self.unproven = True, False
            self._list_tables()
        elif self._arrived:
            for table in lobby.tables:
                if table.game in GAMES and table.table not in self._listed:
                    self._listed.append(table.table)
                    self._console.say(f"New: table {len(self._listed)}, {listings.told(table)}.")

    def _refused(self, error: Error) -> None:
        if error.code in TABLE_PASSWORD and (join := self._joining):
            replace = msgspec.structs.replace
            self._ask_password(error.message, lambda text: self._send(replace(join, password=text)))
        elif self._arrived:
            self._console.say(error.message)
        else:
            self._fail(error.message)

    def _list_tables(self) -> None:
        tables = listings.known(self.visit.lobby if self.visit else None)
        self._listed = [table.table for table in tables]
        self._console.say(
            *(f"Table {n}: {listings.told(table)}." for n, table in enumerate(tables, 1)),
            "Type join NUMBER, watch NUMBER or open GAME."
            if tables
            else f"There are no tables. Type open and one of {', '.join(GAMES)}.",
        )

    def _open(self, text: str) -> None:
        self._send(self._opening(text, shared=True))

    def _opening(self, wish: str, *, shared: bool) -> Open:
        game, *pairs = wish.split() or [""]
        if game.lower() in PRESETS:
            game, pairs = "poker", [f"preset={game}", *pairs]
        given = (*self._launch.pairs, *pairs)
        return opening(commands.game_named(game), self._preferences, given, shared=shared)

    def _sit(self, text: str, watch: bool = False) -> None:
        text = text or ("1" if len(self._listed) == 1 else "")
        self._joining = Join(
            self._listed[commands.numbered(text, len(self._listed), "table")], watch
        )
        self._send(self._joining)

    def _send(self, request: Request) -> None:
        assert self.visit
        self.visit.send(request)
        self._console.await_answer()
