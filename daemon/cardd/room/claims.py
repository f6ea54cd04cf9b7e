"""Finds browsers that may be an absent player who has lost their identity.

A phone can lose its token, and then comes back as a stranger with the same name. Such a claimant is
not given a second seat. It watches until the host gives it the first one back.
"""

from collections.abc import Iterator, Sequence

from cardd.table.saved import Holder
from cardd.table.services import Member
from cardd.table.table import Table


def is_claimant(member: Member, tables: Sequence[Table]) -> bool:
    """Such a one waits for the host's word, rather than take a second seat."""
    seated = any(table.keeps(member.key) for table in tables)
    return not seated and any(table.presence().claimed_by(member) for table in tables)


def among(tables: Sequence[Table]) -> Iterator[tuple[Table, Member, Holder]]:
    """Each watcher who claims a seat at one of those tables, with the table and its holder."""
    for member in (
        each for table in tables for each in table.presence().watchers() if each.browser
    ):
        if is_claimant(member, tables):
            for table in tables:
                if holder := table.presence().claimed_by(member):
                    yield table, member, holder
