"""Players in fixed seats, playing one deal after another on a play clock that never waits."""

from collections.abc import Sequence
from typing import Any, Final

from cardd.arena.entrants import Contestant
from cardd.arena.scoring import scoring
from cardd.games import rules
from cardd.games.chance import SeededChance
from cardd.games.computer import Choice
from cardd.games.game import Lineup, Now, Told
from cardkit.bot_guard import WAIT_S, GuardedBot
from cardproto.base import Action, Refused
from cardproto.games import spec
from cardproto.notices import Player, Update
from cardproto.settings import Settings

#: How long a bot's move takes in a real-time game, however fast its machine, so that runs repeat.
BOT_REACTION_MS: Final = 500
#: A real-time game that nobody brings to an end is a draw.
_LONGEST_GAME_MS: Final = 60 * 60_000


class ArenaTable:
    def __init__(self, game: str, settings: Settings, players: Sequence[Contestant]) -> None:
        self._name, self._settings, self._players = game, settings, players
        self._spec, self._rules, self._measure = spec(game), rules(game), scoring(game).measure
        self._lineup = Lineup(tuple(range(len(players))))
        self._bots = {seat: bot for seat, bot in enumerate(players) if isinstance(bot, GuardedBot)}
        # Nobody is told who sits where.
        self._names = tuple(Player(f"Seat {seat}", "bot") for seat in self._lineup.seated)
        self._seq = self._round = 0
        #: How many games were called off.
        self.unfinished = 0
        self._told: list[Told] = []
        self._reaching: dict[int, Choice] = {}

    def play(self, seed: int) -> list[float]:
        """Each seat's measure from one fresh game, or in a drop-in game from its first hand."""
        game = self.game = self._rules(self._settings)
        self._now = Now(0, SeededChance(seed))
        self._reaching.clear()
        self.mixes: list[list[Any]] = [[] for _ in self._players]
        self._round += 1
        self._publish(game.start(self._lineup, self._now))
        while True:
            while game.stage == "playing":
                if self._now.ms > _LONGEST_GAME_MS:
                    self.unfinished += 1
                    return self._measure(self._settings, [0] * len(self._players))
                self._step()
            for seat, player in enumerate(self._players):
                if not isinstance(player, GuardedBot):
                    player.review(game.view(seat))
            if game.stage == "over" or self._spec.drop_in:
                return self._measure(self._settings, game.result().standings)
            self._round += 1
            self._publish(game.deal(self._lineup, self._now))

    def _step(self) -> None:
        """Plays whichever comes first: a move, or the rules' alarm."""
        game, now_ms = self.game, self._now.ms
        movers = game.movers() if self._spec.real_time else game.movers()[:1]
        moves = [
            # The seats take turns to win a dead heat.
            (max(choice.at_ms or 0, now_ms), (seat + self._seq) % len(self._players), seat, choice)
            for seat in movers
            if (choice := self._choice(seat))
        ]
        alarm_ms = game.alarm_ms
        if moves and (alarm_ms is None or min(moves)[0] < alarm_ms):
            at_ms, _, seat, choice = min(moves)
            self._now = self._now._replace(ms=at_ms)
            self._reaching.pop(seat, None)
            self._publish(self._act(seat, choice.action))
        elif alarm_ms is None:
            # Whoever could move is a bot that waits. Waiting must not save a lost game.
            seat = movers[0]
            self._now = self._now._replace(ms=now_ms + 1000 * WAIT_S)
            self._publish(self._act(seat, self._bots[seat].waited(self._update(seat))))
        else:
            self._now = self._now._replace(ms=max(now_ms, alarm_ms))
            self._publish(game.wake(self._now))

    def _choice(self, seat: int) -> Choice | None:
        game, player = self.game, self._players[seat]
        if not isinstance(player, GuardedBot):
            choice = player.choose(game.view(seat), game.legal(seat), self._now.ms)
            if choice.mix:
                self.mixes[seat].append(choice.mix)
            return choice
        action = player.act(self._update(seat))
        earlier = self._reaching.pop(seat, None)
        if action is None:
            return None
        if not self._spec.real_time:
            return Choice(action)
        fresh = Choice(action, at_ms=self._now.ms + BOT_REACTION_MS)
        self._reaching[seat] = earlier if earlier and earlier.action == action else fresh
        return self._reaching[seat]

    def _act(self, seat: int, action: Action) -> list[Told]:
        try:
            return self.game.act(seat, action, self._now)
        except Refused as refused:
            if seat not in self._bots:
                raise
            instead = self._bots[seat].overruled(self._update(seat), action, refused.message)
            return self.game.act(seat, instead, self._now)

    def _publish(self, told: list[Told]) -> None:
        self._seq += 1
        self._told = told
        for seat, bot in self._bots.items():
            if bot.watches:
                bot.see(self._update(seat))

    def _update(self, seat: int) -> Update[Any, Any]:
        return Update(
            table="arena",
            game=self._name,
            seq=self._seq,
            seat=seat,
            phase=self.game.stage,
            round=self._round,
            clock_ms=self._now.ms,
            settings=self._settings,
            players=self._names,
            events=tuple(event for event, audience in self._told if audience in ("all", seat)),
            view=self.game.view(seat),
            legal=self.game.legal(seat),
        )
