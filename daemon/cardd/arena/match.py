"""A whole run: cut into batches, played on every core, and summed up.

With duplicate deals there is a table for each way of moving the players round, and every table
gets the same cards. Each has players of its own, so that none can remember a deal. How a run is
cut depends only on its length, so a seed gives the same result on any number of cores.
"""

import math
import multiprocessing
import os
import signal
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import ExitStack
from ctypes import c_int
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from threading import Thread
from typing import Any, Final, NamedTuple, cast

from cardd.arena.entrants import Contestant, Entrant
from cardd.arena.scoring import scoring
from cardd.arena.table import ArenaTable
from cardd.poker.history.phh_writer import document
from cardd.poker.rules.game import Poker
from cardkit.bot_guard import THINK_S, GuardedBot
from cardkit.numpy_threads import ONE_THREAD
from cardproto.base import Refused
from cardproto.games import poker
from cardproto.hands import VARIANTS
from cardproto.settings import Settings

_MOST_BATCHES: Final = 32
#: Student's t at 97.5%, for one to five degrees of freedom. A series serves beyond.
_T_975: Final = (12.706, 4.303, 3.182, 2.776, 2.571)


class Standing(NamedTuple):
    name: str
    mean: float
    #: Half the width of the 95% interval.
    ci95: float
    #: How often a bot, with all its copies, went wrong or had a move made for it.
    faults: int
    #: In poker with blinds: big blinds per 100 hands, less the luck of the board, and its interval.
    bb100: float | None = None
    bb100_ci95: float | None = None


class Outcome(NamedTuple):
    #: In the order of entry.
    standings: list[Standing]
    #: What bots did wrong, and how often.
    faults: Counter[str]
    #: Real-time games that nobody ended, and that were scored as draws.
    unfinished: int
    #: In PHH, if they were asked for.
    hands: list[str]


class Job(NamedTuple):
    deals: range
    #: How many seats the players have moved round.
    shift: int


class Played(NamedTuple):
    #: By deal and seat.
    measures: list[list[float]]
    #: The same in big blinds per 100 hands. Empty where there are no blinds.
    rates: list[list[float]]
    #: By seat.
    faults: list[Counter[str]]
    unfinished: int
    hands: list[str]


