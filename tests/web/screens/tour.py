"""Plays each kind of game in memory, and stops at every screen on the way."""

import json

from cardproto.games import GAMES, spec
from cardproto.registry import KIT_GAMES
from cardproto.settings import seat_bounds
from tests.sim.habits import at_random, finish_round, meekly, mover, next_round, play_along
from tests.sim.world import World

#: Twelve letters are the most that a name may have.
NAMES = (
    "Maximilianus", "Wilhelmina W", "Bartholomäus", "Anna-Sophie", "Christabelle",
    "Muhammad Ali", "Guðmundur Ór", "Александрина", "Oluwadamilol", "Marie-Thérès",
)  # fmt: skip
RICH = {"starting_cash": 1_000_000, "turn_seconds": 300, "advice": True, "fill": False}
BLINDS = {"small_blind": 25_000, "big_blind": 50_000}
NEEDS_NO_SCROLLING = """() => {
    const { scrollHeight, clientHeight } = document.querySelector(".outcome .scrolls");
    return scrollHeight <= clientHeight;
}"""
#: A seed whose first deal ends with cards laid off.
GIN_WITH_LAY_OFFS = 4
MONEY = {"buy_in": 10_000, "currency": "EUR"}
#: For each, something that it must show, and the way to it from the menu.
SHEETS_OF_A_NIGHT = {
    "coach": (".entry .card", "The coach"),
    "tab": (".entry", "The tab"),
    "club": (".entry", "The club"),
    "people": (".tiles", "People"),
    "invitation": (".qr", "Invite a friend"),
    "progress": (".tabs", "Get better", "Your progress"),
    "drill": (".card", "Get better", "Drills", "Deal the first"),
    "chart": (".squares", "Get better", "Starting hands"),
}


def gather(stage, world, game, count, names=NAMES, **settings):
    """The first of them is the host, and holds the phone. Nobody is ready yet."""
    host = world.client(names[0], browser=True, scenes=True)
    host.open(game, **settings)
    guests = [world.client(name) for name in names[1:count]]
    for guest in guests:
        guest.join(host.table)
    stage.phone.attach(host)
    stage.tv.attach(world.client("TV", guest=True, screen=True, scenes=True, browser=True))
    return [host, *guests]


def all_in(client, legal):
    return legal[-1]


def folding(client, legal):
    return legal[0]


def play_until(people, condition, choose=meekly):
    while not condition():
        people[0].world.until(lambda: condition() or any(each.legal for each in people))
        if not condition():
            person = mover(people)
            person.act(choose(person, person.legal))


def see_both(stage, name, showing):
    for screen in (stage.phone, stage.tv):
        screen.wait()
        screen.see(name, showing)


def read(phone, name, showing, *presses):
    phone.press(*presses)
    phone.see(name, showing)


def arriving(stage):
    phone, tv = stage.phone, stage.tv
    with World() as world:
        tv.attach(world.client("TV", guest=True, screen=True, scenes=True, browser=True))
        tv.see("welcome", ".welcome .qr")
        phone.attach(world.client("", guest=True, browser=True, scenes=True))
        phone.see("door", ".door")
        world.seat("poker", *NAMES[1:], start=False, variant="holdem_nl", seats=10)
        phone.attach(world.client("", browser=True, scenes=True))
        phone.see("door-with-names", ".known")
        phone.client.do("be", new=True, name=NAMES[0])
        phone.attach(phone.client, name=NAMES[0])
        phone.see("lobby", ".hall")
        read(phone, "options", ".swatch", "Options")
        read(phone, "rename", ".door", "Close", "Change your name")
        read(phone, "watching", ".ways-on", "Cancel", "Watch No-limit")
        refusal = {"type": "error", "code": "invitation_needed", "message": "It needs six digits."}
        tv.page.evaluate("(line) => stage.exchange([line])", json.dumps(refusal))
        tv.see("keypad", ".keypad")


