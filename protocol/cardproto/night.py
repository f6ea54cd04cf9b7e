"""A card night on the wire: the parts of its ledger, a tournament's state, the club and the tab."""

from typing import Annotated, Literal

from msgspec import Meta, field

from cardproto.base import Record
from cardproto.cards import Card
from cardproto.money import NO_MONEY, Cents

#: The small blind, the big blind, and the ante that the big blind pays for all.
Level = tuple[int, int, int]
PlayerKind = Annotated[Literal["person", "bot", "computer"], Meta(extra={"otherwise": "bot"})]
Format = Annotated[Literal["cash", "tournament"], Meta(extra={"otherwise": "cash"})]
Stage = Literal["entering", "playing", "break", "hand_for_hand", "last_hand", "over"]
SplitBy = Literal["chips", "icm"]


class LedgerRow(Record, frozen=True):
    """One player's night. In a tournament `bought_in`, `net` and `prize` are not in chips, but
    in whole units of the buy-in."""

    name: str
    player: PlayerKind
    bought_in: int
    #: What they have, plus what they left with. A hand counts once it is over.
    stack: int
    #: For somebody still in a tournament, as if its prizes were now split by chips.
    net: int
    place: int
    #: In a tournament, once their place is settled.
    prize: int | None = None
    #: What they won when all in, less what those hands win on average.
    luck: int = 0
    face: str = ""
    #: What they won or lost, in cents of the ledger's currency. A computer's is always 0.
    money: Cents = NO_MONEY
    #: In a tournament, what they paid. Their prize is that plus their `money`.
    paid_money: Cents = NO_MONEY


class Payment(Record, frozen=True):
    payer: str = field(name="from")
    payee: str = field(name="to")
    #: In the terms of the rows' `net`.
    amount: int
    #: What is to be paid, in cents of the ledger's currency.
    money: Cents = NO_MONEY


class Correction(Record, frozen=True):
    """The host changed a stack. That counts as bought in or taken out, and not as won."""

    name: str
    by: str
    after_hand: int
    was: int
    now: int


class Cancellation(Record, frozen=True):
    """The host cancelled an entry to a tournament, which then paid nothing and won nothing."""

    name: str
    by: str


class Purchase(Record, frozen=True, omit_defaults=True):
    """Chips that a player in a cash game has asked for, and that come at the next deal."""

    #: None is a fresh stack, for somebody who is broke.
    amount: int | None = None
    needs_approval: bool = False


class PotWon(Record, frozen=True):
    """One of a hand's pots, or one half or board of it."""

    #: Such as "Side pot". It is empty where there was only one thing to win.
    title: str
    amount: int
    winners: tuple[str, ...]
    holding: str = ""


class Highlight(Record, frozen=True):
    """A hand to remember, and the player to whom it happened."""

    name: str
    hand: int
    pot: int
    #: What they held, if it was shown.
    holding: str = ""
    #: For a beat: who won, with what, and the loser's chance in percent if they were all in.
    winner: str = ""
    winning: str = ""
    chance: int | None = None
    #: For the biggest pot, if it did not all go to one player: who took what.
    pots: tuple[PotWon, ...] = ()


class Line(Record, frozen=True):
    """One player's line on the chip graph: the net, or in a tournament the stack."""

    name: str
    #: One for each of the ledger's `graph_hands`.
    chips: tuple[int, ...]


class SplitShare(Record, frozen=True):
    """What a player would get if the last players split the prizes now."""

    name: str
    chips: int
    icm: int
    agreed: SplitBy | None = None
    #: With a buy-in, the same two sums in cents.
    chips_money: Cents = NO_MONEY
    icm_money: Cents = NO_MONEY
    #: A computer, or somebody who is not there to answer. They get their share without a vote.
    goes_along: bool = False


