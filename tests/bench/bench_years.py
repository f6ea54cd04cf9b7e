"""Start-up, memory and the club's page, with one night stored and with ten years of them.

One night of 200 hands is played, and its rows are then copied to make a night a week.
"""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from cardd.store.schema import DATABASE
from tests.bench import load
from tests.real import Daemon

HANDS, NIGHTS, STARTS = 200, 520, 5
#: Each of a night's tables in the database, and the column that begins with the night's id.
COPIED = {"rounds": "table_id", "nights": "id", "past": "night", "placings": "night"}


def play_a_night(state):
    with Daemon(state) as daemon:
        crowd = load.Crowd(daemon, load.PokerTable)
        crowd.grow(1)
        (table,) = crowd.tables
        crowd.play(120, until=lambda: table.seats[0].round >= HANDS)
        for seat in table.seats:
            seat.send(type="leave")
        ada = daemon.client()
        while not ada.ask("club", type="ask_club")["past"]:
            time.sleep(0.1)
        daemon.stop()


def copy_it(state):
    with closing(sqlite3.connect(state / DATABASE)) as db, db:
        for name, key in COPIED.items():
            rows = db.execute(f"SELECT * FROM {name}")
            columns = [each[0] for each in rows.description]
            rows, at = rows.fetchall(), columns.index(key)
            copies = (
                (*row[:at], f"{night:05}{row[at][5:]}", *row[at + 1 :])
                for night in range(1, NIGHTS)
                for row in rows
            )
            db.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(columns))})", copies)


def measure(state):
    with Daemon(state) as daemon:
        pid = daemon.process.pid
        ada, start_s = daemon.client(), load.cpu_s(pid)
        before = load.cpu_s(pid)
        ada.ask("club", type="ask_club")
        club_s = load.cpu_s(pid) - before
        ada.ask("update", type="open", game="poker", settings={})
        ada.ask("left", type="leave")
        return start_s, load.peak_mb(pid), club_s


def report(state):
    start_s, peak_mb, club_s = map(min, zip(*(measure(state) for _ in range(STARTS)), strict=True))
    with closing(sqlite3.connect(state / DATABASE)) as db:
        (hands,) = db.execute("SELECT count(*) FROM rounds").fetchone()
    print(
        f"{hands:7,} hands in {(state / DATABASE).stat().st_size / 1e6:.0f} MB: "
        f"{start_s:.2f} s of CPU to start, {peak_mb:.0f} MB, the club in {club_s * 1000:.1f} ms"
    )
    return start_s, peak_mb


if __name__ == "__main__":
    load.prepare()
    with tempfile.TemporaryDirectory() as folder:
        play_a_night(state := Path(folder))
        first = report(state)
        copy_it(state)
        grown = [later / earlier for earlier, later in zip(first, report(state), strict=True)]
    sys.exit("It is not flat." if max(grown) > 1.15 else 0)
