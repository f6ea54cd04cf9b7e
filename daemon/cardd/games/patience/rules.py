"""A table of Patience: one deck and one clock, and a sheet for each seat.

Seats play at their own speed, so one may be many cards ahead of another. Whatever would tell a
slower seat of a coming card stays hidden: grids, scores, and the moves themselves.
"""

from collections.abc import Sequence
from typing import Final, Self

from msgspec.structs import replace

from cardd.games.game import Game, Lineup, Now, Result, Score, Stage, Told, require
from cardd.games.patience.position import sheet_of
from cardd.games.patience.sheet import Sheet
from cardproto.base import Action, Event, Record, Refused
from cardproto.cards import DECK, Card, unseen
from cardproto.games.patience import (
    CELLS,
    LIMIT_MS,
    PARTS,
    SIDE,
    Began,
    Ended,
    Finish,
    Finished,
    Place,
    Placed,
    Settings,
    Standing,
    Swap,
    Swapped,
    View,
)
from cardproto.games.patience.grid import hand, lines, open_cells, points

_DEALT: Final = CELLS + SIDE
_EXAMPLES: Final = (Swap((0, 0), (0, 1)), Swap((0, 0), (4, 4)), Swap((0, 0), (4, SIDE)))


class State(Record, frozen=True):
    deck: tuple[Card, ...] = ()
    started_ms: int = 0
    #: By seat. None for one that is not playing.
    sheets: tuple[Sheet | None, ...] = ()


