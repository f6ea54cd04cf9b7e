"""The expert at hold'em, beside its targets. Name some parts to run only those.

Results are in big blinds per 100 hands at 100 deep, from the arena, with 95% intervals. Every
table's expert learns from nothing. The whole of it takes about an hour and a half of one core.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import multiprocessing
import pickle
import time
from importlib import resources
from random import Random
from statistics import fmean, stdev

import numpy as np

from cardd.arena.entrants import Entrant
from cardd.arena.match import Match, ci95, cores
from cardd.arena.table import ArenaTable
from cardd.poker.players import computer
from cardd.poker.players.holdem_expert import range_tracker
from cardd.poker.players.holdem_expert.player import HoldemExpert, played
from cardd.poker.players.holdem_expert.spots import FOLD
from cardproto.games.poker import Settings
from tests.bench.targets import judge, run_parts
from tests.holdem import exact, local, pluribus, scripts, shoving

SEED = 2026


def table(seats, variant="holdem_nl", depth=100, **more):
    stakes = {"small_blind": 50, "big_blind": 100, "starting_cash": 100 * depth}
    return Settings(variant=variant, seats=seats, **stakes, **more)


def run(pool, rival, settings, hands, player="expert"):
    named = [
        scripts.Script(name) if name in scripts.KINDS else Entrant.named("poker", name)
        for name in (player, rival)
    ]
    match = Match("poker", settings, tuple(named), hands, SEED)
    first = match.outcome(pool.map(match.play, match.jobs(), 1)).standings[0]
    depth = settings.starting_cash // settings.big_blind
    where = f"{settings.variant:10} {settings.seats} seats {depth:3} deep {match.played:6,} hands"
    line = f"{player} v {rival:9} {where} {first.bb100:+6.0f} ± {first.bb100_ci95:.0f}"
    return first, line


def good(pool):
    for settings, hands, target in (
        (table(2), 1500, 40),
        (table(6), 1500, 30),
        (table(9), 1350, 20),
        (table(2, "holdem"), 700, 12),
        (table(2, "short_deck"), 400, 0),
    ):
        first, line = run(pool, "good", settings, hands)
        judge(first.bb100 - first.bb100_ci95 > target, f"{line}  target {target}")


def depths(pool):
    for settings, hands in (
        (table(2, depth=2), 1000),
        (table(2, depth=8), 1000),
        (table(2, depth=25), 400),
        (table(2, depth=300), 3000),
        (table(6, depth=15, big_blind_ante=100), 600),
    ):
        first, line = run(pool, "good", settings, hands)
        judge(
            first.bb100 > first.bb100_ci95, line + " with an ante" * bool(settings.big_blind_ante)
        )


def _against(pool, names):
    for seats, hands in ((2, 300), (6, 300)):
        for name in names:
            first, line = run(pool, name, table(seats), hands)
            judge(first.bb100 > first.bb100_ci95, line)


def tuned(pool):
    _against(pool, scripts.TUNED)


def untuned(pool):
    _against(pool, scripts.UNTUNED)


def _local(job):
    return list(local.winnings(table(2), *job))


def best_response(pool):
    for street, hands, words in ((2, 300, "from the turn"), (0, 800, "on every street")):
        jobs = [(hands // 2, SEED + half, street) for half in (0, 1)]
        won = [each for part in pool.map(_local, jobs) for each in part]
        line = f"Local best response {words}, {hands} hands: {fmean(won):+.0f} ± {ci95(won):.0f}"
        judge(fmean(won) + ci95(won) <= 100, f"{line}  target at most 100")


def solved(pool):
    """Where two were left at the start of the street, in the hands of Pluribus's matches."""
    found = {2: [], 3: []}
    for now, *_ in pluribus.decisions():
        spot = now.spot
        if spot.street in found and len(spot.queue) == len(spot.live) == 2 and not spot.bet:
            found[spot.street].append(now)
    for street, name, target in ((3, "rivers", 0.3), (2, "turns", 0.5)):
        # There are too few, so each is also played on other last cards.
        spots, rng = found[street][:100], Random(SEED)
        spots += [exact.on_another_card(rng.choice(spots), rng) for _ in range(100 - len(spots))]
        lost = 100 * np.array(pool.map(exact.exploitability, spots))
        line = f"100 {name} from {len(found[street])} real: {lost.mean():.2f}% of the pot"
        judge(lost.mean() <= target, f"{line}, at worst {lost.max():.2f}%  target {target}%")


