"""Faults of our own, told briefly enough to show and exactly enough to report."""

import os
import traceback
from pathlib import Path


def told(fault: BaseException) -> str:
    """As "IndexError in seats.py:42". With CARDC_DEBUG set, the traceback is printed too."""
    if os.environ.get("CARDC_DEBUG"):
        traceback.print_exception(fault)
    frame = traceback.extract_tb(fault.__traceback__)[-1]
    return f"{type(fault).__name__} in {Path(frame.filename).name}:{frame.lineno}"
