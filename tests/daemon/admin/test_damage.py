"""Damaged files, and disks that are small, full or read-only."""

import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from cardd.cli import main
from cardd.store.database import DATABASE, Store
from tests.needs import need, need_programs
from tests.sim.habits import finish_round, next_round
from tests.sim.world import World


@pytest.fixture
def state(tmp_path):
    """With three hands played."""
    with closing(Store.open(tmp_path / "state")) as store, World(store=store) as world:
        people = world.seat("poker", "Ada", "Bo", seats=2, pace="instant")
        for _ in range(3):
            finish_round(people)
            next_round(people)
    return tmp_path / "state"


@pytest.fixture
def run(state, capsys):
    def run(*args):
        return main([*map(str, args), "--state", str(state)]), *capsys.readouterr()

    return run


def spoil_hand(state, old, new):
    with closing(sqlite3.connect(state / DATABASE)) as db, db:
        ((record,),) = db.execute("SELECT record FROM rounds WHERE round = 2")
        assert old in record
        db.execute("UPDATE rounds SET record = ? WHERE round = 2", (record.replace(old, new, 1),))


def zero_page_of_hands(state):
    with closing(sqlite3.connect(state / DATABASE)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'rounds'")
    with (state / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize(
    "spoil",
    [
        zero_page_of_hands,
        lambda state: (state / DATABASE).write_bytes(b""),
        lambda state: spoil_hand(state, b'"names"', b'"names '),
        lambda state: (state / "key.pem").write_bytes(b""),
    ],
)
def test_a_good_backup_is_never_replaced_by_a_bad_one(run, state, tmp_path, monkeypatch, spoil):
    monkeypatch.setattr("cardd.store.schema._CHECK_WHOLE_BYTES", 0)
    backup = tmp_path / "room.zip"
    assert run("backup", backup)[0] == 0
    good = backup.read_bytes()
    spoil(state)
    status, out, error = run("backup", backup)
    assert (status, out, backup.read_bytes()) == (1, "", good)
    assert "damaged" in error and str(state) in error


def test_a_room_with_one_damaged_hand_can_still_be_saved_under_a_new_name(run, state, tmp_path):
    spoil_hand(state, b'"names"', b'"names ')
    status, _, error = run("backup", tmp_path / "new.zip")
    assert (status, "1 in all" in error) == (1, True)
    assert DATABASE in zipfile.ZipFile(tmp_path / "new.zip").namelist()


def test_a_backup_over_a_damaged_zip_is_refused_in_a_sentence(run, tmp_path):
    run("backup", backup := tmp_path / "room.zip")
    backup.write_bytes(spoilt := backup.read_bytes().replace(b"PK\1\2", b"PK\1\7"))
    status, _, error = run("backup", backup)
    assert (status, "damaged" in error, backup.read_bytes()) == (1, True, spoilt)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"names"', b'"names '),
        (b"Ada", b"A\xffa"),
        (b'"terms"', b'"terns"'),
        (b'"version"', b'"versiom"'),
        (b'"moves":[[0,', b'"moves":[[9,'),
    ],
)
def test_the_sound_hands_are_exported_and_the_damaged_one_is_named(run, state, old, new):
    spoil_hand(state, old, new)
    status, out, error = run("history", "last")
    assert "[1]" in out and "[3]" in out
    assert (status, "round 2" in error) == ((0, False) if "[2]" in out else (1, True))
    with closing(Store.open(state)) as store, World(store=store) as world:
        ada = world.client("Ada")
        ada.join(world.room.listings()[0].table)
        assert len(ada.do("ask_history")["hands"]) == out.count("variant = ")


def on_a_disk(size, folder, script):
    """Runs a shell script with a disk of that size at $DISK, in a namespace of its own."""
    need_programs("unshare", "mount")
    folder.mkdir()
    mount = f"DISK={folder}; mount -t tmpfs -o size={size} disk $DISK"
    shell = ["unshare", "-rm", "sh", "-ec"]
    need(not subprocess.run([*shell, mount]).returncode, "the right to make mount namespaces")
    script = f"{mount}; PY={sys.executable}; {script}"
    return subprocess.run([*shell, script], capture_output=True, text=True, timeout=60)


WRITES = """
import pathlib, sys
from cardd.store.database import Store
store = Store.open(folder := pathlib.Path(sys.argv[1]))
for n in range(3000):
    if n == 10:
        (folder / "other").write_bytes(bytes(int(sys.argv[2])))
    store.put_entry("abcde", n % 20, bytes(300))
    store.commit()
"""


@pytest.mark.parametrize("taken_later", [0, 3_400_000])
def test_our_own_log_does_not_fill_a_small_disk(tmp_path, taken_later):
    done = on_a_disk("4m", tmp_path / "disk", f"$PY -c '{WRITES}' $DISK {taken_later}")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [("mount -o remount,ro,bind $DISK", "ead-only"), ("cat /dev/zero >$DISK/x || :", "is full")],
)
def test_an_unwritable_room_is_backed_up_and_at_its_start_the_cause_is_named(
    state, tmp_path, spoil, cause
):
    cardd = "$PY -m cardd --state $DISK"
    script = f"""cp {state}/* $DISK; {spoil}
        {cardd} backup {tmp_path}/room.zip; {cardd} --listen 127.0.0.1:0 --child </dev/null"""
    done = on_a_disk("1m", tmp_path / "disk", script)
    assert "Saved the room" in done.stdout
    assert done.returncode == 1 and cause in done.stderr.splitlines()[-1]
