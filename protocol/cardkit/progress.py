"""How far a long command has got, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(
    total: int, doing: str, done: str, noun: str, *, quiet: bool = False
) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal. Elsewhere, unless it is `quiet`, a line for each quarter."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        # What is printed meanwhile goes above the bar, if it is for the same screen.
        above = sys.stdout.isatty()
        with Progress(
            console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=above
        ) as bar:
            task = bar.add_task(f"{doing} {total:,} {noun}", total=total)
            yield lambda count: bar.update(task, completed=count)
        return
    quarters = 0

    def report(count: int) -> None:
        nonlocal quarters
        if 4 * count // total > quarters and not quiet:
            quarters = 4 * count // total
            print(f"{done} {count:,} of {total:,} {noun}", file=sys.stderr)

    yield report
