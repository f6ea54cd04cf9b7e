"""Whole seeded nights, with drops, late arrivals, pauses, a full disk and kills at any write.

Each function checks the night as it goes, and returns what happened in it.
`make bench ONLY=nights` plays a thousand of each kind.
"""

from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import msgspec

from cardd.poker.night import stored
from cardd.poker.night.director import Director
from cardd.poker.tournament.running import RunningTournament
from cardd.table.journal import Deal, Start, replay
from cardd.table.play import Play
from cardd.table.saved import read
from tests.sim import invariants
from tests.sim.habits import play_along
from tests.sim.witness import Witness
from tests.sim.world import World

VARIANTS = ("holdem_nl",) * 6 + ("draw", "stud7", "omaha_pl", "holdem", "rotation")
_MOST_STEPS = 4000


def boldly(client, legal):
    luck = client.world.rng.random()
    return legal[-1] if luck < 0.3 else legal[min(1, len(legal) - 1)] if luck < 0.8 else legal[0]


def _person(world, number):
    rng = world.rng
    client = world.client(
        f"P{number}",
        delay_ms=rng.choice((0, 20)),
        pongs=False,
        patches=number % 2 == 0,
        bot=rng.random() < 0.1,
    )
    play_along(client, boldly, think_s=rng.uniform(0.05, 0.4), ready=("between",))
    client.listeners.append(_no_fault)
    return client


def _no_fault(message):
    assert message.get("code") != "fault", message


def _mishap(world, table, seen):
    """Brings back some who are away, and then perhaps something goes wrong."""
    rng, luck = world.rng, world.rng.random()
    world.disk.full = False
    for client in world.clients:
        if not client.link.up and rng.random() < 0.6:
            client.reconnect()
            client.post("join", table=client.update["table"] if client.update else table)
    if luck < 0.12:
        rng.choice(world.clients).drop()
        seen["drops"] += 1
    elif luck < 0.2:
        world.disk.fuse = rng.randrange(40)
    elif luck < 0.21:
        world.disk.fuse = None
        world.restart(cleanly=True, down_s=100)
    elif luck < 0.23:
        world.disk.full = True
        seen["full disks"] += 1
    elif luck < 0.33:
        paused = rng.random() < 0.25
        seen["pauses"] += paused
        for client in world.clients:
            client.post("pause", paused=paused)


def tournament_settings(rng, players):
    variant = rng.choice(VARIANTS) if players < 40 else "holdem_nl"
    rebuy_levels = rng.choice((0, 0, 2))
    return {
        "format": "tournament",
        "variant": variant,
        "entrants": players,
        "skill": "bonehead",
        "seats": rng.randint(2, 8) if players < 40 else rng.randint(6, 10),
        "starting_cash": 1000,
        "levels": [[50, 100], [100, 200, 200 * rng.randrange(2)], [200, 400]],
        "level_minutes": 1,
        "rise_every": rng.choice((0, 3)),
        "pace": "fast",
        "turn_seconds": 10,
        "buy_in": rng.choice((None, 7, 20)),
        "payouts": rng.choice((None, None, [50, 30, 20], [33.4, 33.3, 33.3])),
        "late_levels": rng.choice((0, 2)),
        "rebuy_levels": rebuy_levels,
        "add_on": rng.choice((0, 500)) if rebuy_levels else 0,
        "break_every": rng.choice((0, 0, 3)),
        "run_twice": rng.random() < 0.3,
    }


def stored_tournament(world):
    """What a kill would leave is whole: each player at one table, and each chip somewhere."""
    found = world.store.club.latest(world.home)
    if not found:
        return None
    director, places = stored.read(found[1]), Counter()
    entrants, settings = director.players.entrants, director.settings
    addons = sum(each.added_on for each in entrants)
    bought = (sum(each.buys for each in entrants) - addons) * settings.starting_cash
    assert sum(each.chips for each in entrants) == bought + addons * settings.add_on
    if not director.over:
        for id, data in world.store.tables().items():
            saved, game = read(data), replay("poker", world.store.entries(id)).game
            places.update(holder.name for holder in saved.seats if holder)
            seated = director.seating.tables[number := director.ids.index(id)].players
            for seat, player in seated.items():
                assert saved.seats[seat].name == entrants[player].who.name
                if game.under_way and number not in director.in_play:
                    assert game.stacks()[seat] == entrants[player].chips
        assert all(places[each.who.name] == 1 for each in entrants if not each.out)
    return director


