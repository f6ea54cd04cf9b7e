"""What there is to see at a poker table, with nothing of where it lies."""

from typing import NamedTuple

from cardproto.cards import Card
from cardproto.games.poker import rules_of
from cardscene import table
from cardscene.night import tournaments
from cardscene.poker import captions, facts
from cardscene.poker.facts import PokerUpdate, capital
from cardscene.words import name


class CardPicture(NamedTuple):
    card: Card | None
    #: A winning card is lit, and then the others fade.
    lit: bool = False
    faded: bool = False
    #: The viewer's own, which the others cannot see although they see its neighbours.
    hidden: bool = False


class SeatPicture(NamedTuple):
    #: None for an empty seat.
    name: str | None
    cash: int
    bet: int
    cards: tuple[CardPicture, ...]
    #: Its hand in words, if the viewer can see all of it.
    holding: str
    doing: str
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


class Picture(NamedTuple):
    title: str
    seats: tuple[SeatPicture, ...]
    #: One, or two for a hand that was run twice.
    boards: tuple[tuple[CardPicture, ...], ...]
    #: How many cards a whole hand and a whole board have.
    hand_size: int
    board_size: int
    status: str
    #: Whether the status calls on the player.
    urgent: bool
    pots: str
    #: The chips in the middle, and once the hand is done those that were.
    gathered: int
    paid: int
    log: list[tuple[str, captions.LogKind]]
    #: Three lines on the game as a whole.
    outlook: list[str]
    #: Why the viewer is offered no move, where that needs saying.
    bystander: str


def picture(update: PokerUpdate) -> Picture:
    view, variant = update.view, rules_of(update.view)
    lit = facts.winning_cards(view)
    boards = (view.board, view.second_board) if view.second_board else (view.board,)
    status, urgent = captions.status(update)
    return Picture(
        title=variant.title,
        seats=tuple(_seat(update, seat, lit) for seat in range(len(view.seats))),
        boards=tuple(tuple(CardPicture(c, c in lit, bool(lit)) for c in run) for run in boards),
        hand_size=facts.hand_size(view),
        board_size=facts.board_size(view),
        status=status,
        urgent=urgent,
        pots=captions.pots(update),
        gathered=view.pot - sum(seat.bet for seat in view.seats),
        paid=sum(share.amount for share in view.shares),
        log=captions.log(update),
        outlook=_outlook(update),
        bystander=_bystander(update),
    )


def _seat(update: PokerUpdate, seat: int, lit: set[Card]) -> SeatPicture:
    view, held, player = update.view, update.view.seats[seat], update.players[seat]
    gave_up, own = facts.gave_up(view, seat), seat == update.seat
    won = any(share.seat == seat for share in view.shares)
    face_up = rules_of(view).face_up
    down = (card for card, up in zip(held.cards, face_up, strict=False) if not up)
    turned_up = not own and view.stage == "done" and not update.settings.reveal_all and any(down)
    hides = own and any(face_up) and facts.in_hand(view, seat)
    cards = tuple(
        CardPicture(
            card,
            won and card in lit,
            (gave_up and not turned_up) or bool(lit and card),
            hides and not up,
        )
        for card, up in zip(facts.in_order(view, seat), face_up, strict=False)
    )
    ready = player and player.ready and player.kind != "ai" and not won and view.stage == "done"
    return SeatPicture(
        name=name(update, seat) if player else None,
        cash=held.cash,
        bet=held.bet,
        cards=cards if own or turned_up or not gave_up else (),
        holding=capital(facts.holding(view, seat)),
        doing="✓ Ready" if ready else captions.doings(update, seat),
        gave_up=gave_up,
        tabled=any(move.seat == seat and move.deed == "show" for move in view.moves),
        won=won,
        dim=held.status in ("folded", "away", "out", "empty") and not won,
        to_act=seat == view.turn,
        dealer=seat == view.dealer,
        skill=(player.skill or "")[:1].upper() if player and update.settings.show_skill else "",
        chance=dict(enumerate(view.chances)).get(seat),
    )


def _outlook(update: PokerUpdate) -> list[str]:
    me, lines = table.me(update), captions.outlook(update)
    if me and me.sitting_out and facts.in_hand(update.view, update.seat):
        lines[-1] = (
            "You are folded until you are back"
            if update.tournament
            else "You sit out from the next hand"
        )
    return lines


def _bystander(update: PokerUpdate) -> str:
    if update.seat is None or (me := table.me(update)) is None:
        return tournaments.own_standing(update) or "You are watching."
    if update.view.seats[update.seat].status not in ("away", "empty"):
        return ""
    if me.sitting_out:
        return "You are sitting out. “Deal me in” brings you back for the next hand."
    if "wait" in me.prefers:
        return "You will be dealt in at your big blind, or sooner if you owe none."
    if update.settings.has_blinds and update.view.stakes:
        return "You will be dealt in once the button has passed."
    return "You will be dealt in at the next hand."
