"""A night with one friend in another town, through real nginx, in real Chromium."""

import pytest

from tests.browser import Party, play
from tests.needs import need_programs
from tests.real import cardd
from tests.web.proxy import FAR_ADDRESS, PROXY_ADDRESS, SlowLine, nginx


@pytest.fixture
def party(browser, tmp_path):
    need_programs("nginx")
    with SlowLine(round_trip_ms=150) as line:
        public = f"https://proxy.test:{line.port}"
        config = tmp_path / "cardd.toml"
        config.write_text(f'public_url = "{public}"\ntrusted_proxies = ["{PROXY_ADDRESS}"]')
        with (
            Party(browser, tmp_path / "state", "--config", config) as made,
            nginx(tmp_path, made.daemon.port) as line.to_port,
        ):
            assert made.link.startswith(f"{public}/#")
            yield made
            assert made.faults == []


def test_a_far_friend_waits_for_a_yes_plays_settles_up_and_can_be_banned_by_address(party):
    public_link, party.link = party.link, f"http://{party.daemon.address}/"
    (ada,) = party.table("poker", ["Ada"], variant="holdem_nl", buy_in=20, currency="EUR")
    zed = party.phone(link=public_link)
    zed.sees("Been here before?")
    zed.page.get_by_label("Your name", exact=True).fill("Zed")
    zed.tap("Join")
    zed.sees("Waiting for Ada to let you in")
    zed.shot("far_waiting")
    assert zed.update is None
    ada.sees(f"Somebody new from outside, at {FAR_ADDRESS}, asks to come in as Zed.")
    ada.shot("far_asks")
    ada.tap("Let Zed in", "^Press again")
    zed.at("waiting")
    ada.tap("Start now")
    phones = ada, zed
    play(phones, ["^Fold"], lambda: ada.update["phase"] == "between")
    ada.tap("Menu", "^End the night", "Press again to end it.")
    play(phones, ["^See the results"], zed.page.locator(".closing").count)
    zed.sees(" pays ")

    assert "sent out Zed" in cardd("ban", FAR_ADDRESS, "--state", party.folder).stdout
    zed.sees("You are banned from this room.")
