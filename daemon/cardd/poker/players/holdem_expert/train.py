"""Works out the tables for play before the flop, from a seed.

It deals boards to find each starting hand's equity against each other. Then, a few times over, it
plays to the flop at many depths, solves those flops, and fits what each hand kept of its equity.
"""

from cardkit.numpy_threads import default_to_one_thread

# This must come before the imports below, which load NumPy.
# ruff: noqa: E402
default_to_one_thread()

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Final

import numpy as np
from rich.progress import track

from cardd.poker.players import arrays
from cardd.poker.players.arrays import Floats
from cardd.poker.players.holdem_expert import (
    holdings,
    kept_equity,
    kinds,
    plans,
    range_tracker,
    spots,
    tables,
)
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from cardd.poker.players.holdem_expert.tables import Starts
from cardd.poker.players.holdem_expert.variants import SOLVED
from cardkit.bot_guard import positive
from cardproto.games.poker import Move
from cardproto.hands import VARIANTS

_BLIND: Final = 100
_DEPTHS: Final = (15, 25, 40, 70, 100, 200)
#: Of all the flops, the share that each round solves. The last two are fitted together.
_ROUNDS: Final = (0.15, 0.35, 0.5)
_RIDGE: Final = 0.3
#: For the punch: the share of all hands that rivals hold, and the decks that are cut into flops.
_GOOD_HANDS: Final = 0.35
_DECKS: Final = 100


