import subprocess
import sys

from tests.real import PATIENCE_S

SET_BACK = """
import time
wall = time.time
time.time = lambda: wall() - behind_s
behind_s = 0
from cardc.link.loop import Loop
loop = Loop()
loop.stop()
behind_s = 3600
loop.run()
"""


def test_timers_go_on_when_the_machine_s_clock_is_set_back():
    subprocess.run([sys.executable, "-c", SET_BACK], check=True, timeout=PATIENCE_S)
