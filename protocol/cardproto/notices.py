"""What the daemon says to a client."""

from typing import Annotated, Final, Generic, Literal, TypeVar

from msgspec import Meta

from cardproto import REVISION
from cardproto import night as nights
from cardproto.base import Action, Event, Record, Wire, snake_case
from cardproto.fields import by_tag
from cardproto.night import TabNight, UnfinishedNight
from cardproto.requests import Style, Tag, Voice
from cardproto.review import Verdict
from cardproto.settings import Settings
from cardproto.sheets import Sheet

Phase = Literal["waiting", "playing", "paused", "between", "over"]
OwnSeat = Literal["queued", "kept", "screen"]
_IF_NEW_PAUSED = Meta(extra={"otherwise": "paused"})

SettingsT = TypeVar("SettingsT", bound=Settings)
ViewT = TypeVar("ViewT", bound=Record)


class Notice(Record, frozen=True, tag_field="type", tag=snake_case):
    """Any message from the daemon."""


class Welcome(Notice, frozen=True):
    """Answers `hello`, and comes again whenever the client's person or name changes.

    `tables` are those at which this person has a seat, the latest first.
    """

    protocol: int
    name: str = ""
    room: str = ""
    version: str = ""
    guest: bool = False
    tables: tuple[str, ...] = ()
    #: Whether the device is one of a person's. Any other becomes a new person's by sitting down.
    known: bool = False
    #: A sheet to open first: `who`, if the device may be somebody's whom the room knows, or `pin`.
    sheet: str = ""
    revision: int = REVISION


class Note(Notice, frozen=True):
    """A sentence for this client's player alone, such as what a request about people has done."""

    message: str
    id: Tag = None


class KnownPerson(Record, frozen=True):
    """Somebody whom the room knows, and whether they are connected."""

    name: str
    face: str
    here: bool


class People(Notice, frozen=True):
    """Answers `ask_people`, in the order of the names."""

    people: tuple[KnownPerson, ...]
    id: Tag = None


class Error(Notice, frozen=True):
    """A refusal. `message` is a sentence fit to show to a player."""

    code: str
    message: str
    id: Tag = None


class Ping(Notice, frozen=True):
    """Wants a `pong` at once. `rtt_ms` gives the table's round trips, by seat."""

    n: int
    rtt_ms: tuple[int | None, ...] = ()
    #: This client's own, in any game and in the lobby.
    own_rtt_ms: int | None = None


class Slowed(Notice, frozen=True):
    """The client has passed the rate limit. Nothing is lost, but its lines are read more slowly."""

    message: str


class Listing(Record, frozen=True):
    """One table as the lobby shows it."""

    table: str
    game: str
    phase: Annotated[Phase, _IF_NEW_PAUSED]
    seats: int
    people: tuple[str, ...]
    #: How many more people could sit, now or at the next hand.
    free: int
    watchers: int = 0
    locked: bool = False
    #: Whether this client's identity has a seat there.
    yours: bool = False
    #: What is played there and for what, in words: "No-limit hold'em", "Blinds $5 and $10".
    title: str = ""
    stakes: str = ""
    #: How many of its players are connected.
    here: int = 0
    #: Whether it is the room's main table, to which the invitation and the TV lead.
    main: bool = False
    #: With `yours`, whether another of this person's devices is in that seat just now.
    occupied: bool = False
    #: Whether to sit down is to enter a tournament late, which cannot be taken back.
    late: bool = False
    #: Whether the host has removed this client's person from the game there.
    removed: bool = False
    #: Whether its game is written with the kit, so that any client can play it.
    kit: bool = False
    #: What it costs to sit down, such as "€20.00", if the game is for money.
    price: str = ""
    #: The date of a night for money that was never ended, as 2026-12-31.
    unfinished: str = ""
    #: What people call it by. It is the same for everybody, until the daemon stops.
    number: int = 0


class HouseGame(Record, frozen=True):
    """A game that the room keeps ready. The one that was played last may have no name."""

    name: str
    game: str
    settings: Wire


class Lobby(Notice, frozen=True):
    """The tables in the room, and the names of the people who are connected."""

    tables: tuple[Listing, ...]
    people: tuple[str, ...] = ()
    #: The one that was played last comes first.
    house_games: tuple[HouseGame, ...] = ()


