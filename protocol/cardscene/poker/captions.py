"""The short texts of the table: the status line, the pots, each seat's doings and the log."""

from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from cardproto.events import Announced
from cardproto.games.poker import BoughtIn, Move, View, rules_of
from cardproto.games.poker_awards import awards
from cardproto.games.poker_settings import stakes_at
from cardscene.headline import Headline, dotted
from cardscene.night import tournaments
from cardscene.night.pots import pot_words
from cardscene.poker import facts, purchases
from cardscene.poker.facts import PokerUpdate, capital
from cardscene.poker.words import WORDS, deed_words, divided_pots, win_words
from cardscene.words import counted, does, listed, name, with_article

LogKind = Literal["street", "move", "win"]

_DEEDS: Final = {
    "blind": "Blind",
    "straddle": "Straddles",
    "bring_in": "Brings in",
    "check": "Checks",
    "call": "Calls",
    "bet": "Bets",
    "raise": "Raises",
}
_MOST_POTS_ON_TABLE: Final = 2
_STATES: Final = {"all_in": "All in", "folded": "Folded", "away": "Sitting out", "out": "Out"}
#: By ranking, a reminder at the draw where it is not the highest hand that wins.
_LOW_AIMS: Final = {
    "badugi": "Low cards of different suits win",
    "ace_to_five": "The lowest hand wins",
    "deuce_to_seven": "The lowest hand wins",
}


class Doing(NamedTuple):
    """What a seat last did. Its price is apart, for a table that shows the chips beside it."""

    words: str
    price: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.words} {self.price}" if self.price else self.words


def status(update: PokerUpdate) -> tuple[str, bool]:
    """The line, and whether it calls on the player."""
    view, mine = update.view, update.seat is not None and update.seat == update.view.turn
    if view.stage == "done" and (event := update.tournament) and tournaments.is_talking(event):
        return f"Split the prizes?  ·  {tournaments.agreement(event)}", True
    if view.stage == "done" and update.phase == "between" and (why := hold_up(update)):
        return dotted(_ending(update), _no_low(view), why), False
    if view.stage == "done":
        return dotted(_ending(update), _no_low(view)), False
    if view.turn is None:
        return "All in" if any(each.status == "all_in" for each in view.seats) else "", False
    who = name(update, view.turn)
    if view.stage == "choosing":
        return "Your deal: choose the game" if mine else f"{who} is choosing the game", mine
    if view.stage == "drawing":
        most = facts.may_discard(view)
        drawing = f"Your draw: mark up to {most} cards" if mine else f"{who} is drawing"
        return dotted(drawing, _LOW_AIMS.get(rules_of(view).ranking, "")), mine
    bet = f"The bet is {update.settings.written(view.bet)}" if view.bet else "No bet yet"
    to_act = "Your turn" if mine else f"{who} to act"
    return f"{to_act}  ·  {bet}", mine


def _no_low(view: View) -> str:
    """Why one hand took all of a pot that might have been halved."""
    hands = [facts.shown(view, share.seat, share.run) for share in view.shares]
    shown = [hand for hand in hands if hand]
    lacks_low = shown and rules_of(view).high_low and not any(hand.low for hand in shown)
    return "No low" if lacks_low else ""


def street(view: View) -> str:
    """How far the hand has come, such as "The flop" or "Draw 2 of 3"."""
    if view.stage not in ("betting", "drawing"):
        return ""
    rules = rules_of(view)
    if not rules.streets[view.street].draw:
        return rules.streets[view.street].title
    if rules.draws == 1:
        return "The draw" if view.stage == "drawing" else "After the draw"
    number = sum(1 for each in rules.streets[: view.street + 1] if each.draw)
    which = f"draw {number} of {rules.draws}"
    return capital(which if view.stage == "drawing" else f"after {which}")


