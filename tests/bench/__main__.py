"""Runs the benchmarks named, or all of them, each in a process and a home of its own.

With FULL=1 in the environment, those that have a long form run that.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

known = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {' '.join(known)}")

failed = []
for name in sys.argv[1:] or known:
    print(f"\n== {name}", flush=True)
    with tempfile.TemporaryDirectory() as home:
        env = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
        env.update(HOME=home, CARDD_DISCOVERY="off", PYGAME_HIDE_SUPPORT_PROMPT="1")
        if subprocess.run([sys.executable, "-m", f"tests.bench.bench_{name}"], env=env).returncode:
            failed.append(name)
sys.exit(f"Failed: {' '.join(failed)}" if failed else 0)
