"""The class that a game's file subclasses.

A game is its zones, which hold every card, and its variables, which are all public. It changes
only in `start`, `deal`, its `on_` methods, and a method that it has given to `pause`.

The same class serves twice. At a table it has an `Observer`, which notes who saw what and tells
the players. A game that a computer imagines has none, and so is cheap to copy and to play out.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Final, Self

from cardd.kit.facts import ATOMS, copied
from cardd.kit.mistakes import Mistake
from cardd.kit.offers import Offer
from cardd.kit.settings import Setting
from cardd.kit.zones import EVERYBODY, Declared, PerSeat, Shared, Zone, bits_of
from cardproto.cards import DECK, RANK_OF
from cardproto.kit import Made, Move

#: As `turn`, it lets every seat that has an offer move, in any order.
EVERYONE: Final = -1

#: A hand's usual order, in which the suits take turns in colour.
SUIT_ORDER: Final = "cdsh"
HAND_ORDER: Final = {card: 20 * SUIT_ORDER.index(card[1]) + RANK_OF[card] for card in DECK}

_append, _pop = list.append, list.pop


class Observer:
    """Follows a game. This one, which serves an imagined game, takes no notice of anything."""

    def moved(self, cards: Sequence[str], source: Zone, target: Zone, shown: bool) -> None: ...

    def learn(self, zone: Zone, lacks: int = 0, holds: int = 0) -> None: ...

    def said(self, text: str, parts: dict[str, Any]) -> None: ...

    def shuffled(self, cards: Sequence[str]) -> list[str]:
        raise NotImplementedError


class Inner:
    """What the kit keeps of a game, apart from the game's own variables."""

    __slots__ = ("ended", "lit", "observed", "observer", "points", "then", "winners", "zones")

    def __init__(self, zones: list[Zone], observer: Observer) -> None:
        self.zones = zones
        self.observer = observer
        #: Whether it is at a table, where a pause takes time and the observer must hear of all.
        self.observed = False
        #: During a pause, the name of the method that follows it, and the card that stands out.
        self.then = ""
        self.lit: str | None = None
        #: Once the deal has ended, its points. Once the game has, who won.
        self.ended = False
        self.points: list[int] = []
        self.winners: list[int] = []


