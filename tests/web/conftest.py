import pytest

from tests.browser import CHROMIUM, Party, Regulars, chromium
from tests.needs import need_programs


@pytest.fixture(scope="module")
def browser():
    need_programs(CHROMIUM)
    with chromium() as running:
        yield running


@pytest.fixture
def party(browser, tmp_path):
    with Party(browser, tmp_path) as made:
        made.at_ease = True
        yield made
        assert made.faults == []


@pytest.fixture(scope="module")
def lasting_party(browser, tmp_path_factory):
    with Regulars(browser, tmp_path_factory.mktemp("room")) as made:
        yield made


@pytest.fixture
def regulars(lasting_party):
    """Much cheaper than `party`, whose daemon and pages are made anew for each test."""
    yield lasting_party
    faults = lasting_party.faults
    lasting_party.clear_the_tables()
    assert faults == []
