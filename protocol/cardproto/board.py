"""A board: all that one viewer sees of a game, with nothing in it that only that game knows.

A board says what there is, whose it is and roughly where it lies. Each client has one renderer,
which chooses the sizes and turns the table so that the viewer sits at the bottom. A board has the
same zones in the same order for every viewer, so two viewers' boards differ only a little.

What the viewer may do is in the scene's offers. The board's `moves` say where each one is taken up.
"""

from typing import Any, Final, Literal

from cardproto.base import Record

#: The piece for a card that lies face down.
BACK: Final = "back"
#: The piece for a matchstick.
MATCH: Final = "match"


class Place(Record, frozen=True):
    """One spot in a zone, and what lies there."""

    #: A card such as "Qs", "back", "match", or "" for nothing. Any other text, such as "♠", is
    #: drawn on a round counter.
    piece: str = ""
    #: What players call the place when they type or speak: "C3". A card needs no name.
    name: str = ""
    #: What narration says of it, where its name and its piece are not enough.
    words: str = ""
    #: The option of a `pick` that it stands for. None stands for the piece itself.
    value: Any = None
    #: Why it cannot be picked just now. A card in a fan or a row is dimmed for it.
    refusal: str = ""
    #: A `lit` piece stands out, like the card that wins a trick. One that is `gone` has just been
    #: taken, and only a faint trace of it is left.
    state: Literal["plain", "lit", "gone"] = "plain"
    #: The seat that played the piece to a trick, or that took it away.
    seat: int | None = None
    #: In a fan or a row, it begins a new group, such as a meld, and has a space before it.
    gap: bool = False
    #: The name of the group that it is in, such as "Run". Such cards are drawn bound together.
    group: str = ""
    #: A word that is pinned on the piece, such as "Ahead", or the sign of a suit that it stands
    #: for in the place of its own.
    tag: str = ""


class Line(Record, frozen=True):
    """A row or a column of a grid, and what it scores."""

    name: str
    #: None while there is nothing to count.
    points: int | None = None
    note: str = ""


class Zone(Record, frozen=True):
    """Some places that belong together. A zone with no label and no places is not shown."""

    id: str
    #: A `fan` is a hand of overlapping cards, and a `row` lies side by side. A `pile` lists only
    #: its top few cards, the uppermost last. A `grid` lists its places row by row. In a `trick`
    #: each card lies towards the seat that played it.
    kind: Literal["fan", "row", "pile", "grid", "trick"]
    #: In front of its `seat`, in the `middle` of the table, or `aside`, out of the way of play.
    area: Literal["seat", "middle", "aside"]
    places: tuple[Place, ...] = ()
    #: Whose it is. The middle shows one seat's zones at a time: the viewer's own, or those of the
    #: plate that was pressed. A screen that several people share shows them side by side.
    seat: int | None = None
    label: str = ""
    #: How many it holds, where players want to know.
    count: int | None = None
    #: What a player is told who presses it while none of its moves is on offer.
    refusal: str = ""
    #: A grid's lines.
    rows: tuple[Line, ...] = ()
    columns: tuple[Line, ...] = ()
    #: The seat that held these cards, once the end of a deal has laid them out for everybody.
    shown_by: int | None = None


class Move(Record, frozen=True):
    """Where an offer is taken up: on a zone, or with no `zone` on a button of its own.

    A `press` is made on the zone as a whole. An `amount` counts off the last pieces of a row.
    A `pick` marks places, and is sent as soon as it has its most.
    """

    #: The id of one of the scene's offers.
    offer: str
    zone: str = ""
    #: The pick is sent by a button instead. It needs this if it may have fewer than its most, or if
    #: another open offer picks from the same zone.
    confirm: bool = False
    #: One word for the move, for marked pieces and narrow buttons: "Take", "Swap".
    verb: str = ""
    #: The piece that the move would put on the place that is picked.
    puts: str = ""


class Plate(Record, frozen=True):
    """How a seat stands. Its name and face are those of the update's player."""

    score: str = ""
    note: str = ""
    state: Literal["plain", "to_move", "won"] = "plain"
    #: Where plates are listed, the lowest comes first. Equals keep the order of their seats.
    rank: int = 0
    #: Partners have the same number, from 0, and are drawn with one colour and one sign.
    team: int | None = None


class Figure(Record, frozen=True):
    """A number that stays in sight, such as the score."""

    label: str
    value: str = ""
    note: str = ""
    #: On the play clock. If it is given, a countdown to it takes the place of the value.
    until_ms: int | None = None


class Entry(Record, frozen=True):
    """One line of a chart."""

    label: str
    value: str = ""
    note: str = ""
    lit: bool = False
    #: The seats that it is about, whose faces are drawn beside it.
    seats: tuple[int, ...] = ()
    #: These seats did best in the deal that has just ended.
    best: bool = False


class Chart(Record, frozen=True):
    """A short list to look things up in, such as what each hand scores."""

    title: str
    entries: tuple[Entry, ...]


class Result(Record, frozen=True):
    """How the game or the deal ended for the viewer."""

    title: str
    lines: tuple[str, ...] = ()
    #: The seats that have won the whole game. There are none at the end of a deal.
    winners: tuple[int, ...] = ()


class Board(Record, frozen=True, kw_only=True):
    """All that one viewer sees of a game that is played on the common board."""

    zones: tuple[Zone, ...]
    #: The seats are spread round a table, as any zone in the `seat` area needs. Otherwise their
    #: plates are listed.
    round_table: bool = False
    #: By seat. None is a seat that needs no plate.
    plates: tuple[Plate | None, ...] = ()
    moves: tuple[Move, ...] = ()
    #: What has just happened or what to do next, in a sentence or two.
    status: str = ""
    figures: tuple[Figure, ...] = ()
    charts: tuple[Chart, ...] = ()
    result: Result | None = None

    def plate(self, seat: int | None) -> Plate | None:
        return self.plates[seat] if seat is not None and seat < len(self.plates) else None
