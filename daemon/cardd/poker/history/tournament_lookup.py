"""Which tournament a stored hand belongs to.

A record of version 3 says so itself. For a hand that 0.2.0 stored, it is worked out from the night
in which the hand was played or, without that, from the round alone.
"""

from cardd.poker.night.director import Director
from cardd.poker.night.levels import level
from cardd.poker.rules.lineup import TournamentHand
from cardd.poker.rules.results import HandRecord
from cardd.store.club import night_id
from cardd.store.history import Round
from cardproto.games.poker_settings import stakes_at
from cardproto.hands import VARIANTS

#: A tournament's id as a night, and its director.
Tournament = tuple[str, Director]


def tournament_of(
    table: str, played: Round, record: HandRecord, known: Tournament | None
) -> TournamentHand | None:
    """None for a hand of a cash game. A level or a buy-in that cannot be known is 0."""
    if record.version != 2:
        return record.tournament
    # A tournament's chips are nobody's winnings, so its hands count no net.
    if any("net" in tally for tally in played.result.tallies):
        return None
    if known and table in known[1].ids:
        night, director = known
        number = director.ids.index(table) + 1
        return TournamentHand(night, number, _level(director, record), director.settings.entry_fee)
    # Nor does a cash game's hand in which no stack changed, so such a hand tells nothing.
    if record.finishing_stacks != record.terms.stacks:
        return TournamentHand(night_id(table, played.game_number), 1, 0, 0)
    return None


def _level(director: Director, record: HandRecord) -> int:
    """The first level that had the hand's stakes."""
    rules = VARIANTS[record.terms.variant]
    for number in range(director.schedule.level + 1):
        blinds = level(director.settings, director.began, number)
        if stakes_at(blinds, rules) == record.terms.stakes:
            return number + 1
    return 0