def push_or_fold(pool):
    lost = [shoving.given_up(depth) for depth in (2, 3, 4, 5, 6, 7, 8, 9, 10)]
    judge(max(lost) <= 2, f"From 2 to 10 big blinds it gives up at most {max(lost):.2f}  target 2")


def agreement(pool):
    same, likeliest = [], []
    for now, name, holding, move in pluribus.decisions(last_street=0):
        if name == "Pluribus":
            moves = np.array([*now.strategy.moves, move])
            deeds = (moves != FOLD) * 1 + (moves > now.spot.bet)
            chances = np.bincount(deeds[:-1], played(now.strategy)[:, holding], 3)
            same.append(chances[deeds[-1]])
            likeliest.append(chances.argmax() == deeds[-1])
    line = f"Of {len(same)} of Pluribus's moves before the flop, it makes {fmean(same):.1%}"
    judge(
        fmean(same) >= 0.85,
        f"{line} ± {ci95(same):.1%}, likeliest in {fmean(likeliest):.1%}  target 85%",
    )


def costs(pool):
    """Each decision is timed as if nothing had been solved before its hand."""
    seconds, choose, most_bytes = [], HoldemExpert.choose, 0

    def timed(*arguments):
        began = time.process_time()
        choice = choose(*arguments)
        seconds.append(time.process_time() - began)
        return choice

    HoldemExpert.choose = timed
    for seats, rival in ((2, "good"), (6, "fair"), (10, "bonehead")):
        settings, seconds[:] = table(seats), []
        skills = ["expert", *[rival] * (seats - 1)]
        players = [computer(settings, n, s, "normal", Random(n)) for n, s in enumerate(skills)]
        arena = ArenaTable("poker", settings, players)
        for hand in range(100):
            range_tracker.forget()
            arena.play(hand)
        most_bytes = max(most_bytes, seats * len(pickle.dumps(players[0])))
        middle, slow = np.percentile(seconds, (50, 99))
        line = f"{len(seconds)} decisions v {rival} at {seats} seats: median {middle:.2f} s"
        judge(slow <= 1, f"{line}, p99 {slow:.2f} s  target 1 s")
    HoldemExpert.choose = choose
    files = (resources.files("cardd.poker.players.holdem_expert") / "data").iterdir()
    judge((size := sum(len(f.read_bytes()) for f in files)) <= 25e6, f"Tables: {size / 1e6:.2f} MB")
    judge(most_bytes <= 2e6, f"The minds of a table full of experts: {most_bytes / 1e6:.2f} MB")


def unbiased(pool):
    """What the arena takes out of each hand must have a mean of zero."""
    for player, rival, hands in (("charter", "needler", 6000), ("expert", "station", 600)):
        settings = table(2, depth=100 if player != "expert" else 20)
        entrants = (
            Entrant(player, player) if player == "expert" else scripts.Script(player),
            scripts.Script(rival),
        )
        match = Match("poker", settings, entrants, hands, SEED)
        raw, rates = [], []
        for job, part in zip(match.jobs(), pool.map(match.play, match.jobs(), 1), strict=True):
            raw += [each[job.shift] * settings.ante for each in part.measures]
            rates += [each[job.shift] for each in part.rates]
        taken = np.subtract(raw, rates).tolist()
        line = (
            f"{player} v {rival}, {hands:,} hands: took out {fmean(taken):+.0f} ± {ci95(taken):.0f}"
        )
        judge(
            abs(fmean(taken)) < ci95(taken),
            f"{line}; spread {stdev(raw):.0f} to {stdev(rates):.0f}",
        )


PARTS = (
    good,
    depths,
    tuned,
    untuned,
    best_response,
    solved,
    push_or_fold,
    agreement,
    costs,
    unbiased,
)

if __name__ == "__main__":
    with multiprocessing.Pool(cores()) as pool:
        run_parts(PARTS, pool)
