"""The window program's memory over 1,000 hands, played by the autopilot on a simulated clock."""

import gc
import os
import sys
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

from tests.clients.tape.reels import studio

HANDS, EVERY = 1000, 200
#: Small stakes beside the stacks, so that one game lasts.
SETTINGS = ("pace=instant", "starting_cash=10000", "ante=1", "skill=fair")


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main():
    with studio(pairs=SETTINGS, autopilot=True, size=(1280, 720)) as den:
        den.solo("poker")
        for hand in range(EVERY, HANDS + 1, EVERY):
            while den.update.round < hand:
                seq = den.update.seq
                den.poll_until(lambda seq=seq: den.update.seq != seq)
                den.draw()
            vars(den.ears).update(narrated=[], said=[], effects=[])
            gc.collect()
            print(
                f"hand {hand:4}: {resident_mb():.1f} MB, {sys.getallocatedblocks():,} blocks",
                flush=True,
            )
    print("The room and its database are in this process too. Target: flat.")


if __name__ == "__main__":
    main()
