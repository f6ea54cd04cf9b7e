import contextlib
import os

import pytest

from tests.daemon.net.porch import Porch


@pytest.fixture
def porch(tmp_path):
    if os.name != "posix":
        pytest.skip("needs socket pairs that deliver at once")
    with contextlib.closing(Porch(tmp_path / "state")) as porch:
        yield porch
