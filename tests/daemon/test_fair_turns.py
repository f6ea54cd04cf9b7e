"""Slow work is shared in turn, goes to people first, and is dropped when nobody waits for it."""

from functools import partial

import pytest
from twisted.internet.defer import CancelledError, Deferred, maybeDeferred

from cardd.clocks import Ticket, TooSlow
from cardd.workers.errands import Errands
from cardd.workers.job_queue import Job, JobQueue
from cardproto.framing import decode_notice, encode
from cardproto.games.poker import SPEC
from cardscene.poker.scene import SCENE
from cardscene.poker.skill_answers import SkillAnswers
from tests.sim.habits import mover
from tests.sim.world import World

HOLDEM = {"variant": "holdem_nl", "pace": "instant"}
GUEST, ADA = "10.0.0.66", "10.0.0.1"


class OneWorker(World):
    """A room whose experts and coach share a queue, and a worker that works only when told to."""

    def __init__(self, most_waiting):
        self.queue = JobQueue(most_waiting)
        super().__init__(seed=1)

    def _think(self, ticket, work):
        self.queue.add(job := Job(ticket, work))
        return job.outcome

    _coach = _think

    def do_one_job(self):
        job = self.queue.take()
        job.outcome.callback(job.work())
        self.run()


def queued(queue, address, asker, work=None, **ticket):
    """Adds a job, and returns the list to which its failure will be added."""
    job, failures = Job(Ticket(address, asker, **ticket), work), []
    job.outcome.addErrback(lambda why: failures.append(why.type))
    queue.add(job)
    return failures


def order(queue):
    return [job.work for job in iter(queue.take, None)]


def test_addresses_take_turns_and_so_do_the_askers_at_one_address():
    queue = JobQueue(100)
    for work in ("a1", "a2", "a3", "b1", "b2"):
        queued(queue, GUEST, asker=work[0], work=work)
    for work in ("c1", "c2"):
        queued(queue, ADA, asker="c", work=work)
    assert order(queue) == ["a1", "c1", "b1", "c2", "a2", "b2", "a3"]


def test_a_full_queue_turns_away_the_latest_job_of_whoever_has_the_most():
    queue = JobQueue(4)
    guests = [queued(queue, GUEST, asker=number) for number in range(5)]
    assert guests == [[], [], [], [], [TooSlow]]
    assert queued(queue, ADA, "Ada") == []
    assert guests == [[], [], [], [TooSlow], [TooSlow]]


def test_a_persons_job_goes_first_and_crowds_out_one_that_nobody_watches():
    queue = JobQueue(3)
    others = [queued(queue, "", table, table, for_person=False) for table in "xyz"]
    for work in ("first", "second"):
        queued(queue, ADA, "Ada", work)
    assert others == [[], [TooSlow], [TooSlow]]
    assert order(queue) == ["first", "second", "x"]


def test_errands_run_one_at_a_time_and_a_fault_does_not_stop_the_next():
    begun, results = [], []

    def offload(work):
        begun.append(Deferred())
        return begun[-1].addCallback(lambda _: work())

    errands = Errands(offload)
    for work in (partial(int, "x"), partial(abs, -7)):
        outcome = errands.run(Ticket(ADA, "Ada"), work)
        outcome.addCallbacks(results.append, lambda why: results.append(why.type))
    assert len(begun) == 1
    begun[0].callback(None)
    begun[1].callback(None)
    assert results == [ValueError, 7]


def test_an_errand_that_is_cancelled_while_it_runs_holds_up_no_other():
    running, results = Deferred(), []
    errands = Errands(maybeDeferred)
    first = errands.run(Ticket(GUEST, "Gus"), lambda: running)
    first.addErrback(lambda why: results.append(why.type))
    errands.run(Ticket(ADA, "Ada"), partial(abs, -7)).addCallback(results.append)
    first.cancel()
    running.callback(None)
    assert results == [CancelledError, 7]


def folder_of_a_hand(world, name, address):
    """Somebody with one decision in a finished hand, which the coach can review."""
    people = [world.client(each, address=address) for each in (name, f"{name}'s pal")]
    people[0].open("poker", seats=2, **HOLDEM)
    people[1].join(people[0].table)
    for person in people:
        person.ready()
    folder = mover(people)
    folder.act({"do": "fold"})
    return folder


