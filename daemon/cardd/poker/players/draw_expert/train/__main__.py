"""Surveys the hands, solves the heads-up game, writes both tables and grades the result."""

import argparse
from pathlib import Path

import numpy as np
from rich.progress import track

from cardd.poker.players.arrays import Ints, save
from cardd.poker.players.draw_expert.base import Base
from cardd.poker.players.draw_expert.buckets import GRADE_FLOORS, VERSION
from cardd.poker.players.draw_expert.train.grade import BestReply
from cardd.poker.players.draw_expert.train.solve import Solver
from cardd.poker.players.draw_expert.train.survey import survey
from cardkit.bot_guard import positive


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m cardd.poker.players.draw_expert.train",
        description="Trains the expert's tables again.",
    )
    parser.add_argument(
        "--steps", type=positive(int), default=250, help="of the solver (default: 250)"
    )
    parser.add_argument(
        "--to", type=Path, default=Path(__file__).parents[1] / "data", help="folder"
    )
    args = parser.parse_args()

    found = survey()
    becomes = found.graded(np.array(GRADE_FLOORS))
    by_book = found.becomes[found.book, np.arange(len(found.book))]
    ending = found.dealt @ by_book
    beats = ending.cumsum() - ending / 2
    odds = {
        "names": found.names,
        "dealt": found.dealt,
        "book": found.book,
        "becomes": becomes.astype(np.float32),
        "strengths": found.strengths,
        "strength_beats": beats,
        "bucket_beats": by_book @ beats,
    }
    save(args.to / "odds.npz", VERSION, odds)

    tables: dict[str, Ints] = {}
    for first in (True, False):
        solver = Solver(first, found.dealt, becomes)
        for _ in track(range(args.steps), "Acting first" if first else "Acting second"):
            solver.step()
        tables |= solver.tables()
    save(args.to / "base.npz", VERSION, tables)
    print(f"Exploitable by {BestReply(Base(tables), found).winnings():.3f} antes a hand")


if __name__ == "__main__":
    main()