def cash_night(stage):
    phone, tv = stage.phone, stage.tv
    with World(3) as world:
        terms = RICH | BLINDS | MONEY | {"variant": "holdem_nl", "seats": 10, "rebuys": True}
        host, *guests = people = gather(stage, world, "poker", 9, **terms)
        see_both(stage, "waiting", ".waiting")
        people.append(world.client(NAMES[9]))
        people[-1].join(host.table)
        next_round(people)
        play_until(people, lambda: host.view["board"])
        play_until(people, lambda: host.legal, lambda _, legal: legal[min(2, len(legal) - 1)])
        see_both(stage, "ten", ".acting")
        guests[3].do("chat", text="That river never once came for me, mate")
        for screen in (phone, tv):
            screen.see("remark", ".speech")
        read(phone, "sizer", ".sizer", "Raise…")
        read(phone, "hint", ".hint", "Back", "Menu", "Hint")
        read(phone, "hand-only", ".glance", "Put the hint away", "Show only my cards")
        read(phone, "menu", ".calling .items", "Show the table", "Menu")
        read(phone, "settings", ".pinned", "Settings")
        read(phone, "chat", ".chat", "Close", "Chat")
        phone.press("Close", "Menu", "Pause")
        see_both(stage, "paused", ".halt")
        host.do("pause", paused=False)
        play_until(people, lambda: host.view.get("chances"), all_in)
        see_both(stage, "ten-all-in", ".chance")
        finish_round(people)
        phone.wait()
        phone.see("ten-result", ".result")
        tv.see("ten-result", ".result")
        tv.wait()
        tv.see("out-of-chips", ".moment")
        read(phone, "earlier-hands", ".entry", "Menu", "Earlier hands")
        read(phone, "replay", ".replay .seat", "Hand 1", "End")
        read(phone, "statistics", ".entry", "Close", "Menu", "Statistics", "Style")
        phone.press("Close")
        host.do("finish")
        world.until(lambda: host.phase == "over")
        tv.wait()
        see_both(stage, "closing", ".closing")


def all_in_for_two(stage):
    phone, tv = stage.phone, stage.tv
    with World(5) as world:
        terms = RICH | BLINDS | MONEY | {"variant": "omaha_pl_hilo", "seats": 2, "run_twice": True}
        host, _ = people = gather(stage, world, "poker", 2, **terms, rebuys=True)
        phone.attach(host, cover=True)
        for person in people:
            person.do("prefer", run_twice=True)
        next_round(people)
        see_both(stage, "two", ".seat")
        play_until(people, lambda: host.view.get("chances"), all_in)
        world.until(lambda: len(host.view["board"]) == 4)
        see_both(stage, "all-in", ".contender strong")
        finish_round(people)
        for screen in (phone, tv):
            screen.see("run-twice", ".face-off .result")
            assert not screen.page.locator(".odds i").count()
        host.do("finish")
        world.until(lambda: host.phase == "over")
        tv.wait()
        tv.wait()
        tv.see("closing-two", ".finale")


def after_a_night(stage):
    """The host calls an all-in with a poor hand, so that the coach has something to say."""
    phone = stage.phone
    with World(2) as world:
        terms = RICH | MONEY | {"variant": "holdem_nl", "seats": 3, "rebuys": True}
        terms |= {"small_blind": 5_000, "big_blind": 10_000}
        host, *_ = people = gather(stage, world, "poker", 3, **terms)
        world.solves = True
        next_round(people)
        finish_round(people, all_in)
        host.do("finish")
        world.until(lambda: host.phase == "over")
        phone.wait()
        for name, (showing, *presses) in SHEETS_OF_A_NIGHT.items():
            phone.press("Menu", *presses)
            phone.wait_for(f"dialog {showing}")
            phone.see(name, f"dialog {showing}")
            phone.press("Close")


def stud_and_draw(stage):
    phone = stage.phone
    with World(2) as world:
        host, *_ = people = gather(stage, world, "poker", 8, **RICH, variant="stud7_hilo", seats=8)
        next_round(people)
        play_until(people, lambda: host.view["street"] == 3)
        see_both(stage, "stud", ".private, .tv .seat")
        finish_round(people)
        see_both(stage, "stud-result", ".lit")
        read(phone, "what-wins", ".entry .card", "How to play")
    with World(2) as world:
        host, *_ = people = gather(stage, world, "poker", 5, **RICH, variant="draw", seats=5)
        phone.attach(host, large_text=True)
        next_round(people)
        play_until(people, lambda: host.legal)
        phone.see("draw-large-text", ".row.many")
        play_until(people, lambda: host.legal and host.view["stage"] == "drawing")
        phone.catch_up()
        for place in range(4):
            phone.page.locator(".hand button").nth(place).dispatch_event("click")
        phone.see("fourth-mark", ".toasts p")
        assert phone.page.locator(".hand [aria-pressed=true]").count() == 3
        read(phone, "odds", ".entry", "Odds")
    with World(2) as world:
        terms = {"variant": "dealers_choice", "seats": 3}
        host, *_ = people = gather(stage, world, "poker", 3, **RICH, **terms)
        next_round(people)
        while not (host.legal and host.view["stage"] == "choosing"):
            finish_round(people, folding)
            next_round(people)
        phone.wait()
        phone.see("dealers-choice", ".games")