def result(update: PokerUpdate) -> str:
    """Who won, in a line that is short however many pots there were. Empty until the hand ends."""
    view, won = update.view, facts.takings(update.view)
    if len(won) < 2:
        return pots(update) if won else ""
    if len(won) > 2:
        return f"{len(won)} players share the pot"
    who = capital(listed(["you" if seat == update.seat else name(update, seat) for seat in won]))
    boards = {(share.run, share.seat) for share in view.shares}
    if view.second_board and len(boards) == 2:
        return f"{who} win a board each"
    shares_of_pots = {(share.pot, share.seat) for share in view.shares}
    undivided = len(shares_of_pots) == len({share.pot for share in view.shares})
    return f"{who} each win a pot" if undivided else f"{who} share the pot"


def side_pots(update: PokerUpdate) -> str:
    """How the pot divides, in a short line. Empty while there is only one."""
    if len(update.view.pots) < 2:
        return ""
    main, *sides = (update.settings.written(pot.amount) for pot in update.view.pots)
    side = f"Side {sides[0]}" if len(sides) == 1 else f"{len(sides)} side pots"
    return dotted(f"Main {main}", side)


def hold_up(update: PokerUpdate) -> str:
    """Why the next hand may be slow to come."""
    if purchases.awaits_rebuy(update):
        return "Waiting for a rebuy, or for the host"
    return tournaments.hold_up(update)


def owing(update: PokerUpdate) -> str:
    """What goes after the status line for a player who must pay to stay in."""
    view = update.view
    betting = view.stage == "betting" and view.turn is not None
    return f"You owe {update.settings.written(view.owed)}" if view.owed and betting else ""


def pots(update: PokerUpdate) -> str:
    view = update.view
    if won := facts.takings(view):
        if len(won) == 1:
            ((seat, amount),) = won.items()
            return f"{does(update, seat, 'win')} {update.settings.written(amount)}"
        return _who_took(update)
    if len(view.pots) > 1:
        main, *sides = (update.settings.written(pot.amount) for pot in view.pots)
        return f"Main pot {main}  ·  Side {', '.join(sides)}"
    return f"Pot {update.settings.written(view.pot)}" if view.pot else ""


def _who_took(update: PokerUpdate) -> str:
    """The hands are left to the status line. Where pots are many, the log has the sum of each."""
    divided = divided_pots(update)
    told = [pot_words(replace(pot, holding=""), update.settings.written) for pot in divided]
    if len(divided) > _MOST_POTS_ON_TABLE:
        others = list(dict.fromkeys(name for pot in divided[1:] for name in pot.winners))
        told[1:] = [f"{len(divided) - 1} more to {listed(others)}"]
    return "  ·  ".join(told)


def doings(update: PokerUpdate) -> list[Doing]:
    """By seat, what it last did in this round, after how many cards it drew."""
    view, takings = update.view, facts.takings(update.view)
    priced = zip(view.moves, facts.totals(update), strict=True)
    last_moves = {move.seat: (move, total) for move, total in priced}
    found = []
    for seat, (held, player) in enumerate(zip(view.seats, update.players, strict=False)):
        if won := takings.get(seat):
            wins = f"★ Wins {update.settings.written(won)} {facts.half_won(view, seat)}"
            found.append(Doing(wins.rstrip()))
            continue
        deed, price = _STATES.get(held.status, ""), ""
        if held.status == "away" and player and not (player.sitting_out or player.away):
            deed = "Waiting"  # For the button to pass, or for their big blind.
        if not deed and seat in last_moves:
            deed, price = _last_deed(update, *last_moves[seat])
        if not deed and update.tournament and player and player.sitting_out:
            deed = "Sitting out"
        parts = []
        if player and player.away:
            parts.append("Left" if player.gone else "Offline")
        if held.drew is not None and held.status != "folded":
            parts.append(f"Drew {held.drew}" if held.drew else "Stood pat")
        found.append(Doing(" · ".join([*parts, deed] if deed else parts), price))
    return found


