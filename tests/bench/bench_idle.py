"""What a daemon costs while nobody plays."""

import time

from tests.bench import load

SECONDS = 15


def main():
    load.prepare()
    began = time.perf_counter()
    with load.real_daemon() as daemon:
        pid = daemon.process.pid
        print(f"start-up: {time.perf_counter() - began:.2f} s, and {load.cpu_s(pid):.2f} s of CPU")
        time.sleep(1)
        before = load.cpu_s(pid)
        time.sleep(SECONDS)
        share = (load.cpu_s(pid) - before) / SECONDS
        print(f"idle for {SECONDS} s: {share:.2%} of a core (target: under 0.5%)")
        print(f"peak memory: {load.peak_mb(pid):.0f} MB (target: under 80)")


if __name__ == "__main__":
    main()