class CardGame:
    """A subclass called GoFish is the game go_fish, "Go Fish". Its docstring is its help page."""

    #: The fewest and the most players, and how many a new table has. The default is the fewest.
    players: ClassVar[tuple[int, int]] = (2, 2)
    usual_players: ClassVar[int | None] = None
    #: A few words for the lobby, and how to play in a sentence or two.
    tagline: ClassVar[str] = ""
    rule: ClassVar[str] = ""
    #: Whether those who sit opposite each other play as one.
    partners: ClassVar[bool] = False
    lowest_wins: ClassVar[bool] = False
    #: For a built-in game. It goes up when the same moves would give another deal, and a deal that
    #: was saved under an earlier one is then dealt again. Any other game goes by its file's text.
    version: ClassVar[int] = 1

    #: Each deal begins with the whole deck here, shuffled.
    stock = Shared()

    _zone_kinds: ClassVar[dict[str, Declared]]
    _settings: ClassVar[dict[str, Setting[Any]]]
    #: The attributes that are not among a game's facts, because the kit keeps them itself.
    _kept: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        members: dict[str, Any] = {}
        for parent in reversed(cls.__mro__):
            members |= vars(parent)
        named = members.items()
        cls._zone_kinds = {name: each for name, each in named if isinstance(each, Declared)}
        cls._settings = {name: each for name, each in named if isinstance(each, Setting)}
        kept = ("seats", "dealer", "deal_number", "scores", "history", "_kit")
        cls._kept = frozenset((*kept, *cls._zone_kinds, *cls._settings))
        for name in cls._kept.intersection(dir(CardGame)) - {"stock"}:
            raise Mistake(f"Every game has something called {name}. Give yours another name.")

    def __init__(self, seats: int, settings: Mapping[str, Any] | None = None) -> None:
        """The kit makes a game. A game's file sets its variables in `start` and `deal`."""
        self.seats = range(seats)
        self.turn: int = 0
        self.dealer = 0
        self.deal_number = 0
        self.scores = [0] * seats
        #: For a computer player: the moves of this deal until it was asked, as everybody saw them.
        self.history: Sequence[Made] = ()
        for name, setting in self._settings.items():
            setattr(self, name, (settings or {}).get(name, setting.default))
        zones: list[Zone] = []
        for name, kind in self._zone_kinds.items():
            for seat in self.seats if isinstance(kind, PerSeat) else [None]:
                zones.append(Zone(kind.plan(name, seat), len(zones), kind.audience(seat)))
        self._kit = Inner(zones, Observer())
        self._name_zones()

    # What a game defines

    def deck(self) -> Sequence[str]:
        return DECK

    def start(self) -> None:
        """Sets the variables that last for a whole game."""

    def deal(self) -> None:
        """Deals from the stock, and sets `turn` and the variables of a deal."""
        raise Mistake("A game needs a method called deal.")

    def offers(self, seat: int) -> Iterable[Offer]:
        """What the seat may do. It is asked only in that seat's turn, and changes nothing."""
        raise Mistake("A game needs a method called offers.")

    def note(self, seat: int) -> str:
        """A few words under the player's name, for everybody."""
        return ""

    def own_note(self, seat: int) -> str:
        """A few words about the player's cards, for that player alone."""
        return ""

    def figures(self) -> Mapping[str, object]:
        """What stays in sight for everybody, by its label."""
        return {}

    def groups(self, cards: list[str]) -> Sequence[Sequence[str]]:
        """How a fan's cards are shown, with a gap between groups. They come sorted by suit."""
        return [cards]

    def group_name(self, cards: list[str]) -> str:
        """A short word for one of those groups, such as "Run". Loose cards have none."""
        return ""

    # A game's own sense, for its computer players. Each is given an imagined game.

    def worth(self, seat: int) -> float:
        """How well a play-out has gone for the seat: its side's points against the others'."""
        points, side = self.points, self.side(seat)
        if not points:
            return 0
        others = [points[other] for other in self.seats if other not in side]
        lead = sum(points[each] for each in side) / len(side) - sum(others) / len(others)
        return -lead if self.lowest_wins else lead

    def surprise(self, seat: int) -> float:
        """How badly the hand that is imagined for another seat fits its moves, such as its bid."""
        return 0

    def rule_of_thumb(self, seat: int, rng: Random) -> Move | None:
        """A quick move for any seat in a play-out. With None it is chosen at random."""
        return None

    def choose(self, seat: int, skill: str, rng: Random) -> Move | tuple[Move, str] | None:
        """The computer's move, perhaps with a reason for a hint. With None the kit searches."""
        return None

    # What a game calls

    def move(
        self, cards: str | Iterable[str], source: Zone, target: Zone, *, shown: bool = False
    ) -> None:
        """Whoever sees either zone sees the cards go. With `shown`, everybody does."""
        moved = [cards] if isinstance(cards, str) else list(cards)
        for card in moved:
            try:
                place = -1 if source[-1] == card else source.index(card)
            except (IndexError, ValueError):
                raise Mistake(f"A card is moved from {source.plan.id}, where it is not.") from None
            _append(target, _pop(source, place))
            if source.by:
                del source.by[place]
        if target.plan.layout == "trick":
            target.by += [source.plan.seat] * len(moved)
        if self._kit.observed:
            self._kit.observer.moved(moved, source, target, shown)

    def draw(self, target: Zone, count: int = 1) -> list[str]:
        """Moves cards from the top of the stock, as many of them as it has, and returns them."""
        cards = self.stock[: -count - 1 : -1]
        self.move(cards, self.stock, target)
        return cards

    def shuffle(self, zone: Zone) -> None:
        zone.fill(self._kit.observer.shuffled(zone))

    def reveal(self, zone: Zone) -> None:
        """Turns a zone up for everybody, until the next deal."""
        zone.audience = EVERYBODY

    def lacks(self, zone: Zone, cards: str | Iterable[str]) -> None:
        """Everybody can now tell that the zone has no card of this suit, rank or list."""
        if self._kit.observed:
            self._kit.observer.learn(zone, lacks=bits_of(cards))

    def holds(self, zone: Zone, cards: str | Iterable[str]) -> None:
        """Everybody can now tell that the zone has at least one card of this suit, rank or list."""
        if self._kit.observed:
            self._kit.observer.learn(zone, holds=bits_of(cards))

    def say(self, text: str, /, **parts: Any) -> None:
        """Tells everybody: `say("{seat} draws {card}.", seat=seat, card=card)`.

        A `card` or `cards` is named only to those who saw it move, or can see it now.
        """
        if self._kit.observed:
            self._kit.observer.said(text, parts)

    def name(self, seat: int) -> str:
        """Stands for a player in any text. Each screen puts in the name, or "you"."""
        return f"{{{seat}}}"

    def pause(self, then: Callable[[], None], lit: str | None = None) -> None:
        """Lets everybody look at the table for a moment, and then calls a method of the game."""
        name = getattr(then, "__name__", "")
        if getattr(self, name, None) != then:
            raise Mistake("Give pause one of the game's methods, as in self.pause(self.collect).")
        self._kit.then, self._kit.lit = name, lit

    def end_deal(self, points: Sequence[int]) -> None:
        """Adds the points, by seat, to `scores`. Another deal follows, unless the game ends."""
        if self._kit.ended:
            raise Mistake("end_deal is called twice in one deal.")
        if len(points) != len(self.seats) or any(type(each) is not int for each in points):
            raise Mistake("end_deal takes a list with a whole number for each seat.")
        self._kit.ended, self._kit.points = True, list(points)
        self.scores = [score + more for score, more in zip(self.scores, points, strict=True)]

    def end_game(self, winners: Iterable[int] | None = None) -> None:
        """After `end_deal`. The best score wins, unless the winners are given."""
        if not self._kit.ended:
            raise Mistake("Call end_deal, with the points of the last deal, before end_game.")
        best = min(self.scores) if self.lowest_wins else max(self.scores)
        leaders = [seat for seat in self.seats if self.scores[seat] == best]
        self._kit.winners = sorted(winners or leaders)

    def after(self, seat: int, steps: int = 1) -> int:
        """The seat that is so many places to the left."""
        return (seat + steps) % len(self.seats)

    def side(self, seat: int) -> list[int]:
        """The seat, and its partner if it has one, in the order of the seats."""
        if not self.partners:
            return [seat]
        return sorted((seat, self.after(seat, len(self.seats) // 2)))

    # For playing an imagined game

    @property
    def points(self) -> list[int]:
        """Those of this deal, by seat. It is empty until the deal has ended."""
        return self._kit.points

    def movers(self) -> list[int]:
        """The seats that are to move. There are none once the deal has ended."""
        if self._kit.ended or self._kit.then:
            return []
        if self.turn != EVERYONE:
            return [self.turn]
        return [seat for seat in self.seats if any(each.is_open for each in self.offers(seat))]

    def legal(self, seat: int) -> list[Move]:
        return [move for offer in self.offers(seat) if offer.is_open for move in offer.moves()]

    def make(self, seat: int, move: Move) -> None:
        """Carries out a move, which is not checked."""
        getattr(self, "on_" + move.do)(seat, **move.parts())
        kit = self._kit
        while kit.then and not kit.observed:
            then, kit.then = kit.then, ""
            getattr(self, then)()

    def copy(self) -> Self:
        """An imagined game that stands as this one does."""
        twin, kit = object.__new__(type(self)), self._kit
        shared = self._kept
        twin.__dict__ = {
            name: value if type(value) in ATOMS or name in shared else copied(value)
            for name, value in self.__dict__.items()
        }
        twin.scores = self.scores[:]
        twin._kit = inner = Inner([zone.twin() for zone in kit.zones], kit.observer)
        inner.then, inner.ended, inner.points = kit.then, kit.ended, kit.points
        twin._name_zones()
        return twin

    def _before_deal(self) -> None:
        self.deal_number += 1
        self.turn = self.after(self.dealer)

    def _name_zones(self) -> None:
        zones, first, seats = self._kit.zones, 0, len(self.seats)
        for name, kind in self._zone_kinds.items():
            if isinstance(kind, PerSeat):
                self.__dict__[name] = tuple(zones[first : first + seats])
                first += seats
            else:
                self.__dict__[name] = zones[first]
                first += 1
