"""What a tournament has the rules do at one of its tables: set stacks, deal a hand, or end."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from cardd.games.game import Lineup
from cardd.poker.rules.game import Poker
from cardd.poker.rules.lineup import PokerLineup, TournamentHand
from cardd.table.journal import Amend, Deal, End, Input, Reseat, Start
from cardproto.games.poker import Settings
from cardproto.night import Level


class HandOrders(NamedTuple):
    game: Poker
    #: They hold from the next hand.
    settings: Settings
    #: By seat. A seat that is in a hand keeps its stack until a later step.
    stacks: dict[int, int]
    #: The blinds at which to deal now. With None, no hand is dealt.
    blinds: Level | None
    #: What the history of that hand is to say of the tournament.
    label: TournamentHand
    #: The winner's seat, once the tournament is over.
    champion: int | None

    def inputs(self, seated: Lineup) -> Iterator[Input]:
        game = self.game
        if self.settings != game.next_settings:
            yield Amend(self.settings.to_wire())
        now, in_hand = game.stacks(), game.dealt_in()
        stacks = {seat: chips for seat, chips in self.stacks.items() if seat not in in_hand}
        lineup = replace(PokerLineup.of(seated), stacks=stacks)
        if self.blinds:
            lineup = replace(lineup, level=self.blinds, tournament=self.label)
            yield Deal(lineup) if game.under_way else Start(lineup)
        elif game.under_way and any(now[seat] != chips for seat, chips in stacks.items()):
            yield Reseat(lineup)
        if self.champion is not None and game.stage == "between":
            yield End(self.champion)
