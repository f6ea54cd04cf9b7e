"""Every screen of the window, with the longest names and the largest sums.

`python -m tests.gallery FOLDER` writes a picture of each there, contact sheets of them all, and a
strip of frames for each motion. A word after the folder keeps to the screens with it in their name.
The tests go through the same screens with `tests/inspector.py`.
"""

import os
import sys
import tempfile
from pathlib import Path

import pygame
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from cardc.gui.pages.sheets.page import SheetPage
from cardc.gui.widgets import fonts, theme
from cardc.link.profile import MOST_UNFINISHED, Unfinished
from cardc.preferences import Look
from cardd.poker.commands import review_feed
from cardproto.events import Said
from cardproto.games.poker import Call, Fold, Raise
from cardproto.night import Entry, Highlight, SplitShare, Tournament
from cardproto.notices import Advice
from cardproto.requests import Configure
from cardscene.poker.hand_file import HandFile
from cardscene.poker.sheets import drills, file_hand
from tests.daemon.poker.history.site_samples import POKERNOW, pokernow
from tests.daemon.table.test_money import books_of
from tests.den import Den
from tests.poker_table import NAMES, Table
from tests.sim.world import World

LONG = (
    *("Maximilianus", "Wilhelmina W", "Bartholomeus", "MOHAMMED ALI", "Gwendolyn Wu"),
    *("Анастасия Ш.", "WWWWWWWWWWWW", "Konstantinos", "Marguerite M", "Wolfgang-Uwe"),
)
RICH = 1_000_000
AT_REST_MS = 9000
SIZE = (1280, 720)
HINT = (
    "Jack-eight suited wins roughly 40% against the hands that only call, with 4 still to act. It "
    "is on the edge of the hands worth playing. I mix my play: 83% fold, 8% call, 9% raise to $35."
)


def at(table, after_ms=AT_REST_MS):
    """A screen is a function that draws it in a size and a look, for the inspector."""

    def draw(size, look):
        return table.draw(pygame.Surface(size), look, after_ms).surface, table.screen

    return draw


def shove(table):
    table.move(table.game.legal(*table.game.movers())[-1])


def all_in(seats, hands, names=NAMES, variant="holdem_nl", wishes=None, **settings):
    """The first few go all in, and the rest fold. It stops before the board is run out."""
    table = Table(seed=6, seats=seats, names=names, variant=variant, paced=True, **settings)
    table.game.state.wishes = wishes or {}
    table.ms += AT_REST_MS
    while table.game.movers():
        (seat,) = table.game.movers()
        legal = table.game.legal(seat)
        table.move(legal[-1] if seat < hands else Fold() if Fold() in legal else legal[0])
    return table


def closing(count, names):
    table = all_in(2, 2, names, pace="instant")
    names = [*names, *(f"Entrant {n}" for n in range(len(names), count))][:count]
    losses = {name: -(n * 97_531 % RICH) for n, name in enumerate(names[1:], 1)}
    books = books_of({names[0]: -sum(losses.values()), **losses}, first_stack=RICH, buy_in=10_000)
    pot = Highlight(hand=7, name=names[0], pot=2 * RICH, holding="full house, kings over twos")
    table.hear(ledger=replace(books.ledger("night"), over=True, hands=84, biggest_pot=pot))
    return table


def event(level=1, **fields):
    blinds = (25_000, 50_000, 50_000)
    usual = {"id": "t", "state": "playing", "host": "Ada", "tables": ("t",), "prizes": (700, 300)}
    usual |= {"entered": 27, "left": 10, "average": RICH, "blinds": blinds, "next_blinds": blinds}
    return Tournament(level=level, **usual | fields)


