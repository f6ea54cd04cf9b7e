"""`cardd invite` and `cardd give-back`, at a real daemon."""

import io
import json

import pytest
import segno

from cardd.cli import main
from tests.real import Daemon, cardd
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


def invitation_of(daemon):
    return daemon.process.stdout.readline().strip().partition("#")[2]


def answer_to(daemon, invitation):
    with SocketPhone(daemon.address, None) as phone:
        phone.send(type="hello", protocol=1, invitation=invitation)
        answer = phone.read()
    return answer.get("code", answer["type"])


def test_a_new_password_ends_the_invitation_whether_or_not_the_daemon_runs(tmp_path):
    with Daemon(tmp_path, "--web") as daemon:
        first = invitation_of(daemon)
        said = cardd("password", "--state", tmp_path, input="sesame\n").stdout
        assert answer_to(daemon, first) == "invitation_needed" and "cardd invite" in said
        second = cardd("invite", "--state", tmp_path).stdout.partition("/#")[2].split()[0]
        assert answer_to(daemon, second) == "welcome"
    cardd("password", "--state", tmp_path, input="barley\n")
    with Daemon(tmp_path, "--web") as daemon:
        assert answer_to(daemon, second) == "invitation_needed"
        assert answer_to(daemon, invitation_of(daemon)) == "welcome"


@pytest.mark.parametrize("changed", [True, False])
def test_a_restore_ends_the_invitation_only_if_it_changes_the_password(tmp_path, changed):
    state, backup = tmp_path / "state", tmp_path / "backup.zip"
    with Daemon(state):
        cardd("password", "--state", state, input="sesame\n")
        assert main(["backup", str(backup), "--state", str(state)]) == 0
    if changed:
        cardd("password", "--state", state, "--remove")
    (state / "invitation").write_text("an-invitation-from-before\n")
    assert main(["restore", str(backup), "--state", str(state)]) == 0
    with Daemon(state, "--web") as daemon:
        answer = answer_to(daemon, "an-invitation-from-before")
    assert answer == ("invitation_needed" if changed else "welcome")


def test_somebody_who_is_still_inside_cannot_ask_for_the_invitation_of_a_new_password(tmp_path):
    with Daemon(tmp_path, "--web") as daemon, SocketPhone(daemon.address, "Eve") as eve:
        assert eve.ask("invitation", type="invite")["link"]
        cardd("password", "--state", tmp_path, input="sesame\n")
        assert eve.ask("error", type="invite")["code"] == "invitation_needed"


def test_a_new_invitation_is_said_to_keep_nobody_out_of_a_room_with_no_password(tmp_path):
    with Daemon(tmp_path, "--web"):
        assert "keeps nobody out" in cardd("invite", "--new", "--state", tmp_path).stdout
        cardd("password", "--state", tmp_path, input="sesame\n")
        said = cardd("invite", "--new", "--state", tmp_path).stdout
        assert "phones at" in said and "keeps nobody out" not in said


def test_invite_says_when_the_room_serves_no_phones(tmp_path, capsys):
    with Daemon(tmp_path):
        assert main(["invite", "--state", str(tmp_path)]) == 1
    assert "choose Invite a friend there. Otherwise start it with --web" in capsys.readouterr().err


def test_give_back_gives_a_new_browser_its_old_seat_but_not_its_cards(tmp_path, capsys):
    def give_back():
        return main(["give-back", "Ada", "--state", str(tmp_path)])

    with Daemon(tmp_path, "--web") as daemon:
        with SocketPhone(daemon.address, "Ada") as old:
            old.ask("update", type="open", game="poker", settings={"pace": "instant", "seats": 2})
            old.send(type="ready", fill=True)
            before = old.expect("update", lambda update: update["legal"])
            assert give_back() == 1 and "Ada" in capsys.readouterr().err
        watcher = daemon.client("Cy")
        watcher.send(type="join", table=before["table"], watch=True)
        watcher.expect("update", lambda update: update["players"][0].get("away"))
        with SocketPhone(daemon.address, "Ada") as new:
            assert "cardd give-back" in new.ask("note", type="be", name="Ada")["message"]
            assert give_back() == 0
            assert new.expect("welcome")["tables"] == [before["table"]]
            after = new.ask("update", type="join", table=before["table"])
        assert (after["seat"], after["view"]["seats"][0]["cards"]) == (0, [None] * 5)


def test_people_are_listed_and_changed_whether_or_not_the_daemon_runs(tmp_path, capsys):
    def people(*deed):
        assert not deed or main(["people", *deed, "--state", str(tmp_path)]) == 0
        capsys.readouterr()
        assert main(["people", "--json", "--state", str(tmp_path)]) == 0
        return [(e["name"], e["here"], e["owner"]) for e in json.loads(capsys.readouterr().out)]

    with Daemon(tmp_path, "--web") as daemon, SocketPhone(daemon.address, "Ada") as phone:
        phone.ask("update", type="open", game="heaps", settings={"fill": False})
        assert people("rename", "Ada", "Adele") == [("Adele", True, False)]
        assert phone.expect("welcome")["name"] == "Adele"
    assert people("owner", "adele") == [("Adele", False, True)]
    assert people("owner", "adele", "--remove") == [("Adele", False, False)]
    assert main(["people", "forget", "Ada", "--state", str(tmp_path)]) == 1
    assert 'nobody called "Ada"' in capsys.readouterr().err
    assert people("forget", "Adele") == []


def test_a_windows_room_serves_phones_by_the_same_link_until_it_is_told_to_stop(tmp_path):
    with Daemon(tmp_path) as first:
        link = first.client().ask("invitation", type="invite", start=True)["link"]
    with Daemon(tmp_path) as second:
        ada = second.client()
        again = ada.ask("invitation", type="invite")["link"]
        assert again.partition("#")[2] == link.partition("#")[2]
        assert ada.ask("note", type="stop_phones")["message"] == "No more phones can connect."
        assert ada.ask("error", type="invite")["code"] == "no_web"
    with Daemon(tmp_path) as third:
        assert third.client().ask("error", type="invite")["code"] == "no_web"


def test_a_public_link_has_no_warning_and_is_not_doubted(tmp_path, capsys, monkeypatch):
    links = {"cards.example": "https://cards.example/#a", "10.0.0.5": "http://10.0.0.5/#a"}
    monkeypatch.setattr("cardd.admin.invite._links", lambda folder, order: dict(links))
    assert main(["invite", "--state", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("bypasses the proxy, give --address one of: 10.0.0.5\n")