@dataclass(frozen=True)
class Match:
    game: str
    settings: Settings
    #: The last fills the seats that are left.
    entrants: tuple[Entrant, ...]
    rounds: int
    seed: int
    think_s: float = THINK_S
    keeps_hands: bool = False

    @cached_property
    def tables(self) -> int:
        return self.settings.seats if scoring(self.game).duplicate else 1

    @cached_property
    def deals(self) -> int:
        """Enough for the rounds, and at least the two that an interval needs."""
        return max(2, math.ceil(self.rounds / self.tables))

    @property
    def played(self) -> int:
        return self.deals * self.tables

    @cached_property
    def in_blinds(self) -> bool:
        return isinstance(self.settings, poker.Settings) and all(
            VARIANTS[game].forced == "blinds" for game in self.settings.games
        )

    def jobs(self) -> list[Job]:
        batches = min(max(self.deals // scoring(self.game).batch, 1), _MOST_BATCHES)
        cuts = [self.deals * part // batches for part in range(batches + 1)]
        return [
            Job(range(cuts[part], cuts[part + 1]), shift)
            for part in range(batches)
            for shift in range(self.tables)
        ]

    def entry_at(self, seat: int, shift: int) -> int:
        return min((seat - shift) % self.settings.seats, len(self.entrants) - 1)

    def seat_player(
        self, job: Job, seat: int, stack: ExitStack, faults: Counter[str]
    ) -> Contestant:
        """A bot's process ends with `stack`."""
        seed = self._seed_for("player", job.deals.start, job.shift, seat)
        player = self.entrants[self.entry_at(seat, job.shift)].seated(
            self.game, self.settings, seat, seed, self.think_s, lambda fault: faults.update([fault])
        )
        if isinstance(player, GuardedBot):
            stack.callback(player.close)
            player.must_play(self.game)
        return player

    def play(self, job: Job, tick: Callable[[], None] = lambda: None) -> Played:
        faults = [Counter[str]() for _ in range(self.settings.seats)]
        measures, rates, hands = [], [], []
        with ExitStack() as stack:
            players = [self.seat_player(job, seat, stack, own) for seat, own in enumerate(faults)]
            table = ArenaTable(self.game, self.settings, players)
            for deal in job.deals:
                measures.append(table.play(self._seed_for("deal", deal)))
                if self.in_blinds:
                    rates.append(self._rate(table, deal, job.shift))
                if self.keeps_hands and (record := table.game.result().record):
                    hands.append(document(record, self._names(job.shift), None))
                tick()
        return Played(measures, rates, faults, table.unfinished, hands)

    def _rate(self, table: ArenaTable, deal: int, shift: int) -> list[float]:
        from cardd.arena.big_blinds import per_hundred

        game, seed = cast(Poker, table.game), self._seed_for("luck", deal, shift)
        for place, entrant in enumerate(self.entrants):
            if entrant.skill == "expert":
                seat = (place + shift) % self.settings.seats
                return per_hundred(game, seed, seat, table.mixes[seat])
        return per_hundred(game, seed)

    def _names(self, shift: int) -> list[str]:
        """By seat. Copies are numbered."""
        seats = self.settings.seats
        names = [Path(self.entrants[self.entry_at(n, 0)].name).name for n in range(seats)]
        names = [
            f"{each} {n + 1}" if names.count(each) > 1 else each for n, each in enumerate(names)
        ]
        return [names[(seat - shift) % seats] for seat in range(seats)]

    def outcome(self, played: Sequence[Played]) -> Outcome:
        faults = [Counter[str]() for _ in self.entrants]
        for job, part in zip(self.jobs(), played, strict=True):
            for seat, own in enumerate(part.faults):
                faults[self.entry_at(seat, job.shift)] += own
        means = self._means([part.measures for part in played])
        rates = self._means([part.rates for part in played]) if self.in_blinds else None
        standings = [
            Standing(entrant.name, *means[n], faults[n].total(), *(rates[n] if rates else ()))
            for n, entrant in enumerate(self.entrants)
        ]
        hands = [hand for part in played for hand in part.hands]
        unfinished = sum(part.unfinished for part in played)
        return Outcome(standings, sum(faults, Counter()), unfinished, hands)

    def _means(self, results: Sequence[list[list[float]]]) -> list[tuple[float, float]]:
        """By entrant, with its interval. All the tables' results on one deal make one sample."""
        totals = [[0.0] * self.deals for _ in self.entrants]
        for job, by_deal in zip(self.jobs(), results, strict=True):
            entries = [self.entry_at(seat, job.shift) for seat in range(self.settings.seats)]
            for seat, entry in enumerate(entries):
                for deal, by_seat in zip(job.deals, by_deal, strict=True):
                    totals[entry][deal] += by_seat[seat] / (entries.count(entry) * self.tables)
        return [(statistics.fmean(samples), ci95(samples)) for samples in totals]

    def _seed_for(self, *purpose: object) -> int:
        return int(Random(repr((self.seed, *purpose))).random() * 2**53)


def ci95(samples: Sequence[float]) -> float:
    freedom = len(samples) - 1
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    t = _T_975[freedom - 1] if freedom <= len(_T_975) else series
    return t * statistics.stdev(samples) / math.sqrt(len(samples))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(
    match: Match, workers: int, report: Callable[[int], None] = lambda done: None
) -> Outcome:
    """Plays it all, telling `report` now and then how many rounds are done."""
    jobs = match.jobs()
    # A player that cannot be seated is refused here, once, before any play.
    with ExitStack() as stack:
        for seat in range(len(match.entrants)):
            match.seat_player(jobs[0], seat, stack, Counter())
    # Each process has a core, so threads inside numpy would only fight.
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    context = multiprocessing.get_context("spawn")
    done, stop = context.RawArray(c_int, len(jobs)), context.RawValue(c_int)
    with ProcessPoolExecutor(min(workers, len(jobs)), context, _start_worker, (done, stop)) as pool:
        try:
            futures = [pool.submit(_work, match, job, place) for place, job in enumerate(jobs)]
            while (state := wait(futures, 0.1, FIRST_EXCEPTION)).not_done:
                for future in state.done:
                    future.result()
                report(sum(done))
            report(sum(done))
            return match.outcome([future.result() for future in futures])
        except BrokenExecutor:
            raise Refused(
                "failed", "A process of the arena was killed, so there is no result."
            ) from None
        finally:
            stop.value = True
            pool.shutdown(cancel_futures=True)


# The rest runs in the workers.

_shared: list[Any] = []


def _start_worker(done: Any, stop: Any) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
    _shared[:] = done, stop


def _work(match: Match, job: Job, place: int) -> Played:
    done, stop = _shared

    def tick() -> None:
        done[place] += 1
        if stop.value:
            raise InterruptedError

    return match.play(job, tick)
