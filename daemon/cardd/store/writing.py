"""How a book of the store changes the database: it hands each statement to a `Write`.

In the daemon that gathers the statement for the next commit. A command that only reads opens a
book on a connection of its own, and gives it none.
"""

from typing import Protocol


class Write(Protocol):
    def __call__(self, statement: str, *values: object) -> None: ...


def read_only(statement: str, *values: object) -> None:
    raise TypeError("This book was opened only for reading.")
