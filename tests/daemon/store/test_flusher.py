import os
import threading

from cardd.store.database import DATABASE, Store


def save_a_move(store, n):
    store.put_entry("table", n, b"move")
    store.commit()


def test_one_move_is_hurried_to_the_disk_and_saving_goes_on_meanwhile(tmp_path, monkeypatch):
    flushed, flushing, disk_done = [], threading.Event(), threading.Event()

    def slow_fsync(descriptor):
        flushed.append(os.fstat(descriptor).st_ino)
        flushing.set()
        disk_done.wait(60)

    store = Store.open(tmp_path)
    monkeypatch.setattr(os, "fsync", slow_fsync)
    save_a_move(store, 1)
    assert flushing.wait(60)
    for n in range(2, 100):
        save_a_move(store, n)
    assert flushed == [(tmp_path / f"{DATABASE}-wal").stat().st_ino]
    disk_done.set()
    store.close()


def test_a_flush_that_fails_loses_nothing(tmp_path, monkeypatch):
    tried = threading.Event()

    def failing_fsync(descriptor):
        tried.set()
        raise OSError("the disk is failing")

    store = Store.open(tmp_path)
    monkeypatch.setattr(os, "fsync", failing_fsync)
    save_a_move(store, 1)
    assert tried.wait(60)
    store.close()
    store = Store.open(tmp_path)
    assert store.entries("table") == [b"move"]
    store.close()
