"""Makes a sample of the present format: `python -m tests.daemon.store.sample > FILE`.

It has a table of each game in mid-round, a finished hand, a career, a high score and a ban, and
a tournament in play and a finished night of each kind. Cy and Di have a PIN each, a house game,
and a tab on which something has been paid. Cy has one graded hand, and has learnt its drill.
"""

import re

from cardd.store.grades import Grading, Mistake, Practice
from tests.sim.habits import finish_round, meekly, mover, next_round
from tests.sim.world import World


def sample():
    with World(seed=1) as world:
        world.store.ban("192.0.2.1", "a note")
        for game in ("poker", "speed", "patience", "heaps"):
            seats = 3 if game == "poker" else 2
            people = world.seat(game, "Ada", "Bo", seats=seats, pace="instant", skill="fair")
            if game in ("poker", "patience"):
                finish_round(people)
                next_round(people)
            world.until(lambda people=people: any(person.legal for person in people))
            person = mover(people)
            person.act(meekly(person, person.legal))
            world.run(0.2)
        for format, finish in (("cash", True), ("tournament", True), ("tournament", False)):
            names = ("Cy", "Di") if finish else ("Ed", "Flo", "Gus", "Hal")
            settings = {"format": format, "entrants": len(names), "seats": 2, "buy_in": 20}
            people = world.seat("poker", *names, variant="holdem_nl", pace="instant", **settings)
            if finish:
                people[0].do("finish")
                finish_round(people)
            if finish and format == "tournament":
                _settle_in(people)
        _practise(world)
        yield from dump(world)


def dump(world):
    for pragma in ("application_id", "user_version"):
        yield f"PRAGMA {pragma} = {world.disk.execute(f'PRAGMA {pragma}').fetchone()[0]};"
    for statement in world.disk.iterdump():
        yield re.sub(r"X'([0-9A-F]+)'", _legible, statement)


def _settle_in(people):
    people[0].do("save_game", name="Friday")
    for person in people:
        person.do("set_pin", pin="4071")
    (due,) = people[0].do("ask_tab")["payments"]
    (payee,) = (person for person in people if person.name == due["to"])
    payee.do("paid", **due | {"money": 5})


def _practise(world):
    (cy,) = (person for person in world.store.people.all() if person.name == "Cy")
    hand, _ = world.store.grades.latest_hands([cy.id])
    mistake = Mistake(2, "too_passive", "Missing bets and raises before the flop", 250, grave=True)
    world.store.grades.put_grading(hand, Grading(counts=True, mistakes=(mistake,)))
    world.store.grades.put_practice(1, Practice(tries=3, streak=2, tried=hand.ended))
    world.store.commit()


def _legible(blob):
    text = bytes.fromhex(blob[1]).decode().replace("'", "''")
    return f"CAST('{text}' AS BLOB)"


if __name__ == "__main__":
    print(*sample(), sep="\n")