def tournament_screens():
    table = Table(seed=2, seats=10, names=LONG, variant="holdem_nl", starting_cash=RICH)
    for level in (11, 12):
        table.until(lambda: table.view.stage == "done")
        table.extra["tournament"] = event(level, due_ms=table.ms + 600_000)
        table.deal()
    yield "poker, a new level", at(table, 1500)
    table.until(lambda: table.view.stage == "done")
    table.hear(tournament=event(13, state="break", due_ms=table.ms + 600_000))
    yield "poker, a break", at(table)
    shares = tuple(SplitShare(name, RICH, RICH, "icm" if name < "M" else None) for name in LONG)
    talking = {"split_firm": True, "split_asked_by": LONG[1], "split_due_ms": table.ms + 60_000}
    table.hear(tournament=event(13, split=shares, **talking), entry=Entry(LONG[0]))
    yield "poker, a split of the prizes", at(table)


def poker_screens():
    yield from tournament_screens()
    table = Table(seed=3, seats=9, variant="holdem_nl", seated=3)
    yield "poker, three at a table of nine", at(table)
    table.until(lambda: table.round == 2 and table.view.street == 1 and table.screen.legal)
    yield "poker, one's turn", at(table, 400)
    table.stage.hear(table.ms, 1, Advice(table.seq, "expert", {"do": "fold"}, HINT))
    yield "poker, a hint", at(table)
    table.tap("odds")
    yield "poker, the odds", at(table)
    table.tap("log")
    table.until(lambda: table.view.stage == "done")
    yield "poker, a showdown and the log", at(table)

    table = Table(seed=3)
    table.my_turn("drawing")
    table.tap("pick_3", "pick_4", "pick_5")
    yield "poker, the draw", at(table)
    table.tap("odds")
    yield "poker, the odds of a draw", at(table)
    table.tap("ask")
    why = "Ace high wins about 9% against this betting, and there is more to be won later on."
    for skill, action in zip(
        ("bonehead", "fair", "good", "expert"), table.screen.legal, strict=False
    ):
        advice = Advice(seq=table.seq, skill=skill, action=to_builtins(action), reason=why)
        table.stage.hear(table.ms, 1, advice)
    yield "poker, advice", at(table)
    table.until(lambda: table.view.stage == "done")
    yield "poker, a win at draw", at(table)

    table = Table(seed=2, seats=10, names=LONG, variant="holdem_nl", starting_cash=RICH)
    table.move(Raise(400_000))
    table.move(Fold())
    table.until(lambda: table.view.turn == 0, lambda: table.move(Call()))
    chat = [Said(LONG[n], n, "What a fine hand, MM") for n in range(10)]
    table.hear(events=tuple(chat), due_ms=table.ms + 120_000)
    yield "poker, ten bet and chat", at(table, 1000)
    table.until(lambda: table.view.stage == "done")
    yield "poker, ten at a showdown", at(table)

    for variant, seats in (("stud7_hilo", 7), ("omaha_hilo", 8)):
        table = Table(seed=1, seats=seats, names=LONG, variant=variant, show_skill=True)
        table.until(lambda table=table: table.view.stage == "done")
        yield f"poker, {variant}", at(table)

    table = Table(seat=None, seats=5, variant="stud7")
    table.until(lambda: table.view.street == 2)
    yield "poker, watching", at(table, 1000)
    table = Table(seats=4, variant="dealers_choice")
    table.my_turn("choosing")
    yield "poker, dealer's choice", at(table)

    for hands, names in ((2, NAMES), (4, LONG), (10, LONG)):
        table = all_in(10, hands, names, starting_cash=RICH)
        table.run_out()
        yield f"poker, {hands} all in", at(table)
        table.until(lambda table=table: table.view.stage == "done", table.run_out)
        yield f"poker, {hands} all in, won", at(table, 1500)

    for variant in ("stud7", "omaha_pl"):
        table = all_in(4, 4, LONG, variant, starting_cash=100)
        yield f"poker, all in at {variant}", at(table)

    table = all_in(3, 2, run_twice=True, wishes={"run_twice": (0,)})
    table.until(lambda: table.view.second_board, table.run_out)
    yield "poker, run twice", at(table, 1500)
    table.until(lambda: table.view.stage == "done", table.run_out)
    yield "poker, run twice and won", at(table)

    for count, names in ((4, NAMES), (10, LONG), (60, LONG)):
        yield f"closing, {count} players", at(closing(count, names))


