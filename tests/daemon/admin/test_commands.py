import io
import json
import os
import shutil
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from cardd.cli import main
from cardd.passwords import verify
from cardd.store.database import Store
from cardproto.keys import short
from tests.real import Daemon, make_key
from tests.sim.habits import finish_round
from tests.sim.world import World

SAMPLE = Path(__file__).parents[2] / "formats" / "backup-1.zip"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def run(state, capsys, monkeypatch):
    """Runs a command, checks its exit status, and returns what it printed."""

    def run(*args, status=0, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        code = main([*map(str, args), "--state", str(state)])
        out, err = capsys.readouterr()
        assert (code, err.count("\n")) == (status, status), err
        return out + err

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_owner_runs_the_room_and_moves_it_by_a_backup(run, state, tmp_path):
    key, backup = make_key(tmp_path / "ada.pem"), tmp_path / "room.zip"
    with Daemon(state) as daemon:
        ada, bob = daemon.client("Ada", key), daemon.client("李")
        table = ada.ask("update", type="open", game="poker")["table"]
        other = bob.ask("update", type="open", game="heaps")["table"]
        report = run("status")
        assert all(word in report for word in (short(daemon.fingerprint), table, "Ada", "李"))
        daemon.client("Phone", make_key(tmp_path / "new.pem")).ask("note", type="be", name="Ada")
        run("people", "owner", "Ada")
        for command in ("status", "people"):
            assert "asks to be Ada." in (told := run(command))
            assert "To say yes: cardd give-back Ada\n" in told
        run("close", other)
        assert bob.expect("left")["table"] == other
        run("kick", "李")
        assert bob.rest()[-1]["code"] == "kicked"
        run("ban", "10.0.0.0/8")
        run("password", typed=b"sesame\n")
        assert daemon.client(None).ask("error", type="hello", protocol=1)["code"] == (
            "password_needed"
        )
        run("backup", backup)
        assert not any(b"sesame" in data for data in contents(state).values())
        assert "Stop the daemon first" in run("restore", backup, status=1)
    assert "No daemon is running" in run("status", status=1)
    shutil.rmtree(state)
    run("restore", backup)
    with Daemon(state) as moved:
        assert moved.fingerprint == daemon.fingerprint
        assert moved.client("Ada", key, password="sesame").welcome["tables"] == [table]
        status = json.loads(run("status", "--json"))
        assert (status["password"], list(status["bans"])) == (True, ["10.0.0.0/8"])
        run("password", "--remove")
        assert moved.client("Cy").welcome["name"] == "Cy"


def test_a_piped_password_is_read_as_windows_writes_it(run, state):
    run("password", typed=b"\xef\xbb\xbfopen sesame\r\n")
    assert verify("open sesame", (state / "password").read_text().strip())


@pytest.mark.parametrize("typed", [b"", b"\n", b"\xff\n", b"x" * 201])
def test_a_password_that_no_client_could_send_is_refused(run, state, typed):
    run("password", typed=typed, status=1)
    assert contents(state) == {}


def test_a_backup_of_format_1_is_restored_and_what_it_replaces_is_kept(run, state):
    Store.open(state).close()
    make_key(state / "key.pem")
    before = contents(state)
    assert "0 payments due on the tab." in run("restore", SAMPLE)
    after = contents(state)
    assert after["key.pem"] == SAMPLE.with_name("key-1.pem").read_bytes()
    assert all(after[f"{name}.replaced-1"] == before[name] for name in ("key.pem", "cardd.db"))
    store = Store.open(state)
    assert store.bans() == {"10.0.0.9": ""}
    store.close()


def test_a_restore_says_what_arrived_and_that_it_replaced_later_play(run, state, tmp_path):
    Store.open(state).close()
    make_key(state / "key.pem")
    run("backup", tmp_path / "old.zip")
    with closing(Store.open(state)) as store, World(store=store) as world:
        finish_round(world.seat("poker", "Ada", "Bo", seats=2))
    assert "which the backup lacks" in run("restore", tmp_path / "old.zip")
    told = run("restore", state / "cardd.db.replaced-1")
    assert "It has 2 people" in told and "lacks" not in told


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"", "empty"),
        (lambda: b"Dear diary, today I won.", "not a database"),
        (lambda: SAMPLE.read_bytes()[:-99], "damaged"),
        (lambda: zipped(photo=""), "not a backup"),
        (lambda: zipped(FORMAT="cardd backup, format 2\n"), "newer cardd"),
        (lambda: zipped(FORMAT="cardd backup, format 1\n", cardd_db="junk" * 9), "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(run, state, tmp_path, make, words):
    run("restore", SAMPLE)
    before = contents(state)
    (tmp_path / "file").write_bytes(make())
    complaint = run("restore", tmp_path / "file", status=1)
    assert words in complaint and "cardd restore" not in complaint
    assert contents(state) == before


def test_a_backup_replaces_only_another_backup(run, state, tmp_path):
    assert "no room" in run("backup", tmp_path / "room.zip", status=1)
    run("restore", SAMPLE)
    assert "It replaces" not in run("backup", tmp_path / "room.zip")
    assert "It replaces the backup of 2" in run("backup", tmp_path / "room.zip")
    assert os.name != "posix" or (tmp_path / "room.zip").stat().st_mode & 0o777 == 0o600
    assert "not a backup" in run("backup", state / "key.pem", status=1)
    assert "is a folder" in run("backup", tmp_path, status=1)
    assert "Cannot write" in run("backup", tmp_path / "no" / "room.zip", status=1)


@pytest.fixture
def services(state):
    if os.name != "posix" or os.geteuid():
        pytest.skip("only root can give a file away")
    state.mkdir()
    os.chown(state, 61234, 61234)


def test_root_follows_no_link_that_the_service_has_left(run, state, services, tmp_path):
    (tmp_path / "precious").write_text("kept")
    (state / "password").symlink_to(tmp_path / "precious")
    assert "is a link" in run("password", typed=b"sesame", status=1)
    assert (tmp_path / "precious").read_text() == "kept"


def test_what_root_writes_belongs_to_the_service(run, state, services):
    for _ in range(2):
        run("restore", SAMPLE)
        run("password", typed=b"sesame")
        assert {path.stat().st_uid for path in state.iterdir()} == {61234}