class Left(Notice, frozen=True):
    """The client is no longer at the table. `message` says why, unless it asked to leave."""

    table: str
    message: str = ""
    #: The table to which the host has taken everybody. Its first update follows.
    to: str = ""


class Player(Record, frozen=True, omit_defaults=True):
    """Whoever holds a seat. A computer's `skill` is given only where it is no secret."""

    name: str
    kind: Annotated[Literal["person", "bot", "ai"], Meta(extra={"otherwise": "bot"})]
    ready: bool = False
    #: Not connected. The seat is kept.
    away: bool = False
    sitting_out: bool = False
    voice: Voice | None = None
    skill: str | None = None
    style: Style | None = None
    #: Those of the wishes in `prefer` that are on.
    prefers: tuple[str, ...] = ()
    #: The seconds left in the player's time bank.
    bank_s: int = 0
    face: str = ""
    #: Has left, and no computer plays the seat.
    gone: bool = False
    purchase: nights.Purchase | None = None
    #: Sat down before the buy-in was set or changed, and has not been ready since.
    new_price: bool = False


class Halt(Record, frozen=True):
    """Why a table is paused."""

    #: One of asked, silent, empty, unfinished, disk or resuming.
    reason: str
    message: str
    #: The seat that asked, or whose link is silent.
    seat: int | None = None
    #: Real time from this update until play resumes, or until a silent seat may be claimed.
    wait_ms: int | None = None


class Ledger(Notice, frozen=True, kw_only=True):
    """A night of poker by person, the first place first. Its nets and its money add up to 0."""

    night: str
    title: str
    format: nights.Format = "cash"
    over: bool
    hands: int = 0
    #: What a first stack holds in chips and, unless the game is for play, what it costs.
    first_stack: int
    buy_in: int | float | None = None
    #: None if no money is owed for this night.
    currency: str | None = None
    #: Whether each chip is a cent, and is written as one.
    shows_money: bool = False
    #: Whether its money goes on the tab when it ends. It may be left off later.
    for_tab: bool = False
    rows: tuple[nights.LedgerRow, ...] = ()
    #: Empty without a currency, and in a tournament until it is over.
    payments: tuple[nights.Payment, ...] = ()
    #: Once it is over, unless the tab asks for just those payments.
    tab: nights.OnTheTab | None = None
    corrections: tuple[nights.Correction, ...] = ()
    cancelled: tuple[nights.Cancellation, ...] = ()
    split: nights.SplitBy | None = None
    biggest_pot: nights.Highlight | None = None
    worst_beat: nights.Highlight | None = None
    #: The numbers of the hands after which the graph has a point.
    graph_hands: tuple[int, ...] = ()
    graph: tuple[nights.Line, ...] = ()
    id: Tag = None


class Club(Notice, frozen=True):
    """The leaderboards, the best first, and past nights, the latest first."""

    #: Such as "October to December 2026".
    season: str
    this_season: tuple[nights.Rank, ...]
    all_time: tuple[nights.Rank, ...]
    past: tuple[nights.PastNight, ...]
    more: bool = False
    id: Tag = None


class Tab(Notice, frozen=True):
    """The fewest payments that would settle all past nights. Then the payments that have been
    made and the nights that count, the latest first."""

    payments: tuple[nights.Debt, ...]
    history: tuple[nights.TabEntry, ...] = ()
    more_history: bool = False
    nights: tuple[TabNight, ...] = ()
    more_nights: bool = False
    unfinished: tuple[UnfinishedNight, ...] = ()
    id: Tag = None


