"""Every child Python is started by one helper, which keeps Ctrl-C from it on every system."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from cardkit.children import start_python
from cardkit.numpy_threads import default_to_one_thread

ROOT = Path(__file__).parents[2]
#: As Windows defines them.
NEW_GROUP, BELOW_NORMAL, NO_WINDOW = 0x200, 0x4000, 0x8000000


@pytest.fixture
def flags_on_windows(monkeypatch):
    """Gives the flags with which a child would be started there, and starts nothing."""
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", NEW_GROUP, raising=False)
    monkeypatch.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", BELOW_NORMAL, raising=False)
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", NO_WINDOW, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: options["creationflags"])
    return lambda **options: start_python("cardd", **options)


def test_on_windows_a_child_has_a_process_group_of_its_own(flags_on_windows):
    assert flags_on_windows() == NEW_GROUP
    assert flags_on_windows(low_priority=True) == NEW_GROUP | BELOW_NORMAL
    assert flags_on_windows(stderr=subprocess.DEVNULL) == NEW_GROUP | NO_WINDOW


@pytest.mark.skipif(os.name != "posix", reason="needs sessions")
def test_elsewhere_a_child_has_a_session_of_its_own():
    with start_python("json.tool") as child:
        assert os.getsid(child.pid) == child.pid
        assert child.communicate(b" 7 ")[0].strip() == b"7"


def test_a_child_never_runs_a_module_from_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "platform.py").write_text("print('an impostor')")
    monkeypatch.chdir(tmp_path)
    with start_python("platform") as child:
        assert b"impostor" not in child.communicate()[0]
    assert child.returncode == 0


def test_nothing_else_starts_a_python_or_names_numpys_threads():
    sources = [
        path for top in ("protocol", "daemon", "clients") for path in ROOT.glob(f"{top}/**/*.py")
    ]
    found = [
        path.name
        for path in sources
        if re.search(r"sys\.executable|_NUM_THREADS", path.read_text("utf-8"))
    ]
    assert sorted(found) == ["children.py", "numpy_threads.py"]


def test_numpy_gets_one_thread_on_macos_too_unless_the_user_has_chosen(monkeypatch):
    monkeypatch.setattr(os, "environ", {"OPENBLAS_NUM_THREADS": "4"})
    default_to_one_thread()
    assert os.environ == {"OPENBLAS_NUM_THREADS": "4", "VECLIB_MAXIMUM_THREADS": "1"}
