"""Any game that is written with the kit, in sentences."""

from typing import ClassVar, Final

from cardproto.base import Action, Event
from cardproto.board import Board, Zone
from cardproto.cards import card_name
from cardproto.events import Joined, SatOut
from cardproto.kit import ANY_MOVE, Choices, Dealt, Happened, Move, Scored, Settings, View
from cardproto.text import printable
from cardscene.board.words import BoardWords
from cardscene.headline import dotted
from cardscene.kit import typed
from cardscene.kit.board import KitUpdate, news_words, prompt_of, winning_words
from cardscene.kit.choices import COUNTERS, value_words
from cardscene.kit.names import figure, named, side_name, sides
from cardscene.settings import unusual
from cardscene.words import AnyUpdate, does, listed, name

#: English does these with a card, where it plays or discards the card itself.
_DONE_WITH_A_CARD: Final = ("knock", "go_out", "open", "attack", "defend")


class KitWords(BoardWords[Settings, View]):
    tagline = how_to_play = ""
    commands: ClassVar[dict[str, str]] = {
        "play Qs": "make a move that the prompt names; just Qs will do if only one move takes it",
        "pass Qs 10h 2d": "the same for a move that takes several cards",
        "bid 3": "the same for a number, a suit, a rank or a player's name",
    }

    def house_rules(self, update: KitUpdate) -> str:
        """Only the room has the game's own settings, so they are told from the view."""
        common = unusual(update.settings, known=update.view.about.house_rules)
        return dotted(common, printable(update.view.about.unusual))

    def tell(self, event: Event, update: KitUpdate) -> str | None:
        match event:
            case Dealt(deal, dealer):
                return f"Deal {deal}. {does(update, dealer, 'deal')}."
            case Happened(text):
                return None if _is_replaced(event, update) else news_words(text, update)
            case SatOut(seat, True) if seat == update.seat:
                return "The computer plays for you until you are back."
            case SatOut(seat, True):
                return f"The computer plays for {name(update, seat)} meanwhile."
            case SatOut(seat, False) if seat != update.seat and _has_rejoined(seat, update):
                return None
            case Scored((), winners):
                return f"{_totals(update)}{winning_words(update, winners)}." if winners else None
            case Scored(points, winners):
                totals = [
                    f"{side_name(update, side)}: {figure(points[side[0]])}, "
                    f"for {figure(update.view.scores[side[0]])} in all."
                    for side in sides(update)
                ]
                return " ".join([*totals, f"{winning_words(update, winners)}." if winners else ""])
        return super().tell(event, update)

    def concerns_viewer(self, update: KitUpdate) -> bool:
        mark = f"{{{update.seat}}}"
        return any(
            not isinstance(event, Happened) or event.instead or mark in event.text
            for event in update.events
        )

    def is_same_turn(self, before: KitUpdate, update: KitUpdate) -> bool:
        """While everybody moves at once, the others' moves change nothing for the player."""
        since = update.view.history[len(before.view.history) :]
        has_moved = any(made.seat == update.seat for made in since)
        was, now = ((each.round, each.legal, each.view.own) for each in (before, update))
        return was == now and not has_moved

    def prompt(self, update: AnyUpdate) -> str:
        if ANY_MOVE in update.legal:
            return "You cannot see these cards. Type any move, and one is made for you."
        choices = update.view.own.choices
        return " ".join([prompt_of(update), *(_listing(each, update) for each in choices)])

    def moves_to_type(self, update: KitUpdate) -> list[str]:
        """Only the room knows which moves the game has, so an example waits for the turn."""
        if not update.legal or ANY_MOVE in update.legal:
            return ["your prompt names them when it is your turn"]
        example = self.describe(update.legal[0], update).lower()
        return [f"any that your prompt names, such as {example}"]

    def hand(self, update: AnyUpdate) -> str:
        return " ".join(filter(None, [super().hand(update), named(update.view.own.note, update)]))

    def shared_zones(self, board: Board) -> list[Zone]:
        """The counters are only a screen's way to pick a bid or a suit."""
        return [zone for zone in super().shared_zones(board) if zone.id != COUNTERS]

    def describe(self, action: Action, update: AnyUpdate) -> str:
        assert isinstance(action, Move)
        parts = action.parts()
        cards = [*filter(None, [parts.pop("card", None)]), *parts.pop("cards", ())]
        others = [value_words(*pair, update) for pair in reversed(parts.items())]
        verb = action.do.replace("_", " ").capitalize()
        if cards and action.do in _DONE_WITH_A_CARD:
            verb += " with"
        return " ".join(filter(None, [verb, listed([card_name(card) for card in cards]), *others]))

    def parse(self, line: str, update: AnyUpdate) -> Action | None:
        return typed.move_in(line, update)


def has_tricks(update: KitUpdate) -> bool:
    return any(plan.layout == "trick" for plan in update.view.about.zones)


def trick_words(update: KitUpdate, *, last: bool) -> str:
    """Who played what to the trick on the table, or to the one before."""
    if not has_tricks(update):
        return "This game has no tricks."
    on_table = next(each for plan, each in update.view.contents() if plan.layout == "trick")
    trick = update.view.last_trick if last else on_table
    played = [
        card_name(card) + ("" if seat is None else named(f" from {{{seat}}}", update))
        for card, seat in zip(trick.cards, trick.by, strict=False)
    ]
    if not played:
        return "No trick has been taken in this deal." if last else "Nobody has led yet."
    return f"{'Last trick' if last else 'Trick'}: {listed(played)}."


def _totals(update: KitUpdate) -> str:
    """It is empty in a game that has kept no score."""
    scores = update.view.scores
    each = (f"{side_name(update, side)}: {figure(scores[side[0]])}. " for side in sides(update))
    return "".join(each) if any(scores) else ""


def _has_rejoined(seat: int, update: KitUpdate) -> bool:
    """That is told too, in the same words."""
    return any(isinstance(event, Joined) and event.seat == seat for event in update.events)


def _is_replaced(event: Happened, update: KitUpdate) -> bool:
    pairs = zip(update.events, update.events[1:], strict=False)
    return any(
        first is event and isinstance(then, Happened) and then.instead for first, then in pairs
    )


def _listing(choice: Choices, update: KitUpdate) -> str:
    """One kind of move and what it takes, as in "Play: two of clubs or ace of clubs."."""
    lists = []
    for part, values in choice.parts().items():
        if part in ("card", "cards"):
            words = [card_name(card) for card in values]
        elif part in ("tricks", "number") and len(values) == max(values) - min(values) + 1 > 2:
            words = [f"{min(values)} to {max(values)}"]
        else:
            words = [value_words(part, value, update) for value in values]
        lists.append(" or ".join(filter(None, [", ".join(words[:-1]), words[-1]])))
    verb = choice.do.replace("_", " ").capitalize()
    if not lists:
        verb = named(choice.label, update)
    if choice.cards:
        count = choice.most if choice.least == choice.most else f"{choice.least} to {choice.most}"
        verb = f"{verb} {count} of"
    return f"{verb}: {'; '.join(lists)}." if lists else f"{verb}."


WORDS = KitWords()