class Update(Notice, Generic[SettingsT, ViewT], frozen=True, kw_only=True):
    """All that one viewer may know of a table, and what just happened there."""

    table: str
    game: str
    seq: int
    #: None for a watcher.
    seat: int | None
    phase: Annotated[Phase, _IF_NEW_PAUSED]
    #: Goes up with each hand or round dealt at the table, and never goes back.
    round: int = 0
    #: The play clock, which stands still during a pause and while the daemon is down.
    clock_ms: int = 0
    settings: SettingsT
    players: tuple[Player | None, ...]
    watchers: tuple[str, ...] = ()
    #: Those of the watchers who will have a seat at the next hand, the first first.
    queue: tuple[str, ...] = ()
    #: For a watcher who is in that queue, or whose own seat is being kept for them. It is
    #: `screen` for a shared screen, which can have no seat.
    own_seat: OwnSeat | None = None
    #: The seat's cards were dealt to another device, so this viewer plays them without seeing them.
    unseen: bool = False
    #: The seat of the table's host.
    host: int | None = None
    #: Whether advice is allowed now.
    advice: bool = False
    #: On the play clock: when the turn runs out, or in `between` when play goes on by itself.
    due_ms: int | None = None
    halt: Halt | None = None
    events: tuple[Event, ...] = ()
    view: ViewT
    legal: tuple[Action, ...] = ()
    #: The `id` of this viewer's action that the update shows.
    acted: Tag = None
    #: The names that a device has asked to `be`, and for which this table's host may vouch.
    claims: tuple[str, ...] = ()
    #: The tag of the shared screen that speaks for the computers. Other screens then keep quiet.
    speaker: str = ""
    #: The name of the house game that is played here, if it is one.
    house_name: str = ""
    #: The host has said that the game ends with this hand.
    last_hand: bool = False
    tournament: nights.Tournament | None = None
    entry: nights.Entry | None = None
    #: Once a game of poker is over.
    ledger: Ledger | None = None
    #: An earlier night whose results the viewer has yet to put away.
    results: str = ""


class Patch(Notice, frozen=True):
    """For a client that asked: an update, with only what has changed since the one before."""

    seq: int


class Advice(Notice, frozen=True):
    """What `skill` would do at update `seq`, and why."""

    seq: int
    skill: str
    action: Wire
    reason: str = ""
    id: Tag = None
    #: The skill that was asked, if it had no time and `skill` has answered in its place.
    asked: str | None = None
    #: At poker, from `expert`: the share of the pot that the hand wins against the betting so far.
    wins: float | None = None


class Par(Notice, frozen=True):
    """What `skill` scores on the cards of the game just played."""

    skill: str
    score: int
    id: Tag = None


class Stats(Notice, frozen=True):
    """Each seat's counters for this game, and the asker's over all games in the room."""

    seats: tuple[dict[str, int], ...]
    career: dict[str, int]
    #: Rows of a round's number in this game and every seat's standing after it, thinned to fit.
    chart: tuple[tuple[int, tuple[int, ...]], ...]
    id: Tag = None


class HighScore(Record, frozen=True):
    name: str
    points: int
    time_ms: int
    #: As 2026-12-31.
    date: str
    #: Whether it comes from the asker's latest game.
    new: bool = False


class Scores(Notice, frozen=True):
    """A high score table, the best first."""

    game: str
    board: str
    entries: tuple[HighScore, ...]
    id: Tag = None


class History(Notice, frozen=True):
    """Hands in the format asked for. While `more`, ask again with `last` as the `after`."""

    hands: tuple[str, ...]
    last: int
    more: bool = False
    id: Tag = None


class Invitation(Notice, frozen=True):
    """Where a phone's browser is to go."""

    link: str
    id: Tag = None
    #: Whether the part after the # is needed, as it is in a room with a password.
    needed: bool = True
    #: The same link at the room's other addresses, for when phones cannot reach the first.
    others: tuple[str, ...] = ()


class Hands(Notice, frozen=True):
    """Some of the night's `count` hands, the latest first."""

    hands: tuple[nights.PastHand, ...]
    count: int
    id: Tag = None


class Recalled(Notice, frozen=True):
    """An earlier hand, as a list of `update` messages."""

    updates: tuple[Wire, ...]
    id: Tag = None


class Reviewed(Notice, frozen=True):
    """What the coach says of each of the player's decisions in one hand."""

    number: int
    verdicts: tuple[Verdict, ...]
    #: What the player won, and how much of that was luck when all in.
    net: int = 0
    luck: int = 0
    id: Tag = None


class SheetNotice(Notice, frozen=True, tag="sheet"):
    """Answers `ask_sheet` and `fill_in`, whose `sheet` and `about` it repeats."""

    sheet: str
    about: str = ""
    #: None once a form has been carried out.
    body: Sheet | None = None
    #: Then, a sentence that says what was done.
    done: str = ""
    id: Tag = None


NOTICES: Final = by_tag(Notice.__subclasses__())
