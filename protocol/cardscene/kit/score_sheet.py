"""The score sheet of a game that is written with the kit: a row for each deal, and the totals."""

from cardproto.base import Refused
from cardproto.kit import View
from cardproto.sheets import Cell, Column, Report, Row, Rows, Text
from cardscene.kit.names import figure, named, side_name, sides
from cardscene.words import AnyUpdate


def report(update: AnyUpdate) -> Report:
    view = update.view
    if not isinstance(view, View):
        raise Refused("illegal", "This game has no score sheet.")
    aim = Text(f"The {'lowest' if view.about.lowest_wins else 'highest'} score wins.", "quiet")
    if not view.sheet:
        return Report(title="Score sheet", blocks=(Text("No deal has ended yet."), aim), live=True)
    firsts = [side[0] for side in sides(update)]
    columns = (Column(side_name(update, side), figures=True) for side in sides(update))
    totals = (Cell(figure(view.scores[seat]), "strong") for seat in firsts)
    rows = [Row((Cell("Total", "strong"), *totals), own=True)]
    # The latest deal comes first, so that a long game needs no scrolling.
    for number, points in reversed(list(enumerate(view.sheet, 1))):
        cells = (
            Cell(figure(points[seat]), "plain" if points[seat] else "quiet") for seat in firsts
        )
        is_told = number == view.deal and not view.trouble
        sums = " ".join(named(text, update) for text in view.news) if is_told else ""
        rows.append(Row((Cell(str(number), "quiet"), *cells), sums))
    table = Rows((Column("Deal"), *columns), tuple(rows))
    return Report(title="Score sheet", blocks=(table, aim), live=True)
