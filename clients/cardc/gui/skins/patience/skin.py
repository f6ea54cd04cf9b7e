"""The Patience table. Every cell is a control, so a player without sight can walk the grid."""

from functools import partial
from math import dist
from typing import Final

from cardc.gui.skins import furniture
from cardc.gui.skins.hinted import HintedSkin
from cardc.gui.skins.patience import board, panels, places
from cardc.gui.skins.patience.board import Flight
from cardc.gui.widgets import theme
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.notes import Notes
from cardproto.base import Action, Event
from cardproto.games import patience
from cardproto.games.patience import SIDE, Cell, Grid, Place, Settings, Swap, View
from cardproto.games.patience.grid import open_cells, put
from cardproto.notices import Error, HighScore, Notice, Par, Scores
from cardproto.offers import Intent
from cardproto.requests import AskPar, AskScores
from cardscene.patience import words
from cardscene.patience.names import cell_name, cell_words
from cardscene.patience.scene import PatienceScene
from cardscene.patience.words import PatienceUpdate

_UNRANKED: Final = "A hint keeps this game out of the high scores."
_CELLS: Final = {cell_name((r, c)): (r, c) for r in range(SIDE) for c in range(SIDE + 1)}
_MIDDLE: Final = (SIDE // 2, SIDE // 2)
_SPARE_GAP_MS: Final = 50
#: At normal pace: a press so soon after the last is a bounce, and must not place the next card.
BOUNCE_MS: Final = 250


class PatienceSkin(HintedSkin[Settings, View]):
    scene: PatienceScene
    RESULT_BUTTONS = places.RESULT_BUTTONS
    EMBLEM = ("Js", "Qs", "Ks")
    MOST_PLAYERS = 6

    def __init__(self, update: PatienceUpdate) -> None:
        super().__init__(update)
        #: The first card of a swap.
        self.marked: Cell | None = None
        #: The other seat whose grid is on the table, if the player has picked one.
        self.visiting: int | None = None
        self.par: Par | None = None
        #: Tapes do not hold these, so no control may depend on them.
        self.best: tuple[HighScore, ...] | None = None
        self._awaiting_par = self._took_hint = False
        self._flights: dict[Cell, Flight] = {}
        self._rose_ms: dict[int, int] = {}
        self._dealt_ms: int | None = None

    @property
    def grid(self) -> Grid:
        standing = None if self.visiting is None else self.view.seats[self.visiting]
        return standing.grid if standing and standing.grid else self.view.grid

    @property
    def moving(self) -> bool:
        """Whether the grid is the viewer's own, and still in play."""
        return bool(self.update.legal)

    def position(self, view: View) -> object:
        return view.grid, view.part, view.swaps, view.time_ms

    # What the daemon says

    def on_update(self, port: int, update: PatienceUpdate, before: PatienceUpdate | None) -> None:
        super().on_update(port, update, before)
        for event in update.events:
            self._mark(event)
        if before and self.position(update.view) != self.position(before.view):
            self.marked = None
            self._rose_ms |= dict.fromkeys(self.scene.risen(), self.now_ms)
        ended = update.phase == "over" and not (before and before.phase == "over")
        if ended:
            self._awaiting_par = True
            self.ask(AskPar(id="par"))
        if ended or (before is None and update.phase != "waiting"):
            self.ask(AskScores(update.game, update.settings.mode, id="best"))

    def on_notice(self, port: int, notice: Notice) -> None:
        match notice:
            case Par():
                self.par, self._awaiting_par = notice, False
                self.narrate(" ".join(self.scene.answer(notice)), interrupt=False)
            case Scores(entries=entries):
                self.best = entries
                if self.view.winners and (rank := words.rank(entries)):
                    self.narrate(rank, interrupt=False)
                    if entries[0].new and not words.is_duel(self.view):
                        self.won_ms = self.now_ms
                        self.sound("applause")
            case Error(id="par" | "best"):  # The player did not ask, and need not be troubled.
                self._awaiting_par &= notice.id != "par"
            case _:
                super().on_notice(port, notice)

    def _mark(self, event: Event) -> None:
        now_ms = self.now_ms
        match event:
            case patience.Began(part):
                self._dealt_ms = now_ms
                if part > 1 and self.focus == "finish":
                    self.focus = ""
                for row in range(SIDE if part == 3 else 0):
                    self._flights[row, SIDE] = Flight(places.HAND, now_ms + row * _SPARE_GAP_MS)
            case patience.Placed(_, _, row, column):
                self._flights[row, column], self._dealt_ms = Flight(places.HAND, now_ms), now_ms
            case patience.Swapped(_, a, b):
                self._flights[a] = Flight(places.cell(b), now_ms)
                self._flights[b] = Flight(places.cell(a), now_ms)
            case patience.Ended() if self.scene.won:
                self.won_ms = now_ms

    # What the player does

    def game_controls(self) -> list[Control]:
        grid, controls = self.grid, []
        lit = self.scene.open_cells
        for name, cell in _CELLS.items():
            if cell[1] < len(grid[0]):
                state = "marked" if cell == self.marked else "open" if cell in lit else ""
                spoken, pick = cell_words(grid, cell, state), partial(self._pick, cell)
                controls.append(Control(name, places.cell(cell), name, pick, "bare", spoken=spoken))
        if self.moving and self.update.settings.mode == "extended":
            finish = self.button("finish", places.FINISH, shortcut="finish", size=theme.SMALL)
            controls.append(finish)
        if self.moving:
            controls.append(self.hint_control(places.HINT, _UNRANKED))
        for place, seat in enumerate(self.scene.rivals):
            standing, box = self.view.seats[seat], places.rival(place)
            visit = partial(setattr, self, "visiting", seat)
            shown = standing and standing.grid and not self.moving
            about = words.standing(self.update, seat)
            controls.append(Control(f"seat:{seat}", box, about, visit if shown else None, "bare"))
        show = partial(self.command, "scores")
        return [
            *controls,
            Control(
                "scores", places.SCORES, "High scores", show, shortcut="scores", size=theme.SMALL
            ),
        ]

    def menu(self) -> dict[str, str]:
        return {"High scores": "scores"}

    def first_focus(self, live: list[Control]) -> Control:
        if not self.playing:
            return super().first_focus(live)
        wanted = cell_name(_nearest(self.scene.open_cells or [_MIDDLE], _MIDDLE))
        return next(control for control in live if control.id == wanted)

    def on_press(self, name: str, port: int) -> None:
        if name in ("back", "button2") and self.marked and self.playing:
            self.marked = None
            return
        if name != "button1" and self.playing and self.view.card:
            self.settled_ms = 0  # After any other press, the next is no bounce.
        idle = not self.unanswered
        super().on_press(name, port)
        if name == "button1" and idle and self.unanswered:
            self._move_on()

    def control_for(self, action: Action) -> str | None:
        match action:
            case Place(row, column):
                return cell_name((row, column))
            case Swap(a, b) if self.marked in (a, b):
                return cell_name(b if self.marked == a else a)
            case Swap(a):
                return cell_name(self.marked or a)
        return "finish"

    def moves(self, port: int) -> dict[str, list[Control]]:
        if not self.moving:
            return super().moves(port)
        names = (*map(cell_name, self.scene.workable), "finish")
        return {"": [each for each in self.live() if each.id in names]}

    def show_move(self, intent: Intent, port: int) -> None:
        cells = [(row, column) for row, column in intent.value or ()]
        self.marked = cells[0] if cells[1:] else None
        self.focus = cell_name(cells[-1]) if cells else intent.offer

    def put_focus(self, id: str, port: int) -> None:
        super().put_focus(id, port)
        self.marked = self.marked if id else None

    def afterword(self) -> str:
        focused = self.focused()
        placing = self.update.acted is not None and self.view.card is not None
        return f"You are on {focused.id}." if placing and focused and focused.id in _CELLS else ""

    def half_made(self) -> str:
        return f"{cell_name(self.marked)} is marked to swap." if self.marked else ""

    def point_out(self, hint: Action) -> None:
        self.marked, self._took_hint = None, True
        self.focus = self.control_for(hint) or ""

    def _pick(self, cell: Cell) -> None:
        """The daemon judges a move, and words the refusal."""
        if not self.legal or self.settling:
            return
        if self.view.part == 1:
            self.intend("place", [cell])
        elif not self.view.swaps_left:
            self.complain(self.scene.words.prompt(self.update))
        elif self.marked in (None, cell):
            self.marked = None if self.marked else cell
            self.sound("click")
        elif self.marked:
            self.intend("swap", [self.marked, cell])

    def _move_on(self) -> None:
        """From a cell that a button has just filled, the focus goes to the nearest open one."""
        cell, card = _CELLS.get(self.focus), self.view.card
        if (
            card
            and cell in self.scene.open_cells
            and (left := open_cells(put(self.grid, cell, card)))
        ):
            self.focus = cell_name(_nearest(left, cell))
            self.settled_ms = self.now_ms + self.update.settings.paced(BOUNCE_MS)

    # The picture

    def paint_game(self, canvas: Canvas) -> None:
        update, view, grid = self.update, self.view, self.grid
        if view.card:
            panels.in_hand(canvas, view, self._dealt_ms)
        elif view.time_ms is None:
            panels.swaps_left(canvas, view)
        else:
            panels.ending(canvas, update, self.par, self._awaiting_par)
        panels.tally(canvas, update, self.clock_ms(canvas.now_ms))
        panels.score_table(canvas, grid)
        rivals = self.scene.rivals
        own = update.seat if update.seat in rivals else min(rivals, default=None)
        for place, seat in enumerate(rivals):
            shown = seat == (own if self.visiting is None else self.visiting)
            panels.rival(canvas, places.rival(place), update, seat, shown)
        if not rivals and self.best is not None:
            panels.best(canvas, self.best, bool(view.winners))
        at_home = self.visiting in (None, own)
        board.cells(canvas, grid, self.scene.open_cells)
        board.labels(canvas, grid, self._rose_ms if at_home else {})
        board.laid(canvas, grid, self._flights if at_home else {})
        if self.marked:
            board.ring(canvas, self.marked, theme.GOLD)
            board.tag(canvas, self.marked, "Swap", theme.GOLD)
        for cell in self._hinted():
            board.ring(canvas, cell, theme.GOOD)
            board.tag(canvas, cell, "Hint", theme.GOOD)
        furniture.confetti(canvas, places.cell(_MIDDLE).centre, self.won_ms)

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        if (cell := _CELLS.get(focused.id)) is None:
            super().paint_focus(canvas, focused)
        else:
            card = self.view.card if cell in self.scene.open_cells else None
            board.focus(canvas, self.grid, cell, card, self.marked, cell in self._hinted())

    def _hinted(self) -> list[Cell]:
        match self.hint:
            case Place(row, column):
                return [(row, column)]
            case Swap(a, b):
                return [cell for cell in (a, b) if cell != self.marked]
        return []

    def paint_notes(self, canvas: Canvas, notes: Notes) -> None:
        """One place has to serve: a refusal or a hint first, then chat and news, then guidance."""
        box = places.LAST_MESSAGE if self.view.winners else places.MESSAGE
        text, colour = self.message(canvas, "") if self.playing else ("", theme.TEXT)
        if not text and (notes.draw(canvas, box) or self.update.phase == "paused"):
            return
        if self.view.winners:
            text = _UNRANKED if self._took_hint else words.rank(self.best or ())
            colour = theme.MUTED if self._took_hint else theme.GOLD
        elif not text:
            text = _UNRANKED if self.focus == "advice" else words.guidance(self.update, self.marked)
        canvas.paragraph(text, box.inset(4, 0), theme.SMALL, colour, "centre", True)


def _nearest(cells: list[Cell], to: Cell) -> Cell:
    """Of equals, the next in reading order."""
    return min(cells, key=lambda cell: (dist(cell, to), cell < to, cell))


SKIN = PatienceSkin
