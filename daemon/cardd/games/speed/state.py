"""Where every card lies, and what may be seen of that. The last card of a list is its top."""

from msgspec import Struct, field

from cardproto.cards import DECK, Card
from cardproto.games.speed import STACKS, Countdown, Hand, Outcome, View, fits


class Side(Struct):
    """One player's cards and figures."""

    stacks: list[list[Card]] = field(default_factory=lambda: [[] for _ in range(STACKS)])
    side: list[Card] = field(default_factory=list)
    wins: int = 0
    reactions: int = 0
    reacting_ms: int = 0
    quickest_ms: int | None = None
    #: When a flip or the other player gave it a play that it has yet to answer.
    opened_ms: int | None = None

    @property
    def tops(self) -> list[Card]:
        return [stack[-1] for stack in self.stacks if stack]

    @property
    def left(self) -> int:
        return sum(map(len, self.stacks))

    def react(self, made_ms: int) -> None:
        """Times a play, if it answers an opening. The later cards of a run do not count."""
        if self.opened_ms is not None and made_ms > self.opened_ms:
            took_ms = made_ms - self.opened_ms
            self.reactions += 1
            self.reacting_ms += took_ms
            self.quickest_ms = min(took_ms, self.quickest_ms or took_ms)

    def hand(self) -> Hand:
        return Hand(
            tops=tuple(map(top, self.stacks)),
            sizes=tuple(map(len, self.stacks)),
            side=len(self.side),
            wins=self.wins,
            reactions=self.reactions,
            reacting_ms=self.reacting_ms,
            quickest_ms=self.quickest_ms,
        )


class State(Struct):
    round: int = 0
    sides: tuple[Side, Side] = field(default_factory=lambda: (Side(), Side()))
    centre: tuple[list[Card], list[Card]] = field(default_factory=lambda: ([], []))
    #: Whether the side piles were made from the centre, so that everyone has seen their cards.
    shuffled: bool = False
    countdown: Countdown | None = None
    due_ms: int | None = None
    flips: int = 0
    began_ms: int | None = None
    outcome: Outcome | None = None
    over: bool = False
    champion: int | None = None

    @property
    def piles(self) -> tuple[Card | None, Card | None]:
        return top(self.centre[0]), top(self.centre[1])

    def can_play(self, seat: int) -> bool:
        piles = self.piles
        return any(fits(card, on) for card in self.sides[seat].tops for on in piles)

    def view(self) -> View:
        first, second = self.sides
        known = {*first.side, *second.side} if self.shuffled else None
        return View(
            round=self.round,
            piles=self.piles,
            centre=(tuple(self.centre[0]), tuple(self.centre[1])),
            seats=(first.hand(), second.hand()),
            shuffled=tuple(card for card in DECK if card in known) if known else (),
            countdown=self.countdown,
            due_ms=self.due_ms,
            flips=self.flips,
            began_ms=self.began_ms,
            outcome=self.outcome,
            over=self.over,
            champion=self.champion,
        )


def top(cards: list[Card]) -> Card | None:
    return cards[-1] if cards else None