def equities(variant: str, boards: int, rng: np.random.Generator) -> Floats:
    of, possible = kinds.sort(variant, ())
    stock, numbers = holdings.stock(variant, ()), np.flatnonzero(possible)
    hands, member = holdings.BITS[numbers], np.eye(of.max() + 1)[of[numbers]]
    wins = np.zeros((len(hands),) * 2, np.int32)
    for _ in track(range(0, boards, 100), f"{variant}: dealing boards"):
        dealt = rng.permuted(np.tile(stock, (100, 1)), axis=1)[:, :5].sum(axis=1)
        powers = holdings.strengths(variant, dealt, hands)
        wins += kinds.wins(powers, powers)
    apart = (hands[:, None] & hands) == 0
    pairs = member.T @ apart @ member
    # The share of the boards that miss both hands.
    pairs *= 100 * -(-boards // 100) * np.prod(1 - 4 / (len(stock) - np.arange(5)))
    won = member.T @ (wins * apart) @ member / np.maximum(pairs, 1)
    equity: Floats = ((1 + won - won.T) / 2).astype(np.float32)
    return equity


def punches(variant: str, equity: Floats, rng: np.random.Generator) -> Floats:
    """Against three good hands, a kind's equity on the flops that its equity comes from, less what
    is usual for a kind with so much. A small pair has little on most, and nearly all on a few."""
    starts, stock = kinds.Kinds(*kinds.sort(variant, ()), equity), holdings.stock(variant, ())
    rivals = (starts.beaten[starts.of] > 1 - _GOOD_HANDS) * starts.possible * 1.0
    count, total, squares = np.zeros((3, len(equity)))
    decks = rng.permuted(np.tile(stock, (_DECKS, 1)), axis=1)
    for flop in decks[:, : len(stock) // 3 * 3].reshape(-1, 3).sum(axis=1):
        last_cards = rng.permutation(stock[stock & flop == 0])[:32].reshape(-1, 2).sum(axis=1)
        powers = holdings.strengths(variant, flop + last_cards)
        wins, dealt = holdings.quantiles(powers, rivals) ** 3 * (powers > 0), powers > 0
        # The product of two separate estimates of the equity is its square, without their noise.
        first, second = (wins[n::2].sum(0) / np.maximum(dealt[n::2].sum(0), 1) for n in (0, 1))
        count += starts.gather(np.any(dealt, axis=0).astype(float))
        total += starts.gather((first + second) / 2)
        squares += starts.gather(first * second)
    share, punch = total / count, squares / total
    usual = np.polynomial.Polynomial.fit(share, punch, 1, w=np.sqrt(starts.sizes))
    found: Floats = (punch - usual(share)).astype(np.float32)
    return found


def flops(variant: str, rng: Random) -> Iterator[RangeTracker]:
    """Two players and their ranges, as the present tables bring them to a flop."""
    limits = () if VARIANTS[variant].any_amount else (_BLIND, _BLIND, 2 * _BLIND, 2 * _BLIND)
    while True:
        seats = rng.choice((2, 2, 4, 6))
        blinds = (_BLIND, _BLIND // 2) if seats == 2 else (_BLIND // 2, _BLIND, *[0] * (seats - 2))
        posts = tuple(Move(0, seat, "blind", chips) for seat, chips in enumerate(blinds) if chips)
        stacks = (_BLIND * rng.choice(_DEPTHS[-2:-1] if limits else _DEPTHS),) * seats
        prices = spots.Prices(variant, _BLIND, limits)
        story = spots.told(prices, tuple(range(seats)), stacks, blinds, posts, ())
        now = RangeTracker.begin(story.start, plans.Outlook())
        while now.spot.queue:
            shares = now.strategy.chances @ now.ranges[now.spot.turn]
            # Rare lines get more than their share.
            now = now.after(rng.choices(now.strategy.moves, (shares**0.6).tolist())[0])
        if len(now.spot.live) == 2 and now.spot.behind:
            yield now.at(now.spot.next_street(), tuple(rng.sample(VARIANTS[variant].deck, 3)))


def lessons(flop: RangeTracker) -> Iterator[tuple[Floats, Floats]]:
    """For each player, the weighted rows of a least-squares fit, and what they should add up to."""
    spot, variant = flop.spot, flop.spot.prices.variant
    _, game = plans.prepare(spot, flop.board, flop.ranges, flop.outlook)
    plans.run(game, spot.street)
    now, before = kinds.kinds_on(variant, flop.board), kinds.kinds_on(variant, ())
    for own, seat in enumerate(spot.live):
        ours, theirs = flop.ranges[seat], flop.ranges[spot.live[1 - own]]
        game.sides[own].back_up(values := game.values(own))
        shares = (
            values[0] / game.met(seat, dict.fromkeys(spot.live, 0)) + spot.staked[seat]
        ) / spot.pot
        # Less the equity on this flop, which takes out most of its luck.
        extra = (shares - now.equity_against(theirs))[now.of] * now.possible
        counts = before.gather(now.possible.astype(np.float32))
        equity = before.equity_against(theirs)
        parts = [equity - 0.5, (2 * own - 1) * (1 - equity), *kept_equity.traits(variant)]
        rows = np.kron(kept_equity.depth_blend([(spot, seat)]), (equity * np.array(parts)).T)
        weights = np.sqrt(
            (before.gather(ours) / ours.sum() + 0.3 * counts / counts.sum()) * counts / before.sizes
        )
        yield rows * weights[:, None], before.gather(extra) / np.maximum(counts, 1) * weights


def train(variant: str, boards: int, count: int, seed: int) -> Starts:
    equity = equities(variant, boards, np.random.default_rng(seed))
    punch = punches(variant, equity, np.random.default_rng(seed))
    shape = len(kept_equity.DEPTHS) - 1, kept_equity.WIDTH
    fit, rng, taught = np.zeros(shape), Random(seed), list[tuple[Floats, Floats]]()
    # Each fit is held near the next, for there are few flops at some depths.
    smooth = _RIDGE * np.kron(np.diff(np.eye(shape[0]), axis=0), np.eye(shape[1])) / 3
    held = np.vstack([smooth, 0.1 * _RIDGE * np.eye(fit.size)])
    for number, share in enumerate(_ROUNDS):
        tables.IN_USE[variant] = Starts(equity, fit, punch)
        range_tracker.forget()
        taught, source = taught if number > 1 else [], flops(variant, rng)
        for _ in track(range(max(1, round(share * count))), f"{variant}: solving flops"):
            taught += lessons(next(source))
        rows, wanted = zip(*taught, (held, np.zeros(len(held))), strict=True)
        fit = np.linalg.lstsq(np.vstack(rows), np.concatenate(wanted))[0].reshape(shape)
    return Starts(equity, fit.astype(np.float32), punch)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m cardd.poker.players.holdem_expert.train",
        description="Trains the hold'em tables again.",
    )
    add = parser.add_argument
    add("--variant", choices=SOLVED, action="append", help="default: each of them")
    add("--seed", type=int, default=1)
    add("--boards", type=positive(int), default=40_000, help="for equities (default: 40,000)")
    add("--flops", type=positive(int), default=700, help="to solve (default: 700)")
    add("--to", type=Path, default=Path(__file__).parent / "data", help="folder")
    args = parser.parse_args()
    for variant in args.variant or SOLVED:
        starts = train(variant, args.boards, args.flops, args.seed)
        arrays.save(args.to / f"{variant}.npz", tables.VERSION, starts._asdict())


if __name__ == "__main__":
    main()
