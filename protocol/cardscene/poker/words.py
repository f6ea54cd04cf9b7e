"""Poker in plain sentences: enough to play every variant without seeing the table."""

from collections.abc import Iterable
from random import Random
from typing import Final

from cardproto.base import Action, Event, Refused
from cardproto.cards import Card, card_name
from cardproto.events import NewLevel, Placed
from cardproto.games import poker
from cardproto.games.poker import (
    Call,
    Check,
    Choose,
    Deed,
    Discard,
    Fold,
    Raise,
    Settings,
    View,
    rules_of,
)
from cardproto.games.poker_awards import awards
from cardproto.hands import VARIANTS
from cardproto.hands.judging import RANKINGS
from cardproto.night import PotWon
from cardscene.night import ledgers, titles, tournaments
from cardscene.night.pots import pot_words
from cardscene.poker import banter, facts, odds, purchases, typed
from cardscene.poker.facts import PokerUpdate, stacks_before_hand
from cardscene.settings import unusual
from cardscene.words import Words, does, listed, lower, name, with_article

#: The verb after "You", and what follows it.
_DEEDS: Final = {
    "ante": ("ante", " {sum}"),
    "blind": ("post", " a blind of {sum}"),
    "straddle": ("straddle", " for {sum}"),
    "missed": ("post", " the missed blind of {sum}"),
    "bring_in": ("bring", " it in for {sum}"),
    "check": ("check", ""),
    "fold": ("fold", ""),
    "call": ("call", " {sum}"),
    "bet": ("bet", " {sum}"),
    "raise": ("raise", " {sum}"),
    "draw": ("draw", " {count}"),
    "show": ("show", ""),
    "muck": ("muck", ""),
}
_STATES: Final = {"all_in": "all in", "folded": "folded", "away": "sitting out", "out": "out"}


def deed_words(update: PokerUpdate, seat: int, deed: Deed, amount: int, to: int = 0) -> str:
    """Such as "Ada raises to $85", where the total `to` is known."""
    if deed == "raise" and to and facts.by_totals(update.view):
        return f"{does(update, seat, 'raise')} to {update.settings.written(to)}"
    kind = (facts.posting(update, seat) if deed == "blind" else "") or deed
    verb, rest = ("stand", " pat") if deed == "draw" and not amount else _DEEDS[kind]
    return does(update, seat, verb) + rest.format(sum=update.settings.written(amount), count=amount)


def win_words(update: PokerUpdate, seat: int, amount: int) -> str:
    """For somebody who took all that there was to win."""
    # There is nothing to win where all fold to a big blind that has no small blind before it.
    winnings = update.settings.written(amount) if amount else "the hand"
    return f"{does(update, seat, 'win')} {winnings}"


def divided_pots(update: PokerUpdate) -> list[PotWon]:
    """Each pot of a finished hand, unless one player took all there was."""
    if len(facts.takings(update.view)) < 2:
        return []
    return [
        PotWon(title, amount, tuple(_you_or_name(update, seat) for seat in seats), holding)
        for title, amount, seats, holding in awards(update.view)
    ]


def _pot_by_pot(update: PokerUpdate) -> str:
    return " ".join(f"{pot_words(pot, update.settings.written)}." for pot in divided_pots(update))


def _you_or_name(update: PokerUpdate, seat: int) -> str:
    return "you" if seat == update.seat else name(update, seat)


def _holding(view: View, seat: int) -> str:
    return ", then ".join(map(with_article, facts.holding(view, seat).split(", then ")))


def _named(cards: Iterable[Card | None]) -> str:
    return listed([card_name(card) for card in cards if card])


def _either(choices: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(choices[:-1]), *choices[-1:]]))


def _cash(update: PokerUpdate) -> list[str]:
    seat = update.seat
    return (
        []
        if seat is None
        else [f"You have {update.settings.written(update.view.seats[seat].cash)}."]
    )


def _runs_out(update: PokerUpdate) -> int:
    """The first street that this update deals after hands were turned up, or 0 if there is none.

    Such a hand is told by its cards alone, for its final name would give away what is to come.
    """
    shown = False
    for event in update.events:
        if isinstance(event, poker.Dealt) and shown:
            return event.street
        shown = shown or (isinstance(event, poker.Moved) and event.deed == "show")
    return 0


def _long_shown(update: PokerUpdate, seat: int) -> bool:
    """Whether the seat's hand was turned up in an earlier update."""
    showing = any(isinstance(e, poker.Moved) and e.deed == "show" for e in update.events)
    return facts.shown(update.view, seat) is not None and not showing


