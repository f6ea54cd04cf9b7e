"""What there is to see at a poker table, with nothing of where it lies."""

import re
from functools import lru_cache
from typing import Final

from msgspec import UNSET, UnsetType

from cardproto.base import Record
from cardproto.cards import Card
from cardproto.games.poker import View, rules_of
from cardscene import table
from cardscene.night import tournaments
from cardscene.poker import captions, facts, purchases
from cardscene.poker.facts import PokerUpdate, capital
from cardscene.words import name

_LAST_HAND: Final = "This is the last hand of the night."
#: By how many times over an all-in has won its stack.
_GAINS: Final = {2: "Doubles up", 3: "Triples up", 4: "Cleans up"}


class CardPicture(Record, frozen=True):
    card: Card | None
    #: A winning card is lit, and then the others fade.
    lit: bool = False
    faded: bool = False
    #: The viewer's own, which the others cannot see although they see its neighbours.
    hidden: bool = False


class SeatPicture(Record, frozen=True):
    #: None for an empty seat.
    name: str | None
    cash: int
    bet: int
    cards: tuple[CardPicture, ...]
    #: Its hand in words, if the viewer can see all of it.
    holding: str
    doing: str
    #: A few words for a small seat: what it did, without the sum, or the kind of hand it shows.
    note: str
    gave_up: bool
    #: It has turned its cards up for all to see.
    tabled: bool
    won: bool
    #: It has no part in this hand, or none any more.
    dim: bool
    to_act: bool
    dealer: bool
    #: A letter, where skills are shown.
    skill: str
    #: In percent, while an all-in is run out.
    chance: int | None
    all_in: bool
    #: Once an all-in is over: "Doubles up" or more, "Out of chips" or nothing.
    fate: str


class Picture(Record, frozen=True):
    title: str
    seats: tuple[SeatPicture, ...]
    #: One, or two for a hand that was run twice.
    boards: tuple[tuple[CardPicture, ...], ...]
    #: How many cards a whole hand and a whole board have.
    hand_size: int
    board_size: int
    status: str
    #: What the viewer must pay to stay in, in words.
    owing: str
    #: Whether the status calls on the player.
    urgent: bool
    pots: str
    #: Who won, in a short line however many pots there were.
    result: str
    #: How far the hand has come, such as "Draw 2 of 3".
    street: str
    #: The chips in the middle, and once the hand is done those that were.
    gathered: int
    paid: int
    #: Three lines on the game as a whole.
    outlook: list[str]
    #: Why the viewer is offered no move, where that needs saying.
    bystander: str

    @property
    def status_line(self) -> str:
        return f"{self.status}  ·  {self.owing}" if self.owing else self.status


class OwnHand(Record, frozen=True):
    """What a seat's picture shows to its own player, and to nobody else."""

    cards: tuple[CardPicture, ...]
    holding: str
    #: Emptied where it would name the hand of whoever had the seat before them.
    note: str | UnsetType = UNSET


def picture(update: PokerUpdate) -> Picture:
    view, variant = update.view, rules_of(update.view)
    lit = facts.winning_cards(view)
    boards = (view.board, view.second_board) if view.second_board else (view.board,)
    status, urgent = captions.status(update)
    return Picture(
        title=variant.title,
        seats=_seats(update, lit),
        boards=tuple([_board(cards, lit) for cards in boards]),
        hand_size=facts.hand_size(view),
        board_size=facts.board_size(view),
        status=status,
        owing=captions.owing(update),
        urgent=urgent,
        pots=captions.pots(update),
        result=captions.result(update),
        street=captions.street(view),
        gathered=view.pot - sum([seat.bet for seat in view.seats]),
        paid=sum([share.amount for share in view.shares]),
        outlook=outlook(update),
        bystander=bystander(update),
    )


def own_hands(update: PokerUpdate, watched: View, shared: Picture) -> dict[str, OwnHand]:
    """By the number of the seat: the viewer's hand, and the computers' where they are open."""
    view, lit = update.view, facts.winning_cards(update.view)
    assert update.seat is not None
    seats, found = {update.seat}, {}
    if update.settings.reveal_all:
        seats |= {n for n, each in enumerate(view.seats) if each.cards != watched.seats[n].cards}
    for seat in seats:
        tile = shared.seats[seat]
        cards = _cards(update, seat, lit, won=tile.won, gave_up=tile.gave_up)
        holding = _holding(view, seat)
        names_another = tile.holding and not holding and tile.note == _kind_of_hand(tile.holding)
        found[str(seat)] = OwnHand(cards, holding, "" if names_another else UNSET)
    return found


def _holding(view: View, seat: int) -> str:
    """Most seats show only the backs of their cards, and then have no hand to name."""
    return capital(facts.holding(view, seat)) if any(view.seats[seat].cards) else ""


