"""What the daemon and its clients share: cards, messages, framing, keys and each game's types."""

__version__ = "0.2.0"

PROTOCOL = 1
#: Goes up when the protocol gains what an earlier client could not read.
REVISION = 2
PORT = 7052
