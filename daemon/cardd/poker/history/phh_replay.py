"""Plays the actions of a written hand through our own rules."""

from collections.abc import Iterator
from typing import Final

from cardd.poker.history.phh_reader import chips
from cardd.poker.history.script import Amount, Script, pass_idle_turn
from cardd.poker.history.text_files import broken
from cardd.poker.rules.hand import Cards, Hand
from cardproto import fields
from cardproto.base import Refused
from cardproto.cards import DECK, RANKS, SUITS, Card
from cardproto.games.poker import Dealt
from cardproto.numerals import whole_number

#: In lower case, as a card may be typed in either. A card that is half known counts as unknown.
_CARD_OF: Final[dict[str, Card | None]] = {
    **{card.lower(): card for card in DECK},
    **{f"{rank}?": None for rank in RANKS.lower() + "?"},
    **{f"?{suit}": None for suit in SUITS},
}
#: With so many at a stud table the deck can run short, and the last card is dealt to the board.
_CROWD: Final = 8


def replay(script: Script) -> Hand:
    """The hand where its history leaves it. A refusal names the action that is at fault."""
    reader = _Reader(script)
    for number, action in enumerate(script.actions, start=1):
        try:
            reader.follow(action.partition("#")[0].lower().split())
        except Refused as refused:
            raise broken(f"Action {number}, {fields.quoted(action)}: {refused.message}") from None
    if script.second_run:
        try:
            reader.follow(["d", "db", *script.second_run.lower().split()])
        except Refused as refused:
            raise broken(f'"_second_run": {refused.message}') from None
    reader.finish()
    return reader.hand


def choices(script: Script) -> Iterator[tuple[int, Hand]]:
    """For a history that replays: each action that a player chose, with the hand just before it."""
    reader = _Reader(script)
    for index, action in enumerate(script.actions):
        words = action.partition("#")[0].lower().split()
        if words[1:2] in (["f"], ["cc"], ["cbr"]):
            reader.bettor(words[0])
        if words[1:2] in (["f"], ["cc"], ["cbr"], ["sd"]):
            yield index, reader.hand
        reader.follow(words)


