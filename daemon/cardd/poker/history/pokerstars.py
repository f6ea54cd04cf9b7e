"""One of our hands in the text that poker trackers import, which is that of PokerStars."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from cardd.poker.history.follower import Follower, Sight, Step
from cardd.poker.history.pokerstars_heading import heading
from cardd.poker.history.tournament_lookup import Tournament, tournament_of
from cardd.poker.rules.hand import Cards, Hand
from cardd.poker.rules.results import HandRecord, read_record
from cardd.poker.rules.views import showdown
from cardd.store.history import Round
from cardproto.games.poker import Dealt, Moved, RanAgain, Returned
from cardproto.text import printable

_FLOP: Final = ("HOLE CARDS", "FLOP", "TURN", "RIVER")
_DRAWS: Final = ("DEALING HANDS", "FIRST DRAW", "SECOND DRAW", "THIRD DRAW")
_STUD: Final = ("2nd STREET", "3rd STREET", "4th STREET", "5th STREET", "6th STREET", "RIVER")


def text(table: str, played: Round, sight: Sight, tournament: Tournament | None = None) -> str:
    assert played.result.record
    record = read_record(played.result.record)
    # A name that held one of these marks could pass for another line.
    names = [re.sub(r"[:()\[\]*]", "_", printable(name)) for name in played.names]
    terms = record.terms
    lines = [
        *heading(table, played, terms, tournament_of(table, played, record, tournament)),
        *(f"Seat {n + 1}: {names[n]} ({terms.stacks[n]} in chips)" for n in sorted(terms.order)),
        *_Writer(record, names, sight).lines(),
    ]
    return "".join(f"{line}\n" for line in lines)


class _Writer:
    def __init__(self, record: HandRecord, names: Sequence[str], sight: Sight) -> None:
        self._record, self._names = record, names
        self._follower = Follower(record, sight)
        self._hand: Hand = self._follower.hand
        #: By seat, its cards as the reader knows them.
        self._held: dict[int, Cards] = {}
        self._board: Cards = ()
        self._street = -1

    def lines(self) -> Iterator[str]:
        for step in self._follower.steps():
            match step.event:
                case Dealt(street):
                    yield from self._dealt(street, step)
                case RanAgain():
                    self._board = self._board[: self._hand.common]
                    while count := len(self._board) < len(self._hand.board) and (
                        1 if self._board else 3
                    ):
                        cards = self._hand.reruns[0][len(self._board) :][:count]
                        yield self._board_line("SECOND ", cards)
                case Returned(seat, amount):
                    yield f"Uncalled bet ({amount}) returned to {self._names[seat]}"
                case Moved(deed=deed) if deed not in ("show", "muck"):
                    yield from self._moved(step.event, step)
        yield from self._ending()

    def _dealt(self, street: int, step: Step) -> Iterator[str]:
        rules, self._street = self._hand.variant, street
        if rules.forced == "bring_in":
            # Seven-card stud begins with three cards, and five-card stud with two.
            title = _STUD[street + 1 if len(rules.streets) == 5 else street]
            yield f"*** {title} *** {_cards(step.others)}" if step.others else f"*** {title} ***"
        elif step.others:
            twice = self._hand.runs > 1 and len(self._board) >= self._hand.common
            yield self._board_line("FIRST " if twice else "", step.others)
        else:
            yield f"*** {(_DRAWS if rules.draws else _FLOP)[0]} ***"
        for seat, cards in step.cards.items():
            yield from self._dealt_to(seat, self._held.get(seat, ()), cards)

    def _dealt_to(self, seat: int, kept: Cards, cards: Cards) -> Iterator[str]:
        self._held[seat] = kept + cards
        if any(cards):
            parts = (_cards(some) for some in (kept, cards) if any(some))
            yield f"Dealt to {self._names[seat]} {' '.join(parts)}"

    def _board_line(self, run: str, cards: Cards) -> str:
        before, self._board = self._board, self._board + cards
        parts = " ".join(_cards(some) for some in (before, cards) if some)
        return f"*** {run}{_FLOP[len(self._board) - 2]} *** {parts}"

    def _moved(self, event: Moved, step: Step) -> Iterator[str]:
        seat, amount, terms = event.seat, event.amount, self._record.terms
        who = self._names[seat]
        if event.deed == "draw":
            if seat == self._hand.live[0]:
                self._street += 1
                yield f"*** {_DRAWS[self._street] if self._hand.variant.draws > 1 else 'DRAW'} ***"
            count = "1 card" if event.amount == 1 else f"{event.amount} cards"
            thrown = f" {_cards(step.others)}" if any(step.others) else ""
            yield f"{who}: discards {count}{thrown}" if event.amount else f"{who}: stands pat"
            kept = tuple(card for card in self._held[seat] if card not in step.others)
            yield from self._dealt_to(seat, kept, step.cards[seat])
            return
        posting = terms.order if len(terms.order) > 2 else terms.order[::-1]
        small = seat == posting[0] and 0 < terms.blinds[seat] <= terms.blinds[posting[1]]
        small = small and not terms.blinds[seat] == terms.sizes[0] != terms.blinds[posting[1]]
        big = "straddle" if terms.blinds[seat] > terms.sizes[0] else "big blind"
        words = {
            "ante": f"posts the ante {amount}",
            "blind": f"posts {'small blind' if small else big} {amount}",
            "bring_in": f"brings in for {amount}",
            "check": "checks",
            "fold": "folds",
            "call": f"calls {amount}",
            "bet": f"bets {amount}",
            "raise": f"raises {amount} to {step.bet}",
        }
        all_in = " and is all-in" if event.all_in else ""
        yield f"{who}: {words[event.deed]}{all_in}"

    def _ending(self) -> Iterator[str]:
        hand, names = self._hand, self._names
        boards, sides = (hand.board, *hand.reruns), any(share.pot for share in hand.shares)
        runs = ["FIRST ", "SECOND "] if hand.reruns else [""]
        for run, board in enumerate(boards):
            yield from [f"*** {runs[run]}SHOW DOWN ***"] if hand.shown else ()
            for shown in showdown(hand, board):
                words = "; LO: ".join(filter(None, (shown.words, shown.low_words)))
                yield f"{names[shown.seat]}: shows {_cards(hand.cards[shown.seat])} ({words})"
            yield from (f"{names[seat]}: mucks hand" for seat in hand.mucked)
            for share in (each for each in hand.shares if each.run == run and each.amount):
                pot = f"side pot-{share.pot}" if share.pot else "main pot" if sides else "pot"
                yield f"{names[share.seat]} collected {share.amount} from {pot}"
        for seat, cards in self._record.revealed.items():
            yield f"{names[seat]}: shows {_cards(cards)}"
        yield "*** SUMMARY ***"
        yield f"Total pot {sum(hand.staked)} | Rake 0"
        yield from ["Hand was run twice"] if hand.reruns else ()
        yield from (f"{runs[n]}Board {_cards(board)}" for n, board in enumerate(boards) if board)
        for seat in sorted(hand.terms.order):
            won = sum(share.amount for share in hand.shares if share.seat == seat)
            if seat in hand.shown:
                end = f"showed {_cards(hand.cards[seat])} and {f'won ({won})' if won else 'lost'}"
            else:
                end = f"collected ({won})" if won else "mucked" if seat in hand.live else "folded"
            yield f"Seat {seat + 1}: {names[seat]} {end}"


def _cards(cards: Cards) -> str:
    return f"[{' '.join(filter(None, cards))}]"
