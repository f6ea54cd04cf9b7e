"""The expert at five-card draw, beside its targets. Name some parts to run only those.

Results are in antes a hand with 95% intervals, from the arena's duplicate deals, and every table's
expert learns from nothing. A target is met only if the whole interval meets it.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import multiprocessing
import time
from importlib import resources
from itertools import pairwise
from statistics import fmean

import numpy as np

from cardd.arena.entrants import Entrant
from cardd.arena.match import Match, ci95, cores
from cardd.poker.players.draw_expert import DrawExpert
from cardd.poker.players.draw_expert.base import base
from cardd.poker.players.draw_expert.train.grade import BestReply
from cardd.poker.players.draw_expert.train.survey import survey
from cardproto.games.poker import SPEC, Settings
from tests.bench.rule_table import RuleTable
from tests.bench.targets import judge, run_parts
from tests.poker_rivals import Rival
from tests.real import Daemon

SEED = 2026
#: By seats: the CPU seconds of each of the expert's decisions so far.
thinking = {}


def timed_job(match, job):
    seconds, choose = [], DrawExpert.choose

    def timed(*arguments):
        began = time.process_time()
        choice = choose(*arguments)
        seconds.append(time.process_time() - began)
        return choice

    DrawExpert.choose = timed
    try:
        return match.play(job), seconds
    finally:
        DrawExpert.choose = choose


class Run:
    """The first named against copies of the second."""

    def __init__(self, pool, names, seats, hands, **settings):
        entrants = tuple(
            Entrant(name, name) if name in SPEC.skills else Rival(name, hands // seats // 2)
            for name in names
        )
        match = Match("poker", Settings(seats=seats, **settings), entrants, hands, SEED)
        jobs = match.jobs()
        played, seconds = zip(*pool.starmap(timed_job, [(match, j) for j in jobs], 1), strict=True)
        self.seconds = [each for job in seconds for each in job]
        thinking.setdefault(seats, []).extend(self.seconds)
        by_deal = np.zeros(match.deals)
        for job, (measures, *_) in zip(jobs, played, strict=True):
            by_deal[job.deals] += np.array(measures)[:, job.shift] / seats
        self.by_deal = by_deal.tolist()
        _, self.mean, self.ci95, *_ = match.outcome(played).standings[0]
        self.low, self.high = self.mean - self.ci95, self.mean + self.ci95
        self.line = (
            f"{' v '.join(names):<26} {seats} seats {hands:>7,} hands "
            f"{self.mean:+6.2f} ± {self.ci95:.2f}"
        )


def yardsticks(pool):
    for rival, seats, hands, target in (
        ("rule", 2, 3000, 0.3),
        ("caller", 2, 1000, 1.4),
        ("raiser", 2, 1000, 3),
        ("rule", 6, 3000, 0.5),
        ("caller", 6, 1200, 2.5),
        ("raiser", 6, 1200, 5),
    ):
        run = Run(pool, ("expert", rival), seats, hands)
        judge(run.low > target, f"{run.line}  target {target:+}")


def rule(pool):
    for rival, seats, hands, figure in (
        ("caller", 2, 10_000, 1.16),
        ("raiser", 2, 30_000, 1.53),
        ("caller", 6, 12_000, 1.36),
        ("raiser", 6, 36_000, 4.67),
    ):
        run = Run(pool, ("rule", rival), seats, hands)
        within = 0.85 * figure < run.low and run.high < 1.15 * figure
        judge(within, f"{run.line}  target {figure:+} within 15%")


def ladder(pool):
    for seats in (2, 6):
        for weaker, stronger in pairwise(SPEC.skills):
            run = Run(pool, (stronger, weaker), seats, 900 if stronger == "expert" else 6000)
            judge(run.low > 0, f"{run.line}  target above 0")


def styles(pool):
    for seats, hands in ((2, 1000), (6, 600)):
        for rival in ("rock", "trapper", "bluffer", "dice", "backward", "actor", "bully"):
            run = Run(pool, ("expert", rival), seats, hands)
            judge(run.low > 0, f"{run.line}  target above 0")
    print(Run(pool, ("expert", "solved"), 2, 3000).line, " its own base, which none can beat")


def changes(pool):
    for rival, seats in (
        ("rock>raiser", 2),
        ("trapper>bully", 2),
        ("bluffer>rock", 2),
        ("bully>backward", 6),
    ):
        run = Run(pool, ("expert", rival), seats, 1200)
        late = run.by_deal[len(run.by_deal) // 2 :]
        since = f"and since the change {fmean(late):+.2f} ± {ci95(late):.2f}"
        judge(min(run.low, fmean(late) - ci95(late)) > 0, f"{run.line}, {since}  target above 0")


def exploits(pool):
    found = survey()
    ours = BestReply(base(), found).winnings()
    judge(ours <= 0.15, f"A full best response wins {ours:.3f} from the base  target 0.15 or less")
    theirs = BestReply(RuleTable(), found, thrifty=False).winnings()
    judge(abs(theirs / 0.93 - 1) < 0.15, f"and {theirs:.3f} from rule  target 0.93 within 15%")


def costs(pool):
    samples = {f"{seats} seats": seconds for seats, seconds in sorted(thinking.items()) if seconds}
    wildest = Run(pool, ("expert", "raiser"), 6, 240, max_raises=10)
    for name, seconds in (samples | {"5 raisers, 10 raises a round": wildest.seconds}).items():
        p50, p99 = np.percentile(seconds, (50, 99)) * 1000
        figures = f"p50 {p50:.1f} ms, p99 {p99:.1f} ms of CPU"
        judge(p99 <= 50, f"{len(seconds):,} decisions at {name}: {figures}  target p99 50 ms")
    tables = (resources.files("cardd.poker.players.draw_expert") / "data").iterdir()
    size = sum(len(table.read_bytes()) for table in tables) / 1e6
    judge(size <= 5, f"Tables: {size:.2f} MB  target 5 MB or less")


def first_deal_ms(skill):
    began = time.perf_counter()
    with Daemon(None, "--practice") as daemon:
        ada = daemon.client()
        ada.ask("update", type="open", game="poker", settings={"skill": skill, "seed": SEED})
        ada.send(type="ready")
        ada.expect("update", lambda update: update["phase"] == "playing")
        return (time.perf_counter() - began) * 1000


def start(pool):
    pairs = [(first_deal_ms("expert"), first_deal_ms("fair")) for _ in range(11)]
    # Whatever else the machine is doing can only add time.
    expert, fair = map(min, zip(*pairs, strict=True))
    line = f"From starting a daemon to the first deal: {expert:.0f} ms with experts, {fair:.0f} ms"
    judge(expert < 1.1 * fair, f"{line} with fair players  target no slower, within 10%")


PARTS = (yardsticks, rule, ladder, styles, changes, exploits, costs, start)

if __name__ == "__main__":
    with multiprocessing.Pool(cores()) as pool:
        run_parts(PARTS, pool)
