"""The commands at a table. Each is a short way to an offer of the scene, or to a sheet.

None of them knows a rule. One that takes an offer says why if that is closed, and one that fills
in a form hands its text to the room, which reads it. They are made afresh for each typed line.
"""

from functools import partial

from msgspec.structs import replace

from cardc.text import usages
from cardc.text.commands import Command, Run, numbered, pairs
from cardc.text.confirmation import Confirmation
from cardc.text.console import Console
from cardc.text.exchange import Exchange
from cardc.text.form_dialogue import check_length, fill_in_at_once
from cardc.text.seat import Seat
from cardc.text.sheet_reader import SheetReader
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.games import spec
from cardproto.notices import SheetNotice
from cardproto.numerals import whole_number
from cardproto.offers import Intent, Offer, Press
from cardproto.requests import AskHand, AskPar, AskSheet, Chat, FillIn, Leave, Request, SitOut
from cardproto.sheets import Form, Item, Report, Text
from cardproto.text import CHAT_LENGTH
from cardscene import prompts, table
from cardscene.kit.words import has_tricks, trick_words
from cardscene.poker import odds
from cardscene.poker.sheets import guide
from cardscene.sheets.menus import has_game_to_lose
from cardscene.table import can_start_short

#: A usage, what carries it out, and whether help lists it at this table.
_Entry = tuple[str, Run, bool]