def test_the_reviews_of_a_guest_who_has_gone_are_dropped():
    with OneWorker(most_waiting=240) as world:
        guest, ada = folder_of_a_hand(world, "Gus", GUEST), folder_of_a_hand(world, "Ada", ADA)
        for _ in range(32):
            guest.rejoin()
            for _ in range(8):
                guest.do("ask_review", number=1)
        guest.drop()
        ada.do("ask_review", number=1)
        world.do_one_job()
        assert ada.all("reviewed") and world.queue.take() is None


def test_a_guest_who_fills_the_coachs_queue_delays_a_player_by_one_review():
    with OneWorker(most_waiting=8) as world:
        guest, ada = folder_of_a_hand(world, "Gus", GUEST), folder_of_a_hand(world, "Ada", ADA)
        for _ in range(8):
            guest.do("ask_review", number=1)
        ada.do("ask_review", number=1)
        assert [error["code"] for error in guest.all("error")] == ["busy"]
        world.do_one_job()
        world.do_one_job()
        assert ada.all("reviewed") and len(guest.all("reviewed")) == 1


class OneThread(World):
    """A room whose slow work takes a second a job, and is done one job after another."""

    free_at_s = 0

    def _offload(self, work):
        self.free_at_s = max(self.free_at_s, self.clock.seconds()) + 1
        self.slow_s = self.free_at_s - self.clock.seconds()
        return super()._offload(work)


def test_hints_that_a_guest_asks_for_by_reconnecting_do_not_hold_up_a_password():
    with OneThread(seed=1) as world:
        (guest,) = world.seat("poker", "Gus", seats=2, skill="bonehead", **HOLDEM)
        world.until(lambda: guest.legal)
        for _ in range(10):
            guest.rejoin()
            for _ in range(8):
                guest.do("advise", skill="good")
        ada = world.client("Ada", address=ADA)
        ada.post("open", game="heaps", password="swordfish")
        assert world.until(lambda: ada.update) == pytest.approx(3)


def test_advice_is_the_experts_own_beside_a_large_field_of_experts():
    with OneWorker(most_waiting=8) as world:
        host = world.client("Gus", address=GUEST)
        host.open("poker", format="tournament", entrants=40, seats=2, skill="expert", **HOLDEM)
        host.ready(fill=True)
        world.run(0.01)
        ada = mover(world.seat("poker", "Ada", "Bo", seats=2, advice=True, **HOLDEM))
        assert ada.do("advise") is None
        # The expert at the host's own table may have its turn first.
        world.do_one_job()
        world.do_one_job()
        (advice,) = ada.all("advice")
        assert (advice["skill"], advice["asked"]) == ("expert", None)


def test_an_experts_thought_is_dropped_when_its_table_closes():
    with OneWorker(most_waiting=8) as world:
        (ada,) = world.seat("poker", "Ada", seats=3, skill="expert", **HOLDEM)
        while ada.legal:
            ada.act({"do": "call"})
        thought = world.queue.take()
        assert thought.wanted and thought.ticket.for_person
        world.room.close_table(ada.table)
        assert not thought.wanted


def test_advice_that_the_expert_had_no_time_for_is_labelled_and_shown_as_goods():
    with OneWorker(most_waiting=0) as world:
        ada = mover(world.seat("poker", "Ada", "Bo", seats=2, advice=True, **HOLDEM))
        update = decode_notice(encode(ada.update))
        answers = {
            skill: decode_notice(encode(ada.do("advise", skill=skill))) for skill in SPEC.skills
        }
    assert (answers["expert"].skill, answers["expert"].asked) == ("good", "expert")
    assert (answers["good"].skill, answers["good"].asked) == ("good", None)
    excuse, said = SCENE(update).answer(answers["expert"])
    assert excuse == "Expert had no time to answer." and said.startswith("Good says: ")
    asking = SkillAnswers(update.seq)
    *_, narrated = [asking.hear(advice, update) for advice in answers.values()]
    assert "Expert: No answer." in narrated
