"""The room's hourly round: it closes tables that nobody comes back to, and deletes old rounds.

Age is judged by the room's running time, so a wrong date cannot clear anything away. Nothing is
done while the disk is in trouble.
"""

from typing import Final

from cardd.clocks import Alarm
from cardd.faults import log
from cardd.room.groups import Groups
from cardd.room.house_rules import HouseRules
from cardd.room.outbox import Outbox
from cardd.room.running_time import SAVE_EVERY_S, RunningTime
from cardd.room.tables import Tables
from cardd.table.services import Services

DAY_S: Final = 86_400
#: Old rounds are deleted so many at a time, so that no table feels it.
PRUNE_BATCH: Final = 200
_BETWEEN_BATCHES_S: Final = 0.05


class Housekeeping:
    def __init__(
        self,
        rules: HouseRules,
        services: Services,
        outbox: Outbox,
        running: RunningTime,
        tables: Tables,
        groups: Groups,
    ) -> None:
        self._rules, self._services, self._outbox = rules, services, outbox
        self._running, self._tables, self._groups = running, tables, groups
        self._hourly = Alarm(services.clock, self.sweep)
        self._next_batch = Alarm(services.clock, self._prune)
        #: How many rounds have been deleted since that was last logged.
        self._pruned = 0

    def sweep(self) -> None:
        self._hourly.within(SAVE_EVERY_S)
        if not self._outbox.trouble:
            self._running.save()
            self._close_unplayed_games()
            self._close_forgotten_tables()
            self._prune()

    def stop(self) -> None:
        self._hourly.cancel()
        self._next_batch.cancel()
        self._running.save()

    def _close_unplayed_games(self) -> None:
        """A game for money that was left in its first hand is no night, and holds no result. So
        the calendar may judge it."""
        for table in self._tables:
            if table.closed or table.saved.home or not table.left_over:
                continue
            if not any(each.has_finished_a_round for each in self._groups.tables_with(table)):
                message = "That game was left in its first hand, and costs nobody anything."
                self._groups.organiser(table).close(table, message)

    def _close_forgotten_tables(self) -> None:
        """A group is closed as one, and only if nobody has been at any of its tables."""
        days = self._rules.archive_days
        message = f"Nobody came back for {days:g} days."
        for table in self._tables:
            if table.presence().has_visitors:
                table.save()  # So that a restart does not take a long, quiet sitting for absence.
        for table in self._tables:
            if table.closed or table.saved.home:  # A group is closed by way of its first table.
                continue
            attended_s = max(each.saved.attended_s for each in self._groups.tables_with(table))
            if self._running.seconds() - attended_s >= days * DAY_S:
                self._groups.organiser(table).close(table, message)

    def _prune(self) -> None:
        days, store, deleted = self._rules.history_days, self._services.store, 0
        if days and not self._outbox.trouble:
            keep_s = int(days * DAY_S)
            today, ran_s = int(self._services.today()), int(self._running.seconds())
            deleted = store.prune(today - keep_s, ran_s - keep_s, PRUNE_BATCH)
        self._outbox.flush()
        if deleted:
            self._pruned += deleted
            self._next_batch.within(_BETWEEN_BATCHES_S)
        elif self._pruned:
            log.info("deleted %d finished rounds, as history_days is %g", self._pruned, days)
            self._pruned = 0