@contextmanager
def _watching_deals(seen):
    """No table deals while it is the largest and two or more ahead, unless one is to break up."""
    feed, dealt = Play.feed, Director.dealt

    def dealing(director, table, *rest):
        sizes = {n: len(each.players) for n, each in director.seating.tables.items()}
        spare = sum(sizes.values()) <= (len(sizes) - 1) * director.settings.seats
        assert not spare or table == 0, "a table that could break up was dealt"
        assert spare or not max(sizes.values()) == sizes[table] >= min(sizes.values()) + 2, sizes
        seen["hands"] += 1
        seen["hands for hand"] += director.hand_for_hand
        dealt(director, table, *rest)

    def feeding(play, given, presence, *rest):
        told = feed(play, given, presence, *rest)
        if isinstance(given, Start | Deal):
            assert all(given.lineup.stacks[seat] > 0 for seat in given.lineup.seated)
        return told

    with patch.object(Director, "dealt", dealing), patch.object(Play, "feed", feeding):
        yield


def tournament(seed, players=None):
    seen = Counter()
    with World(seed) as world, Witness().watching() as witness, _watching_deals(seen):
        rng = world.rng
        players = players or round(2 * 100 ** rng.random() ** 2)
        settings = tournament_settings(rng, players)
        count = rng.randint(1, min(players, 30 if rng.random() < 0.1 else 6))
        late = rng.randint(0, min(3, players - 2)) if settings["late_levels"] else 0
        count = max(2, count - late) if late else count
        world.on_send = witness.check_cards
        host, *others = (_person(world, number) for number in range(count))
        # Computers would take every place, so a night with latecomers is of people alone.
        world.home = host.open("poker", **settings, fill=not late)["table"]
        for other in others:
            other.join(world.home)
        for other in others:
            other.ready()
        host.ready(now=True, fill=not late)
        for _ in range(_MOST_STEPS):
            world.run(rng.choice((0.3, 2, 6, 15)))
            assert not world.faults, world.faults
            if (director := stored_tournament(world)) and director.over:
                break
            _mishap(world, world.home, seen)
            if late and rng.random() < 0.3:
                late -= 1
                _person(world, len(world.clients)).post("join", table=world.home)
            for client in world.clients:
                if client.update and client.link.up and rng.random() < 0.3:
                    client.post("rebuy" if rng.random() < 0.8 else "ask_ledger")
                    client.post("sit_out", out=rng.random() < 0.05)
        world.disk.fuse, world.disk.full = None, False
        _check_ending(director, world)
        entrants = director.players.entrants
        seen["kills"], seen["players"] = world.crashes, len(entrants)
        seen["late entries"] = len(entrants) - director.began
        seen["rebuys"] = sum(each.buys - 1 for each in entrants)
        seen["moves"] = sum(client.told("has been moved") for client in world.clients)
    return seen


def _check_ending(director, world):
    assert director.over, "it never ended"
    entrants, ledger = director.players.entrants, director.ledger("")
    assert sum(bool(each.chips) for each in entrants) == 1
    places = [row.place for row in ledger.rows]
    assert len(places) == len(entrants) == len({row.name for row in ledger.rows})
    assert all(place == places.index(place) + 1 for place in places) and places[1] == 2
    payers = [each for each in entrants if each.who.key or not director.settings.buy_in]
    pool = director.settings.entry_fee * sum(each.buys for each in payers)
    assert sum(row.prize for row in ledger.rows) == round(pool)
    check_ledger(msgspec.to_builtins(ledger))
    world.run(0.1)
    for event in filter(None, map(world.room.groups.of, world.room.tables)):
        assert isinstance(event, RunningTournament) and len(event.tables) == 1
    assert len(world.store.club.past(0, 9)) == 1


