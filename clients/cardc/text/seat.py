"""A table in the terminal: each update as sentences, and typed lines as moves."""

import re
from collections.abc import Callable
from functools import partial

import msgspec

from cardc import history
from cardc.clock_warning import ClockWarning
from cardc.reviewing import Reviewing
from cardc.text import usages
from cardc.text.commands import Command, Run, described, numbered
from cardc.text.console import Console
from cardc.visit import Visit
from cardproto import requests
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.notices import (
    Advice,
    Club,
    Error,
    Hands,
    Ledger,
    Notice,
    Par,
    Recalled,
    Reviewed,
    Scores,
    Stats,
    Update,
)
from cardproto.numerals import whole_number
from cardproto.offers import Intent
from cardproto.text import CHAT_LENGTH
from cardscene import scene_kind, scene_of, table
from cardscene.narration import Narrator
from cardscene.poker import early, review
from cardscene.words import AnyUpdate

_MOVE = "move"
#: The best skill may think for a while.
_THINKING_S = 30
#: A script waits for the coach. A person may play on meanwhile.
_REVIEWING_S = 600
#: Of a night's review: how often its progress is told, and how many of its costliest decisions.
_TOLD_EVERY, _MOST_TOLD = 20, 10


class Seat:
    def __init__(self, console: Console, visit: Visit) -> None:
        assert visit.link.update
        self._console, self._visit = console, visit
        self._update: AnyUpdate = visit.link.update
        self._spec = spec(self._update.game)
        self.words = scene_kind(self._update.game).words
        self._narrator = Narrator(lambda command: f"Type {command}")
        self.clock_warning = ClockWarning(console.loop.reactor, console.say)
        self._typing_told: set[str] = set()
        self._early: early.Early | None = None
        self._raising_told = False
        #: What would answer the latest request, besides an error.
        self._answers: Callable[[Notice], bool] = lambda notice: True

    @property
    def busy(self) -> bool:
        """Whether the game is going on with nothing for this player to do yet."""
        update = self._update
        if update.phase == "paused":
            return update.halt is not None and update.halt.reason == "resuming"
        return update.phase == "waiting" or (update.phase == "playing" and not update.legal)

    def commands(self) -> dict[str, list[Command]]:
        """By the heading that help lists them under."""
        scene = scene_of(self._update)
        asking = described(usages.TABLE, self._questions())
        for word, (about, lines) in scene.reports().items():
            asking.append(Command(word, about, partial(self._report, lines)))
        made = described(usages.TABLE, self._deeds())
        for usage, about in scene.commands().items():
            made.append(Command(usage, about, partial(self._intend, usage)))
        groups = {"Questions": asking, "Table": made}
        if table.is_host(self._update):
            groups["As host"] = described(usages.AS_HOST, self._hosts_deeds())
        return groups

    def move(self, line: str) -> bool:
        """Whether the line was a move."""
        action = self.words.parse(line, self._update)
        if action is not None:
            self._send(requests.Act(self._update.seq, msgspec.to_builtins(action), id=_MOVE))
            self._answers = lambda notice: getattr(notice, "acted", None) == _MOVE
        return action is not None

    def hear(self, notice: Notice) -> bool:
        """Tells the notice, and gives whether it answers the latest request."""
        say = self._console.say
        match notice:
            case Update():
                self._update = notice
                alone = notice.phase == "waiting" and not self._visit.venue.shared
                fills = notice.phase == "waiting" and table.is_host(notice)
                now = " start now to leave seats empty," if self._spec.drop_in else ""
                how = f"Type ready,{now} or start to fill up with AI," if fills else "Type ready"
                say(*self._narrator.tell(notice, "" if alone else how))
                self.clock_warning.follow(notice)
                self._tell_typing()
                self._tell_raising()
                self._play_early()
            case Error(_, message):
                say(message)
                return True
            case _:
                say(*scene_of(self._update).answer(notice))
        return self._answers(notice)

    def _questions(self) -> dict[str, Run]:
        runs: dict[str, Run] = {
            word: partial(self._answer, word) for word in ("hand", "pot", "players", "last")
        }
        runs["hint [SKILL]"] = self._hint
        runs["stats"] = lambda _: self._send(requests.AskStats(), Stats)
        if self.words.has_odds:
            runs["odds [CARDS]"] = self._odds
        if self._spec.drop_in:
            runs |= {
                "ledger": self._ledger,
                "hands": self._hands,
                "recall NUMBER": self._recall,
                "review [NUMBER|night]": self._review,
                "club": self._club,
            }
        if self._spec.boards:
            runs |= {"scores [MODE]": self._scores, "par": self._par}
        return runs

    def _deeds(self) -> dict[str, Run]:
        runs: dict[str, Run] = {
            "ready": self._sends(requests.Ready()),
            "start now": self._sends(requests.Ready(now=True)),
            "start": self._sends(requests.Ready(fill=True)),
            "say TEXT": self._say,
            "pause": self._sends(requests.Pause()),
            "resume": self._sends(requests.Pause(False)),
        }
        if self._spec.drop_in:
            runs |= {
                "sit out": self._sends(requests.SitOut()),
                "sit in": self._sends(requests.SitOut(False)),
                "will MOVE": self._will,
                "rebuy [AMOUNT]": self._rebuy,
            }
        if self.words.has_history:
            runs["save [FORMAT]"] = self._save
        if self._spec.real_time:
            runs["claim"] = self._sends(requests.Claim())
        runs["leave"] = lambda _: self._leave()
        return runs

    def _hosts_deeds(self) -> dict[str, Run]:
        runs: dict[str, Run] = {
            "set KEY=VALUE...": self._configure,
            "restart [KEY=VALUE]...": self._restart,
            "give back NAME": self._give_back,
            "remove NAME": self._remove,
            "give SEAT [WATCHER]": self._give,
        }
        if self._spec.drop_in:
            runs |= {
                "add computer": self._sends(requests.AddComputer()),
                "finish": self._sends(requests.Finish()),
                "correct NAME STACK": self._correct,
            }
        return runs

    def _sends(self, request: requests.Request) -> Run:
        return lambda _: self._send(request)

    def _answer(self, query: str, _: str) -> None:
        self._console.say(self._narrator.answer(query))

    def _send(self, request: requests.Request, answer: type[Notice] = Update) -> None:
        self._visit.link.send(request)
        self._answers = lambda notice: isinstance(notice, answer)
        if answer is Update:
            self._console.await_answer()
        else:
            self._console.await_answer(_THINKING_S)

    def _intend(self, usage: str, rest: str) -> None:
        scene = scene_of(self._update)
        if not isinstance(made := scene.made(scene.typed(usage, rest)), requests.Request):
            raise Refused("illegal", "That is not on offer just now.")
        self._send(made)

    def _leave(self) -> None:
        self._visit.leave(keep=False)
        self._answers = lambda notice: False
        self._console.await_answer()

    def _hint(self, skill: str) -> None:
        self._send(requests.Advise(skill.lower()[:40] or None), Advice)

    def _odds(self, cards: str) -> None:
        self._console.say(self.words.odds(cards, self._update))

    def _save(self, format: str) -> None:
        if format.lower() not in ("", "phh", "tracker", "pokerstars"):
            raise Refused("unclear", "Type save for PHH, or save tracker.")

        def tell(text: str) -> None:
            self._console.say(text)
            self._console.answered()

        self._answers = lambda notice: False
        self._console.await_answer(_THINKING_S)
        history.save(self._visit.link, tell, for_tracker=format.lower() not in ("", "phh"))

    def _report(self, lines: list[str], _: str) -> None:
        self._console.say(*lines)

    def _ledger(self, _: str) -> None:
        self._send(requests.AskLedger(), Ledger)

    def _hands(self, _: str) -> None:
        self._send(requests.AskHands(most=10), Hands)

    def _recall(self, number: str) -> None:
        self._send(requests.AskHand(whole_number(number)), Recalled)

    def _review(self, which: str) -> None:
        whole = which.lower() in ("night", "all")
        number = whole_number(which) if which and not whole else None

        def changed(reviewed: Reviewed | None) -> None:
            found, say = asking.review, self._console.say
            if whole and reviewed and not asking.finished and not asking.answered % _TOLD_EVERY:
                say(f"Reviewed {asking.answered:,} of {asking.total:,} hands.")
            if asking.finished:
                points = found.costliest_first()[:_MOST_TOLD] if whole else found.latest_first()
                told = [*map(review.told, points), *found.summary(), *asking.troubles]
                say(*told or ["You made no decision there that the coach could review."])
                self._console.answered()

        asking = Reviewing(self._visit.link, changed)
        self._answers = lambda notice: False
        self._console.await_answer(_REVIEWING_S if self._console.scripted else 0)
        asking.night(None if whole else 1) if number is None else asking.hands([number])

    def _will(self, move: str) -> None:
        options = {each.id: each for each in early.choices(self._update)}
        wanted = re.sub("[ /]+", "_", move.lower())
        if wanted == "fold":
            wanted = "check_fold"
        if wanted != "wait" and wanted not in options:
            names = ", ".join(id.replace("_f", "/f").replace("_", " ") for id in options)
            why = f"Choose from {names} or wait." if options else "You have no turn to wait for."
            raise Refused("unclear", why)
        self._early = options.get(wanted)
        self._console.say(f"At your turn: {self._early.label.lower() if self._early else 'wait'}.")

    def _tell_typing(self) -> None:
        """Once for each kind of move, the first time that it is due."""
        if self._update.phase == "playing" and self._update.legal:
            sentence = self.words.how_to_type(self._update)
            if sentence not in self._typing_told:
                self._typing_told.add(sentence)
                self._console.say(sentence)

    def _tell_raising(self) -> None:
        """Once, because the prompt gives totals and a bare number is not one."""
        update = self._update
        if self._raising_told or not update.legal or not scene_of(update).allows("wager"):
            return
        if update.view.bet and update.view.raise_bounds:
            self._raising_told = True
            by = update.view.raise_bounds[0]
            total = update.view.bet + by
            self._console.say(
                f"Type raise to {total} for that total, or raise {by} to add that much."
            )

    def _play_early(self) -> None:
        update, chosen = self._update, self._early
        if chosen is None or (chosen.holds(update) and not update.legal):
            return
        self._early = None
        if offer := chosen.offer(update):
            action = msgspec.to_builtins(scene_of(update).made(Intent(offer)))
            self._visit.link.send(requests.Act(update.seq, action))
        elif update.view.owed and update.view.street == chosen.when[2]:
            self._console.say(f"The price has changed, so {chosen.label.lower()} is off.")

    def _club(self, _: str) -> None:
        self._send(requests.AskClub(), Club)

    def _rebuy(self, amount: str) -> None:
        self._send(requests.Rebuy(_chips(amount) if amount else None))

    def _correct(self, text: str) -> None:
        who, _, stack = text.rpartition(" ")
        self._send(requests.Correct(self._seat_of(who.strip()), _chips(stack)))

    def _restart(self, text: str) -> None:
        now = self._update.settings
        self._send(requests.Restart(type(now).from_pairs(text.split(), now.to_wire())))

    def _par(self, _: str) -> None:
        self._send(requests.AskPar(), Par)

    def _say(self, text: str) -> None:
        if len(text) > CHAT_LENGTH:
            raise Refused("unclear", f"A line of chat has up to {CHAT_LENGTH} characters.")
        self._send(requests.Chat(text))

    def _scores(self, board: str) -> None:
        board = board.lower()[:40] or self._spec.boards[0]
        self._send(requests.AskScores(self._update.game, board), Scores)

    def _configure(self, text: str) -> None:
        now = self._update.settings
        self._send(requests.Configure(type(now).from_pairs(text.split(), now.to_wire())))

    def _remove(self, who: str) -> None:
        self._send(requests.Remove(self._seat_of(who)))

    def _give_back(self, name: str) -> None:
        self._send(requests.GiveBack(name[:40]))

    def _give(self, text: str) -> None:
        who, _, watcher = text.partition(" ")
        self._send(requests.HandOver(self._seat_of(who), watcher[:40] or None))

    def _seat_of(self, who: str) -> int:
        """By a player's name, or the seat's number."""
        names = [player.name.casefold() if player else None for player in self._update.players]
        if who.casefold() in names:
            return names.index(who.casefold())
        return numbered(who, len(names), "seat")


def _chips(text: str) -> int:
    return whole_number(text.lstrip("$"))
