"""What the room's owner has decided.

The values come from the config file and the command line, and are fixed while the daemon runs.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    name: str = ""
    #: Whether seeds and positions are accepted.
    practice: bool = False
    max_tables: int = 1000
    tables_per_address: int = 20
    archive_days: float = 14
    #: How long finished rounds are kept. 0 keeps them all.
    history_days: float = 0
    #: The identity of the window that holds the room. Its person is an owner.
    owner: str = ""