def check_ledger(ledger):
    rows, cash = ledger["rows"], ledger["format"] == "cash"
    assert sum(row["net"] for row in rows) == 0
    assert not cash or all(row["net"] == row["stack"] - row["bought_in"] for row in rows)
    assert sum(row["money"] for row in rows) == 0
    assert not any(row["money"] for row in rows if row["player"] == "computer")
    owed = Counter({row["name"]: row["money"] for row in rows})
    for payment in ledger["payments"]:
        assert payment["money"] > 0
        owed.update({payment["from"]: payment["money"], payment["to"]: -payment["money"]})
    if ledger["currency"] and (cash or ledger["over"]):
        assert not any(owed.values())
    else:
        assert not ledger["payments"]


def cash_night(seed, steps=40):
    """Each person's net is checked against the stored hands that they were dealt."""
    seen = Counter()
    with World(seed) as world, Witness().watching() as witness:
        rng, world.on_send = world.rng, witness.check_cards
        settings = {
            "variant": rng.choice(VARIANTS),
            "seats": rng.randint(3, 8),
            "skill": "bonehead",
            "starting_cash": 200,
            "pace": "fast",
            "turn_seconds": 10,
            "buy_in": 20,
            "currency": ("EUR", "JPY", "KWD")[seed % 3],
            **{key: rng.random() < 0.6 for key in ("rebuys", "stand_ins", "run_twice")},
        }
        host, *others = (_person(world, number) for number in range(rng.randint(2, 3)))
        table = host.open("poker", **settings, fill=False)["table"]
        for other in others:
            other.join(table)
        host.ready(now=True, fill=rng.random() < 0.4)
        world.run(0.1)
        for step in range(_MOST_STEPS):
            world.run(rng.choice((0.3, 2, 6)))
            assert not world.faults, world.faults
            invariants.replay_equals_live_play(world)
            id, data = world.store.club.latest(table)
            check_ledger(ledger := msgspec.to_builtins(stored.read(data).ledger(id)))
            _check_against_hands(world, table, ledger)
            if ledger["over"]:
                break
            _mishap(world, table, seen)
            _come_and_go(world, table, seen, last=step > steps)
        world.disk.fuse, world.disk.full = None, False
        assert ledger["over"], "it never ended"
        assert len(world.store.club.past(0, 9)) == bool(ledger["hands"])
        seen.update(kills=world.crashes, hands=ledger["hands"], players=len(ledger["rows"]))
        seen.update(payments=len(ledger["payments"]), corrections=len(ledger["corrections"]))
    return seen


def _come_and_go(world, table, seen, *, last):
    rng, luck = world.rng, world.rng.random()
    client = rng.choice(world.clients)
    if luck < 0.1 and len(world.clients) < 12:
        _person(world, len(world.clients)).post("join", table=table)
    elif luck < 0.2 and client is not world.clients[0]:
        client.post("leave")
        seen["leavings"] += 1
    elif luck < 0.5:
        client.post("join", table=table)
    for each in world.clients:
        each.post("rebuy", **rng.choice(({}, {"amount": rng.choice((5, 50, 150))})))
        each.post("sit_out", out=rng.random() < 0.05)
        if last:
            each.post("finish")
        elif rng.random() < 0.1:
            each.post("correct", seat=rng.randrange(4), stack=rng.choice((0, 77, 400)))


def _check_against_hands(world, table, ledger):
    nets = Counter()
    for played in world.store.rounds_after(table, 0, 10_000):
        for key, tally in zip(played.keys, played.result.tallies, strict=True):
            nets[key] += tally.get("net", 0)
    for row in ledger["rows"]:
        if row["player"] != "computer":
            assert row["net"] == nets.pop(f"key-of-{row['name']}", 0), row
    assert not any(net for key, net in nets.items() if key)