def tournament(stage):
    phone, tv = stage.phone, stage.tv
    names = (*NAMES, *(f"{name[:9]} {n}" for n in range(2, 4) for name in NAMES))
    terms = {"format": "tournament", "variant": "holdem_nl", "entrants": 30, "seats": 10}
    terms |= {"levels": [[25_000, 50_000], [50_000, 100_000, 100_000], [500_000, 1_000_000]]}
    terms |= {"level_minutes": 1, "break_every": 1, "payouts": [40, 25, 15, 12, 8]}
    with World(1) as world:
        host, *_ = people = gather(stage, world, "poker", 30, names, **RICH, **MONEY, **terms)
        next_round(people)
        world.until(lambda: host.phase == "playing")
        see_both(stage, "tournament", ".seat")
        assert tv.page.locator(".floor li").count() == 3
        stops = [play_along(person, folding, think_s=1, ready=()) for person in people]
        world.until(lambda: host.scene["picture"]["on_break"])
        world.run(30)
        see_both(stage, "break", ".countdown")
        world.until(lambda: tv.client.tournament["state"] != "break")
        tv.wait(0)
        tv.see("level", ".moment.level")
        for stop, person in zip(stops, people, strict=True):
            stop()
            play_along(person, all_in)
        world.until(lambda: tv.client.phase == "over")
        for _ in range(6):
            tv.wait()
        phone.wait()
        phone.see("closing-thirty", ".closing")
        tv.see("closing-thirty", ".finale .podium")
        _every_payment_comes_round(tv)


def _every_payment_comes_round(tv):
    owed = {f"{each['from']} pays {each['to']}" for each in tv.client.ledger["payments"]}
    assert len(owed) > 20
    seen = set()
    for _ in range(6):
        seen |= {*map(str.strip, tv.page.locator(".settling .lead:visible").all_inner_texts())}
        tv.wait(8_000)
    assert seen == owed


def other_games(stage):
    for game in (each for each in (*GAMES, *KIT_GAMES) if each != "poker"):
        with World(1) as world:
            seats = seat_bounds(spec(game).settings)[1]
            people = gather(stage, world, game, seats, seats=seats)
            stage.phone.catch_up()  # To load it later would pause a race.
            next_round(people)
            world.run(1)
            see_both(stage, game, "main[data-phase=playing]")
            if game == "speed":
                world.run(4)  # The countdown ends.
                stage.phone.catch_up()
                assert "higher or lower" in stage.phone.text(".says")
                assert "5 left" in stage.phone.text(".mine .stacks")


def bidding_last(stage):
    """The question is at its longest once the others have bid."""
    for game in ("spades", "oh_hell"):
        with World(1) as world:
            seats = seat_bounds(spec(game).settings)[1]
            host, *_ = people = gather(stage, world, game, seats, seats=seats)
            next_round(people)
            play_until(people, lambda host=host: host.legal)
            stage.phone.see(f"{game}-bid", ".as-counters")


def end_of_a_family_game(stage):
    with World(1) as world:
        seats = seat_bounds(spec("crazy_eights").settings)[1]
        host, *_ = people = gather(stage, world, "crazy_eights", seats, seats=seats)
        next_round(people)
        finish_round(people, at_random)
        see_both(stage, "scores", ".outcome .scores .face")
        if host.phase != "over":
            host.do("finish")
        see_both(stage, "family-closing", "main[data-phase=over] .decided .portraits .face")


def end_of_a_gin_deal(stage):
    """The computer plays both hands, and one of them lays off."""
    with World(GIN_WITH_LAY_OFFS) as world:
        host, *_ = gather(stage, world, "gin_rummy", 1)
        host.ready()
        world.until(lambda: host.phase == "playing")
        host.do("sit_out", out=True)
        world.until(lambda: host.phase == "between")
        see_both(stage, "gin-deal", ".reckoning.best .card")
        rows = stage.tv.page.locator(".reckoning")
        assert rows.filter(has=stage.tv.page.locator(".face")).count() == 2
        assert stage.tv.page.locator(".by-player > .shown .card").count() > 0
        stage.phone.resize(360, 640)
        assert stage.phone.page.evaluate(NEEDS_NO_SCROLLING)


def speed_verdict(stage):
    with World(1) as world:
        host, _ = people = gather(stage, world, "speed", 2)
        stage.phone.attach(host, large_text=True)
        for person in people:
            play_along(person, ready=("waiting",))
        world.until(lambda: host.phase in ("between", "over"))
        stage.phone.wait()
        stage.phone.see("speed-verdict-large-text", ".says button")


TOURS = (
    arriving,
    cash_night,
    all_in_for_two,
    after_a_night,
    stud_and_draw,
    tournament,
    other_games,
    bidding_last,
    end_of_a_family_game,
    end_of_a_gin_deal,
    speed_verdict,
)
