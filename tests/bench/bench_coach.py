"""The coach, beside its targets. Name some parts to run only those."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from cardd.arena.big_blinds import per_hundred
from cardd.arena.match import ci95
from cardd.arena.table import ArenaTable
from cardd.games.computer import Choice
from cardd.poker.coach import decisions, verdicts
from cardd.poker.history import phh_reader, phh_replay
from cardd.poker.players import computer
from cardd.poker.players.holdem_expert import holdings, kinds, plans
from cardd.poker.players.holdem_expert.player import HoldemExpert, Mix, as_action, played
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker, Strategy
from cardd.poker.rules.results import read_record
from cardproto.games.poker import Settings
from tests.bench.targets import judge, run_parts
from tests.holdem import pluribus
from tests.real import Daemon

BLINDS = {"variant": "holdem_nl", "small_blind": 50, "big_blind": 100, "starting_cash": 10_000}


def graded(game, seat):
    found = decisions.of_record(read_record(game.result().record), seat)
    return verdicts.review(*found, seat).verdicts


def losses(chances, values):
    """By move and holding, as the coach states them."""
    sound = played(Strategy([], chances.astype(float), values)) > 0
    return np.maximum(0, np.where(sound, values, -np.inf).max(axis=0) - values) * ~sound


def rivers():
    """Each heads-up river decision of Pluribus's matches, and every other move open there, against
    a solve of the same bets with every holding apart and ten times the steps."""
    errors, sort = [], kinds.sort

    def apart(variant, board):
        _, possible = sort(variant, board)
        return np.maximum(possible.cumsum() - 1, 0) * possible, possible

    begun = None
    for now, _, holding, move in pluribus.decisions():
        spot = now.spot
        if spot.street < 3 or len(spot.live) > 2:
            continue
        if len(spot.queue) == 2 and not spot.bet:
            begun = []
        if begun is None or len(errors) > 200:
            continue
        begun.append((now, move))
        quick = now.weighing(move)
        # The long solve follows the same play from the start of the river.
        kinds.sort, steps = apart, plans._DUEL_STEPS
        plans._DUEL_STEPS = (*steps[:3], 10 * steps[3])
        kinds.kinds_on.cache_clear()
        first = begun[0][0]
        slow = RangeTracker(
            first.spot, first.board, first.ranges, first.outlook, ("exact", first._past)
        )
        for _, made in begun[:-1]:
            slow = slow.after(made)
        long = slow.weighing(move)
        kinds.sort, plans._DUEL_STEPS = sort, steps
        kinds.kinds_on.cache_clear()
        stated, true = (
            dict(zip(each.moves, losses(each.chances, each.values)[:, holding], strict=True))
            for each in (quick, long)
        )
        errors += [abs(stated[each] - true[each]) / spot.pot for each in stated if each in true]
    within = fmean(each <= 0.02 for each in errors)
    line = f"{len(errors)} river moves: out by {fmean(errors):.2%} of the pot on average"
    judge(fmean(errors) <= 0.02, f"{line}, and by at most 2% in {within:.0%}  target 2%")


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
        script = phh_reader.script(phh_reader.hands_in(path)[None])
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
        began, times, count = time.perf_counter(), [], 0
        for number in range(100, 0, -1):
            count += len(ada.ask("reviewed", type="ask_review", number=number)["verdicts"])
            times.append(time.perf_counter() - began)
    line = f"100 hands, {count} decisions: the first in {times[0]:.1f} s, all in {times[-1]:.0f} s"
    judge(times[-1] <= 60, f"{line}  target 60 s")


PARTS = (rivers, charges, champion, ranks, night)

if __name__ == "__main__":
    run_parts(PARTS)