class PokerWords(Words[Settings, View]):
    tagline = "Hold'em, Omaha, stud and draw"
    how_to_play = "Bet on your cards or fold. The best hand, or the last one left, takes the pot."
    commands = typed.COMMANDS
    has_history = has_odds = True

    def tell(self, event: Event, update: PokerUpdate) -> str | None:
        view = update.view
        match event:
            case poker.Moved(seat, deed, amount, all_in, to) if deed != "show":
                if deed in ("ante", "blind") and not all_in:
                    return None
                told = deed_words(update, seat, deed, amount, to)
                return f"{told}, all in." if all_in else f"{told}."
            case poker.Dealt(street):
                return self._dealt(street, update)
            case poker.Chose(seat, variant):
                return f"{does(update, seat, 'choose')} {lower(facts.title(variant))}."
            case poker.Moved(seat, "show"):
                hand, cards = _holding(view, seat), _named(facts.in_order(view, seat))
                if street := _runs_out(update):
                    dealt = rules_of(view).streets[:street]
                    early = view.seats[seat].cards[: sum(each.down + each.up for each in dealt)]
                    return f"{does(update, seat, 'show')} {_named(early)}."
                shown = hand if seat == update.seat else f"{hand}: {cards}"
                return f"{does(update, seat, 'show')} {shown}."
            case poker.Drew(cards) if update.seat is not None:
                return f"You get {_named(cards)}, for {_holding(view, update.seat)}."
            case poker.RanAgain(cards):
                return f"It is run again: {_named(cards)}."
            case poker.Revealed(seat, cards):
                return f"{does(update, seat, 'show')} {_named(cards)}."
            case poker.Returned(seat, amount):
                back = update.settings.written(amount)
                return f"{does(update, seat, 'take')} back {back}, uncalled."
            case poker.Won(seat) if len(facts.takings(view)) > 1:
                # Each winner has an event, and the first of them tells all the pots.
                first = next(each for each in update.events if isinstance(each, poker.Won))
                return _pot_by_pot(update) if seat == first.seat else None
            case poker.Won(seat, amount) if _runs_out(update) or _long_shown(update, seat):
                return f"{win_words(update, seat, amount)}, with {_holding(view, seat)}."
            case poker.Won(seat, amount):
                return f"{win_words(update, seat, amount)}."
            case NewLevel(level) if update.tournament:
                prices = titles.stakes_title(update.settings, update.tournament.blinds)
                return f"Level {level}. {prices.replace('/', ' and ')}."
            case poker.Broke(seat) if update.tournament:
                again = seat == update.seat and update.tournament.rebuys
                out = f"{does(update, seat, 'are', 'is')} out of chips."
                return f"{out} You may buy in again." if again else out
            case poker.Broke(seat) if seat == update.seat and purchases.own(update):
                return f"You are out of chips. {purchases.own_words(update)}"
            case poker.Broke(seat) if seat == update.seat and view.champion is None:
                choices = ["buy in again"] if purchases.may_buy(update) else []
                choices.append("leave")
                if not purchases.awaits_rebuy(update):
                    choices.append("go on and watch the rest")
                return f"You are out of chips. You may {_either(choices)}."
            case poker.Broke(seat):
                return f"{does(update, seat, 'are', 'is')} out of chips."
            case poker.Rose():
                return (
                    f"The stakes rise. {facts.stakes(update)}."
                    if view.stakes
                    else "The stakes rise."
                )
            case poker.BoughtIn(seat, amount):
                chips = update.settings.written(amount)
                if stacks_before_hand(view)[seat] > amount:
                    return f"{does(update, seat, 'top')} up with {chips}."
                return f"{does(update, seat, 'buy')} in for {chips}."
            case Placed():
                return tournaments.placed(event, update)
            case poker.Crowned(seat):
                return f"{does(update, seat, 'are', 'is')} the champion! {self.players(update)}"
        return super().tell(event, update)

    def concerns_viewer(self, update: PokerUpdate) -> bool:
        """Somebody else's bet, check or fold reads the same to all."""
        for event in update.events:
            if type(event) is not poker.Moved or event.deed == "show" or event.seat == update.seat:
                return True
        return False

    def billing(self, settings: Settings) -> tuple[str, str]:
        return titles.game_title(settings), titles.listed_stakes(settings)

    def house_rules(self, update: PokerUpdate) -> str:
        # The table's title and terms tell these already.
        known = [
            "format",
            "variant",
            "entrants",
            "hours",
            "starting_cash",
            "small_blind",
            "big_blind",
        ]
        known += ["buy_in", "currency", "money_stakes"]
        if update.settings.turn_seconds == 0:
            known.append("bank_seconds")
        fitted = update.settings.fitted_to_hours()
        # These only let each player choose, in their own menu, so "on" would mislead.
        wishes = {"straddle": "Players may straddle", "run_twice": "Players may run it twice"}
        allowed = [key for key in wishes if getattr(fitted, key) and key not in fitted.unused()]
        known += wishes
        terms = titles.terms_title(fitted).split(" · ")
        if fitted.directed:
            terms += titles.schedule_terms(fitted)
            known += ["level_minutes", "rise_every", "break_every", "rebuy_levels"]
            # Nobody needs these in order to decide whether to play.
            known += ["levels", "late_levels", "bank_seconds"]
        cost_first = sorted(terms, key=lambda term: not term.lower().startswith("buy-in"))
        parts = [
            *map(facts.capital, cost_first),
            unusual(fitted, known),
            *(wishes[key] for key in allowed),
            titles.computers_rule(fitted),
        ]
        return " · ".join(filter(None, parts))

    def banter(self, event: Event, update: PokerUpdate, rng: Random) -> tuple[int, str, str] | None:
        return banter.remark(
            event, rng, update.settings.notation, totals=facts.by_totals(update.view)
        )

    def phrases(self) -> list[str]:
        return banter.every_phrase()

    def odds(self, cards: str, update: PokerUpdate) -> str:
        view, seat = update.view, update.seat
        if not update.advice:
            raise Refused("no_advice", "Advice is off at this table, and so are the odds.")
        if rules_of(view).ranking not in RANKINGS:
            raise Refused("unclear", "The odds of this game need a newer cardc.")
        if seat is None or update.phase != "playing" or not facts.in_hand(view, seat):
            raise Refused("unclear", "You are not in a hand.")
        if cards and not facts.before_draw(view, seat):
            raise Refused("unclear", "You have no draw to come. Type odds alone.")
        marked = typed.discard(cards, update).cards if cards else ()
        if len(marked) > facts.may_discard(view):
            raise Refused("unclear", f"You may discard up to {facts.may_discard(view)} cards.")
        return odds.spoken(view, seat, marked, update.settings.notation)

    def moves_to_type(self, update: PokerUpdate) -> list[str]:
        draws = any(VARIANTS[game].draws for game in update.settings.games)
        has = {"discard": draws, "pat": draws, "deal": update.settings.variant == "dealers_choice"}
        return [move for move in super().moves_to_type(update) if has.get(move.split()[0], True)]

    def how_to_type(self, update: PokerUpdate) -> str:
        if update.view.stage == "choosing":
            return "Type deal and the game's number, as in deal 1."
        if update.view.stage == "drawing":
            return "Type discard and the cards' numbers, as in discard 4 5, or type pat."
        return ""

    def prompt(self, update: PokerUpdate) -> str:
        view = update.view
        if view.stage == "choosing":
            return f"Your deal. Choose the game: {typed.numbered_games(update)}."
        if view.stage == "drawing":
            most = facts.may_discard(view)
            return f"Your draw. Discard up to {most}, or stand pat. {self.hand(update)}"
        plain = [move for move in update.legal if not isinstance(move, Raise)]
        choices = [self.describe(move, update).lower() for move in plain]
        base = facts.raised_from(view)
        sizes = [
            update.settings.written(base + move.by)
            for move in update.legal
            if isinstance(move, Raise)
        ]
        if sizes:
            ranged = view.raise_bounds and len(sizes) > 1
            amounts = f"between {sizes[0]} and {sizes[-1]}" if ranged else _either(sizes)
            choices.append(f"{facts.raise_verb(view).lower()} {amounts}")
        return (
            f"Your turn, with {update.settings.written(view.pot)} in the pot: {_either(choices)}."
        )

    def hand(self, update: PokerUpdate) -> str:
        view, seat = update.view, update.seat
        board = f" The board is {_named(view.board)}." if view.board else ""
        board += f" The second is {_named(view.second_board)}." if view.second_board else ""
        if seat is None or not _holding(view, seat):
            return f"You have no cards.{board}"
        cards, variant = facts.in_order(view, seat), rules_of(view)
        if view.stage == "drawing" and facts.before_draw(view, seat):
            held = "; ".join(f"{n}, {_named([card])}" for n, card in enumerate(cards, start=1))
        elif any(variant.face_up):
            faces = list(zip(cards, variant.face_up, strict=False))
            down, up = (_named(c for c, face in faces if face == side) for side in (False, True))
            held = f"{down} hidden, and {up} showing"
        else:
            held = _named(cards)
        verb = "folded" if view.seats[seat].status == "folded" else "have"
        return f"You {verb} {_holding(view, seat)}: {held}.{board}"

    def pot(self, update: PokerUpdate) -> str:
        view = update.view
        if divided := _pot_by_pot(update):
            return " ".join([divided, *_cash(update)])
        if won := facts.takings(view):
            wins = [f"{win_words(update, seat, amount)}." for seat, amount in won.items()]
            return " ".join(wins + _cash(update))
        said = [f"The pot is {update.settings.written(view.pot)}."]
        for place, pot in enumerate(view.pots if len(view.pots) > 1 else ()):
            who = listed(["you" if s == update.seat else name(update, s) for s in pot.seats])
            size = update.settings.written(pot.amount)
            said.append(f"{'Side' if place else 'Main'} pot {size}, for {who}.")
        if view.bet:
            owed = f", and you owe {update.settings.written(view.owed)}" if view.owed else ""
            said.append(f"The bet is {update.settings.written(view.bet)}{owed}.")
        return " ".join(said + _cash(update))

    def players(self, update: PokerUpdate) -> str:
        if (ledger := update.ledger) is None:
            seated = (seat for seat, player in enumerate(update.players) if player)
            return " ".join(self._player(update, seat) for seat in seated)
        return " ".join(ledgers.row_words(ledger, row) for row in ledger.rows[:20])

    def describe(self, action: Action, update: PokerUpdate) -> str:
        view = update.view
        match action:
            case Check():
                return "Check"
            case Fold():
                return "Fold"
            case Call():
                owed = update.settings.written(view.owed)
                return f"{'Bring in' if facts.bring_in_due(view) else 'Call'} {owed}"
            case Raise(by):
                all_in = ", all in" if by == facts.all_in_by(update) else ""
                total = update.settings.written(facts.raised_from(view) + by)
                return f"{facts.raise_verb(view)} {total}{all_in}"
            case Discard(cards):
                return f"Discard {_named(cards)}" if cards else "Stand pat"
            case Choose(variant):
                return f"Deal {lower(facts.title(variant))}"
        raise TypeError(action)

    def parse(self, line: str, update: PokerUpdate) -> Action | None:
        return typed.parse(line, update)

    def _player(self, update: PokerUpdate, seat: int) -> str:
        view, held = update.view, update.view.seats[seat]
        said = [f"{does(update, seat, 'have', 'has')} {update.settings.written(held.cash)}"]
        if seat == view.dealer and view.stage != "waiting":
            said.append("dealer")
        player = update.players[seat]
        if held.status == "away" and player and not (player.sitting_out or player.away):
            said.append("waiting to be dealt in")
        elif held.status in _STATES:
            said.append(_STATES[held.status])
        if held.bet:
            said.append(f"bet {update.settings.written(held.bet)}")
        if held.status != "folded":
            if held.drew is not None:
                said.append(f"drew {held.drew}" if held.drew else "stood pat")
            if seat != update.seat and any(held.cards):
                said.append(f"showing {_named(held.cards)}")
        if seat == view.turn:
            said.append("to act")
        return f"{', '.join(said)}."

    def _dealt(self, number: int, update: PokerUpdate) -> str:
        """One update may deal several streets, so each picks its own cards out of the view."""
        view, variant = update.view, rules_of(update.view)
        street, earlier = variant.streets[number], variant.streets[:number]
        said = [f"{street.title}."]
        first = sum(each.board for each in earlier)
        last = first + street.board if number < len(variant.streets) - 1 else None
        if common := _named(view.board[first:last]):
            said = [f"{street.title}: {common}{'' if street.board else ', for everybody'}."]
        if number == 0:
            opening = f"Hand {view.hand}, {lower(variant.title)}. {facts.stakes(update)}."
            blinds = [
                f"{deed_words(update, move.seat, 'blind', move.amount)}."
                if facts.posting(update, move.seat)
                else f"{does(update, move.seat, 'post')} {update.settings.written(move.amount)}."
                for move in view.moves
                if move.deed == "blind"
            ]
            live = view.seats[view.dealer].cards
            button = f"{does(update, view.dealer, 'deal')}." if live else "The button is dead."
            said = [opening, " ".join([button, *blinds])]
        latest = number == view.street
        first = sum(each.down + each.up for each in earlier)
        for seat, held in enumerate(view.seats):
            cards = held.cards[first : first + street.down + street.up]
            if seat == update.seat and number == 0 and latest and cards:
                said.insert(2, self.hand(update))
            elif any(cards):
                said.append(f"{does(update, seat, 'get')} {_named(cards)}.")
        own = None if update.unseen else update.seat
        if number and latest and own is not None and facts.in_hand(view, own):
            said.append(f"You have {_holding(view, own)}.")
        return " ".join(said)


WORDS: Final = PokerWords()
