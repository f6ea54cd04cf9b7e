import contextlib

import pytest

from tests.daemon.net.porch import Porch


@pytest.fixture
def porch(tmp_path):
    with contextlib.closing(Porch(tmp_path / "state")) as porch:
        yield porch
