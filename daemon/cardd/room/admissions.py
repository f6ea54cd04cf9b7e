"""How a visitor comes to a table: by opening it, by joining it, or by having a seat given back.

A password is slow to hash or to check, so that is done in a thread, and the visitor's further
requests wait for it. The room may change meanwhile, so each step looks again at what it needs.
"""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from cardd import passwords
from cardd.room import claims, new_table
from cardd.room.groups import Groups
from cardd.room.tables import Tables
from cardd.room.visitor import Visitor
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto import requests
from cardproto.base import Refused
from cardproto.fields import quoted


class Admissions:
    def __init__(
        self, services: Services, tables: Tables, groups: Groups, throttle: passwords.Throttle
    ) -> None:
        self._services, self._tables, self._groups = services, tables, groups
        self._throttle = throttle

    def open(self, visitor: Visitor, request: requests.Open) -> None:
        self._tables.check_limits(visitor.address)
        saved, game = new_table.prepare(self._services, request, visitor.address)

        def set_up(password: str | None) -> None:
            self._tables.check_limits(visitor.address)
            visitor.leave(keep=True)
            table = self._tables.add(replace(saved, password=password), game, visitor.name)
            visitor.arrive(table)
            table.open(visitor)
            self._groups.organiser(table).table_set_up(table)

        if request.password:
            hashing = partial(passwords.hash_password, request.password)
            visitor.later(hashing, set_up, request.id, in_order=True)
        else:
            set_up(None)

    def join(self, visitor: Visitor, request: requests.Join) -> None:
        table = self._groups.find(request.table)
        stored = table.saved.password

        def unlock(right: bool) -> None:
            self._throttle.check(visitor.address)
            if not right:
                self._throttle.miss(visitor.address)
                raise Refused("wrong_table_password", "That is not this table's password.")
            self._admit(visitor, self._groups.find(table.id), request)

        if stored is None or self._groups.has_admitted(visitor, table):
            self._admit(visitor, table, request)
        elif not request.password:
            raise Refused("table_password_needed", "This table needs a password.")
        else:
            self._throttle.check(visitor.address)
            checking = partial(passwords.verify, request.password, stored)
            visitor.later(checking, unlock, request.id, in_order=True)

    def bring(self, visitor: Visitor, table: Table, *, watch: bool) -> None:
        """For somebody whose host has moved the whole table. Whoever finds no seat watches."""
        try:
            self._admit(visitor, table, requests.Join(table.id, watch))
        except Refused:
            self._admit(visitor, table, requests.Join(table.id, watch=True))

    def give_back(self, name: str, tables: Iterable[Table]) -> None:
        """Seats the browser that claims to be the absent player of that name."""
        for table in tables:
            group = self._groups.of(table)
            for own, claimant, holder in claims.among(self._groups.tables_with(table)):
                if holder.name.casefold() == name.casefold():
                    assert isinstance(claimant, Visitor) and claimant.table and holder.key
                    if claimant.table is not own:
                        claimant.table.leave(claimant, "left", keep=True)
                        claimant.arrive(own)
                    if group:
                        group.rekey(holder.key, claimant.key)
                    own.give_back(holder, claimant)
                    if group:
                        group.step()
                    return
        raise Refused("illegal", f"Nobody is waiting to have the seat of {quoted(name)} back.")

    def _admit(self, visitor: Visitor, table: Table, request: requests.Join) -> None:
        group, tables = self._groups.of(table), self._groups.tables_with(table)
        watch = request.watch or visitor.screen or claims.is_claimant(visitor, tables)
        if group:
            for each in tables:
                each.check_entry(visitor, watch=True)
            if not watch:
                place = group.admit(visitor, table)
                if place is None:
                    return
                table, watch = place
        table.check_entry(visitor, watch=watch)
        if visitor.table is not table:
            if group and visitor.table in group.tables:
                # It only moves within the group, so the client is not told that it has left.
                visitor.own_table().leave(visitor, "left", keep=True)
            else:
                visitor.leave(keep=True)
            visitor.arrive(table)
        table.enter(visitor, watch=watch)
        self._groups.organiser(table).table_changed(table)
