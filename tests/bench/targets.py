"""Figures beside their targets, for a benchmark that has several parts."""

import sys

_missed = []


def judge(met, line):
    print(line + ("" if met else "  MISSED"), flush=True)
    if not met:
        _missed.append(line)


def run_parts(parts, *arguments):
    """Those that the command line names, or else all."""
    parts = {part.__name__: part for part in parts}
    if set(sys.argv[1:]) - set(parts):
        sys.exit(f"The parts are: {' '.join(parts)}")
    for name in sys.argv[1:] or parts:
        print(f"-- {name}", flush=True)
        parts[name](*arguments)
    sys.exit(f"{len(_missed)} targets were missed." if _missed else 0)