def shares(update: PokerUpdate) -> dict[str, str]:
    """By name, what a split would give each player, while one is talked about."""
    event = update.tournament
    if not (event and tournaments.is_talking(event)):
        return {}
    return {
        each.name: tournaments.share_words(event, each, update.settings) for each in event.split
    }


def _last_deed(update: PokerUpdate, move: Move, total: int) -> Doing:
    """Nothing for a move of an earlier round of betting."""
    view = update.view
    if move.deed == "muck":
        return Doing("Mucked")
    if move.street != view.street or view.stage != "betting" or move.deed not in _DEEDS:
        return Doing("")
    if move.deed == "check":
        return Doing(_DEEDS["check"])
    if move.deed == "raise" and facts.by_totals(view):
        return Doing(_DEEDS["raise"], f"to {update.settings.written(total)}")
    straddled = move.deed == "blind" and facts.posting(update, move.seat) == "straddle"
    deed = _DEEDS["straddle" if straddled else move.deed]
    return Doing(deed, update.settings.written(move.amount))


def how_to_play(view: View) -> str:
    """Omaha has one rule that a player of hold'em would not guess."""
    if view.stage != "choosing" and rules_of(view).omaha:
        return "Your hand is exactly two of your own four cards, with three from the board."
    return WORDS.how_to_play


def log(update: PokerUpdate) -> list[tuple[str, LogKind]]:
    """The hand so far. It is made from the view, so it is whole even after a rejoin."""
    view = update.view
    if view.stage == "choosing":
        return [(f"Hand {view.hand:,}: dealer's choice", "street")]
    streets, priced = rules_of(view).streets, [*zip(view.moves, facts.totals(update), strict=True)]
    lines: list[tuple[str, LogKind]] = [(how_to_play(view), "move")] if view.hand == 1 else []
    for number, street in enumerate(streets[: view.street + 1]):
        moves = [pair for pair in priced if pair[0].street == number]
        if len(antes := [move for move, _ in moves if move.deed == "ante"]) > 1:
            lines.append((f"{counted(len(antes), 'player')} ante", "move"))
        first = sum(earlier.board for earlier in streets[:number])
        last = first + street.board if number < len(streets) - 1 else None
        board = "  ".join(map(facts.symbol, view.board[first:last]))
        if moves or board or view.stage != "done":
            title = "The draw" if street.draw and rules_of(view).draws == 1 else street.title
            lines.append((f"{title}  {board}".rstrip(), "street"))
        for move, total in moves:
            if move.deed != "ante" or len(antes) == 1:
                text = deed_words(update, move.seat, move.deed, move.amount, total)
                if move.deed == "show":
                    text += f" {_shown(view, move.seat, final=number == len(streets) - 1)}"
                lines.append((text, "move"))
    if view.second_board:
        lines.append((f"Run again  {'  '.join(map(facts.symbol, view.second_board))}", "street"))
    if divided := divided_pots(update):
        return lines + [(pot_words(pot, update.settings.written), "win") for pot in divided]
    return lines + [(win_words(update, *won), "win") for won in facts.takings(view).items()]


def _shown(view: View, seat: int, *, final: bool) -> str:
    """A hand that was turned up early is not named before its last card has come."""
    cards = " ".join(map(facts.symbol, filter(None, facts.in_order(view, seat))))
    return (with_article(facts.holding(view, seat)) if final else "") or cards


def asides(update: PokerUpdate) -> list[tuple[str, LogKind]]:
    """Lines for the log that no view holds: chips bought, and what the host has changed."""
    news = (each for each in update.events if isinstance(each, BoughtIn | Announced))
    return [(told.rstrip("."), "move") for each in news if (told := WORDS.tell(each, update))]


def is_on_break(update: PokerUpdate) -> bool:
    """Whether a tournament's break has begun, and this table has finished its hand."""
    event = update.tournament
    return event is not None and event.state == "break" and update.view.stage == "done"


