"""What a client says to the daemon."""

from typing import Annotated, Final, Literal

from msgspec import Meta, field

from cardproto.base import Count, Record, SeatNumber, Wire, snake_case
from cardproto.cards import Card
from cardproto.fields import by_tag
from cardproto.money import Currency
from cardproto.night import SplitBy
from cardproto.text import CHAT_LENGTH, NAME_LENGTH

MOST_PAID: Final = 10**15
MOST_CHIPS: Final = 10**9
MOST_PASSWORD: Final = 200
MOST_PIN: Final = 40
Word = Annotated[str, Meta(max_length=40)]
Name = Annotated[str, Meta(max_length=NAME_LENGTH)]
Password = Annotated[str, Meta(max_length=MOST_PASSWORD)]
Pin = Annotated[str, Meta(max_length=MOST_PIN)]
About = Annotated[str, Meta(max_length=100)]
Typed = Annotated[str, Meta(max_length=2000)]
Voice = Literal["male", "female"]
Style = Literal["normal", "tight", "loose"]

#: The client's own mark on a request. It comes back in the answer or the error.
Tag = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Annotated[str, Meta(max_length=64)] | None


class Request(
    Record, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=snake_case
):
    id: Tag = None
    #: The update that the sender saw. If the request has changed its meaning since, it is `stale`.
    seq: Count | None = None


class Hello(Request, frozen=True):
    """The first message. A blank name means "Stranger"."""

    protocol: Count
    name: Name = ""
    password: Password | None = None
    bot: bool = False
    #: The player's portrait, such as "owl". Without a known one, the name picks it.
    face: Word = ""
    #: The identity of a client that has no key: 128 random bits or more, kept secret.
    token: Annotated[str, Meta(min_length=22, max_length=200)] | None = None
    #: Over a WebSocket, what stands in for the room's password.
    invitation: Annotated[str, Meta(max_length=200)] | None = None
    #: Whether each message is to come with its `scene`.
    scenes: bool = False
    #: Whether an update may come as a `patch` on the one before.
    patches: bool = False
    #: A shared screen, such as a TV. It can only watch, and is not listed among the people.
    screen: bool = False
    #: Nobody chose the name, which is such as a login's. A person whom the room knows keeps theirs.
    guessed: bool = False


class Pong(Request, frozen=True):
    """Answers a ping, at once."""

    n: Count


class Browse(Request, frozen=True):
    """Asks for `lobby` now, and again whenever it changes while the client is at no table."""

    #: Whether changes are wanted at a table too.
    always: bool = False


class Invite(Request, frozen=True):
    """Asks for the link by which phones join. The window that holds a room may `start` that."""

    start: bool = False


class StopPhones(Request, frozen=True):
    """The window that holds a room stops serving the page. Phones that are connected stay."""


class Opponent(Record, frozen=True, omit_defaults=True):
    """A wish for one computer player. What is left out is drawn, or taken from the settings."""

    name: Name = ""
    voice: Voice | None = None
    skill: Word | None = None
    style: Style = "normal"
    #: Its portrait, such as "owl". Without a known one, the name picks it.
    face: Word = ""


class Position(Record, frozen=True):
    """A moment to play on from, copied from an update."""

    seat: SeatNumber
    view: Wire
    clock_ms: Count = 0
    #: A later view of the same round, for games that keep the cards which it shows.
    later: Wire | None = None


class Open(Request, frozen=True):
    """Opens a table and sits down. Only a practice daemon accepts a position."""

    game: Word
    settings: Wire = {}  # noqa: RUF012
    password: Password | None = None
    opponents: Annotated[tuple[Opponent, ...], Meta(max_length=9)] = ()
    position: Position | None = None


class Join(Request, frozen=True):
    """Takes a seat, takes one's own seat back, or watches."""

    table: Word
    watch: bool = False
    password: Password | None = None
    #: For a saved game of one's own that cannot go on: gives up its deal in play, so that it can.
    redeal: bool = False
    #: The client sent this by itself. It then only watches a game for money, unless its player
    #: has a place there or has pressed something this evening.
    unasked: bool = False


class Leave(Request, frozen=True):
    """Leaves the table. With `keep`, a player with an identity may come back to the seat."""

    keep: bool = False


class Ready(Request, frozen=True):
    """Starts a game, deals the next hand or asks for a rematch."""

    #: From the host, seats AI in the empty seats first.
    fill: bool = False
    #: The host starts with whoever is there, ready or not.
    now: bool = False


class Act(Request, frozen=True):
    """A game move, made `after_ms` after first seeing update `seq`."""

    seq: Count = field()
    action: Wire
    after_ms: float | None = None


class Chat(Request, frozen=True):
    """Says a line to everyone at the table."""

    text: Annotated[str, Meta(max_length=CHAT_LENGTH)]


class Speak(Request, frozen=True):
    """A shared screen offers to say the computers' remarks for its table. See `Update.speaker`."""

    #: Any word by which it will know itself. With none, it takes its offer back.
    tag: Word = ""