def _seats(update: PokerUpdate, lit: frozenset[Card]) -> tuple[SeatPicture, ...]:
    view, show_skill = update.view, update.settings.show_skill
    winners = {share.seat for share in view.shares}
    gave_up = {move.seat for move in view.moves if move.deed in ("fold", "muck")}
    tabled = {move.seat for move in view.moves if move.deed == "show"}
    doings, shares, seats = captions.doings(update), captions.shares(update), []
    for seat, (held, player) in enumerate(zip(view.seats, update.players, strict=False)):
        won = seat in winners
        ready = view.stage == "done" and player and player.ready and player.kind != "ai" and not won
        doing = captions.Doing("✓ Ready") if ready else doings[seat]
        has_share = player is not None and player.name in shares
        if player and has_share:
            doing = captions.Doing(shares[player.name])
        holding = _holding(view, seat)
        names_hand = seat in tabled and not (won or ready or has_share)
        seats.append(
            SeatPicture(
                name=name(update, seat) if player else None,
                cash=held.cash,
                bet=held.bet,
                cards=_cards(update, seat, lit, won=won, gave_up=seat in gave_up),
                holding=holding,
                doing=doing.in_full,
                note=_kind_of_hand(holding) if names_hand else doing.words,
                gave_up=seat in gave_up,
                tabled=seat in tabled,
                won=won,
                dim=held.status in ("folded", "away", "out", "empty") and not (won or has_share),
                to_act=seat == view.turn,
                dealer=seat == view.dealer,
                skill=(player.skill or "")[:1].upper() if player and show_skill else "",
                chance=view.chances[seat] if seat < len(view.chances) else None,
                all_in=held.status == "all_in",
                fate=_fate(view, seat) if seat in tabled else "",
            )
        )
    return tuple(seats)


def _kind_of_hand(holding: str) -> str:
    """Such as "Two pair" for "Two pair, jacks and sixes; 7-5-4-2-A low"."""
    return re.split(r"[,;]| \(", holding)[0]


def _fate(view: View, seat: int) -> str:
    if not view.began:
        return ""
    held, began = view.seats[seat], view.began[seat]
    won = facts.takings(view).get(seat, 0)
    if held.staked != began:
        return ""
    if not won:
        return "Out of chips"
    return _GAINS.get(min(won // began, max(_GAINS)), "")


def _cards(
    update: PokerUpdate, seat: int, lit: frozenset[Card], *, won: bool, gave_up: bool
) -> tuple[CardPicture, ...]:
    """Somebody else's cards leave the table when they fold, unless they are turned up later."""
    view, own = update.view, seat == update.seat
    face_up, turned_up = rules_of(view).face_up, False
    if view.stage == "done" and not own and not update.settings.reveal_all:
        faces = zip(view.seats[seat].cards, face_up, strict=False)
        turned_up = any(card for card, up in faces if not up)
    if gave_up and not (own or turned_up):
        return ()
    hides = own and any(face_up) and facts.in_hand(view, seat)
    return _hand(facts.in_order(view, seat), face_up, lit, won, gave_up and not turned_up, hides)


@lru_cache(maxsize=1024)
def _hand(
    cards: tuple[Card | None, ...],
    face_up: tuple[bool, ...],
    lit: frozenset[Card],
    won: bool,
    faded: bool,
    hides: bool,
) -> tuple[CardPicture, ...]:
    return tuple(
        CardPicture(card, won and card in lit, faded or bool(lit and card), hides and not up)
        for card, up in zip(cards, face_up, strict=False)
    )


@lru_cache(maxsize=256)
def _board(cards: tuple[Card, ...], lit: frozenset[Card]) -> tuple[CardPicture, ...]:
    return tuple(CardPicture(card, card in lit, bool(lit)) for card in cards)


def sitting_out_soon(update: PokerUpdate) -> bool:
    """Whether the viewer has asked to sit out, and still holds cards."""
    me = table.me(update)
    return me is not None and me.sitting_out and facts.in_hand(update.view, update.seat)


def outlook(update: PokerUpdate) -> list[str]:
    lines = captions.outlook(update)
    if update.unseen and facts.in_hand(update.view, update.seat):
        lines[-1] = "These cards were dealt to another device"
    elif sitting_out_soon(update):
        lines[-1] = (
            "You are folded until you are back"
            if update.tournament
            else "You sit out from the next hand"
        )
    return lines


def bystander(update: PokerUpdate) -> str:
    if update.seat is None or (me := table.me(update)) is None:
        if update.own_seat == "queued":
            if update.last_hand:
                return _LAST_HAND
            return "You will take a seat when this hand is over."
        return tournaments.own_standing(update) or "You are watching."
    if update.view.seats[update.seat].status not in ("away", "empty"):
        return purchases.own_words(update) if update.view.stage == "done" else ""
    if update.last_hand:
        return _LAST_HAND
    if me.sitting_out:
        return "You are sitting out. “Deal me in” brings you back for the next hand."
    if "wait" in me.prefers:
        return "You will be dealt in at your big blind, or sooner if you owe none."
    if update.settings.has_blinds:
        return "You will be dealt in once the button has passed."
    return "You will be dealt in at the next hand."
