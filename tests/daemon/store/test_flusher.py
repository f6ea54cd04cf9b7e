import os
import threading

from cardd.store.database import DATABASE, Store
from cardd.store.flusher import EVERY_ROWS


def write(store, rows):
    for n in range(1, rows + 1):
        store.put_entry("table", n, b"move")
    store.commit()


def test_saving_goes_on_while_the_log_waits_for_a_slow_disk(tmp_path, monkeypatch):
    flushed, disk_done = [], threading.Event()

    def slow_fsync(descriptor):
        flushed.append(os.fstat(descriptor).st_ino)
        disk_done.wait(60)

    store = Store.open(tmp_path)
    monkeypatch.setattr(os, "fsync", slow_fsync)
    for _ in range(3):
        write(store, EVERY_ROWS)
    log = (tmp_path / f"{DATABASE}-wal").stat().st_ino
    disk_done.set()
    store.close()
    assert flushed == [log]


def test_a_flush_that_fails_loses_nothing(tmp_path, monkeypatch):
    tried = []

    def failing_fsync(descriptor):
        tried.append(descriptor)
        raise OSError("the disk is failing")

    store = Store.open(tmp_path)
    monkeypatch.setattr(os, "fsync", failing_fsync)
    write(store, EVERY_ROWS)
    store.close()
    store = Store.open(tmp_path)
    assert tried and len(store.entries("table")) == EVERY_ROWS
    store.close()