class SitOut(Request, frozen=True):
    """Sits out from the next hand, or with `out` false comes back at the next hand."""

    out: bool = True
    #: From the host of a cash game, somebody else who is to sit out.
    seat: SeatNumber | None = None


class Prefer(Request, frozen=True):
    """A poker player's standing wishes. What is left out stays as it is."""

    #: To straddle whenever next after the big blind, where the table allows it.
    straddle: bool | None = None
    #: To run the board twice, where the table allows it and all who are in agree.
    run_twice: bool | None = None
    #: To come back only when the big blind does, rather than post one that was missed.
    wait: bool | None = None


class Show(Request, frozen=True):
    """After a hand, turns up any of one's own cards for everyone."""

    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=7)]


class Rebuy(Request, frozen=True):
    """Buys a fresh stack after going broke, or a tournament's add-on, where that is allowed."""

    #: In a cash game, buys this many chips instead. In mid-hand they come at the next deal.
    amount: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] | None = None


class CancelRebuy(Request, frozen=True):
    """Takes back a `rebuy` whose chips have not come yet."""


class Approve(Request, frozen=True):
    """The host allows a player the chips that they have asked for, or turns that down."""

    seat: SeatNumber | None = None
    #: As in the player's `purchase`, so that a sum that has since been changed is not approved.
    amount: Annotated[int, Meta(ge=1, le=MOST_CHIPS)] | None = None
    allow: bool = True
    #: In a tournament, one of its `asking`, in the place of `seat` and `amount`.
    name: Word | None = None


class Split(Request, frozen=True):
    """Agrees to end a tournament by sharing the prizes, or with null turns that down.

    In mid-hand there are no sums to agree to, and so it only does what `propose_split` does.
    """

    by: SplitBy | None


class ProposeSplit(Request, frozen=True):
    """Has the next hand of a tournament wait, while its last players think about a split."""


class SetLevel(Request, frozen=True):
    """The host moves a tournament on or back to that level, whose clock starts afresh."""

    level: Annotated[int, Meta(ge=1, le=1000)]


class CancelEntry(Request, frozen=True):
    """The host takes an entry out of a tournament that has begun, with its buy-ins and chips."""

    name: Word


class Advise(Request, frozen=True):
    """Asks what a skill, by default the best, would do with this player's view."""

    skill: Word | None = None


class AskPar(Request, frozen=True):
    """After a game, asks what the best skill scores on the same cards."""


class AskStats(Request, frozen=True):
    """Asks for the statistics of the game at this table."""


class AskLedger(Request, frozen=True):
    """Asks for the ledger of the poker at this table, or for that of a past night."""

    night: Word | None = None


class PutAway(Request, frozen=True):
    """Says that the player has done with the `results` that their updates name."""

    night: Word


class AskClub(Request, frozen=True):
    """Asks for the room's leaderboards, and its past nights but for the latest `skip`."""

    skip: Annotated[int, Meta(ge=0, le=10**6)] = 0


class AskTab(Request, frozen=True):
    """Asks what is still owed. Its history and its nights leave out the latest `skip`."""

    skip: Annotated[int, Meta(ge=0, le=10**6)] = 0


class Paid(Request, frozen=True):
    """Whoever was paid, or an owner, takes a payment off the tab. `money` is in cents."""

    payer: Word = field(name="from")
    payee: Word = field(name="to")
    money: Annotated[int, Meta(ge=1, le=MOST_PAID)]
    currency: Currency


class UndoPaid(Request, frozen=True):
    """Whoever was paid, or an owner, takes back an entry of the tab's history."""

    number: Count


class LeaveOff(Request, frozen=True):
    """Its host or an owner leaves a night off the tab or, with `off` false, puts it back."""

    night: Word
    off: bool = True


class AskHands(Request, frozen=True):
    """Asks for a list of this night's finished hands, but for the latest `skip`."""

    skip: Count = 0
    most: Annotated[int, Meta(ge=1, le=100)] = 20


class AskHand(Request, frozen=True):
    """Asks for one of those hands, step by step, as this player saw it."""

    number: Count
    #: For a part of the hand: how many steps to leave out, and how many to give after those.
    skip: Count = 0
    most: Annotated[int, Meta(ge=1, le=10)] | None = None


class TapedHand(Record, frozen=True):
    """A finished hand, copied from its last update."""

    settings: Wire
    view: Wire
    seat: SeatNumber
    #: The seat's own cards in the order that they came, with those that it threw away.
    dealt: Annotated[tuple[Card, ...], Meta(max_length=20)]


class AskReview(Request, frozen=True):
    """Asks the coach about one of those hands. A practice room also takes any `hand`."""

    number: Count
    hand: TapedHand | None = None


class AskScores(Request, frozen=True):
    """Asks for one of the room's high score tables."""

    game: Word
    board: Word