class Tournament(Record, frozen=True, kw_only=True):
    """What everyone sees of the whole tournament."""

    #: The id of its first table, which is also its last.
    id: str
    state: Annotated[Stage, Meta(extra={"otherwise": "playing"})]
    host: str
    #: By number from 1. One that has been broken up is "".
    tables: tuple[str, ...]
    entered: int
    #: How many are still in or, while entering, are ready.
    left: int
    average: int
    #: By place, in whole units of the buy-in. With a buy-in, only people take them.
    prizes: tuple[int, ...]
    #: With a buy-in, the same in cents.
    prizes_money: tuple[Cents, ...] = ()
    #: Counts from 1. A hand keeps the blinds that it was dealt with.
    level: int
    blinds: Level
    next_blinds: Level
    #: When the level or the break ends: on the play clock, or else in hands.
    due_ms: int | None = None
    hands_left: int | None = None
    late_entry: bool = False
    rebuys: bool = False
    #: While the last players may split the prizes.
    split: tuple[SplitShare, ...] = ()
    #: Otherwise, why they may not.
    no_split: str = ""
    #: Whether those sums stand still, as they do between hands. Only then can they be agreed to.
    split_firm: bool = False
    #: Who has asked to talk about a split, and once the next hand waits for it, until when.
    split_asked_by: str = ""
    split_due_ms: int | None = None
    #: Those who wait for the host to approve a rebuy or the add-on.
    asking: tuple[str, ...] = ()
    #: While entering for money: those who are away, and who would be bought in if it began now.
    away: tuple[str, ...] = ()
    #: While entering: how many entrants are not here, at any of its tables.
    absent: int = 0


class Entry(Record, frozen=True, omit_defaults=True):
    """The viewer's own part in a tournament."""

    name: str
    host: bool = False
    #: Once they are out. It gets worse with each who enters late.
    place: int | None = None
    prize: int = 0
    #: The chips that `rebuy` would now bring, as a rebuy or as the add-on.
    may_buy: int = 0
    #: With a buy-in, the prize in cents.
    prize_money: Cents = NO_MONEY
    #: Somebody else has the same place.
    joint: bool = False


class PastNight(Record, frozen=True):
    #: For `ask_ledger`.
    night: str
    #: As 2026-12-31.
    date: str
    title: str
    players: int
    winner: str
    #: Its last players shared the prizes. The `winner` then only had the most chips.
    split: bool = False
    #: It has been left off the tab, and so is on no leaderboard either.
    left_off: bool = False


class Rank(Record, frozen=True):
    """One person on the leaderboard."""

    name: str
    #: The first sum of `money` in whole units or, if no night was for money, the `play_chips`.
    net: int
    nights: int
    wins: int
    #: How often they were among the first three.
    places: int
    yours: bool = False
    #: By currency, in cents. Every rank of a list has the same ones, the most used first.
    money: dict[str, Cents] = {}  # noqa: RUF012
    #: What they won in nights with no buy-in.
    play_chips: int = 0


class Debt(Record, frozen=True):
    """A payment that the tab asks for."""

    payer: str = field(name="from")
    payee: str = field(name="to")
    money: Cents
    currency: str


class OnTheTab(Record, frozen=True):
    """How a finished night's players stand on the tab, where that differs from its payments."""

    #: All that they now owe or are owed, in the night's currency.
    payments: tuple[Debt, ...] = ()
    #: Why it differs.
    other_nights: bool = False
    ticked_off: bool = False
    left_off: bool = False


class UnfinishedNight(Record, frozen=True):
    """A night for money that has not been ended, and so is not on the tab."""

    table: str
    title: str
    #: As 2026-12-31, if it is left over from another day. It is empty for tonight's.
    date: str = ""
    #: How many of its hands were finished.
    hands: int = 0


class TabEntry(Debt, frozen=True):
    """A payment that has been ticked off."""

    #: For `undo_paid`.
    number: int
    #: When it was entered, as 2026-12-31, and by whom.
    date: str
    by: str
    undone_by: str | None = None


class TabNight(Record, frozen=True):
    #: For `ask_ledger` and `leave_off`.
    night: str
    date: str
    title: str
    left_off_by: str | None = None


class PastHand(Record, frozen=True):
    """One line of the list of a night's hands."""

    #: For `ask_hand`. In a tournament it counts the asker's own hands, at whichever table.
    number: int
    winners: tuple[str, ...]
    pot: int
    board: tuple[Card, ...]
    #: The asker's, if they were dealt in.
    cards: tuple[Card, ...] = ()
    net: int = 0
