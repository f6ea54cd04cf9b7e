"""Plays a site's hand through our own rules.

The site has already ruled on the hand, and its rules differ from ours in small ways: who speaks
first after a straddle, how large a raise may be, whether one may fold out of turn. In those the
file has its way. What cannot have happened anywhere is refused: a bet of chips that the player
does not have, a card that is dealt twice, a street that ends while somebody is still to act.
"""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial

from cardd.poker.history.script import Replayed, pass_idle_turn
from cardd.poker.history.sites import payout, seating
from cardd.poker.history.sites.transcript import Deed, Transcript
from cardd.poker.history.text_files import broken
from cardd.poker.rules.hand import Cards, Hand
from cardproto import fields
from cardproto.base import Refused
from cardproto.cards import Card


def replay(written: Transcript) -> Replayed:
    dealer = _Dealer(written)
    for _ in dealer.choices():
        pass
    script = payout.checked(written, dealer.names, dealer.script, dealer.hand)
    unjudged = ""
    if written.double_board:
        unjudged = "The coach does not judge a hand with two boards."
    elif dealer.skipped_first_bets:
        unjudged = "The coach does not judge a bomb pot."
    # In stud everybody is dealt a card that can be seen, but only the owner's first deal is whole.
    first = dealer.hand.variant.streets[0]
    owners = [
        script.names[seat]
        for seat, name in enumerate(dealer.names)
        if len(written.dealt.get(name, [()])[0]) == first.down + first.up
    ]
    owner = owners[0] if len(owners) == 1 else ""
    return Replayed(script, dealer.hand, partial(_choices, written), unjudged, owner)


def _choices(written: Transcript) -> Iterator[tuple[int, Hand]]:
    return _Dealer(written).choices()


