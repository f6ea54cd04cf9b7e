"""The coach, beside its targets. Name some parts to run only those."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import itertools
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np
import psutil

from cardd.arena.big_blinds import per_hundred
from cardd.arena.match import ci95
from cardd.arena.table import ArenaTable
from cardd.games.computer import Choice
from cardd.poker.coach import decisions, verdicts
from cardd.poker.history import phh_reader, phh_replay
from cardd.poker.players import computer
from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.player import HoldemExpert, Mix, as_action
from cardd.poker.rules.results import read_record
from cardproto.games.poker import Settings
from tests import draw_deals, hard_cases
from tests.bench.targets import judge, run_parts
from tests.coaching import check_random_hand
from tests.daemon.poker.rules.playing import VARIANTS
from tests.hand_files import hands_in
from tests.holdem import crowds, pluribus, second_opinion
from tests.real import Daemon

BLINDS = {"variant": "holdem_nl", "small_blind": 50, "big_blind": 100, "starting_cash": 10_000}
MISTAKES = ("mistake", "blunder")


def graded(game, seat):
    found = decisions.of_record(read_record(game.result().record), seat)
    return verdicts.review(*found, seat).verdicts


def chances():
    """The stated chance to win in a crowd, beside plain dealing from the same ranges."""
    errors = [abs(error) for seed in range(20) for error in crowds.errors(seed, 20_000)]
    line = f"{len(errors)} chances among three to six: out by {100 * fmean(errors):.1f} points"
    judge(max(errors) <= 0.02, f"{line} on average, and {100 * max(errors):.1f} at most  target 2")


def draws():
    """The same at five-card draw, before the draw and at it."""
    errors = [abs(error) for error in draw_deals.errors().values()]
    line = f"{len(errors)} chances at draw: out by {100 * fmean(errors):.1f} points"
    judge(max(errors) <= 0.03, f"{line} on average, and {100 * max(errors):.1f} at most  target 3")


def agreement():
    """Random hands until 1,500 moves have been graded, or 10,000 with FULL=1."""
    found, enough = Counter(), 10_000 if os.environ.get("FULL") else 1_500
    for seed, variant in ((seed, variant) for seed in itertools.count() for variant in VARIANTS):
        if found["moves"] >= enough:
            break
        found += check_random_hand(seed, variant, 0.12)
    line = (
        f"{found['moves']:,} moves at {found['turns']:,} random turns, {found['unjudged']} unjudged"
    )
    judge(not found["faults"], f"{line}: {found['faults']} faults  target none")


def cases():
    """The right grade of each file's last move, from the note at its head."""
    said = {path.stem: hard_cases.last_verdict(path) for path in hard_cases.FILES}
    out = [hard_cases.grades_out(name, each.grade) for name, each in said.items()]
    line = f"Of {len(out)} hard cases, {out.count(0)} have the right grade"
    judge(max(out) <= 1, f"{line}, and {out.count(1)} are one out  target none further")


def _share(found, among):
    return f"{found} of {among:,} ({found / among:.1%})"


def _beside_a_finer_solve(street, spots, target):
    found = [
        each
        for seed in range(spots)
        for game in second_opinion.turns(seed, street, ("", "c", "r", "cr"))
        for each in second_opinion.grades(game, 20)
    ]
    marked = [finer for said, finer, _ in found if said in MISTAKES]
    real = [said for said, finer, _ in found if finer in MISTAKES]
    same = sum(said == finer for said, finer, _ in found)
    print(f"{spots} spots: the same grade for {_share(same, len(found))}")
    print(f"Real mistakes called good: {_share(real.count('good'), len(real))}")
    line = f"Its mistakes that are fine: {_share(marked.count('good'), len(marked))}"
    judge(marked.count("good") / len(marked) <= target, f"{line}  target {target:.1%}")


def flops():
    _beside_a_finer_solve(1, 4, 0.08)


def turns():
    _beside_a_finer_solve(2, 18, 0.025)


def sizes():
    """The least bet, two and a half pots, and all in, where a bet of another size is best."""
    real = [
        said
        for street, spots in ((2, 3), (3, 8))
        for seed in range(spots)
        for game in second_opinion.turns(seed, street, ("c",))
        for said, finer, would_bet in second_opinion.grades(game, 30, (0, 2.5, 100))
        if would_bet and finer in MISTAKES
    ]
    line = f"Mistakes of size that pass as good: {_share(real.count('good'), len(real))}"
    judge(real.count("good") / len(real) <= 0.1, f"{line}  target 10%")


