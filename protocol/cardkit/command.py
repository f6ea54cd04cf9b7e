"""How `cardd` and `cardc` end, so that both do it alike.

The exit status is 2 for a command line that makes no sense, and 1 for work that could not be done.
Either way, one line on standard error says why.
"""

import argparse
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from cardproto.base import Refused
from cardproto.text import printable


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def status_of(program: str, work: Callable[[], int]) -> int:
    """Does the work, which gives its own exit status unless it fails."""
    try:
        status = work()
        if sys.stdout:
            sys.stdout.flush()
    except Refused as refused:
        return fail(program, refused.message)
    except BrokenPipeError:
        # Whatever read the output has had enough. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        where = f" {error.filename}" if error.filename else " a file"
        return fail(program, f"Cannot use{where}: {error.strerror or error}.")
    return status


def fail(program: str, message: str) -> int:
    with suppress(OSError):
        print(f"{program}: {printable(message)}", file=sys.stderr)
    return 1
