"""`cardd invite` and `cardd give-back`, at a real daemon."""

import io

import segno

from cardd.cli import main
from tests.real import Daemon
from tests.socket_phone import SocketPhone


def test_invite_shows_the_link_that_the_daemon_printed_until_it_is_renewed(tmp_path, capsys):
    with Daemon(tmp_path, "--web") as daemon:
        printed = daemon.process.stdout.readline()
        link = printed.split()[-1]
        assert main(["invite", "--state", str(tmp_path)]) == 0
        segno.make_qr(link).terminal(code := io.StringIO(), compact=True)
        said = capsys.readouterr().out
        assert (
            said.startswith(code.getvalue() + printed) and "/tv#" in said and "plain HTTP" in said
        )
        assert main(["invite", "--new", "--state", str(tmp_path)]) == 0
        place, invitation = link.split("#")
        said = capsys.readouterr().out
        assert f"phones at {place}#" in said and invitation not in said + daemon.log()


def test_invite_says_when_the_room_serves_no_phones(tmp_path, capsys):
    with Daemon(tmp_path):
        assert main(["invite", "--state", str(tmp_path)]) == 1
    assert "Start it with --web" in capsys.readouterr().err


def test_give_back_gives_a_new_browser_its_old_seat_and_cards(tmp_path, capsys):
    def give_back():
        return main(["give-back", "Ada", "--state", str(tmp_path)])

    with Daemon(tmp_path, "--web") as daemon:
        with SocketPhone(daemon.address, "Ada") as old:
            old.ask("update", type="open", game="poker", settings={"pace": "instant", "seats": 2})
            old.send(type="ready", fill=True)
            before = old.expect("update", lambda update: update["legal"])
            assert give_back() == 1 and "Ada" in capsys.readouterr().err
        watcher = daemon.client("Cy", revision=2)
        watcher.send(type="join", table=before["table"], watch=True)
        watcher.expect("update", lambda update: update["players"][0].get("away"))
        with SocketPhone(daemon.address, "Ada") as new:
            assert new.ask("update", type="join", table=before["table"], watch=True)["claims"]
            assert give_back() == 0
            after = new.expect("update", lambda update: update["seat"] == 0)
        assert after["view"]["seats"][0]["cards"] == before["view"]["seats"][0]["cards"]