class Careless(HoldemExpert):
    """It learns nothing, and at so many of its turns it checks or calls whatever it holds."""

    rate = 0.0

    def review(self, view):
        pass

    def choose(self, view, legal, clock_ms):
        spot, moves, chances, _ = super().choose(view, legal, clock_ms).mix
        if spot.stay in moves:
            chances = chances * (1 - self.rate)
            chances[moves.index(spot.stay)] += self.rate
        holding = holdings.number_of(view.seats[self.seat].cards)
        made = self.rng.choices(range(len(moves)), chances[:, holding].tolist())[0]
        return Choice(as_action(spot, moves[made], legal), mix=Mix(spot, moves, chances, made))


def charges():
    settings, hands = Settings(seats=2, **BLINDS), 1000
    players = [Careless(settings, seat, "normal", Random(seat)) for seat in (0, 1)]
    players[0].rate, arena, cost, charged = 0.5, ArenaTable("poker", settings, players), [], []
    for hand in range(hands):
        arena.play(hand)
        # Each seat's own view of the hand is unbiased, so their mean is too.
        cost.append(-fmean(per_hundred(arena.game, hand, n, arena.mixes[n])[0] for n in (0, 1)))
        charged.append(100 * sum(each.lost_bb for each in graded(arena.game, 0)))
    line = f"Calling at half its turns, over {hands:,} hands: charged {fmean(charged):.0f}"
    line += (
        f" ± {ci95(charged):.0f}, and lost {fmean(cost):.0f} ± {ci95(cost):.0f} big blinds per 100"
    )
    judge(abs(fmean(charged) / fmean(cost) - 1) <= 0.25, f"{line}  target within a quarter")


def champion():
    grades = Counter()
    for path in sorted(pluribus.FOLDER.glob("*.phh")):
        script = phh_reader.script(hands_in(path)[None])
        seats, ended = [script.names.index("Pluribus")], phh_replay.replay(script)
        found = decisions.decisions(phh_replay.choices(script), ended, seats)
        grades.update(verdicts.verdict(each).grade for _, each in found)
    share = grades["blunder"] / grades.total()
    judge(share <= 0.03, f"Pluribus: {dict(grades)}, so {share:.1%} blunders  target 3%")


def ranks():
    skills = ("bonehead", "fair", "good", "expert")
    for settings, hands, learns in (
        (Settings(seats=4), 250, False),
        (Settings(seats=4), 250, True),
        (Settings(seats=4, **BLINDS), 600, True),
    ):
        players = [
            computer(settings, n, each, "normal", Random(n)) for n, each in enumerate(skills)
        ]
        if not learns:  # The coach marks down a move that is right only against these rivals.
            players[-1].review = lambda view: None
        arena, lost = ArenaTable("poker", settings, players), []
        for hand in range(hands):
            arena.play(hand)
            lost.append([sum(each.lost_bb for each in graded(arena.game, n)) for n in range(4)])
        by_skill = (100 * np.array(lost).T).tolist()
        told = ", ".join(
            f"{s} {fmean(x):.0f} ± {ci95(x):.0f}" for s, x in zip(skills, by_skill, strict=True)
        )
        means = [*map(fmean, by_skill)]
        told += "" if learns else ", when it learns nothing"
        judge(means == sorted(means)[::-1], f"{settings.variant}, charged per 100 hands: {told}")


def _cpu_s(daemon):
    """Of the daemon and its workers."""
    process = psutil.Process(daemon.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def night():
    """A real daemon, and a player who sees a third of the flops and calls down a third of those."""
    settings = BLINDS | {
        "seats": 6,
        "skill": "fair",
        "pace": "instant",
        "fill": True,
        "rebuys": True,
    }
    settings |= {"seed": 1}
    with tempfile.TemporaryDirectory() as folder, Daemon(Path(folder), "--practice") as daemon:
        ada = daemon.client()
        update = ada.ask("update", type="open", game="poker", settings=settings)
        while update["round"] < 100 or update["phase"] == "playing":
            hand, view = update["round"], update["view"]
            if legal := update.get("legal"):
                stays = (
                    hand % 3 == 0 and (hand % 9 == 0 or not view["street"]) and view["owed"] < 900
                )
                ada.send(
                    type="act",
                    seq=update["seq"],
                    action={"do": "call"} if stays and view["owed"] else legal[0],
                )
            elif update["phase"] != "playing" and not update["players"][0].get("ready"):
                ada.send(type="ready")
            update = ada.expect("update")
        began, times, count = _cpu_s(daemon), [], 0
        for number in range(100, 0, -1):
            count += len(ada.ask("reviewed", type="ask_review", number=number)["verdicts"])
            times.append(_cpu_s(daemon) - began)
    line = f"100 hands, {count} decisions: the first in {times[0]:.1f} s, all in {times[-1]:.0f} s"
    judge(times[-1] <= 60, f"{line} of CPU  target 60 s")


PARTS = (chances, draws, agreement, cases, flops, turns, sizes, charges, champion, ranks, night)

if __name__ == "__main__":
    run_parts(PARTS)
