"""The room: its visitors, its tables and the lobby that lists them.

A request goes from a `Visitor` to the `Room`, which answers it or passes it to a table. All that is
said waits in the `Outbox` until what it tells of has been saved.
"""
