"""Reads the text of PokerStars, which GGPoker and our own export for trackers also write.

A hand runs from its heading to the next. A name may hold any character, even a colon, so a line
is matched against the names of those who are seated. A line that moves no chips and shows no cards
is passed over, as chat is. If one that mattered is lost, the pot will not add up.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Final

from cardd.poker.history.sites.game_names import variant_named
from cardd.poker.history.sites.transcript import (
    NOTHING,
    SUM,
    Deed,
    Post,
    Transcript,
    amount,
    cards_in,
    credit,
)
from cardd.poker.history.text_files import broken

_HEADING: Final = r"(?:PokerStars(?: [A-Za-z]+){0,3}|GGPoker|Poker) (?:Hand|Game) #([\w-]+):"
SIGN: Final = re.compile(rf'^[ \t"\ufeff]*{_HEADING}', re.MULTILINE)
_ANY_HEADING: Final = re.compile(_HEADING)
#: No line that matters is nearly so long.
_LONGEST_LINE: Final = 500
_MOST_SEATS: Final = 23

_STAKES: Final = re.compile(rf"(?:\(|Limit, )({SUM})/({SUM})")
_CAP: Final = re.compile(rf"({SUM}) Cap\b")
_BUTTON: Final = re.compile(r"Seat #(\d{1,2}) is the button")
_SEAT: Final = re.compile(rf"Seat (\d{{1,2}}): (.+) \((-?)({SUM}) in chips[^()]*\)")
_MARK: Final = re.compile(r"\*\*\* ?(FIRST |SECOND |THIRD )?([\w -]+?) ?\*\*\*(.*)")
_BRACKETS: Final = re.compile(r"\[([^\[\]]*)\]")
_RUNS: Final = {None: 0, "FIRST ": 0, "SECOND ": 1, "THIRD ": 2}
_BOARD_STREETS: Final = {"FLOP": 1, "TURN": 2, "RIVER": 3}
_DROP: Final = re.compile(rf"Cash Drop to Pot ?: total ({SUM})")
_TAKEN: Final = re.compile(rf"\| (?:Rake|Jackpot|Bingo|Fortune|Tax) ({SUM})")

#: What may follow a player's name.
_POST: Final = re.compile(rf": (?:posts (?:the |a )?([a-z &]+?)|(straddle)) ({SUM})")
_BET: Final = re.compile(rf": (calls|bets|brings[ -]in for|raises|completes it)(?: ({SUM}))?")
_TO: Final = re.compile(rf" to ({SUM})")
_DRAW: Final = re.compile(r": (?:discards (\d) cards?|stands pat)")
_COLLECTED: Final = re.compile(rf" collected ({SUM}) from ")
_CASHED_OUT: Final = re.compile(rf" cashed out the hand for ({SUM})")
_FROM_THE_HOUSE: Final = re.compile(rf": (?:Receives|get compensation)[\w -]* \(({SUM})\)")
_TO_THE_HOUSE: Final = re.compile(rf": (?:Pays|pay premium)[\w -]* \(({SUM})\)")


def hands(lines: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """The number and the lines of each hand."""
    number, held = None, list[str]()
    for line in map(_as_written, lines):
        heading = _ANY_HEADING.search(line) if " #" in line else None
        # Files that were joined may have no line end between them. Chat could quote a heading.
        if heading and (heading.start() == 0 or line.startswith("Seat ")):
            if number is not None:
                yield number, [*held, line[: heading.start()]]
            number, held = heading[1], [line[heading.end() :]]
        elif line and number is not None:
            held.append(line)
    if number is not None:
        yield number, held


def _as_written(line: str) -> str:
    """Without the empty cells and the quotation marks that a spreadsheet adds."""
    line = line[:_LONGEST_LINE].replace("\xa0", " ").replace("\ufeff", "")
    line = unicodedata.normalize("NFC", line).strip().rstrip(",;\t ")
    if len(line) > 1 and line[0] == line[-1] == '"':
        return line[1:-1].replace('""', '"').strip()
    return line


def read(lines: list[str]) -> Transcript:
    reader = _Reader(lines[0])
    for line in lines[1:]:
        reader.take(line)
    return reader.finish()


def _game_in(heading: str) -> str:
    """A mixed game names this hand's in brackets, and a tournament's title may name any."""
    if mixed := re.search(r"\(([^(),]+ Limit)(?:\) +- Level|, [^()]*\d/)", heading):
        return mixed[1]
    before_stakes = re.split(r"\([^()]*\d[^()]*/|\(Button| - Level| - Match", heading)[0]
    before_stakes = before_stakes.rpartition("}")[2]  # A home game's club is named in braces.
    last_words = r"(?:6\+ |Fusion |Swap |Split )?Hold'em (?:No |Pot )?Limit *$"
    return found[0] if (found := re.search(last_words, before_stakes)) else before_stakes


class _Reader:
    def __init__(self, heading: str) -> None:
        self._hand = hand = Transcript(variant_named(_game_in(heading)))
        hand.tournament = "Tournament #" in heading
        if stakes := _STAKES.findall(heading):
            hand.stakes = tuple(map(amount, stakes[-1]))
            hand.currency = re.split(r"\d", stakes[-1][0])[0].strip()
        if cap := _CAP.search(heading):
            hand.cap = amount(cap[1])
        #: The longest come first, since one name may begin with another.
        self._names: list[str] = []
        self._street = 0
        self._in_summary = False
        self._own_table = self._any_all_in = False

    def take(self, line: str) -> None:
        hand = self._hand
        if self._in_summary:
            self._summary(line)
        elif mark := _MARK.match(line):
            self._mark(_RUNS[mark[1]], mark[2], mark[3])
        elif (seat := _SEAT.match(line)) and not (hand.posts or hand.deeds):
            stack = amount(seat[4])
            hand.seat(seat[2], int(seat[1]), -stack if seat[3] else stack)
            if len(hand.players) > _MOST_SEATS:
                raise broken(f"A table has {_MOST_SEATS} seats at most.")
            self._names = sorted(hand.players, key=len, reverse=True)
        elif line.startswith("Table ") and not hand.players:
            self._own_table = line.startswith("Table 'cardd ")
            hand.button = int(button[1]) if (button := _BUTTON.search(line)) else None
        elif line.startswith("Dealt to "):
            name, rest = self._named(line.removeprefix("Dealt to "), " [")
            if name and (groups := _BRACKETS.findall(rest)):
                hand.dealt.setdefault(name, []).append(cards_in(groups[-1]))
        elif drop := _DROP.match(line):
            hand.added += amount(drop[1])
        elif line.lower().startswith("hand cancelled"):
            raise broken("The site cancelled this hand.")
        else:
            name, rest = self._named(line, (": ", " collected ", " cashed out "))
            if name:
                self._player(line, name, rest)

    def finish(self) -> Transcript:
        self._hand.allows_debt = self._own_table and not self._any_all_in
        return self._hand

    def _named(self, line: str, follows: str | tuple[str, ...]) -> tuple[str, str]:
        """The name that begins the line, if any does, and the rest."""
        for name in self._names:
            if line.startswith(name) and line.startswith(follows, len(name)):
                return name, line[len(name) :]
        return "", line

    def _mark(self, run: int, title: str, rest: str) -> None:
        hand, groups = self._hand, _BRACKETS.findall(rest)
        if title == "SUMMARY":
            self._in_summary = True
        elif hand.variant.startswith(("stud", "razz")):
            if title.endswith(("STREET", "RIVER")) and (hand.deeds or hand.dealt):
                self._street += 1
            # When the deck runs short, the last card is dealt to the board.
            hand.boards[0] += cards_in(groups[-1]) if groups else ()
        elif title in _BOARD_STREETS:
            hand.lay(run, _BOARD_STREETS[title], cards_in(" ".join(groups)))
            self._street = _BOARD_STREETS[title]

    def _player(self, line: str, name: str, rest: str) -> None:
        hand, street = self._hand, self._street
        self._any_all_in |= rest.endswith("all-in")
        if rest.startswith((": folds", ": checks")):
            hand.deeds.append(Deed(line, street, name, "fold" if rest[2] == "f" else "check"))
            hand.see(name, _cards_after(rest))
        elif bet := _BET.match(rest):
            total = _TO.match(rest, bet.end())
            chips = amount(total[1] if total else bet[2] or rest)
            if bet[1] == "calls":
                hand.deeds.append(Deed(line, street, name, "call", chips))
            elif bet[1].startswith("brings"):
                hand.deeds.append(Deed(line, street, name, "bring_in", chips))
            else:
                hand.deeds.append(Deed(line, street, name, "raise", chips, is_total=bool(total)))
        elif post := _POST.match(rest):
            self._post(name, post[1] or post[2], post[3])
        elif draw := _DRAW.match(rest):
            thrown = _cards_after(rest) if draw[1] else ()
            hand.deeds.append(
                Deed(line, street, name, "draw", amount(draw[1] or "0"), thrown=thrown)
            )
        elif rest.startswith(": shows"):
            hand.see(name, _cards_after(rest))
            hand.showed.add(name)
        else:
            self._payment(name, rest)

    def _post(self, name: str, words: str, written: str) -> None:
        hand, chips = self._hand, amount(written)
        if "ante" in words:
            hand.posts.append(Post(name, "ante", chips))
        elif "&" in words:
            big = max((post.amount for post in hand.posts if post.kind == "big"), default=chips)
            live = min(chips, big)
            hand.posts += [Post(name, "dead", chips - live), Post(name, "late", live)]
        elif "missed" in words or "dead" in words:
            hand.posts.append(Post(name, "dead", chips))
        elif "straddle" in words:
            hand.posts.append(Post(name, "straddle", chips))
        elif "bomb" in words:
            hand.posts.append(Post(name, "ante", chips))
        else:
            hand.posts.append(Post(name, "small" if "small" in words else "big", chips))

    def _payment(self, name: str, rest: str) -> None:
        hand = self._hand
        if found := _COLLECTED.match(rest):
            credit(hand.collected, name, amount(found[1]))
        elif found := _CASHED_OUT.match(rest):
            credit(hand.insurance, name, amount(found[1]))
            hand.cashed_out.add(name)
        elif found := _FROM_THE_HOUSE.match(rest):
            credit(hand.insurance, name, amount(found[1]))
        elif found := _TO_THE_HOUSE.match(rest):
            credit(hand.insurance, name, -amount(found[1]))

    def _summary(self, line: str) -> None:
        """It adds the rake, and the cards of a hand that was mucked."""
        hand = self._hand
        if line.startswith("Total pot") and (taken := _TAKEN.findall(line)):
            hand.rake = sum(map(amount, taken), NOTHING)
        elif line.startswith("Seat "):
            name, rest = self._named(line.partition(": ")[2], " ")
            if name and (found := re.search(r" (?:mucked|showed) (\[.*)", rest)):
                hand.see(name, _cards_after(found[1]))


def _cards_after(words: str) -> tuple[str, ...]:
    return cards_in(found[1]) if (found := _BRACKETS.search(words)) else ()