class _Reader:
    def __init__(self, script: Script) -> None:
        self._script = script
        self.hand = Hand.begin(script.terms)
        self._seat_of = {f"p{seat + 1}": seat for seat in script.terms.order}
        self._seen: set[Card] = set()
        #: The part of a street that has been dealt so far.
        self._holes: dict[int, Cards] = {}
        self._board: list[Card] = []
        #: How many cards each who has discarded is yet to be dealt.
        self._due: dict[int, int] = {}
        self._dealt = 0
        #: How many cards the history deals to the board, over all its runs.
        actions = (*script.actions, f"d db {script.second_run}")
        lines = (action.partition("#")[0].lower().split() for action in actions)
        boards = (
            "".join(words[2:]).replace("10", "t") for words in lines if words[:2] == ["d", "db"]
        )
        self._board_cards = sum(len(cards.replace(",", "")) for cards in boards) // 2

    def follow(self, words: list[str]) -> None:
        match words:
            case [player, "f"]:
                self.hand.fold(self.bettor(player))
            case [player, "cc" | "pb" as deed]:
                seat = self.bettor(player)
                if self.hand.bring_in_due and deed != "pb":
                    raise broken("The lowest card must post the bring-in or complete the bet.")
                if deed == "pb" and not self.hand.bring_in_due:
                    raise broken("No bring-in is due.")
                self.hand.call(seat)
            case [_, "cbr"]:
                raise broken("The amount is missing.")
            case [player, "cbr", *amount]:
                self._raise(self.bettor(player), _amount(" ".join(amount)))
            case ["d", "dh", player, *cards]:
                self._deal_hole(self._seat(player), self._fresh(_dealt(cards)))
            case ["d", "db", *cards]:
                self._deal_board(self._fresh(_dealt(cards)))
            case [player, "sd", *cards]:
                self._discard(self._mover(player, "drawing"), _cards("".join(cards)))
            case [player, "sm", *cards]:
                self._show_or_muck(self._seat(player), cards)
            case [_, *_]:
                raise broken("PHH has no such action.")

    def finish(self) -> None:
        """Turns up the hands that a history stops short of showing, if that can settle the pot."""
        hand = self.hand
        if hand.phase != "showing":
            return
        unknown = [seat for seat in hand.queue if None in hand.cards[seat]]
        beaten = any(seat not in unknown for seat in hand.shown)
        if beaten or not unknown or len(hand.queue) == 1:
            for seat in list(hand.queue):
                (hand.muck if beaten and seat in unknown else hand.show)(seat)

    def _seat(self, player: str) -> int:
        if player not in self._seat_of:
            raise broken(f"The players are p1 to p{len(self._seat_of)}.")
        return self._seat_of[player]

    def bettor(self, player: str) -> int:
        seat, hand = self._seat(player), self.hand
        if hand.phase == "betting" and hand.queue[0] == seat:
            return seat
        blinds = {*hand.terms.blinds}
        unopened = hand.phase == "betting" and not hand.street and not hand.checked
        equal = len(hand.live) == 2 and len(blinds) == 1 and 0 not in blinds
        if unopened and equal and seat in hand.queue:
            # Between equal blinds, others let the big one speak first.
            hand.open_round(seat)
        just_dealt = hand.phase == "betting" and isinstance(hand.news[-1], Dealt)
        if just_dealt and seat in hand.queue and hand.hides_an_up_card(seat):
            # The unknown card may well be the one that gives this player the first move.
            hand.open_round(seat)
        return self._mover(player, "betting")

    def _mover(self, player: str, phase: str) -> int:
        seat, hand = self._seat(player), self.hand
        if hand.phase != phase or hand.queue[0] != seat:
            raise broken(self._expected())
        return seat

    def _expected(self) -> str:
        hand = self.hand
        if hand.phase == "done":
            return "The hand is over."
        if hand.phase == "rerunning":
            return "The board is still to be dealt again."
        if hand.phase == "dealing":
            title = hand.variant.streets[hand.next_street].title.lower()
            return f"Cards are still to be dealt ({title})."
        verb = {"betting": "bet", "drawing": "draw", "showing": "show or muck"}[hand.phase]
        return f"It is the turn of p{hand.queue[0] + 1} to {verb}."

    def _fresh(self, cards: Cards) -> Cards:
        hand, deck = self.hand, self.hand.variant.deck
        self._dealt += len(cards)
        if self._dealt > len(deck) - len(hand.variant.streets):
            # With its burnt cards the deck may have run out, and what was thrown away come back.
            self._seen = {*hand.board, *(card for n in hand.live for card in hand.known(n))}
        for card in filter(None, cards):
            if card in self._seen:
                raise broken(f"{card} is already in play.")
            if card not in deck:
                raise broken(f"The deck of {hand.variant.title.lower()} has no {card}.")
            self._seen.add(card)
        return cards

    def _deal_hole(self, seat: int, cards: Cards) -> None:
        hand = self.hand
        if len(cards) <= (due := self._due.get(seat, 0)):
            for each in (hand.cards, hand.drawn):
                held, first = each[seat], len(each[seat]) - due
                each[seat] = held[:first] + cards + held[first + len(cards) :]
            self._due[seat] -= len(cards)
            return
        if hand.phase != "dealing":
            raise broken(self._expected())
        street = hand.variant.streets[hand.next_street]
        count = street.down + street.up
        self._holes[seat] = self._holes.get(seat, ()) + cards
        if seat not in hand.live or len(self._holes[seat]) > count:
            raise broken(f"p{seat + 1} is due {count if seat in hand.live else 'no'} cards here.")
        if len(self._holes) + len(hand.mucked) >= len(hand.live) and all(
            len(dealt) == count for dealt in self._holes.values()
        ):
            hand.deal({other: self._holes.get(other, (None,) * count) for other in hand.live}, ())
            self._holes = {}

    def _deal_board(self, cards: Cards) -> None:
        pass_idle_turn(self.hand)
        hand = self.hand
        size, streets = hand.variant.board_size, hand.variant.streets
        if hand.running_out and hand.runs == 1 and self._board_cards > size > 0:
            hand.run_times(1 + -(-(self._board_cards - size) // (size - len(hand.board))))
        if again := hand.runs > 1 and hand.phase in ("showing", "rerunning"):
            self.finish()
            count = size - hand.common
        elif hand.phase != "dealing":
            raise broken(
                "The board is complete." if len(hand.board) == size > 0 else self._expected()
            )
        else:
            street = streets[hand.next_street]
            count = street.board
            if street is streets[-1] and len(self._seat_of) >= _CROWD and not self._holes:
                count = count or street.down
        self._board += filter(None, cards)
        if None in cards:
            raise broken("A card on the board cannot be unknown.")
        if len(self._board) > count:
            raise broken(f"The board is due {count or 'no'} cards here.")
        if len(self._board) == count:
            if again:
                hand.rerun(self._board)
            else:
                hand.deal({}, self._board)
            self._board = []

    def _raise(self, seat: int, amount: Amount) -> None:
        hand, script = self.hand, self._script
        total = chips(amount, script.unit, "The amount")
        if hand.bring_in_due and total == hand.stacks[seat] == hand.owed(seat):
            # All in for no more than the bring-in, but written as a completion.
            hand.wagers = 1
            hand.call(seat)
            return
        try:
            hand.raise_by(seat, total - hand.bet)
        except Refused:
            if hand.raise_bar(seat):
                raise
            totals = [f"{script.written(hand.bet + by):,}" for by in hand.raise_sizes(seat)]
            choices = list(dict.fromkeys(totals))
            allowed = " to ".join(choices) if hand.any_amount else fields.one_of(choices)
            raise broken(f"The amount must be {allowed}.") from None

    def _discard(self, seat: int, cards: Cards) -> None:
        self._learn(seat, cards)
        self.hand.draw(seat, cards, (None,) * len(cards))
        self._due[seat] = len(cards)

    def _show_or_muck(self, seat: int, words: list[str]) -> None:
        pass_idle_turn(self.hand)
        hand = self.hand
        if hand.phase not in ("done", "rerunning"):
            if hand.phase != "showing" and not hand.running_out:
                raise broken(self._expected())
            if seat not in hand.live or seat in hand.mucked:
                raise broken(f"p{seat + 1} is out of the hand.")
        if words and words != ["-"]:
            cards = _cards("".join(words))
            if len(cards) > len(hand.cards[seat]):
                raise broken(f"p{seat + 1} holds only {len(hand.cards[seat])} cards.")
            self._learn(seat, cards)
        if words and hand.phase == "showing" and None in hand.cards[seat]:
            return  # Neither shown nor mucked, which `finish` resolves if it can.
        # A hand that was turned up at an all-in may be shown again with its last card.
        if hand.phase == "dealing" or seat in hand.queue:
            (hand.show if words else hand.muck)(seat)

    def _learn(self, seat: int, cards: Cards) -> None:
        """Puts cards that have come to light in place of a seat's unknown ones."""
        held = list(self.hand.cards[seat])
        for card in filter(None, cards):
            if card not in held:
                if None not in held:
                    raise broken(f"p{seat + 1} was not dealt {card}.")
                self._dealt -= 1
                held[held.index(None)] = self._fresh((card,))[0]
        self.hand.cards[seat] = tuple(held)


def _amount(text: str) -> Amount:
    whole, point, fraction = text.partition(".")
    if not point:
        return whole_number(text)
    try:
        return float(f"{whole_number(whole)}.{fraction}" if "," in whole else text)
    except ValueError:
        raise broken(f"{fields.quoted(text)} is not a number, such as 2.50 or 5,000.") from None


def _dealt(words: list[str]) -> Cards:
    if not (cards := _cards("".join(words))):
        raise broken("The cards are missing. An unknown one is written as ??.")
    return cards


def _cards(text: str) -> Cards:
    text = text.replace("10", "t").replace(",", "")
    try:
        return tuple([_CARD_OF[text[place : place + 2]] for place in range(0, len(text), 2)])
    except KeyError as error:
        raise broken(f"{fields.quoted(error.args[0])} is not a card.") from None
