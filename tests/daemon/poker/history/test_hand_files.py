"""A long file of hands is read a piece at a time, to the same hands as if it were read whole."""

import os
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli

from cardd.poker.commands import replay
from cardd.poker.history import phh_files
from cardd.poker.history.text_files import opened
from cardproto.base import Refused
from tests.hand_files import hands_in

HAND = (Path(__file__).parents[3] / "formats" / "history-1.phh").read_text()
#: Each has lines that look like the heading of another hand.
DECOYS = (
    '_notes = """\n[7]\n[8]\n"""\n',
    "_notes = '''\n[7]\n'''\n",
    "_lists = [\n[7],\n[8]\n]\n",
    "[HEADING.notes]\nby = 'Ann'\n",
)


def many(count, extra=""):
    return "".join(f"[{n}]\n{HAND}{extra.replace('HEADING', str(n))}" for n in range(count))


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads in the smallest pieces that there can be."""
    monkeypatch.setattr(phh_files, "PIECE_CHARACTERS", 1)

    def run(text, encoding="utf-8"):
        (path := tmp_path / "night.phhs").write_text(text, encoding)
        with opened(path, lambda start: 1) as (_, file):
            yield from phh_files.hands(file)

    return run


@pytest.mark.parametrize("decoy", DECOYS)
def test_a_line_that_only_looks_like_a_heading_cuts_no_hand(read, decoy):
    text = "# A night\n" + many(9, decoy)
    assert list(read(text)) == list(tomli.loads(text).items())


def test_a_single_hand_keeps_a_table_of_its_own(read):
    text = f"{HAND}[_notes]\nby = 'Ann'\n"
    assert list(read(text)) == [(None, tomli.loads(text))]


def test_the_encoding_is_that_of_the_whole_file(read):
    *_, (_, last) = read(many(300) + "[300]\n" + HAND.replace("Ann", "Zoë"), "cp1252")
    assert last["players"][0] == "Zoë"


def test_a_late_mistake_is_named_by_its_line_in_the_file(read):
    hands = read(many(3) + "[3]\nvariant = NT\n")
    assert [next(hands)[0] for _ in range(3)] == ["0", "1", "2"]
    with pytest.raises(Refused, match=f"at line {many(3).count(chr(10)) + 2}, column 11"):
        next(hands)


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="needs a name for a pipe")
def test_a_pipe_is_read_like_a_file():
    reader, writer = os.pipe()
    with open(writer, "w") as pipe:
        pipe.write(many(3))
    with open(reader):
        assert hands_in(Path(f"/dev/fd/{reader}")) == tomli.loads(many(3))


def test_a_longer_file_takes_no_more_memory_to_replay(tmp_path, monkeypatch):
    monkeypatch.setattr(phh_files, "PIECE_CHARACTERS", 2**13)

    def peak_bytes(count):
        (path := tmp_path / "night.phhs").write_text(many(count))
        with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere):
            tracemalloc.start()
            try:
                assert replay.run(SimpleNamespace(files=[str(path)], json=True, me=None)) == 0
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    assert peak_bytes(200) * 2 > peak_bytes(1000)
