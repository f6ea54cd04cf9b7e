"""A seeded random walk: every request at odd moments, with drops, kills and a failing disk.

After each step the chips add up, no table is stuck, nothing has been logged as a fault, and no
viewer has been sent a card that is not theirs to see. `make bench ONLY=walk` runs a long one.
"""

from typing import get_args
from unittest.mock import patch
from zlib import crc32

from cardproto.games import spec
from cardproto.games.poker import Variant
from cardproto.settings import describe
from tests.sim import invariants, offers, sheets
from tests.sim.habits import play_along
from tests.sim.witness import Witness, no_table_is_stuck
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
#: By name, browsers that the room does not know at first, and the humans who hold them.
SPARES = {"Phone": "key-0", "Rival": "key-1"}
#: A step ends early after so many, or a table with no pauses would play hundreds of hands in one.
INPUTS_A_STEP = (1, 1, 1, 2, 2, 8)
AMOUNTS = {
    "starting_cash": (100, 1000),
    "buy_in": (None, 12.5),
    "currency": ("EUR",),
    "big_blind_ante": (0, 25),
    "bank_seconds": (0, 20),
    "entrants": (None, 3, 12),
    "late_levels": (0, 2),
    "rebuy_levels": (0, 2),
    "level_minutes": (1, 15),
    "break_every": (0, 1),
}


def random_settings(rng, game):
    """Any choices that go together, any number of seats, and a computer that thinks quickly."""
    chosen = {"skill": rng.choice(spec(game).skills[:2])}
    for setting in describe(spec(game).settings):
        if setting.key == "seats":
            chosen["seats"] = rng.randint(*setting.bounds)
        elif setting.key in AMOUNTS:
            chosen[setting.key] = rng.choice(AMOUNTS[setting.key])
        elif setting.many:
            chosen[setting.key] = rng.sample(setting.choices, 3)
        elif setting.choices and not setting.bounds and setting.key != "skill":
            chosen[setting.key] = rng.choice(setting.choices)
    return random_settings(rng, game) if spec(game).settings(**chosen).conflict() else chosen


def random_sheet(client):
    """Any sheet by its name, or one that the client's last sheet offered."""
    rng = client.world.rng
    last = next((each for each in reversed(client.heard) if each["type"] == "sheet"), None)
    offered = [made for made in sheets.requests_in(last) if made["type"] == "ask_sheet"]
    if offered and rng.random() < 0.5:
        chosen = rng.choice(offered)
        return {"sheet": chosen["sheet"], "about": chosen.get("about", "")}
    about = rng.choice(("", "", "", "1", ":20", "Bo", "300:Bo", "cash", "♠:x"))
    return {"sheet": rng.choice(client.world.room.sheet_names), "about": about}


def random_filling(client, settings):
    """Each form, with values as somebody might type them."""
    rng = client.world.rng
    number = rng.choice(("50", "$300", "1.000", "", "-1"))
    typed = {key: str(value) for key, value in settings.items() if key != "fill"}
    sheet, about, values = rng.choice(
        [
            ("settings", "", typed),
            ("restart", "", {}),
            ("seats", "", {"place_1": rng.choice(NAMES)}),
            ("save_game", "", {"name": number}),
            ("top_up", "", {"amount": number}),
            ("stack", f"300:{rng.choice(NAMES)}", {"stack": number}),
            ("password", client.table if client.update else "none", {"password": number}),
        ]
    )
    return {"sheet": sheet, "about": about, "values": values, "draft": rng.random() < 0.2}


def pin_of(client):
    """Each human has a PIN of their own, and knows nobody else's."""
    return f"{crc32(str(client.human).encode()):010}"