class Patience(Game[Settings, View, State]):
    def blank(self) -> State:
        return State()

    @property
    def _sheets(self) -> dict[int, Sheet]:
        return {seat: sheet for seat, sheet in enumerate(self.state.sheets) if sheet}

    def _keep(self, seat: int, sheet: Sheet) -> None:
        sheets = self.state.sheets
        self.state = replace(self.state, sheets=(*sheets[:seat], sheet, *sheets[seat + 1 :]))

    # Inputs

    def start(self, lineup: Lineup, now: Now) -> list[Told]:
        deck = tuple(now.chance.shuffled(DECK)[:_DEALT])
        seats = range(self.settings.seats)
        sheets = tuple(Sheet() if seat in lineup.seated else None for seat in seats)
        self.state = State(deck, now.ms, sheets)
        return [Told(Began(1), "all")]

    def act(self, seat: int, action: Action, now: Now) -> list[Told]:
        before, deck = self._sheets.get(seat), self.state.deck
        if before is None or not before.playing:
            raise Refused("not_your_turn", "Your game has ended.")
        if now.ms > self._deadline_ms:
            raise Refused("illegal", "Time has run out.")
        events: list[Event] = []
        match action:
            case Place(row, column):
                sheet = before.place((row, column), deck)
                card = deck[len(before.laid)]
                events.append(Placed(seat, card, row, column, sheet.score - before.score))
                part_ends = len(sheet.laid) == CELLS
            case Swap(a, b):
                sheet, part_ends = before.swap(a, b), False
                events.append(Swapped(seat, a, b, points(sheet.grid) - points(before.grid)))
            case Finish() if before.part > 1:
                sheet, part_ends = before, True
            case _:
                raise Refused("illegal", f"Place all {CELLS} cards first.")
        if part_ends and sheet.part < PARTS[self.settings.mode]:
            sheet, part_ends = sheet.next_part(deck), False
            events.append(Began(sheet.part))
        self._keep(seat, sheet)
        told = [Told(event, seat if len(self._sheets) > 1 else "all") for event in events]
        return told + self._end([seat], now.ms, out_of_time=False) if part_ends else told

    def wake(self, now: Now) -> list[Told]:
        if self.alarm_ms is None or now.ms < self.alarm_ms:
            return []
        return self._end(self.movers(), self._deadline_ms, out_of_time=True)

    def _end(self, seats: Sequence[int], at_ms: int, *, out_of_time: bool) -> list[Told]:
        for seat in seats:
            self._keep(seat, self._sheets[seat].end(at_ms - self.state.started_ms))
        told = [Told(Finished(seat, out_of_time), "all") for seat in seats]
        return told if self.movers() else [*told, Told(Ended(self._winners()), "all")]

    # Questions

    @property
    def stage(self) -> Stage:
        if not self.state.sheets:
            return "waiting"
        return "playing" if self.movers() else "over"

    @property
    def _deadline_ms(self) -> int:
        return self.state.started_ms + LIMIT_MS[self.settings.mode]

    @property
    def alarm_ms(self) -> int | None:
        return self._deadline_ms if self.movers() else None

    def movers(self) -> Sequence[int]:
        return [seat for seat, sheet in enumerate(self.state.sheets) if sheet and sheet.playing]

    def live(self, seat: int) -> bool:
        return seat in self.movers()

    def legal(self, seat: int) -> tuple[Action, ...]:
        sheet = self._sheets.get(seat)
        if sheet is None or not sheet.playing:
            return ()
        if sheet.part == 1:
            return tuple(Place(*cell) for cell in open_cells(sheet.grid))
        return (Finish(), *(_EXAMPLES[: sheet.part] if sheet.swaps_left else ()))

    def _winners(self) -> tuple[int, ...]:
        if self.stage != "over":
            return ()
        ranks = {seat: (s.score, -(s.time_ms or 0)) for seat, s in self._sheets.items()}
        return tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values()))

    def view(self, seat: int | None) -> View:
        if not self.state.sheets:
            return View(seats=(None,) * self.settings.seats)
        shown = self._shown(seat)
        own = shown[seat if seat in shown else min(shown)]
        seen = self.state.deck[: own.dealt]
        hands = tuple(map(hand, lines(own.grid)))
        return View(
            grid=own.grid,
            score=own.score,
            card=seen[-1] if own.playing and len(own.laid) < CELLS else None,
            seen=seen,
            rows=hands[:SIDE],
            columns=hands[SIDE:],
            part=own.part,
            parts=own.parts,
            swaps=own.swaps,
            swaps_left=own.swaps_left,
            started_ms=self.state.started_ms,
            deadline_ms=self._deadline_ms,
            time_ms=own.time_ms,
            seats=tuple(
                _standing(sheet, shown.get(other)) if sheet else None
                for other, sheet in enumerate(self.state.sheets)
            ),
            winners=self._winners(),
        )

    def _shown(self, viewer: int | None) -> dict[int, Sheet]:
        """The sheets that a viewer may see, by seat."""
        movers, sheets = self.movers(), self._sheets
        if viewer is not None and viewer in movers:
            return {viewer: sheets[viewer]}
        if viewer in sheets or not movers or len(sheets) == 1:
            return sheets
        # A watcher could tell a player, so sees each grid only as far as the slowest has got.
        count = min(len(sheets[seat].laid) for seat in movers)
        return {seat: sheet.rewound(count, self.state.deck) for seat, sheet in sheets.items()}

    def result(self) -> Result:
        mode, sheets, winners = self.settings.mode, self.state.sheets, self._winners()
        duel = len(self._sheets) > 1
        return Result(
            standings=tuple(sheet.score if sheet else 0 for sheet in sheets),
            tallies=tuple(
                {
                    "games": 1,
                    "duels_won": int(duel and seat in winners),
                    f"best_{mode}": sheet.score,
                }
                if sheet
                else {}
                for seat, sheet in enumerate(sheets)
            ),
            scores=tuple(
                Score(seat, mode, sheet.score, sheet.time_ms or 0)
                for seat, sheet in self._sheets.items()
            ),
        )

    def rerun(self) -> Self | None:
        if self.stage != "over":
            return None
        alone = replace(self.settings, seats=1)
        return self.standing_at(alone, State(self.state.deck, 0, (Sheet(),)))

    # Resuming

    @classmethod
    def resume(
        cls, settings: Settings, view: View, seat: int, now: Now, later: View | None = None
    ) -> Self:
        """A duel goes on solo, since the view does not hold the other grids."""
        sheet = sheet_of(view, settings.mode)
        require(seat < settings.seats, "the table has no such seat")
        deck = (*view.seen, *now.chance.shuffled(unseen(view.seen)))[:_DEALT]
        sheets = tuple(sheet if other == seat else None for other in range(settings.seats))
        return cls.standing_at(settings, State(deck, min(view.started_ms, now.ms), sheets))


def _standing(sheet: Sheet, shown: Sheet | None) -> Standing:
    standing = Standing(len(sheet.laid), sheet.part, sheet.time_ms)
    return replace(standing, grid=shown.grid, score=shown.score) if shown else standing
