"""Brings the updates on an old tape up to what a room sends today.

A room of release 0.1.0 told neither the prices of a hand of poker nor the ledger of a finished
game. Its updates are on that release's tapes, and on tapes that 0.2.0 made in such a room. Both
can be worked out, so nothing that shows an update needs to know of this.
"""

from typing import Any

from msgspec.structs import replace

from cardproto.games.poker import Settings, View, rules_of
from cardproto.night import LedgerRow
from cardproto.notices import Ledger, Update


def brought_up_to_date(update: Update[Any, Any]) -> Update[Any, Any]:
    if not isinstance(view := update.view, View):
        return update
    if view.stakes is None and view.stage not in ("waiting", "choosing"):
        stakes = update.settings.stakes_in(rules_of(view), view.scale)
        update = replace(update, view=replace(view, stakes=stakes))
    if update.phase == "over" and update.ledger is None:
        update = replace(update, ledger=_ledger_from_seats(update))
    return update


def _ledger_from_seats(update: Update[Settings, View]) -> Ledger:
    """The champion comes first, and the others by what they won or lost."""
    stack, view = update.settings.starting_cash, update.view
    rows = []
    for number, (seat, player) in enumerate(zip(view.seats, update.players, strict=False)):
        if player and seat.status != "empty":
            bought = stack * (1 + seat.rebuys)
            kind = "computer" if player.kind == "ai" else player.kind
            place = 1 if number == view.champion else 2
            rows.append(LedgerRow(player.name, kind, bought, seat.cash, seat.cash - bought, place))
    rows.sort(key=lambda row: (row.place, -row.net))
    others = rows[1:]
    rows[1:] = [
        replace(row, place=2 + sum(each.net > row.net for each in others)) for row in others
    ]
    title = rules_of(view).title
    return Ledger(
        night="", title=title, over=True, hands=view.hand, first_stack=stack, rows=tuple(rows)
    )
