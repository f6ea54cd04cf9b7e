import errno
import os

import pytest

from cardproto import files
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_from_any_editor(tmp_path, encoding, end):
    (tmp_path / "file").write_bytes(f"Zoë{end}Ada{end}".encode(encoding))
    assert files.read_text(tmp_path / "file", 2**20) == "Zoë\nAda\n"


def test_a_file_one_byte_over_its_limit_is_refused(tmp_path):
    (tmp_path / "file").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(ValueError, match="limit of 1 MiB"):
        files.read_text(tmp_path / "file", 2**20)


def test_a_lock_has_one_holder_at_a_time(tmp_path):
    with files.try_lock(tmp_path / "lock"):
        assert files.try_lock(tmp_path / "lock") is None
    with files.try_lock(tmp_path / "lock") as again:
        assert again