class _Dealer:
    def __init__(self, written: Transcript) -> None:
        self._written = written
        self.names = seating.dealt_in(written)
        self.script = seating.script(written, self.names)
        self.hand = Hand.begin(self.script.terms)
        self.skipped_first_bets = False
        #: By seat, the deals that the file tells of and that are still to be made.
        self._deals = [deque(written.dealt.get(name, ())) for name in self.names]
        boards = written.boards
        self.hand.runs = len(boards)
        if len(boards) > 1:
            pairs = zip(boards[0], boards[1], strict=False)
            self.hand.common = next((n for n, (a, b) in enumerate(pairs) if a != b), 0)

    def choices(self) -> Iterator[tuple[int, Hand]]:
        """Plays the hand. Before each move it gives the number of the move, and the hand."""
        self._deal()
        for deed in self._written.deeds:
            try:
                seat = self.names.index(deed.name)
                if self._give_turn(seat, deed):
                    yield len(self.script.actions), self.hand
                    self.script.actions.append(f"p{seat + 1} {self._make(seat, deed)}")
            except Refused as refused:
                raise broken(f"{fields.quoted(deed.line)}: {refused.message}") from None
        self._finish()

    def _give_turn(self, seat: int, deed: Deed) -> bool:
        """Deals what is due, and lets the seat act. False if its deed means nothing here."""
        hand = self.hand
        if not hand.variant.draws:
            while hand.street < deed.street and hand.phase in ("betting", "dealing"):
                self._next_street()
        elif deed.kind == "draw":
            pass_idle_turn(self.hand)
        if hand.phase == "done" and deed.kind in ("fold", "check"):
            return False
        if seat not in hand.live:
            raise broken(f"{self.script.names[seat]} has folded.")
        if (
            hand.phase != ("drawing" if deed.kind == "draw" else "betting")
            or seat not in hand.queue
        ):
            return self._give_needless_turn(seat, deed)
        place, queue = hand.queue.index(seat), hand.queue
        if place and not hand.checked and deed.kind != "draw" and not self._anyone_has_acted():
            hand.queue, hand.leader = queue[place:] + queue[:place], seat
        elif place:
            queue.insert(0, queue.pop(place))
        return True

    def _anyone_has_acted(self) -> bool:
        last = self.hand.moves[-1] if self.hand.moves else None
        return last is not None and last.street == self.hand.street and last.deed == "fold"

    def _give_needless_turn(self, seat: int, deed: Deed) -> bool:
        """Our rules ask nothing of a player whom nobody can bet against, but a site may."""
        hand = self.hand
        if deed.kind == "fold" and hand.phase in ("betting", "dealing", "drawing"):
            if hand.phase == "drawing":
                hand.street, hand.queue = hand.street - 1, []
            hand.phase = "betting"
            hand.queue.insert(0, seat)
            return True
        can_be_called = sum(1 for other in hand.live if hand.stacks[other]) > 1
        if deed.kind in ("fold", "check") or (deed.kind != "draw" and not can_be_called):
            return False
        raise broken(self._expected())

    def _expected(self) -> str:
        hand = self.hand
        if hand.phase in ("betting", "drawing"):
            return f"It is the turn of {self.script.names[hand.queue[0]]}. A line may be missing."
        return "The betting was already over. A line may be missing."

    def _make(self, seat: int, deed: Deed) -> str:
        """Gives the move as PHH would write it."""
        hand = self.hand
        if deed.kind == "fold":
            hand.bring_in_due = False
            hand.fold(seat)
            return "f"
        if deed.kind == "draw":
            self._draw(seat, deed)
            return f"sd {''.join(deed.thrown) or '??' * int(deed.amount)}".strip()
        total = int(deed.amount * self.script.unit)
        if not deed.is_total or deed.kind == "check":
            total += hand.bets[seat]
        if total - hand.bets[seat] > hand.stacks[seat] and not hand.terms.debt:
            raise broken(f"{self.script.names[seat]} does not have so much.")
        if deed.kind == "raise" and total > hand.bet:
            hand.raise_as_told(seat, total - hand.bet)
            return f"cbr {self.script.written(total)}"
        owed = hand.owed(seat)
        if total != hand.bets[seat] + owed:
            raise broken(f"{self.script.names[seat]} had {self.script.written(owed):,} to call.")
        hand.call(seat)
        return "pb" if deed.kind == "bring_in" else "cc"

    def _draw(self, seat: int, deed: Deed) -> None:
        hand, count = self.hand, int(deed.amount)
        drawn = self._deals[seat].popleft() if count and self._deals[seat] else ()
        hand.draw(seat, _padded(deed.thrown, count), _padded(drawn, count))

    def _next_street(self) -> None:
        hand = self.hand
        pass_idle_turn(hand)
        without_blinds = hand.variant.forced == "blinds" and not any(hand.terms.blinds)
        if (
            hand.phase == "betting"
            and not hand.street
            and without_blinds
            and not self.script.actions
        ):
            hand.skip_betting()
            self.skipped_first_bets = True
        if hand.phase == "betting":
            raise broken(self._expected())
        if hand.phase == "dealing":
            self._deal()

    def _deal(self) -> None:
        hand, written = self.hand, self._written
        street = hand.variant.streets[hand.next_street]
        if street.board or (written.boards[0] and street is hand.variant.streets[-1]):
            count = street.board or 1
            cards = written.boards[0][len(hand.board) :][:count]
            if len(cards) < count:
                raise broken("A card of the board is missing.")
            self._turn_up_at_an_all_in()
            hand.deal({}, cards)
            return
        dealt = {}
        for seat in hand.live:
            known = self._deals[seat].popleft() if self._deals[seat] else ()
            dealt[seat] = _padded(known, street.down + street.up)
        hand.deal(dealt, ())
        if hand.variant.board_size:
            self._learn_what_was_seen()

    def _turn_up_at_an_all_in(self) -> None:
        hand = self.hand
        if hand.running_out and not hand.shown and all(map(self._shows, hand.live)):
            for seat in hand.clockwise(hand.leader):
                hand.show(seat)

    def _shows(self, seat: int) -> bool:
        name, written = self.names[seat], self._written
        claims = name in written.showed or name in written.collected or name in written.cashed_out
        return claims and None not in self.hand.cards[seat]

    def _learn_what_was_seen(self) -> None:
        for seat, name in enumerate(self.names):
            held = list(self.hand.cards[seat])
            for card in self._written.seen.get(name, ()):
                # In stud, a last card that was dealt to the board may be shown as one's own.
                if card in held or (card in self.hand.board and not self.hand.variant.board_size):
                    continue
                if None not in held:
                    raise broken(f"{self.script.names[seat]} shows {card}, but was not dealt it.")
                held[held.index(None)] = card
            self.hand.cards[seat] = tuple(held)

    def _finish(self) -> None:
        """Deals the rest, and has the hands shown. A file may stop before the hand does."""
        hand, written = self.hand, self._written
        is_over = bool(written.collected or written.cashed_out)
        while hand.phase in ("betting", "dealing"):
            if not is_over and len(hand.board) >= len(written.boards[0]):
                break
            self._next_street()
        if is_over and hand.phase == "drawing":
            raise broken(self._expected())
        self._learn_what_was_seen()
        self._check_cards()
        if is_over and hand.phase == "showing":
            for seat in list(hand.queue):
                wins = self.names[seat] in written.collected
                (hand.show if wins or self._shows(seat) else hand.muck)(seat)
        for board in written.boards[1:] if hand.phase == "rerunning" else ():
            if len(board) != len(hand.board):
                raise broken("A card of the second board is missing.")
            hand.rerun(board[hand.common :])

    def _check_cards(self) -> None:
        hand, boards = self.hand, self._written.boards
        # What is thrown away in a draw may be dealt again.
        holders = hand.live if hand.variant.draws else hand.terms.order
        cards: list[Card] = [card for seat in holders for card in hand.known(seat)]
        cards += boards[0] + [card for board in boards[1:] for card in board[hand.common :]]
        for card, times in Counter(cards).items():
            if times > 1:
                raise broken(f"{card} is dealt twice.")
            if card not in hand.variant.deck:
                raise broken(f"The deck of {hand.variant.title.lower()} has no {card}.")


def _padded(known: tuple[Card, ...], count: int) -> Cards:
    """The cards that are not known come first, as the hidden ones do in stud."""
    if len(known) > count:
        raise broken(f"A player is dealt {len(known)} cards, where this game has {count}.")
    return (None,) * (count - len(known)) + known
