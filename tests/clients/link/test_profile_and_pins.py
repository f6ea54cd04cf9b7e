import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardc import own_files, paths
from cardc.link import json_file, pins
from cardc.link.profile import Profile, Unfinished
from cardproto.address import Address
from cardproto.base import Refused

FORMATS = Path(__file__).parents[2] / "formats"
DEN = Address("den.local")


def test_a_second_client_is_another_player_and_the_first_is_the_same_next_time():
    first, second = Profile.take(), Profile.take()
    assert first.key.fingerprint != second.key.fingerprint
    first.release()
    assert Profile.take().key.fingerprint == first.key.fingerprint


def test_format_1_of_pins_and_bookmarks_opens():
    profile = Profile.take()
    shutil.copy(FORMATS / "pins-1.json", paths.data() / "pins.json")
    shutil.copy(FORMATS / "bookmark-1.json", profile.folder / "bookmark.json")
    assert pins.pinned(DEN) == "ab" * 32
    assert profile.unfinished == (Unfinished("solo", "poker", "k3x9"),)


def test_recent_hosts_come_latest_first():
    for address in (DEN, Address("::1", 9), DEN):
        pins.pin(address, "aa")
    assert pins.recent() == [DEN, Address("::1", 9)]


@pytest.mark.parametrize("text", ["{", '{"format": 2}'])
def test_pins_that_cannot_be_read_are_not_taken_for_no_pins(text):
    paths.data().mkdir(parents=True)
    (paths.data() / "pins.json").write_text(text)
    with pytest.raises(Refused, match=r"pins\.json"):
        pins.pin(DEN, "aa")
    assert (paths.data() / "pins.json").read_text() == text


def test_a_name_from_the_wire_is_never_a_path():
    (paths.config() / "voices" / "max").mkdir(parents=True)
    assert own_files.voice_folder("Max").name == "max"
    assert own_files.voice_folder("..") is None


def test_windows_that_pin_at_once_lose_no_key():
    rooms = [Address("127.0.0.1", port) for port in range(1, 25)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda room: pins.pin(room, "aa"), rooms))
    assert sorted(pins.recent()) == rooms


def test_a_full_disk_keeps_nobody_from_a_room_that_is_already_pinned(monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    pins.pin(DEN, "aa")
    pins.pin(Address("::1"), "bb")
    monkeypatch.setattr(json_file, "write_whole", full)
    pins.pin(DEN, "aa")
    with pytest.raises(Refused, match="No space"):
        pins.pin(DEN, "cc")


def test_a_disk_that_has_no_locks_is_told_and_not_filled_with_profiles(monkeypatch):
    faults = [OSError(errno.ENOLCK, "No locks available")] * 9

    def flock(file, how):
        raise faults.pop()

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    with pytest.raises(Refused, match=r"player-1.lock: No locks available"):
        Profile.take()


def test_only_a_second_client_is_told_that_it_is_another_player():
    first, second = Profile.take(), Profile.take()
    assert not first.warning and "Another cardc is open" in second.warning
