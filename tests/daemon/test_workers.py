"""Experts think in other processes, and no hand depends on those."""

import os
import pickle
import subprocess
from functools import partial
from queue import SimpleQueue
from threading import Event

import psutil
import pytest
from twisted.internet.defer import CancelledError
from twisted.internet.task import Clock

from cardd.clocks import Ticket, TooSlow
from cardd.workers.pool import HUNG_S, IDLE_S, Pool, WorkerFault
from tests.real import PATIENCE_S, Daemon, wait_until
from tests.sim.habits import finish_round, next_round
from tests.sim.world import World

HOLDEM = {"variant": "holdem_nl", "seats": 2, "skill": "expert", "pace": "instant"}
TICKET = Ticket("10.0.0.1", "Ada")


class Reactor(Clock):
    def __init__(self):
        super().__init__()
        self.posted = SimpleQueue()

    def callFromThread(self, then, *arguments):
        self.posted.put(partial(then, *arguments))

    def outcome(self, thought):
        while not thought.called:
            self.posted.get(timeout=PATIENCE_S)()
        found = []
        thought.addCallbacks(found.append, lambda why: found.append(why.value))
        return found[0]


@pytest.fixture
def pooled():
    pool = Pool(reactor := Reactor(), 1, deadline_s=3, niceness=0)
    yield partial(pool.think, TICKET), reactor
    pool.stop()


def test_one_worker_serves_job_after_job_until_it_is_long_idle(pooled):
    think, reactor = pooled
    first, second = map(reactor.outcome, [think(os.getpid), think(os.getpid)])
    assert first == second != os.getpid()
    reactor.advance(IDLE_S)
    wait_until(lambda: not psutil.pid_exists(first))
    assert reactor.outcome(think(os.getpid)) != first


def test_a_fault_comes_back_without_its_words_and_a_death_costs_one_job(pooled):
    think, reactor = pooled
    jobs = think(partial(int, "As Ks")), think(partial(os._exit, 3)), think(partial(abs, -7))
    fault, death, answer = map(reactor.outcome, jobs)
    assert isinstance(fault, WorkerFault) and "ValueError" in str(fault)
    assert "As Ks" not in str(fault) and "ended" in str(death) and answer == 7


def test_a_job_that_could_not_be_reached_in_time_is_late_at_once(pooled):
    think, reactor = pooled
    outcomes = [*map(reactor.outcome, [think(int) for _ in range(10)])]
    # One is begun at once, and six may wait for it.
    assert outcomes[:7] == [0] * 7 and [*map(type, outcomes[7:])] == [TooSlow] * 3


def test_a_worker_that_died_while_idle_is_replaced_and_the_next_job_is_answered(pooled):
    think, reactor = pooled
    first = psutil.Process(reactor.outcome(think(os.getpid)))
    first.kill()
    wait_until(lambda: not first.is_running() or first.status() == psutil.STATUS_ZOMBIE)
    assert reactor.outcome(think(partial(abs, -7))) == 7


@pytest.mark.parametrize("variable", ["OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"])
def test_a_worker_keeps_numpy_on_one_thread(pooled, monkeypatch, variable):
    think, reactor = pooled
    monkeypatch.setenv(variable, "8")
    assert reactor.outcome(think(partial(os.getenv, variable))) == "1"


def test_a_job_that_nobody_waits_for_is_never_begun_and_leaves_no_timer(pooled, tmp_path):
    think, reactor = pooled
    first, unwanted, last = think(int), think((tmp_path / "begun").touch), think(int)
    unwanted.cancel()
    assert isinstance(reactor.outcome(unwanted), CancelledError)
    assert reactor.outcome(first) == reactor.outcome(last) == 0
    assert not (tmp_path / "begun").exists()
    assert [call.getTime() for call in reactor.getDelayedCalls()] == [IDLE_S]


def test_a_job_that_hangs_is_late_and_then_its_worker_is_replaced(pooled):
    think, reactor = pooled
    stuck = reactor.outcome(think(os.getpid))
    jobs = think(partial(exec, "while True: pass")), think(os.getpid)
    reactor.advance(3)
    assert [type(reactor.outcome(job)) for job in jobs] == [TooSlow] * 2
    reactor.advance(HUNG_S)
    wait_until(lambda: not psutil.pid_exists(stuck))
    assert reactor.outcome(think(os.getpid)) != stuck


def test_a_job_that_is_stopped_before_a_long_deadline_is_late_and_no_fault():
    pool = Pool(reactor := Reactor(), 1, deadline_s=6 * HUNG_S, niceness=0)
    try:
        jobs = (
            pool.think(TICKET, partial(exec, "while True: pass")),
            pool.think(TICKET, partial(abs, -7)),
        )
        reactor.advance(HUNG_S)
        stopped, answer = map(reactor.outcome, jobs)
        assert isinstance(stopped, TooSlow) and answer == 7
    finally:
        pool.stop()


def test_a_worker_that_is_ended_while_it_starts_does_not_live_on(pooled, monkeypatch):
    think, reactor = pooled
    started, start, ended = SimpleQueue(), subprocess.Popen, Event()

    def start_late(*command, **options):
        ended.wait()
        started.put(child := start(*command, **options))
        return child

    monkeypatch.setattr(subprocess, "Popen", start_late)
    job = think(partial(exec, "while True: pass"))
    reactor.advance(HUNG_S)
    assert isinstance(reactor.outcome(job), TooSlow)
    ended.set()
    assert started.get().wait(PATIENCE_S) != 0


def test_the_expert_keeps_what_it_learns_though_some_thoughts_are_lost():
    with World() as world:
        (ada,) = world.seat(
            "poker", "Ada", **HOLDEM, fill=True, starting_cash=100_000, stakes="table"
        )
        for hand in range(12):
            world.solves = hand > 8
            finish_round([ada], lambda _, legal: legal[0])
            next_round([ada])
        (player,) = world.table(ada)._play.computers._players.values()
        mind = pickle.loads(player._pickled)._specialists["holdem_nl"]
        assert "stay" in [lean.deed for lean in mind.outlook.leans if lean.rebate < 0]


def test_a_real_daemon_plays_on_when_its_worker_is_killed_and_never_loads_numpy(tmp_path):
    with Daemon(tmp_path, "--practice") as daemon:
        ada, process = daemon.client(), psutil.Process(daemon.process.pid)
        ada.ask("update", type="open", game="poker", settings=HOLDEM | {"fill": True, "seed": 1})
        ada.send(type="ready")
        update = ada.expect("update", lambda update: update.get("legal"))
        assert not process.children() or update["view"]["moves"][2:]
        ada.send(type="advise")
        assert ada.expect("advice")["reason"]
        (worker,) = process.children()
        worker.suspend()
        ada.send(type="advise")
        ada.ask("stats", type="ask_stats")
        worker.kill()
        assert ada.expect("advice")["action"]
        ada.send(type="advise")
        assert ada.expect("advice")["action"] and "fault" not in daemon.log()
        assert not [each for each in process.memory_maps() if "numpy" in each.path]
        (worker,) = process.children()
        daemon.kill()
        wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
