import pytest

from tests.browser import CHROMIUM, Party, chromium
from tests.needs import need_programs


@pytest.fixture(scope="module")
def browser():
    need_programs(CHROMIUM)
    with chromium() as running:
        yield running


@pytest.fixture
def party(browser, tmp_path):
    with Party(browser, tmp_path) as made:
        yield made
        assert made.faults == []
