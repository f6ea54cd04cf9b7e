import ctypes
import errno
import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

from cardc.text import console
from cardc.text.console import Console


def test_endless_input_is_read_no_faster_than_it_is_obeyed(tmp_path, monkeypatch):
    (script := tmp_path / "script").write_text("call\n" * 500)
    handed, obeyed, lock = [], [], threading.Condition()

    def hand_over(*call):
        with lock:
            handed.append(call)
            lock.notify()

    terminal = Console(MagicMock(reactor=SimpleNamespace(callFromThread=hand_over, seconds=float)))
    with script.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        terminal.start(obeyed.append, lambda: True)
        while not terminal.loop.stop.called:
            with lock:
                assert lock.wait_for(lambda: handed, 60)
                assert len(handed) <= console.LINES_AHEAD + 1
                take, line = handed.pop(0)
            take(line)
    assert len(obeyed) == 500


def test_output_that_cannot_be_written_ends_the_client(tmp_path, monkeypatch):
    """A closed pipe is EINVAL on Windows, and no BrokenPipeError."""
    with (tmp_path / "out").open("w") as file:
        write = MagicMock(side_effect=OSError(errno.EINVAL, "Invalid argument"))
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write, fileno=file.fileno))
        terminal = Console(MagicMock())
        terminal.say("Your turn.")
        monkeypatch.undo()
    terminal.loop.stop.assert_called_once()


def test_a_password_is_not_echoed_on_windows(monkeypatch):
    modes = [0b111]
    kernel = MagicMock(SetConsoleMode=lambda handle, mode: modes.append(mode))
    kernel.GetConsoleMode = lambda handle, mode: setattr(mode._obj, "value", modes[-1]) or 1
    terminal = Console(MagicMock())
    terminal.scripted = False
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        terminal.hide_typing(True)
        terminal.hide_typing(False)
    assert modes == [0b111, 0b011, 0b111]
