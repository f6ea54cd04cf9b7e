"""A card night at which anything may happen. `python -m tests.sim.walk` runs many more."""

import sys
from typing import get_args

from cardproto.games import GAMES, spec
from cardproto.games.poker import Variant
from cardproto.settings import describe
from tests.sim import invariants
from tests.sim.habits import play_along
from tests.sim.world import World

#: Every game and every poker variant, each as a game and its settings.
KINDS = {
    **{name: ("poker", {"variant": name}) for name in (*get_args(Variant), "dealers_choice")},
    "draw_all_in": ("poker", {"stakes": "table"}),
    "speed": ("speed", {"best_of": 3}),
    "patience": ("patience", {"seats": 2}),
    "extended": ("patience", {"seats": 2, "mode": "extended"}),
    "heaps": ("heaps", {}),
}
NAMES = ("Ada", "Bo", "Cy", "Ada")


def random_settings(rng, game):
    """Any choices, any number of seats, and a computer that thinks quickly."""
    chosen = {"skill": rng.choice(spec(game).skills[:2])}
    for setting in describe(spec(game).settings):
        if setting.key == "seats":
            chosen["seats"] = rng.randint(*setting.bounds)
        elif setting.key == "starting_cash":
            chosen[setting.key] = rng.choice((100, 1000))
        elif setting.choices and not setting.bounds and setting.key != "skill":
            chosen[setting.key] = rng.choice(setting.choices)
    return chosen


def mishap(world, client, game):
    rng, tables = world.rng, [table.id for table in world.room.tables]
    if not client.link.up:
        client.reconnect()
    if client.link.visitor.table is None:
        if tables and rng.random() < 0.9:
            client.post("join", table=rng.choice(tables), watch=rng.random() < 0.2)
        else:
            client.post("open", game=game, settings=random_settings(rng, game))
        return
    seat, yes = rng.randrange(3), rng.random() < 0.3
    seq = client.seq - rng.randrange(3) if client.update else 0
    move = rng.choice(client.legal) if client.update and client.legal else {"do": "nothing"}
    requests = [
        ("act", {"seq": max(seq, 0), "action": move, "after_ms": rng.choice((-5, 0, 1e300))}),
        ("ready", {"fill": True}),
        ("ready", {"fill": True}),
        ("chat", {"text": "♠ hello"}),
        ("leave", {"keep": not yes}),
        ("join", {"table": rng.choice(tables), "watch": yes}),
        ("sit_out", {"out": yes}),
        ("pause", {"paused": yes}),
        ("pause", {"paused": False}),
        ("remove", {"seat": seat}),
        ("hand_over", {"seat": seat, "to": rng.choice((None, *NAMES))}),
        ("configure", {"settings": random_settings(rng, game)}),
        ("advise", {"skill": spec(game).skills[0]}),
        *((kind, {}) for kind in ("rebuy", "restart", "claim", "browse", "ask_stats")),
        ("ask_history", {"after": client.round if client.update else 0}),
    ]
    luck = rng.random()
    if luck < 0.06:
        client.drop()
    elif luck < 0.09:
        client.cut = not client.cut
    elif luck < 0.12:
        world.disk.fuse = rng.randrange(12)
    elif luck < 0.14 or world.disk.full:
        world.disk.full = not world.disk.full
    else:
        client.cut = False
        kind, fields = rng.choice(requests)
        client.post(kind, **fields)


def card_night(game, seed, mishaps=120):
    """Returns the world, for a look at how much happened."""
    with World(seed) as world:
        rng = world.rng
        world.slow_s = 0.03

        def on_send(client, lines):
            if rng.random() < 0.1:
                invariants.saved_before_sent(world, lines)

        world.on_send = on_send
        for number, name in enumerate(NAMES):
            client = world.client(
                name,
                guest=number == 2,
                identity=f"key-{number}",
                delay_ms=rng.choice((0, 10, 60)),
                jitter_ms=rng.choice((0, 30)),
                pongs=number != 3,
            )
            invariants.Auditor(client)
            play_along(client, think_s=rng.uniform(0.1, 0.6), ready=("waiting", "between", "over"))
        for _ in range(mishaps):
            mishap(world, rng.choice(world.clients), game)
            world.run(rng.choice((0, 0.05, 0.5, 2, 4)) if rng.random() < 0.99 else 70)
            invariants.replay_equals_live_play(world)
            for table in world.room.tables:
                invariants.cards_are_conserved(table)
        world.disk.fuse = None
    return world


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:] or [100])):
        for game in GAMES:
            print(game, seed, end="\r")
            card_night(game, seed, 300)