class TableCommands:
    def __init__(
        self,
        console: Console,
        exchange: Exchange,
        reader: SheetReader,
        confirmation: Confirmation,
        seat: Seat,
    ) -> None:
        self._console, self._exchange, self._reader, self._seat = console, exchange, reader, seat
        self._confirmation = confirmation
        self._scene, self._update = seat.scene, seat.scene.update
        self._game = spec(self._update.game)

    def by_heading(self) -> dict[str, list[Command]]:
        def described(entries: list[_Entry], abouts: dict[str, str]) -> list[Command]:
            return [Command(usage, abouts[usage], run, shown) for usage, run, shown in entries]

        on_offer = self._scene.commands()
        games_own: list[_Entry] = [
            (usage, partial(self._games_own, usage), usage in on_offer)
            for usage in self._scene.TYPED
        ]
        return {
            "Questions": described(self._questions(), usages.TABLE),
            "Table": described(self._deeds() + games_own, usages.TABLE | self._scene.TYPED),
            "As host": described(self._hosts_deeds(), usages.AS_HOST),
        }

    def _questions(self) -> list[_Entry]:
        poker, ranked = self._seat.poker is not None, bool(self._game.boards)
        told = ("hand", "pot", "players", "last")
        return [
            *(self._kit_questions() if self._game.is_kit else ()),
            *((word, partial(self._tell, word), True) for word in told),
            ("hint [SKILL]", self._hint, True),
            ("stats [TAB]", self._opens("statistics"), True),
            ("odds [CARDS]", self._odds, self._seat.words.has_odds),
            ("ledger", self._opens("ledger"), poker),
            ("hands", self._opens("hands"), poker),
            ("recall NUMBER", self._recall, poker),
            ("review [NUMBER|night]", self._review, poker),
            ("clock", self._opens("tournament"), self._update.tournament is not None),
            ("scores [MODE]", self._opens("scores"), ranked),
            ("par", lambda _: self._exchange.send(AskPar()), ranked),
        ]

    def _kit_questions(self) -> list[_Entry]:
        def tell_trick(_: str, *, last: bool) -> None:
            self._console.say(trick_words(self._update, last=last))

        return [
            ("scores", self._opens("score_sheet"), True),
            ("score", self._opens("score_sheet"), False),
            ("rules", lambda _: self._reader.open(AskSheet("help", self._update.game)), True),
            ("trick", partial(tell_trick, last=False), has_tricks(self._update)),
            ("last trick", partial(tell_trick, last=True), has_tricks(self._update)),
        ]

    def _deeds(self) -> list[_Entry]:
        drop_in, host = self._game.drop_in, table.is_host(self._update)
        return [
            ("ready", self._takes("ready"), True),
            ("start now", self._takes("start"), host and can_start_short(self._update)),
            ("start", self._start, host),
            ("say TEXT", self._say, True),
            ("pause", self._takes("pause"), True),
            ("resume", self._takes("resume"), True),
            ("sit out", lambda _: self._sit(out=True), drop_in or self._game.is_kit),
            ("sit in", lambda _: self._sit(out=False), drop_in or self._game.is_kit),
            ("sit down", self._takes("sit_down"), self._update.seat is None),
            ("just watch", self._takes("just_watch"), self._scene.allows("just_watch")),
            ("will MOVE", self._will, self._seat.poker is not None),
            ("rebuy [AMOUNT]", self._rebuy, drop_in),
            ("top up [AMOUNT]", self._add_chips, drop_in and not self._update.settings.directed),
            ("save [FORMAT]", self._seat.save, self._seat.words.has_history),
            ("claim", self._takes("claim"), self._game.real_time),
            ("leave now", lambda _: self._exchange.send(Leave()), True),
            ("leave", self._leave, True),
        ]

    def _hosts_deeds(self) -> list[_Entry]:
        host = table.is_host(self._update)
        drop_in = host and self._game.drop_in
        return [
            ("set [KEY=VALUE]...", self._set, host),
            ("restart [KEY=VALUE]...", lambda text: self._fill_in("restart", pairs(text)), host),
            ("give back NAME", self._give_back, host),
            ("remove NAME", self._remove, host),
            ("give SEAT [WATCHER]", self._give, host),
            ("add computer", self._takes("add_computer"), drop_in),
            ("finish", self._takes("finish"), drop_in or (host and self._game.is_kit)),
            ("correct NAME STACK", self._correct, drop_in),
        ]

    # The scene's offers

    def _made(self, intent: Intent) -> Request:
        request = self._scene.made(intent)
        if not isinstance(request, Request):
            raise Refused("not_now", self._seat.why_closed(intent.offer))
        return request

    def _take(self, offer: str) -> None:
        self._carry_out(Intent(offer))

    def _carry_out(self, intent: Intent) -> None:
        request = self._made(intent)
        if warning := self._warning(self._scene.offers[intent.offer]):
            self._confirmation.ask(warning, partial(self._exchange.send, request))
        else:
            self._exchange.send(request)

    def _warning(self, offer: Offer) -> str:
        """What the player must hear and agree to first, if anything."""
        update = self._update
        in_doubt = isinstance(offer, Press) and offer.doubt and update.own_seat is None
        if offer.id in prompts.PAID_FOR and update.settings.price and in_doubt:
            return f"{offer.spoken or offer.label}."
        if offer.id in ("start", "fill") and in_doubt:
            who = table.who_has_not_agreed(update)
            return f"{who}, and would be bought in{prompts.for_price(update)}."
        if offer.id == "ready" and update.phase == "over" and update.settings.price:
            return f"This game is over. That is a new one{prompts.for_price(update)}."
        if offer.id == "finish" and self._game.is_kit and update.phase != "between":
            return "That ends the game now, and the deal in play does not count."
        return ""

    def _takes(self, offer: str) -> Run:
        return lambda _: self._take(offer)

    def _games_own(self, usage: str, rest: str) -> None:
        self._carry_out(self._scene.typed(usage, rest))

    def _leave(self, _: str) -> None:
        if has_game_to_lose(self._update):
            if self._game.real_time and self._scene.allows("pause"):
                self._take("pause")  # A race would be lost while the question is read.
            self._opens("leave")("")
        else:
            self._exchange.send(Leave())

    def _start(self, _: str) -> None:
        """Where no computers can be seated, all that is left of it is `ready`."""
        if self._scene.allows("fill") or not self._scene.allows("ready"):
            self._take("fill")
            return
        if not table.is_host(self._update):
            self._console.say("Only the host can seat computers, so this only makes you ready.")
        self._take("ready")

    def _sit(self, *, out: bool) -> None:
        """One offer does both, by turns."""
        request = self._made(Intent("sit_out"))
        if request != SitOut(out):
            already = "You are sitting out already." if out else "You are not sitting out."
            raise Refused("not_now", already)
        self._exchange.send(request)

    def _hint(self, skill: str) -> None:
        request = self._made(Intent("advice"))
        self._exchange.send(replace(request, skill=skill.lower()[:40] or None))

    def _rebuy(self, amount: str) -> None:
        if amount:
            self._top_up({"amount": amount})
        elif self._scene.allows("add_on"):
            self._take("add_on")
        elif self._scene.allows("top_up") and not self._scene.allows("rebuy"):
            # A form would take the next line as its sum, and that line may well be a move.
            self._exchange.fetch(AskSheet("top_up"), self._tell_how_to_top_up)
        else:
            self._take("rebuy")

    def _tell_how_to_top_up(self, notice: SheetNotice) -> None:
        if isinstance(notice.body, Form):
            (field,) = notice.body.groups[0].fields
            how = f"To top up, add the sum, as in rebuy {field.value}."
            self._console.say(f"{how} {field.help}")

    def _add_chips(self, amount: str) -> None:
        if amount:
            self._top_up({"amount": amount})
        else:
            self._reader.open(AskSheet("top_up"))

    def _top_up(self, values: dict[str, str]) -> None:
        """The room works out the price, from a draft."""

        def buy(seq: int | None = None) -> None:
            fill_in_at_once(self._console, self._exchange, AskSheet("top_up"), values, seq)

        def heard(notice: SheetNotice) -> None:
            if isinstance(notice.body, Form) and notice.body.doubt:
                self._confirmation.ask(f"{notice.body.submit}.", buy)
            else:
                buy()

        check_length(values)
        self._exchange.fetch(FillIn("top_up", "", values, draft=True), heard)

    def _give_back(self, name: str) -> None:
        self._take(f"give_back:{_as_written(name, self._update.claims)}")

    # Sheets

    def _opens(self, sheet: str) -> Run:
        return partial(self._reader.open, AskSheet(sheet))

    def _fill_in(self, form: str, values: dict[str, str], about: str = "") -> None:
        fill_in_at_once(self._console, self._exchange, AskSheet(form, about), values)

    def _set(self, text: str) -> None:
        if text:
            self._fill_in("settings", pairs(text))
        else:
            self._reader.open(AskSheet("settings"))

    def _review(self, which: str) -> None:
        def review_latest(items: list[Item]) -> None:
            hands = [each.offer.makes for each in items if isinstance(each.offer.makes, AskHand)]
            if not hands:
                raise Refused("not_now", "No hand has been finished yet.")
            self._reader.open(AskSheet("coach", str(hands[0].number)))

        if not which:
            self._reader.look_in(AskSheet("hands"), review_latest)
        elif which.lower() in ("night", "all"):
            self._reader.open(AskSheet("coach", "costliest"))
        else:
            self._reader.open(AskSheet("coach", str(_hand_number(which))))

    def _remove(self, who: str) -> None:
        seat, name = self._player(who)
        self._take_about_player(name, f"remove:{seat}", "That player cannot be removed.")

    def _give(self, text: str) -> None:
        who, _, watcher = text.partition(" ")
        seat, name = self._player(who)
        heir = _as_written(watcher, self._update.watchers)
        if heir and heir not in self._update.watchers:
            raise Refused("illegal", f"Nobody called {quoted(heir)} is watching.")
        why_not = "A seat can be given away only while its player is away, and not in a tournament."
        self._take_about_player(name, f"give:{seat}:{heir}", why_not)

    def _take_about_player(self, name: str, offer: str, why_not: str) -> None:
        def take(items: list[Item]) -> None:
            item = next((each for each in items if each.offer.id == offer), None)
            if item is None:
                raise Refused("not_now", why_not)
            self._reader.take(item)

        self._reader.look_in(AskSheet("player", name), take)

    def _correct(self, text: str) -> None:
        if text.lower() in ("", "a stack"):  # That is the menu's name for it.
            self._reader.open(AskSheet("correct"))
            return
        who, _, stack = text.rpartition(" ")
        seat, _ = self._player(who.strip())

        def fill_in(items: list[Item]) -> None:
            form = next(each.offer.makes for each in items if each.offer.id == f"seat:{seat}")
            if not isinstance(form, AskSheet):
                raise Refused("not_now", "That seat is empty.")
            self._fill_in(form.sheet, {"stack": stack}, form.about)

        self._reader.look_in(AskSheet("correct"), fill_in)

    def _player(self, who: str) -> tuple[int, str]:
        """For the host: the seat and the name of a player who was named by either."""
        table.check_host(self._update)
        names = [player.name if player else "" for player in self._update.players]
        name = _as_written(who, tuple(names))
        if who and name in names:
            return names.index(name), name
        if who and not who.isdecimal():
            raise Refused("unclear", f"Nobody called {quoted(who)} is at this table.")
        seat = numbered(who, len(names), "seat")
        if not names[seat]:
            raise Refused("not_now", "That seat is empty.")
        return seat, names[seat]

    # The rest

    def _tell(self, query: str, _: str) -> None:
        self._console.say(self._seat.narrator.answer(query))

    def _odds(self, cards: str) -> None:
        if self._seat.poker and not cards and odds.can_read_the_betting(self._update):
            self._exchange.fetch(AskSheet("guide", guide.ODDS), self._say_texts)
        else:
            said = self._seat.words.odds(cards, self._update)
            self._console.say(said or "This game has no odds.")

    def _say_texts(self, notice: SheetNotice) -> None:
        blocks = notice.body.blocks if isinstance(notice.body, Report) else ()
        self._console.say(" ".join(block.text for block in blocks if isinstance(block, Text)))

    def _recall(self, number: str) -> None:
        self._exchange.send(AskHand(_hand_number(number)))

    def _will(self, move: str) -> None:
        if self._seat.poker is None:
            raise Refused("illegal", "Only in poker can a move be chosen before its turn.")
        self._seat.poker.will(move)

    def _say(self, text: str) -> None:
        if len(text) > CHAT_LENGTH:
            raise Refused("unclear", f"A line of chat has up to {CHAT_LENGTH} characters.")
        self._exchange.send(Chat(text))


def _as_written(typed: str, names: tuple[str, ...]) -> str:
    """The name that was meant, whatever capitals it was typed with."""
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def _hand_number(text: str) -> int:
    number = whole_number(text)
    if number < 1:
        raise Refused("unclear", "Hands are numbered from 1.")
    return number
