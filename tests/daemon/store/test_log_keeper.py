import os
import threading

from cardd.store import log_keeper, schema
from cardd.store.database import DATABASE, Store
from tests.real import wait_until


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


def test_the_log_is_copied_into_the_database_and_used_again(tmp_path, monkeypatch):
    monkeypatch.setattr(log_keeper, "CHECKPOINT_ROWS", 100)
    monkeypatch.setattr(log_keeper, "REST_S", 0)
    store, log = Store.open(tmp_path), tmp_path / f"{DATABASE}-wal"
    for n in range(1, 1001):
        save_a_move(store, n)
        wait_until(lambda: not store._log._database_unflushed.is_set())
    assert log.stat().st_size < 200 * 4096
    store.close()
    assert not log.exists() and schema.check(tmp_path / DATABASE, whole=True)
    store = Store.open(tmp_path)
    assert len(store.entries("table")) == 1000
    store.close()
