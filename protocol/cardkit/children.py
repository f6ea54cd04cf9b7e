"""Starts one of our modules in a child Python, in the same way on every system.

A child never hears the terminal's Ctrl-C. That is for its parent, which then ends the child in
good order. Each child has a pipe for its stdin, and so can tell when its parent has been killed.
"""

import os
import subprocess
import sys
from collections.abc import Mapping
from typing import IO

#: Where a child's output goes: `PIPE`, `DEVNULL`, a file, or None for where its parent's goes.
Output = int | IO[bytes] | None


def start_python(
    module: str,
    *arguments: str,
    stdout: Output = subprocess.PIPE,
    stderr: Output = None,
    variables: Mapping[str, str] | None = None,
    low_priority: bool = False,
) -> subprocess.Popen[bytes]:
    """Runs `python -m module`, with those variables added to its environment. Raises `OSError`.

    `low_priority` is for Windows. Elsewhere a child lowers its own priority, with `os.nice`.
    """
    # These flags exist only on Windows, which has process groups in the place of sessions.
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    if low_priority:
        flags |= getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    if stdout is not None and stderr is not None:
        # It needs no console, and a parent that has none would otherwise show an empty one.
        flags |= getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.Popen(
        # -P keeps a folder of the module's name in the working directory from being run instead.
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=stderr,
        env={**os.environ, **(variables or {})},
        start_new_session=True,
        creationflags=flags,
    )
