"""How a command tells a table what it has done, whether or not the daemon is running."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from cardd import places
from cardd.admin.orders import Order, give
from cardd.store.database import Note, Store
from cardproto.base import Refused


def announce(folder: Path, tables: Sequence[str], text: str) -> None:
    """`tables` are those of one night, the first first. A stopped daemon is left a note."""
    try:
        give(folder, Order("announce", tables[0], text))
    except Refused as refused:
        if refused.code != "not_running":
            raise
        with places.writing_in(folder), closing(Store.open(folder)) as store:
            for table in store.tables().keys() & set(tables):
                store.add_note(Note(table, text))
            store.commit()
