"""The terminal's time in one room: who takes each line, and who tells each notice.

A line goes to the first of these that knows it: an open question, form or list, a command, a
move of the game, a newcomer's guess at a command, and last the name of anything that the room's
menu lists. That last step is why a new report needs no code in the terminal.
"""

from collections.abc import Callable
from functools import partial

from cardc.text import commands, help, usages
from cardc.text.commands import Command, Run, described
from cardc.text.confirmation import Confirmation
from cardc.text.console import Console
from cardc.text.exchange import Exchange, refusal_words
from cardc.text.seat import Seat
from cardc.text.sheet_reader import SheetReader
from cardc.text.table_commands import TableCommands
from cardc.text.table_list import TableList
from cardc.visit import Visit
from cardproto.base import Refused
from cardproto.notices import Error, Notice, Update
from cardproto.requests import AskSheet, GiveBack, Open
from cardproto.sheets import Item
from cardproto.text import NAME_LENGTH, tidy
from cardscene.closed_offers import NO_REASON
from cardscene.narration import is_provisional
from cardscene.sheets.sentences import item_words


class Stay:
    def __init__(
        self,
        console: Console,
        visit: Visit,
        name: str,
        opening: Callable[[str], Open],
        go_home: Callable[[], None],
    ) -> None:
        """`name` is what the player asks to be called. `opening` makes the request for a new
        table, from what follows the word `open`."""
        self._name = tidy(name)[:NAME_LENGTH].strip()
        self._console, self._visit = console, visit
        self._opening, self._go_home = opening, go_home
        self._exchange = Exchange(console, visit)
        self._reader = SheetReader(console, self._exchange, visit.link)
        self._confirmation = Confirmation(console, self._exchange)
        self.tables = TableList(console, visit, self._reader, self._confirmation)
        #: None in the lobby. A watcher has one too.
        self.seat: Seat | None = None
        #: The nights whose results have been read out, at whichever table.
        self._results_told: set[str] = set()

    @property
    def busy(self) -> bool:
        """Whether the next line should wait.

        A script's also waits for a report to be finished, and in a solo game for its turn.
        """
        if self.seat and is_provisional(self.seat.scene.update):
            return True
        if not self._console.scripted:
            return False
        if self._reader.working:
            return True
        return self.seat is not None and self.seat.busy and not self._visit.venue.shared

    def obey(self, line: str, others: list[Command]) -> None:
        """`others` are the commands that work outside a room as well."""
        if self._reader.asks_for_a_sum and self.seat and self.seat.is_worded_move(tidy(line)):
            self._reader.give_up_form()  # The turn clock does not wait for it.
        if self._confirmation.answer(line) or self._reader.answer(line) or not (line := tidy(line)):
            return
        if self._name_is_taken:
            self._insist_on_who(line, others)
            return
        known = self.commands() + others
        # The rest come after the moves, because poker's command `finish` is a move in Patience.
        applying = [command for command in known if command.applies]
        if commands.obey(applying, line) or (self.seat and self.seat.move(line)):
            return
        if not commands.obey(known, commands.meant(line, in_room=True)):
            self._reader.look_in(self._menu, partial(self._open_by_name, line))

    @property
    def _name_is_taken(self) -> bool:
        """Whether the room does not know this device, and has had to put a number to its name."""
        welcome = self._visit.link.welcome
        if self.seat or not welcome or welcome.known or welcome.sheet != "who":
            return False
        return bool(self._name) and welcome.name.strip() != self._name

    def _insist_on_who(self, line: str, others: list[Command]) -> None:
        """Or a regular on a new computer would play as "Cy 2", with a second row on the tab."""
        leaving = described(usages.LOBBY, {"leave": lambda _: self._go_home()})
        if not commands.obey(others + leaving, commands.meant(line, in_room=True)):
            self._console.say(f"The name {self._name} is in use here, so first say who you are.")
            self.ask_who()

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, Update) and self.seat is None:
            self.stand_up()
            self.seat = Seat(self._console, self._visit, self._exchange, notice, self._results_told)
        if isinstance(notice, Error):
            self._console.say(refusal_words(notice))
            if notice.code == "say_who":
                self.ask_who()
        if self.seat:
            self.seat.hear(notice)
        self._exchange.hear(notice)

    def ask_who(self) -> None:
        """Reads out the room's people, if it does not know this key and it may be one of theirs."""
        welcome = self._visit.link.welcome
        if welcome and welcome.sheet and not self.seat:
            self._reader.open(AskSheet(welcome.sheet))

    def stand_up(self) -> None:
        self._reader.close()
        self._confirmation.close()
        if self.seat:
            self.seat.clock_warning.cancel()
        self.seat = None

    def commands(self) -> list[Command]:
        anywhere: dict[str, Run] = {
            "menu": lambda _: self._reader.open(self._menu),
            "club [TAB]": partial(self._reader.open, AskSheet("club")),
            "tab [PART]": partial(self._reader.open, AskSheet("tab")),
            "progress [TAB]": partial(self._reader.open, AskSheet("progress")),
            "drills": lambda _: self._reader.open(AskSheet("drills")),
            "chart [SEAT] [DEPTH]": self._chart,
            "night ID": self._night,
            "let in NAME": partial(self._answer_door, allow=True),
            "turn down NAME": partial(self._answer_door, allow=False),
            "back": lambda _: self._reader.back(),
        }
        lobby: dict[str, Run] = {
            "tables": lambda _: self.tables.list_all(),
            "open GAME [KEY=VALUE]...": self._open,
            "join NUMBER": self.tables.join,
            "watch NUMBER": self.tables.watch,
            "leave": lambda _: self._go_home(),
        }
        if self.seat:
            here = [command for group in self.table_commands().values() for command in group]
        else:
            here = described(usages.LOBBY, lobby)
        return here + described(usages.IN_ROOM, anywhere)

    def table_commands(self) -> dict[str, list[Command]]:
        """By the heading that help lists them under."""
        assert self.seat
        parts = self._console, self._exchange, self._reader, self._confirmation
        return TableCommands(*parts, self.seat).by_heading()

    @property
    def _menu(self) -> AskSheet:
        return AskSheet("menu" if self.seat else "lobby")

    def _open(self, wish: str) -> None:
        self._exchange.send(self.tables.house_game(wish) or self._opening(wish))

    def _answer_door(self, name: str, *, allow: bool) -> None:
        if not name:
            raise Refused("unclear", "Add their name. Type people to hear who is waiting.")
        self._exchange.send(GiveBack(name[:NAME_LENGTH], allow))

    def _chart(self, words: str) -> None:
        self._reader.open(AskSheet("starting_hands", words[:100]))

    def _night(self, id: str) -> None:
        if not id:
            raise Refused("unclear", "Which night? Type club past to hear them.")
        self._reader.open(AskSheet("ledger", id[:40]))

    def _open_by_name(self, line: str, items: list[Item]) -> None:
        """An item goes by its id or its label, and what follows the name is one of its tabs."""
        typed = f"{line.lower().removeprefix('the ')} "
        for item in items:
            offer = item.offer
            for name in (offer.label.lower().removeprefix("the "), offer.id.replace("_", " ")):
                if not typed.startswith(f"{name} "):
                    continue
                if isinstance(offer.makes, AskSheet):
                    self._reader.open(offer.makes, typed.removeprefix(name).strip())
                    return
                if offer.makes is None and self.seat:
                    why = self.seat.why_closed(offer.id)
                    raise Refused("not_now", item_words(item) if why == NO_REASON else why)
        if self.seat and typed == "end ":
            raise Refused("unclear", "To end the game for everybody, the host types finish.")
        if self.seat and commands.meant(line, in_room=True).lower().startswith("open "):
            raise Refused(
                "not_now",
                "A table is opened from the lobby, so type leave first. "
                "A host can take everybody along, by typing another game.",
            )
        self._reader.ask_for_name_again(line)
        raise help.unknown(line)