class AskHistory(Request, frozen=True):
    """Asks for the finished hands of this table or tournament, as this player saw them."""

    #: The `last` of the page before.
    after: Count = 0
    format: Literal["phh", "pokerstars"] = "phh"


class AskSheet(Request, frozen=True):
    """Asks for a report, a form or a menu, by its name."""

    sheet: Word
    #: Which one of its kind, such as a night, a topic or a page. Offers supply it.
    about: About = ""


class FillIn(Request, frozen=True):
    """Sends a form back, with each value as the text that was typed or chosen."""

    sheet: Word
    about: About = ""
    #: By the field's key. A field that is left out keeps the value that the form showed.
    values: Annotated[dict[Word, Typed], Meta(max_length=100)] = {}  # noqa: RUF012
    #: Only asks how the form looks with these values, and changes nothing.
    draft: bool = False


class Pause(Request, frozen=True):
    """The host, or either player of a real-time game, stops or restarts every clock."""

    paused: bool = True


class Configure(Request, frozen=True):
    """The host changes settings between games, or in poker from the next hand.

    In a tournament that has begun, `levels` are those that come after the present one.

    Keys that are left out stay as they are.
    """

    settings: Wire


class Restart(Request, frozen=True):
    """The host begins the game afresh, between hands, with any changes to its settings."""

    settings: Wire = {}  # noqa: RUF012
    #: The table goes back to waiting, so that nobody is dealt in while they read the results.
    wait: bool = False


class Finish(Request, frozen=True):
    """The host ends a game of poker, once any hand in play is over. A game such as Hearts ends at
    once, by the scores as they stand."""


class Correct(Request, frozen=True):
    """The host sets a stack in a cash game. In mid-hand the difference comes at the next deal."""

    seat: SeatNumber
    stack: Annotated[int, Meta(ge=0, le=MOST_CHIPS)]


class AddComputer(Request, frozen=True):
    """The host seats one computer player. In mid-game it is dealt in at the next hand."""


class Arrange(Request, frozen=True):
    """Between games, the host puts the players in this order round the table."""

    names: Annotated[tuple[Name, ...], Meta(max_length=10)]


class MoveOn(Request, frozen=True):
    """Between games, the host takes everybody on to a new table, and this one closes."""

    game: Word
    settings: Wire = {}  # noqa: RUF012
    #: Lets it leave a game such as Hearts unfinished. Nobody wins that game.
    give_up: bool = False


class MakeMain(Request, frozen=True):
    """An owner chooses the table to which the invitation and the TV lead, or takes that back."""

    table: Word | None = None


class SaveGame(Request, frozen=True):
    """The host saves the table's game and settings in the room, as a house game of that name."""

    name: Name


class ForgetGame(Request, frozen=True):
    """Takes a house game off the room's list. That is for whoever saved it, or an owner."""

    name: Name


class Remove(Request, frozen=True):
    """The host sends a person away from the table, or in a cash game a computer."""

    seat: SeatNumber


class HandOver(Request, frozen=True):
    """The host gives an absent player's seat, as it stands, to the watcher named, or to AI."""

    seat: SeatNumber
    to: Word | None = None


class AskPeople(Request, frozen=True):
    """Asks who the room knows."""


class Be(Request, frozen=True):
    """Says whose this device is. A new `welcome` follows, once that has been shown."""

    name: Name
    #: The person's PIN, or a code from another of their devices. Without it, somebody is asked.
    pin: Pin | None = None
    #: It is somebody whom the room has not met, and `pin` is the one that they choose.
    new: bool = False


class SetPin(Request, frozen=True):
    """Chooses the digits by which this person is known on another device."""

    pin: Pin


class BeTv(Request, frozen=True):
    """This device is to be left where anybody can reach it. Tonight it can then only watch, until
    it has shown with `be` that it is in its person's hands again."""


class GiveBack(Request, frozen=True):
    """A host or an owner answers the device that has asked to `be` the person of that name."""

    name: Word
    allow: bool = True


class UndoVouching(Request, frozen=True):
    """Puts out the latest device that was let in as this person by `give_back`, if it is newer."""


class RenamePerson(Request, frozen=True):
    """Changes one's own name or, from an owner, anybody's."""

    name: Word
    to: Name


class MergePeople(Request, frozen=True):
    """An owner makes one person part of another, with their devices, seats and past."""

    name: Word
    into: Word


class ForgetPerson(Request, frozen=True):
    """An owner removes a person from the room."""

    name: Word


class MakeOwner(Request, frozen=True):
    """An owner names another or, with `owner` false, makes them an ordinary player again."""

    name: Word
    owner: bool = True


class CloseTable(Request, frozen=True):
    """An owner closes any table."""

    table: Word


class TakeOver(Request, frozen=True):
    """An owner becomes the host of the table at which they sit."""


class Claim(Request, frozen=True):
    """Claims the win when the other player of a real-time game has not come back."""


REQUESTS: Final = by_tag(Request.__subclasses__())