def headline(update: PokerUpdate) -> Headline:
    view, event = update.view, update.tournament
    if view.stage == "waiting" or update.phase == "over":
        return Headline()
    game, prices = stakes(update)
    if event and is_on_break(update):
        prices = tournaments.upcoming(event, update.settings)
    last = "Last hand" if update.last_hand else ""
    if not event:
        return Headline(dotted(last, game), prices=prices)
    if tournaments.is_talking(event):
        return Headline("Split the prizes?", event.split_due_ms, prices=prices)
    level, number = tournaments.level(event), tournaments.table_number(update)
    table = f"Table {number}" if number else ""
    variant = rules_of(view).title if update.settings.variant != view.variant else ""
    return Headline(dotted(last, level.start), level.due_ms, dotted(table, variant), prices)


def stakes(update: PokerUpdate) -> tuple[str, str]:
    """The hand and the game, and then its prices."""
    view = update.view
    if view.stage == "choosing":
        return f"Hand {view.hand:,} · Dealer's choice", ""
    variant = rules_of(view)
    sizes = facts.prices(update).sizes
    first, last = update.settings.written(sizes[0]), update.settings.written(sizes[-1])
    limits = {
        "three_sizes": f" · Bets {first} to {last}",
        "fixed_limit": f" · Bets {first}, {last}",
    }
    return f"Hand {view.hand:,} · {variant.title}", facts.stakes(update) + limits.get(
        variant.betting, ""
    )


def outlook(update: PokerUpdate) -> list[str]:
    """What is worth knowing of the game as a whole. The last line may give way to a countdown."""
    view, settings = update.view, update.settings
    if event := update.tournament:
        blinds = tournaments.upcoming(event, settings)
        # A hand keeps the blinds that it was dealt with, though the level has gone up.
        if view.stakes and view.stakes != stakes_at(event.blinds, rules_of(view)):
            blinds = tournaments.upcoming(event, settings, is_due=True)
        ahead = blinds, tournaments.next_break(event, settings)
        last = hold_up(update) or dotted(*ahead)
        return [tournaments.field(event, settings), tournaments.prizes(event, settings), last]
    rise = ""
    if settings.rise_every:
        left = settings.rise_every - (view.hand - 1) % settings.rise_every
        if settings.scale(view.hand + left) > view.scale:
            rise = f"The stakes rise in {counted(left, 'hand')}"
    terms = "Bets may run into debt" if facts.on_credit(update) else "Table stakes"
    if settings.rebuys:
        terms += " · Rebuys"
    watching = f"{len(update.watchers)} watching" if update.watchers else ""
    if why := hold_up(update):
        return [terms, watching, why]
    return [terms, rise, watching] if rise else [terms, watching, ""]


def _ending(update: PokerUpdate) -> str:
    view, won = update.view, facts.takings(update.view)
    if update.seat is not None and view.seats[update.seat].status == "out":
        return dotted("You are out of chips", _beaten_by(update, update.seat))
    if divided := divided_pots(update):
        hands = dict.fromkeys((listed(list(pot.winners)), pot.holding) for pot in divided)
        told = [f"{capital(who)}: {holding}" for who, holding in hands if holding]
        # Any more would not fit on a table. Each winner's seat names its hand too.
        return "  ·  ".join(told) if len(told) <= _MOST_POTS_ON_TABLE else ""
    hand = facts.shown(view, next(iter(won))) if won else None
    if hand:  # On a phone the line lies over the viewer's own cards, which may have lost.
        return f"Winning hand: {facts.holding(view, hand.seat)}"
    return "Nobody called" if won else ""


def _beaten_by(update: PokerUpdate, seat: int) -> str:
    """Such as "Bo had a flush, ace high". It is the hand that took the main pot."""
    for award in awards(update.view)[:1]:
        if award.holding and update.view.seats[seat].cards and seat not in award.seats:
            who = listed([name(update, winner) for winner in award.seats])
            return f"{who} had {with_article(award.holding)}"
    return ""
