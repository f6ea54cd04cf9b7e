"""`make test-windows`: python -m tests.windows FOLDER [ARGUMENTS FOR PYTEST]"""

import subprocess
import sys
from pathlib import Path

from tests.windows.wine import Wine, to_install

PYTEST = ("-m", "pytest", "-p", "no:cacheprovider")


def main(folder: str, *arguments: str) -> int | str:
    if advice := to_install():
        return "\n".join(["The Windows tests need more than this machine has.", *advice])
    wine = Wine(Path(folder))
    try:
        wine.set_up()
    except subprocess.CalledProcessError as error:
        return f"The set-up stopped, because {Path(error.cmd[0]).name} failed."
    if arguments:
        return wine.python(*PYTEST, *arguments)
    games = wine.python(*PYTEST, "--verbose", "tests/windows")
    return wine.python(*PYTEST, "-n", "auto", "--ignore", "tests/windows") or games


sys.exit(main(*sys.argv[1:]))
