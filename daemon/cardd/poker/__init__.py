"""Everything that the daemon knows about poker.

`rules` plays the hands, `players` are the computer players, and `night` keeps a cash game's books
and directs a tournament. Those three are pure. `history` writes and replays hand histories, and
`coach` grades them. `table`, `tournament` and `room` plug poker into the running room, and
`commands` are its part of the `cardd` command.
"""
