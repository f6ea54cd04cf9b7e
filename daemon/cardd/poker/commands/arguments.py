"""The arguments that `cardd replay` and `cardd review` share."""

import argparse

from cardd.poker.history.hand_files import KINDS


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help=KINDS)
    add("--me", metavar="NAME", help="who you are in a PokerNow log that does not show it")
