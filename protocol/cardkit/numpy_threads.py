"""Keeps NumPy's sums on one thread.

The libraries under NumPy start a thread for every core. Our sums are too small to share out, so
those threads would only spin and wait for each other. Each library reads its own variable, once,
when it is loaded.
"""

import os
from typing import Final

#: NumPy's own builds use OpenBLAS, or on macOS Apple's Accelerate, which was once called vecLib.
_OWN_BUILDS: Final = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
#: For a process that is to use one core, whichever build of NumPy it has.
ONE_THREAD: Final = dict.fromkeys((*_OWN_BUILDS, "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def default_to_one_thread() -> None:
    """Call this before NumPy is imported. A value that the user has set is kept.

    OpenMP and MKL are left alone, because a bot that this process starts may rely on them.
    """
    for name in _OWN_BUILDS:
        os.environ.setdefault(name, "1")
