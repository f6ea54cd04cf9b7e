"""Surveys the hands, solves the heads-up game, writes both tables and grades the result."""

import argparse
import io
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import track

from cardd.ai.poker.expert.arrays import VERSION, Ints
from cardd.ai.poker.expert.base import Base
from cardd.ai.poker.expert.buckets import GRADE_FLOORS
from cardd.ai.poker.expert.train.grade import BestReply
from cardd.ai.poker.expert.train.solve import Solver
from cardd.ai.poker.expert.train.survey import survey
from cardproto.files import write_whole
from cardproto.guard import positive


def save(path: Path, arrays: dict[str, Any]) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, version=VERSION, **arrays)
    write_whole(path, packed.getvalue())
    path.chmod(0o644)
    print(f"Wrote {path}: {packed.tell() / 1e6:.2f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m cardd.ai.poker.expert.train", description="Trains the expert's tables again."
    )
    parser.add_argument(
        "--steps", type=positive(int), default=250, help="of the solver (default: 250)"
    )
    parser.add_argument(
        "--to", type=Path, default=Path(__file__).parents[1] / "data", help="folder"
    )
    args = parser.parse_args()
    args.to.mkdir(parents=True, exist_ok=True)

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
    save(args.to / "odds.npz", odds)

    tables: dict[str, Ints] = {}
    for first in (True, False):
        solver = Solver(first, found.dealt, becomes)
        for _ in track(range(args.steps), "Acting first" if first else "Acting second"):
            solver.step()
        tables |= solver.tables()
    save(args.to / "base.npz", tables)
    print(f"Exploitable by {BestReply(Base(tables), found).winnings():.3f} antes a hand")


if __name__ == "__main__":
    main()
