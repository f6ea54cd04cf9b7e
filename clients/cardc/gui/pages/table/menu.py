"""The menu over a live table: leaving, sitting out, and what the host may do."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.dialog import Dialog
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.preferences import PreferencesPage
from cardc.visit import Visit
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.numerals import whole_number
from cardproto.offers import Amount, Offer
from cardproto.requests import MOST_CHIPS, Correct, Rebuy, Request
from cardproto.text import printable
from cardscene import scene_of, table
from cardscene.night import tournaments
from cardscene.sums import money
from cardscene.words import AnyUpdate, name

Menu = dict[str, Callable[[], object] | None]


class TableMenu:
    def __init__(self, app: App, visit: Visit, command: Callable[[str], None]) -> None:
        self._app, self._visit, self._command = app, visit, command
        self._waiting: list[Callable[[AnyUpdate], Request]] = []
        self._claims: set[str] = set()

    def show(self, own: Mapping[str, str]) -> None:
        """`own` are the game's commands, by label."""
        app, update = self._app, self._visit.link.latest()
        offers, running = scene_of(update).offers, update.phase not in ("waiting", "over")
        event = update.tournament
        menu: Menu = {"Back to the table": None}
        menu |= self._entries(offers[id] for id in ("pause", "resume", "sit_out") if running)
        menu |= {label: partial(self._command, command) for label, command in own.items()}
        if "top_up" in offers:
            menu["Top up"] = partial(self._command, "top_up")
        if event and (
            split := self._entries(offers[id] for id in offers if id.startswith("split_"))
        ):
            text = " ".join(tournaments.split_words(event))
            menu["Split the prizes"] = partial(
                self._ask, "Split the prizes?", text, {"Not now": None, **split}
            )
        if offers["finish"].makes:
            text = "Any hand in play is the last. " + (
                "Those who are left are placed by their chips."
                if event
                else "The ledger then shows who pays whom."
            )
            sure = {"Play on": None, **self._entries([offers["finish"]])}
            menu[offers["finish"].label] = partial(
                self._ask, f"{offers['finish'].label}?", text, sure
            )
        menu |= self._entries([offers["start"], offers["add_computer"]])
        if offers["restart"].makes:
            menu["Restart"] = partial(self._command, "restart")
        if (
            table.is_host(update)
            and (not running or spec(update.game).drop_in)
            and not (event and event.state != "entering")
        ):
            menu["Table settings"] = partial(self._command, "settings")
        if table.over_players(update) or self._corrects:
            menu["Players"] = self._players
        menu |= self._entries(offers[id] for id in offers if id.startswith("give_back"))
        if self._visit.venue.shared:
            menu["Phones"] = partial(self._command, "phones")
        menu["Tape deck"] = partial(self._command, "deck")
        menu["Preferences"] = lambda: app.push(PreferencesPage(app))
        menu["Leave the table"] = self.leave
        menu["Quit"] = app.ask_quit
        self._ask(spec(update.game).title, "", menu)

    def leave(self) -> None:
        update, venue = self._visit.link.latest(), self._visit.venue
        if update.seat is None or update.phase in ("waiting", "over") or venue.where == "practice":
            self._go(keep=False)
            return
        then = (
            "the computer plays it"
            if update.settings.has_stand_ins
            else "your chips go in the ledger"
        )
        then = "your chips are blinded away" if update.tournament else then
        text = (
            f"Keep your seat, and it waits for you. Give it up, and {then}."
            if venue.shared
            else "Keep the game, and the menu offers to continue it."
        )
        menu: Menu = {
            "Stay": None,
            "Keep my seat" if venue.shared else "Keep the game": partial(self._go, keep=True),
            "Give it up": partial(self._go, keep=False),
        }
        self._ask("Leave the table?", text, menu)

    def _go(self, *, keep: bool) -> None:
        if self._visit.link.state == "up":
            self._visit.leave(keep=keep)
        else:
            self._app.close_above(self._app.pages[0])

    def _players(self) -> None:
        update = self._visit.link.latest()
        menu: Menu = {"Back to the table": None}
        seated = [seat for seat, player in enumerate(update.players) if player]
        for seat in seated if self._corrects else table.over_players(update):
            menu[f"{seat + 1}. {name(update, seat)}"] = partial(self._player, seat)
        self._ask("Players", "", menu)

    def _player(self, seat: int) -> None:
        update = self._visit.link.latest()
        offers = table.over_players(update).get(seat, [])
        player, text = update.players[seat], ""
        if len(offers) > 1:
            text = "Away. A friend who is watching can take this seat, with its cards and chips."
        elif offers and player and player.kind != "ai":
            text = "Whoever is removed cannot come back to this game."
        menu: Menu = {"Back to the table": None, **self._entries(offers)}
        if self._corrects:
            menu["Correct the stack"] = partial(self._correct, seat)
        self._ask(name(update, seat), text, menu)

    @property
    def _corrects(self) -> bool:
        update = self._visit.link.latest()
        return not update.tournament and table.is_host(update) and scene_of(update).allows("finish")

    def _correct(self, seat: int) -> None:
        def typed(text: str) -> None:
            if (stack := whole_number(text.strip().lstrip("$"))) > MOST_CHIPS:
                raise Refused("bad_number", f"A stack can be at most {MOST_CHIPS:,}.")
            self._between(lambda now: Correct(seat, max(0, _stack(now, seat) + stack - was)))

        # What is won or lost while the host types, or waits for the hand to end, still counts.
        update = self._visit.link.latest()
        was = _stack(update, seat)
        title = f"{name(update, seat)} has {money(was)}. What should that be? All will see it"
        self._app.push(Entry(self._app, title, typed, limit=13, digits=True))

    def top_up(self) -> None:
        if not isinstance(
            offer := scene_of(self._visit.link.latest()).offers.get("top_up"), Amount
        ):
            return

        def typed(text: str) -> None:
            if not offer.least <= (amount := whole_number(text.strip().lstrip("$"))) <= offer.most:
                raise Refused("bad_number", f"You can add up to {money(offer.most)}.")
            add(amount)

        def add(amount: int) -> None:
            self._between(partial(_top_up, amount))

        menu: Menu = {"Not now": None}
        menu |= {f"Add {money(n)}": partial(add, n) for _, n in offer.presets}
        title = f"How much? Up to {money(offer.most)}"
        menu["Another sum"] = lambda: self._app.push(
            Entry(self._app, title, typed, limit=13, digits=True)
        )
        self._ask("Top up", "What you add goes in the ledger as bought.", menu)

    def follow(self, update: AnyUpdate) -> None:
        """Tells the host of a new claim, and sends what was waiting for the hand to end."""
        for claimed in sorted({*update.claims} - self._claims) if table.is_host(update) else ():
            news = f"{claimed} seems to be back in a new browser."
            self._app.toast(printable(f"{news} The menu can give them their seat."))
        self._claims = {*update.claims}
        if update.phase not in ("playing", "paused"):
            waiting, self._waiting = self._waiting, []
            for make in waiting if update.phase == "between" else ():
                self._visit.link.send(make(update))

    def _between(self, make: Callable[[AnyUpdate], Request]) -> None:
        self._waiting.append(make)
        if (update := self._visit.link.latest()).phase != "between":
            self._app.toast("That will be done when this hand is over.")
        self.follow(update)

    def _entries(self, offers: Iterable[Offer]) -> Menu:
        return {
            offer.spoken or offer.label: partial(self._visit.link.send, offer.makes)
            for offer in offers
            if isinstance(offer.makes, Request)
        }

    def _ask(self, title: str, text: str, menu: Menu) -> None:
        self._app.push(Dialog(self._app, title, text, menu))


def _stack(update: AnyUpdate, seat: int) -> int:
    """With what it has put into a hand that is not over."""
    held = update.view.seats[seat]
    return int(held.cash + held.staked * bool(update.view.pot))


def _top_up(amount: int, update: AnyUpdate) -> Request:
    """A pot won meanwhile may have left room for less."""
    offer = scene_of(update).offers.get("top_up")
    return Rebuy(min(amount, offer.most) if isinstance(offer, Amount) else amount)
