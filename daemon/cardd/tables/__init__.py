"""The room and its tables.

A request goes from a `Visitor` by `routes` to the `Room` or to one part of a `Table`. Whatever it
changes is journalled, and the updates wait in the `Outbox` until the journal is saved.
"""