def requests(client, game):
    """By type, the fields of one request of each. Most make sense, though seldom just now."""
    world = client.world
    rng, tables = world.rng, [table.id for table in world.room.tables] or ["none"]
    seat, yes = rng.randrange(4), rng.random() < 0.3
    seq = max(client.seq - rng.randrange(3), 0) if client.update else 0
    move = rng.choice(client.legal) if client.update and client.legal else {"do": "nothing"}
    settings = whole = random_settings(rng, game)
    if client.update and not yes:  # Most of a whole new set could not change in play.
        settings = dict(rng.sample(sorted(settings.items()), 2))
    own = invariants.cards_in(client.view) if client.update else []
    plain = ("restart", "claim", "ask_stats", "ask_par", "ask_club", "ask_hands", "finish")
    plain += ("add_computer", "ask_people", "undo_vouching", "take_over", "stop_phones", "be_tv")
    one, other = (
        rng.choice([each.name for each in world.room.people.directory] or NAMES) for _ in "12"
    )
    return {
        "hello": {"protocol": 1},
        "pong": {"n": rng.randrange(9)},
        "browse": {"always": yes},
        "open": {"game": game, "settings": whole},
        "join": {"table": rng.choice(tables), "watch": yes, "redeal": yes},
        "leave": {"keep": not yes},
        "ready": {"fill": not yes, "now": rng.random() < 0.2},
        "rebuy": {"amount": 50} if yes else {},
        "cancel_rebuy": {},
        "approve": {"seat": seat, "amount": rng.choice((None, 50)), "allow": not yes},
        "correct": {"seat": seat, "stack": rng.choice((0, 300))},
        "ask_hand": {"number": rng.randrange(4)},
        "ask_review": {"number": rng.randrange(3)},
        "invite": {"start": yes},
        "give_back": {"name": one, "allow": not yes},
        "be": {"name": one, "pin": rng.choice((None, None, "0000", "NOCODE", pin_of(client)))},
        "set_pin": {"pin": pin_of(client)},
        "rename_person": {"name": one, "to": rng.choice((*NAMES, "Zed"))},
        "merge_people": {"name": one, "into": other},
        "forget_person": {"name": one},
        "make_owner": {"name": one, "owner": not yes},
        "make_main": {"table": rng.choice((None, *tables))},
        "close_table": {"table": rng.choice(tables)},
        "split": {"by": rng.choice((None, "icm", "chips"))},
        "propose_split": {},
        "put_away": {"night": (client.update or {}).get("results", "none")},
        "set_level": {"level": rng.randint(1, 4)},
        "cancel_entry": {"name": one},
        "ask_tab": {"skip": rng.randrange(2)},
        "paid": {"from": one, "to": other, "money": rng.choice((1, 50)), "currency": "EUR"},
        "undo_paid": {"number": rng.randrange(3)},
        "leave_off": {"night": f"{rng.choice(tables)}-1", "off": not yes},
        "ask_ledger": {"night": f"{rng.choice(tables)}-1"} if yes else {},
        "act": {"seq": seq, "action": move, "after_ms": rng.choice((-5, 0, 1e300))},
        "speak": {"tag": rng.choice(("", "tv"))},
        "chat": {"text": "♠ hello"},
        "sit_out": rng.choice(({"out": yes}, {"seat": seat})),
        "arrange": {"names": rng.sample(NAMES, 2)},
        "move_on": {"game": game, "settings": whole, "give_up": not yes},
        "save_game": {"name": rng.choice(NAMES)},
        "forget_game": {"name": rng.choice(NAMES)},
        "pause": {"paused": yes},
        "remove": {"seat": seat},
        "hand_over": {"seat": seat, "to": rng.choice((None, *NAMES))},
        "configure": {"settings": settings},
        "prefer": {wish: rng.random() < 0.7 for wish in ("straddle", "run_twice", "wait")},
        "show": {"cards": [rng.choice(own or ["As"])]},
        "advise": {"skill": spec(game).skills[0]},
        "ask_history": {
            "after": max(client.round - 2, 0) if client.update else 0,
            "format": "pokerstars" if yes else "phh",
        },
        "ask_scores": {"game": game, "board": "normal"},
        "ask_sheet": random_sheet(client),
        "fill_in": random_filling(client, settings),
        **{kind: {} for kind in plain},
    }


