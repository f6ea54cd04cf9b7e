"""What an owner may do to the room's people: rename, merge, forget, and make another owner.

Each deed changes the directory, the open tables and the connected visitors together, in one reactor
turn and so in one commit. It returns a sentence that says what was done. Whoever calls has already
checked that it is an owner who asks.
"""

from cardd.room.groups import Groups
from cardd.room.people.directory import Directory
from cardd.room.people.identities import Identities
from cardd.room.tables import Tables
from cardd.store.people import Person
from cardd.table.table import Table
from cardproto.base import Refused


class OwnerDeeds:
    def __init__(
        self, directory: Directory, identities: Identities, tables: Tables, groups: Groups
    ) -> None:
        self._directory, self._identities = directory, identities
        self._tables, self._groups = tables, groups

    def rename(self, name: str, to: str) -> str:
        person = self._directory.find(name)
        was = person.name
        self._identities.rename(person, to)
        return f"{was} is now called {person.name}."

    def merge(self, name: str, into_name: str) -> str:
        person, into = self._directory.find(name), self._directory.find(into_name)
        if obstacle := self.obstacle_to_merging(person, into):
            raise Refused("not_now", obstacle)
        was, devices = person.name, self._identities.connections_of(person)
        seated = [(visitor, visitor.own_table()) for visitor in devices if visitor.is_seated]
        for visitor in devices:
            why = "merged" if visitor.is_seated else "left"
            visitor.leave(why, keep=True, message=f"The room now knows you as {into.name}.")
        groups = dict.fromkeys(filter(None, map(self._groups.of, self._tables)))
        for table in self._tables:
            for playing, spare in ((person, into), (into, person)):
                if self._has_part(table, playing):  # To remove a spare seat was not to bar them.
                    table.lift_bar(spare.id)
        for group in groups:
            if group.knows(person.id):
                group.rekey(person.id, into.id)
        for table in self._tables:
            table.rekey(person.id, into.id)
        self._directory.merge(person, into)
        self._identities.show_name(into)
        for group in groups:
            group.step()
        self._identities.refresh()
        for visitor, table in seated:  # They left only so that their seat could change its key.
            if not table.closed and table.has_seat_for(visitor.key):
                table.tell(f"The room now knows {was} as {into.name}.")
                visitor.arrive(table)
                table.sit_again(visitor)
                self._groups.organiser(table).table_changed(table)
        return f"{person.name} and {into.name} are now one person, called {into.name}."

    def obstacle_to_merging(self, person: Person, into: Person) -> str:
        """Why the two cannot be made one just now. One person cannot have two seats in a game."""
        if person is into:
            return f"Name two different people. Both of those are {into.name}."
        for table in self._tables:
            if self._has_part(table, person) and self._has_part(table, into):
                title = table.listing().title or table.spec.title
                both = f"{person.name} and {into.name} are both in the game of {title}."
                if self._groups.of(table):
                    return (
                        f"{both} Its host can remove the spare player before the start, or "
                        "cancel that entry under Entries after it. Merge them once that is done."
                    )
                if table.game.stage == "over":
                    return (
                        f"{both} It is over, so close its table with cardd close {table.id}, "
                        "and then merge them."
                    )
                return (
                    f"{both} Its host can free the spare seat, under Players in the menu. "
                    "Merge them once that is done and the hand is over."
                )
        return ""

    def _has_part(self, table: Table, person: Person) -> bool:
        """In the game at that table, or in its tournament."""
        group = self._groups.of(table)
        return table.has_part(person.id) or bool(group and group.knows(person.id))

    def forget(self, name: str) -> str:
        """They give up their seats as if they had left for good."""
        person = self._directory.find(name)
        for visitor in self._identities.connections_of(person):
            visitor.leave(keep=True, message="The room's owner has removed you.")
        for table in self._tables:
            if table.has_seat_for(person.id):
                organiser = self._groups.organiser(table)
                table.release(person.id)
                organiser.left_for_good(table)
        self._directory.forget(person)
        self._identities.refresh()
        return f"The room has forgotten {person.name}."

    def make_owner(self, name: str, *, owner: bool = True) -> str:
        person = self._directory.find(name)
        person.owner = owner
        self._directory.save(person)
        if owner:
            return f"{person.name} is now an owner of the room."
        return f"{person.name} is no longer an owner of the room."
