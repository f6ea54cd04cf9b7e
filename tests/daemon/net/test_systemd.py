import re
import subprocess
from pathlib import Path

from tests.needs import need_programs

UNITS = [Path(__file__).parents[3] / "systemd" / f"cardd.{kind}" for kind in ("service", "socket")]


def analyze(*args):
    need_programs("systemd-analyze")
    return subprocess.run(["systemd-analyze", *args], capture_output=True, text=True)


def test_the_units_pass_systemds_own_check():
    done = analyze("verify", "--recursive-errors=no", *UNITS)
    assert done.returncode == 0, done.stderr


def test_the_service_is_confined_to_an_exposure_of_1_5_or_less():
    report = analyze("security", "--offline=true", UNITS[0]).stdout
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 1.5
