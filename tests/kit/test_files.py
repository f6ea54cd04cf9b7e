import errno
import os
from types import SimpleNamespace

import pytest

from cardkit import files
from tests.needs import need


def test_a_written_file_and_its_new_folder_are_private(tmp_path):
    need(os.name == "posix", "file modes")
    path = tmp_path / "new" / "file"
    files.write_whole(path, b"secret")
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    files.write_whole(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*file'"):
        files.write_whole(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.fixture
def reader(monkeypatch):
    """As on Windows, where `os.replace` fails for this many tries while a file is being read."""
    reader, replace = SimpleNamespace(tries=0), os.replace

    def refuse(*paths):
        if reader.tries:
            reader.tries -= 1
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(files, "_TRIES", 3)
    return reader


@pytest.mark.parametrize(("tries", "in_one_step"), [(2, True), (99, False)])
def test_a_file_is_written_while_another_program_reads_it(tmp_path, reader, tries, in_one_step):
    files.write_whole(path := tmp_path / "file", b"older")
    old, reader.tries = path.stat().st_ino, tries
    files.write_whole(path, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
    assert (path.stat().st_ino != old) == in_one_step


def test_a_file_is_written_while_this_program_reads_it(tmp_path):
    files.write_whole(path := tmp_path / "file", b"older")
    with path.open("rb"):
        files.write_whole(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252"), *(("\ufeff", e) for e in ("utf-8", "utf-16-le", "utf-16-be"))],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_from_any_editor(tmp_path, mark, encoding, end):
    for text in "", "Zoë", "€5", "½", "“Den”\n", 'name = "Søren"\n\n', "a = 1\n" * 50_000 + "é":
        (tmp_path / "file").write_bytes((mark + text.replace("\n", end)).encode(encoding))
        assert files.read_text(tmp_path / "file", 2**20) == text


def test_a_file_one_byte_over_its_limit_is_refused(tmp_path):
    (tmp_path / "file").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(ValueError, match="limit of 1 MiB"):
        files.read_text(tmp_path / "file", 2**20)


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    with files.try_lock(tmp_path / "lock"):
        assert files.try_lock(tmp_path / "lock") is None
    with files.try_lock(tmp_path / "lock") as again:
        assert again


def test_a_lock_is_the_one_that_the_first_release_takes(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    with (tmp_path / "lock").open("wb") as theirs:
        fcntl.flock(theirs, fcntl.LOCK_EX)
        assert files.try_lock(tmp_path / "lock") is None