def lessons():
    """Drills at full tables, and the streets of a hand from a file."""
    for variant, seats in (("holdem_nl", 10), ("stud7", 7)):
        table = Table(seed=1, seats=seats, names=LONG, variant=variant, starting_cash=RICH)
        table.until(lambda table=table: table.view.street == 1 and table.screen.legal)
        asked = drills.Question(table.view, 0, LONG, (Fold(), Call()), ("fold", "call 25"), "fold")
        yield f"a drill at {variant}", drills.question(asked, drills.Turn(1, 0), "31 Dec 2026")
    file = HandFile("night.csv")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, file.name)).write_text(pokernow(POKERNOW), "utf-8")
        for news in review_feed.news(path, "Ann"):
            file.hear(news)
    for tab in file_hand.report(file, 1, "").tabs:
        yield f"a hand from a file, {tab.label}", file_hand.report(file, 1, tab.makes.about)


def window_screens(den):
    def draw(size, look):
        den.app.preferences = replace(den.app.preferences, look=look)
        den.app._look = look
        pygame.display.set_mode(size)
        den.app._toasts._shown.clear()
        return den.draw(), den.screen

    def visit(*way):
        """Goes there by those controls, and comes back."""
        here = den.page
        for name in way:
            den.click(name)
        den.wait(1)
        den.wait(1)
        yield " > ".join(way), draw
        den.app.close_above(here)
        den.wait()

    yield "the main menu", draw
    for number in range(MOST_UNFINISHED):
        kind, when = "Pot-limit Omaha high-low", "2026-12-31 20:15"
        den.app.profile.remember(Unfinished("solo", "patience", f"t{number}", 1, when, kind))
    den.page.rebuild()
    yield "the main menu, with unfinished games", draw
    yield from visit("Unfinished games")
    for way in (
        ["Play the computer"],
        ["Play the computer", "Poker"],
        ["Join a game"],
        ["name"],
        ["Devices"],
        ["Help"],
        *(["Preferences", f"tab:{tab}"] for tab in ("general", "look", "opponents", "poker")),
    ):
        yield from visit(*way)

    for name, sheet in lessons():
        page = SheetPage(den.app)
        page.show(sheet)
        den.app.push(page)
        yield name, draw
        page.close()

    yield from visit("Host a game")
    den.press("Play the computer", "speed")
    den.wait(1)
    yield "Speed, the countdown", draw
    den.wait(6)
    yield "Speed", draw
    den.key("p")
    den.wait(0.5)
    yield "Speed, paused", draw
    den.key("p")
    den.until(lambda: den.update.view.outcome)
    den.wait(9)
    yield "Speed, the result", draw
    yield from visit("replay", "Pause")
    den.app.close_above(den.app.pages[0])
    for game in ("patience", "heaps", "hearts"):
        den.solo(game)
        den.until(lambda: den.update.legal)
        den.wait(4)
        yield game, draw
        den.app.close_above(den.app.pages[0])
    yield from visit("Recordings")
    yield from visit("Devices", "Set up device 1")

    den.press("Play the computer", "Poker", "Tournament")
    den.until(lambda: den.update.legal)
    den.wait(4)
    yield "a tournament", draw
    yield from visit("Menu", "tournament")
    yield from visit("Chat")
    den.play_until(lambda: den.update.phase == "between")
    den.wait(1.5)
    yield "a tournament, between hands", draw
    yield from visit("replay", "Pause")
    yield from visit("hands", "hand:1")
    den.world.solves = True
    den.click("coach")
    den.poll_until(lambda: den.page.sheet and not den.page.sheet.again_ms)
    yield "the coach's report", draw
    den.app.close_above(den.app.pages[0])

    den.press("Host a game")
    den.world.client(LONG[1]).open("poker", fill=False, variant="holdem_nl")
    for number, game in enumerate(("speed", "patience", "heaps", "hearts") * 3):
        den.world.client(f"Guest {number}").open(game, fill=False)
    den.wait(2)
    yield "the lobby's last page", draw  # The focus has followed the finished game there.
    yield from visit("Family games")
    den.key("page down")
    yield "the lobby", draw
    yield from visit("settings:tournament")
    den.press("open:cash")
    yield "waiting alone", draw
    den.page.link.send(Configure({"seats": 10, "starting_cash": RICH, "buy_in": 10_000}))
    den.wait(1)
    friends = [den.world.client(name) for name in (*LONG[2:], "Zachariah Z.")]
    for friend in friends:
        friend.join(den.update.table)
        friend.ready()
    den.wait(20)
    yield "waiting, ten", draw
    yield from visit("Settings")
    yield from visit("Invite a friend")
    den.press("Ready")
    for _ in range(60):
        den.wait(0.5)
        for friend in friends:
            if legal := friend.update.get("legal"):
                friend.act(legal[1])
        if den.screen.legal:
            den.key("c" if den.update.view.owed else "k")
    den.key("escape")
    den.wait(0.5)
    yield "the table's menu", draw
    for group in ("Look up", "As host"):
        den.click(group)
        yield f"the table's menu, {group}", draw
    for item in (
        "ledger",
        "this_hand",
        "hands",
        "statistics",
        "players",
        "people",
        "leave",
        "deck",
    ):
        yield from visit(item)


