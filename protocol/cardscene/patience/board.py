"""Poker Patience on the common board: a grid for each seat, and the card in hand aside.

A rival's grid has no places until the viewer may see it. Most updates change only one grid, so the
zones are cached.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cardproto.board import (
    BACK,
    Board,
    Chart,
    Entry,
    Figure,
    Line,
    Move,
    Place,
    Plate,
    Result,
    Zone,
)
from cardproto.games.patience import CELLS, PARTS, POINTS, SIDE, Grid, Hand, View
from cardproto.games.patience.grid import hand, lines, open_cells, points
from cardproto.notices import HighScore
from cardscene.patience import words
from cardscene.patience.names import (
    LETTERS,
    cell_name,
    cell_words,
    figure,
    hand_name,
    short_hand_name,
)
from cardscene.patience.words import PatienceUpdate, is_duel
from cardscene.words import counted, minutes

_BEST_SHOWN: Final = 8
_TAKEN: Final = "That cell already holds a card."
_OUT_OF_REACH: Final = "A card must touch a placed card, by a side or a corner."
_SPARES: Final = Line(LETTERS[SIDE], note="Spares")


def board(update: PatienceUpdate) -> Board:
    view = update.view
    return Board(
        zones=(_in_hand(view), *(_seat_grid(update, seat) for seat in range(len(view.seats)))),
        plates=_plates(update),
        moves=_moves(update),
        status=words.guidance(update),
        figures=_figures(update),
        charts=(_points(view.rows + view.columns),),
        result=_result(update),
    )


def best_scores(entries: Sequence[HighScore], *, mark_new: bool) -> Chart:
    """The top of the high scores, with the new entry however far down it is."""
    ranked = [
        Entry(f"{place}. {each.name}", figure(each.points), lit=each.new and mark_new)
        for place, each in enumerate(entries, 1)
    ]
    below = [each for each in ranked[_BEST_SHOWN:] if each.lit]
    shown = ranked[: _BEST_SHOWN - len(below)] + below
    return Chart("Best scores", tuple(shown) or (Entry("None yet"),))


def _in_hand(view: View) -> Zone:
    if view.card is None:
        return Zone("card", "pile", "aside")
    beneath = (Place(BACK),) * min(2, CELLS - len(view.seen))
    label = f"Card {len(view.seen)} of {CELLS}"
    return Zone("card", "pile", "aside", (*beneath, Place(view.card)), label=label)


def _seat_grid(update: PatienceUpdate, seat: int) -> Zone:
    view, standing = update.view, update.view.seats[seat]
    if standing is None:
        return _grid(seat, None)
    if seat != update.seat:
        return _grid(seat, standing.grid)
    refusal = ""
    if update.legal and view.part > 1 and not view.swaps_left:
        refusal = words.NO_SWAPS
    return _grid(seat, view.grid, placing=bool(update.legal and view.card), refusal=refusal)


@lru_cache(maxsize=512)
def _grid(seat: int, grid: Grid | None, *, placing: bool = False, refusal: str = "") -> Zone:
    if grid is None:
        return Zone(f"grid_{seat}", "grid", "middle", seat=seat)
    reachable = open_cells(grid) if placing else []
    places = []
    for row, cards in enumerate(grid):
        for column, card in enumerate(cards):
            cell, why = (row, column), ""
            if placing and cell not in reachable:
                why = _TAKEN if card else _OUT_OF_REACH
            spoken = cell_words(grid, cell, is_open=cell in reachable)
            places.append(Place(card or "", cell_name(cell), spoken, cell, why))
    names = [*map(str, range(1, SIDE + 1)), *LETTERS[:SIDE]]
    scored = tuple(map(_line, names, lines(grid)))
    rows, columns = scored[:SIDE], scored[SIDE:]
    if len(grid[0]) > SIDE:
        columns += (_SPARES,)
    return Zone(
        f"grid_{seat}",
        "grid",
        "middle",
        tuple(places),
        seat,
        refusal=refusal,
        rows=rows,
        columns=columns,
    )


def _line(name: str, cards: tuple[str | None, ...]) -> Line:
    held = hand(cards)
    if POINTS[held]:
        return Line(name, POINTS[held], short_hand_name(held))
    return Line(name, 0 if all(cards) else None)


def _moves(update: PatienceUpdate) -> tuple[Move, ...]:
    if words.plays_unseen(update):
        return (Move("unseen"),)
    if update.seat is None or update.view.time_ms is not None:
        return ()
    grid = f"grid_{update.seat}"
    place = Move("place", grid, puts=update.view.card or "")
    if update.settings.mode == "normal":
        return (place,)
    return place, Move("swap", grid, verb="Swap"), Move("finish", verb="Finish")


def _plates(update: PatienceUpdate) -> tuple[Plate | None, ...]:
    """Only a duel has plates. At its end the best comes first."""
    view = update.view
    if not is_duel(view):
        return ()
    order = sorted((-(each.score or 0), each.time_ms or 0) for each in view.seats if each)
    plates: list[Plate | None] = []
    for seat, standing in enumerate(view.seats):
        if standing is None:
            plates.append(None)
            continue
        score, note = standing.score, words.progress(standing)
        if seat == update.seat and view.part > 1 and view.time_ms is None:
            note += f": {counted(view.swaps_left, 'swap')} left"
        rank = order.index((-(score or 0), standing.time_ms or 0)) if view.winners else 0
        shown = "" if score is None else figure(score)
        plates.append(Plate(shown, note, "won" if seat in view.winners else "plain", rank))
    return tuple(plates)


def _figures(update: PatienceUpdate) -> tuple[Figure, ...]:
    view, mode = update.view, update.settings.mode
    note = "Normal game" if mode == "normal" else f"Extended: part 1 of {PARTS[mode]}"
    if view.part > 1:
        parts = [*view.parts, points(view.grid)] if view.time_ms is None else view.parts
        note = f"{' + '.join(map(str, parts))} − {counted(view.swaps, 'swap')}"
    score = Figure("Score", figure(view.score), note)
    if view.time_ms is not None:
        return score, Figure("Time", minutes(view.time_ms))
    clock = Figure("Time left", until_ms=view.deadline_ms)
    if view.part <= 1:
        return score, clock
    return score, clock, Figure("Swaps left", str(view.swaps_left), f"Part {view.part} of 3")


@lru_cache(maxsize=256)
def _points(hands: tuple[Hand, ...]) -> Chart:
    """What each hand is worth, and how many of it the grid holds."""
    held = Counter(hands)
    entries = (
        Entry(hand_name(kind), str(worth), f"{held[kind]} ×" if held[kind] else "", held[kind] > 0)
        for kind, worth in POINTS.items()
        if worth
    )
    return Chart("Points", tuple(entries))


def _result(update: PatienceUpdate) -> Result | None:
    if update.view.winners:
        return Result(words.headline(update))
    if update.view.time_ms is not None and update.seat is not None:
        return Result("Finished", ("The others are still playing. Pick a name to see their grid.",))
    return None
