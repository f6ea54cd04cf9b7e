"""Reads and reviews a file of hands for the window, which runs this as a child and reads its lines.

    python -m cardd.poker.commands.review_feed FILE [NAME]

The stories of all the hands come first, since they take a moment. The reviews follow, the latest
hand first. It ends by itself, or when nobody reads it any more.
"""

from cardkit.numpy_threads import default_to_one_thread

# This must come before the imports below, which load NumPy.
# ruff: noqa: E402
default_to_one_thread()

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from cardd.poker.commands import written_reviews
from cardd.poker.history import hand_story
from cardd.poker.history.hand_files import Entry, each_hand
from cardd.poker.history.script import Replayed
from cardproto.base import Refused
from cardproto.notation import Notation
from cardscene.poker.hand_file import FileNews, Judged, Opened, Told, Unreadable


def news(path: Path, chosen: str | None) -> Iterator[FileNews]:
    """`chosen` is who the reader has said that they are."""
    hands, asked = dict[int, Replayed](), dict[str, None]()
    try:
        for number, entry in enumerate(each_hand(path, chosen), start=1):
            asked |= dict.fromkeys(entry.possible_owners)
            yield _told(number, entry, hands, chosen)
    except Refused as refused:
        yield Unreadable(refused.message)
    owners = Counter(each.owner for each in hands.values() if each.owner)
    known = Counter(name for each in hands.values() for name in _with_known_cards(each))
    # A site tells its player's own cards in every hand, whatever name they went by in it.
    names = [chosen] if chosen and chosen not in owners else list(owners)
    own = {n: each for n, each in hands.items() if set(names).intersection(each.script.names)}
    in_cents = any(each.script.unit > 1 for each in own.values())
    notation = Notation(next((each.script.currency for each in own.values()), ""), 2 * in_cents)
    choices = tuple(asked) or tuple(name for name, _ in known.most_common())
    yield Opened(tuple(names), choices, len(own), notation)
    for number, played in reversed(own.items()):
        yield _judged(number, played, names, 10**notation.decimals)


def _told(number: int, entry: Entry, hands: dict[int, Replayed], chosen: str | None) -> Told:
    heading = entry.heading or entry.number
    try:
        played = hands[number] = entry.play()
    except Refused as refused:
        return Told(number, heading, trouble=refused.message)
    script, hand = played.script, played.hand
    winners = dict.fromkeys(script.names[share.seat] for share in hand.shares)
    reader = chosen if chosen in script.names else played.owner
    own_cards = hand.known(script.names.index(reader)) if reader else ()
    notation = Notation(script.currency, 2 * (script.unit > 1))

    def sums(chips: int) -> str:
        return notation.written(round(script.written(chips) * 10**notation.decimals))

    lines = tuple(hand_story.lines(script, hand, sums))
    return Told(number, heading, hand.variant.title, lines, own_cards, hand.board, tuple(winners))


def _with_known_cards(played: Replayed) -> list[str]:
    cards = played.hand.cards
    return [
        name for seat, name in enumerate(played.script.names) if cards[seat] and all(cards[seat])
    ]


def _judged(number: int, played: Replayed, names: list[str], parts: int) -> Judged:
    name = played.owner if played.owner in names else min(set(names) & {*played.script.names})
    seat = played.script.names.index(name)
    if played.hand.phase != "done":
        return Judged(number, why_not="The coach does not judge a hand that is not finished.")
    try:
        found = written_reviews.verdicts(played, [seat])
    except Refused as refused:
        return Judged(number, why_not=refused.message)
    reviewed = written_reviews.reviewed(played, seat, found, number, parts)
    return Judged(number, reviewed, played.unjudged)


if __name__ == "__main__":
    for each in news(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else None):
        sys.stdout.buffer.write(msgspec.json.encode(each) + b"\n")
        sys.stdout.buffer.flush()