def motions():
    """Each is a table at the moment when something has just begun to move."""
    yield "deal", Table(seed=3, variant="holdem_nl"), 110
    table = Table(seed=3, variant="holdem_nl")
    table.ms += AT_REST_MS
    table.move(Raise(200))
    yield "bet", table, 35
    table.until(
        lambda: table.view.street == 3 and sum(m.street == 3 for m in table.view.moves) == 5
    )
    table.ms += AT_REST_MS
    table.move()
    yield "showdown", table, 200
    table = all_in(6, 2)
    yield "all in", table, 60
    table.ms += AT_REST_MS
    table.run_out()
    yield "flop", table, 110
    table = closing(6, NAMES)
    yield "closing", table, 150


def sheet_of(pictures, across):
    """`pictures` are pairs of a caption and a surface."""
    width = 1920 // across
    height = width * 9 // 16
    sheet = pygame.Surface((1920, -(-len(pictures) // across) * (height + 26)))
    sheet.fill((70, 70, 70))
    for n, (caption, picture) in enumerate(pictures):
        x, y = n % across * width, n // across * (height + 26)
        sheet.blit(fonts.render(caption, 18, theme.TEXT), (x + 4, y + 2))
        sheet.blit(pygame.transform.smoothscale(picture, (width - 4, height)), (x + 2, y + 26))
    return sheet


def write(folder, word):
    pictures = []
    with pytest.MonkeyPatch.context() as patch, World(seed=1, practice=True) as world:
        den = Den(world, patch, name=LONG[0])
        for screens in (poker_screens(), window_screens(den)):
            for name, draw in screens:
                if word in name:
                    pictures.append((name, draw(SIZE, Look())[0].copy()))
                    pygame.image.save(
                        pictures[-1][1], folder / f"{len(pictures):02} {name.replace('>', '-')}.png"
                    )
        den.close()
    for n in range(0, len(pictures), 12):
        pygame.image.save(sheet_of(pictures[n : n + 12], 3), folder / f"sheet {n // 12 + 1}.png")
    for name, table, step_ms in motions() if word in "motion" else ():
        frames = [(f"{n * step_ms} ms", at(table, n * step_ms)(SIZE, None)[0]) for n in range(8)]
        pygame.image.save(sheet_of(frames, 4), folder / f"motion, {name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", CARDD_DISCOVERY="off", HOME=home)
        for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{home}/{kind}"
        (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
        write(folder, " ".join(sys.argv[2:]))
