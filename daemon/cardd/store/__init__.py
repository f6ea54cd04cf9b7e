"""What the room keeps in SQLite.

`database` is the daemon's connection, through which all writes go, and `schema` the shape of the
file. `history` and `club` read finished rounds and nights, for the commands too. A table, a journal
entry or a night is stored as JSON that only its owner understands.
"""
