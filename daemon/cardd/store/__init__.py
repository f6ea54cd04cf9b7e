"""What the room keeps in SQLite.

`database` is the daemon's connection, which commits all writes, and `schema` the shape of the file.
`history` reads finished rounds. `club`, `tab`, `people`, `grades` and `scores` each read and write
their own tables, and `wins` counts games won. A table, a journal entry or a night is stored as JSON
that only its owner understands.
"""
