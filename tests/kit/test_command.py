import errno
import os
import sys
from pathlib import Path

import pytest

from cardc import cli as cardc
from cardd import cli as cardd
from cardkit.command import status_of

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.mark.skipif(sys.platform == "win32", reason="A closed pipe is EINVAL there.")
@pytest.mark.parametrize(
    ("program", "words"),
    [
        (cardc, ["tape", "info", str(FORMATS / "heaps-1.tape")]),
        (cardd, ["replay", str(FORMATS / "history-1.phh")]),
    ],
)
def test_a_reader_that_has_gone_ends_a_command_without_a_word(program, words, capsys, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w", encoding="utf-8") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert program.main(words) == 1
    assert not capsys.readouterr().err


def test_trouble_with_a_file_is_told_in_one_line(capsys):
    def work():
        raise OSError(errno.EACCES, "Permission denied", "notes.txt")

    assert status_of("cardc", work) == 1
    assert capsys.readouterr().err == "cardc: Cannot use notes.txt: Permission denied.\n"
