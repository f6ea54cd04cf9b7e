"""`cardd chart`: prints the chart of starting hands for a seat and a depth."""

from cardkit.numpy_threads import default_to_one_thread

# This must come before the imports below, which load NumPy.
# ruff: noqa: E402
default_to_one_thread()

import argparse

from cardd.exports import json_line
from cardd.poker.practice import charts
from cardproto.sheets import Grid
from cardscene.poker.chart_request import HOW_TO_ASK, ChartRequest
from cardscene.poker.sheets import starting_hands


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="*", help=HOW_TO_ASK)
    parser.add_argument("--json", action="store_true", help="print each hand's chances as JSON")


def run(args: argparse.Namespace) -> int:
    wanted = ChartRequest.read(" ".join(args.words), ChartRequest())
    found = charts.chart(wanted)
    if args.json:
        chances = {hand: [round(each, 3) for each in mix] for hand, mix in found.hands.items()}
        print(json_line({"moves": found.moves, "hands": chances}), end="")
        return 0
    report = starting_hands.report(wanted, found)
    for block in report.blocks:
        print(_drawn(block) if isinstance(block, Grid) else getattr(block, "text", ""))
    return 0


def _drawn(grid: Grid) -> str:
    """A hand that is mostly folded is a dot."""
    rows = (
        " ".join((each.text if sum(each.shares) >= 50 else " .").ljust(3) for each in row).rstrip()
        for row in grid.rows
    )
    return "\n".join(["", *rows, ""])