def pose_as_a_player(world, client):
    """A spare device says that it is somebody at a table. With luck it is let in, and sits."""
    rng = world.rng
    seated = [
        (table, holder.name)
        for table in world.room.tables
        for holder in table.presence().people.values()
    ]
    if not seated:
        return
    table, name = rng.choice(seated)
    client.say("be", name=name, pin=rng.choice((None, None, None, "0000", pin_of(client))))
    for judge in world.clients:
        if judge.link.up and not judge.screen:
            judge.post("give_back", name=name)
    world.run(0.2)
    client.post("join", table=table.id)
    for kind in ("ask_hands", "ask_history", "advise"):
        client.post(kind)


def step(world, client, game, witness):
    rng = world.rng
    if not client.link.up:
        client.reconnect()
    choices, luck = requests(client, game), rng.random()
    # There are many sheets and asking changes nothing, so every step asks for one.
    client.post("ask_sheet", **random_sheet(client))
    if client.name in SPARES and rng.random() < 0.3:
        pose_as_a_player(world, client)
    elif (table := client.link.visitor.table) is None:
        kind = "join" if len(world.room.tables) and luck < 0.9 else "open"
        client.post(kind, **choices[kind])
    elif luck > 0.8:
        world.clock.callLater(0, offers.take_one, world, client, witness)
    elif luck < 0.05:
        client.drop()
    elif luck < 0.08:
        client.cut = not client.cut
    elif luck < 0.11:
        world.disk.fuse = rng.randrange(12)
    elif luck < 0.12:
        world.disk.fuse = None
        world.restart(cleanly=rng.random() < 0.5, down_s=rng.choice((0, 100)))
    elif luck < 0.13:
        world.sleep(rng.choice((3, 100)))
    elif luck < 0.16 or (world.disk.full and luck < 0.6):
        world.disk.full = not world.disk.full
    else:
        client.cut = False
        kind = rng.choice([*choices, "ready", "pause", "leave", "join"])
        if kind == "hand_over":
            seat, name = choices[kind]["seat"], str(choices[kind]["to"])
            witness.offered[table.id, name.casefold()].add(seat)
        # Half of all requests name an update, as our own clients do.
        seen = {"seq": choices["act"]["seq"]} if rng.random() < 0.5 else {}
        client.post(kind, **seen | choices[kind])


def walk(game, seed, steps=120):
    """Returns the world and its witness, for a look at how much happened."""
    # Weighing their cards would take the computers most of the time, and any move will do here.
    guessing = patch("cardd.poker.players.simple.worth", lambda view, seat, rng: rng.random())
    with World(seed, owner="key-1") as world, Witness().watching() as witness, guessing:
        rng = world.rng
        world.slow_s = 0.03

        def on_send(client, lines):
            witness.check_cards(client, lines)
            invariants.no_table_is_shown_on_the_doorstep(client, lines)
            if world.disk.full or rng.random() < 0.1:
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
                patches=number != 2,
                bot=number == 3 and seed % 3 == 0,
                browser=(browser := number == 0 and seed % 4 == 0),
                scenes=browser or number == seed % 4,
            )
            invariants.Auditor(client)
            play_along(client, think_s=rng.uniform(0.1, 0.6), ready=("waiting", "between", "over"))
        for name, human in SPARES.items():
            spare = world.client(
                name,
                human=human,
                browser=True,
                scenes=name == "Rival",
                patches=True,
                outside=seed % 2 == 1,
            )
            invariants.Auditor(spare)
            play_along(spare, think_s=0.3, ready=("waiting", "between", "over"))
        if seed % 5 == 0:
            invariants.Auditor(world.client("TV", guest=True, screen=True, patches=True))
        for _ in range(steps):
            step(world, rng.choice(world.clients), game, witness)
            seconds = rng.choice((0, 0.05, 0.5, 2, 4)) if rng.random() < 0.99 else 70
            enough = witness.inputs + rng.choice(INPUTS_A_STEP)
            world.run(seconds, lambda enough=enough: witness.inputs >= enough)
            assert not world.faults, world.faults
            no_table_is_stuck(world)
            offers.nobody_is_at_a_dead_end(world)
            invariants.replay_equals_live_play(world)
            for table in world.room.tables:
                invariants.cards_are_conserved(table)
        world.disk.fuse = None
    return world, witness
