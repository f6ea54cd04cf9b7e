"""What the daemon and its clients share: cards, messages, framing, keys and each game's types."""

__version__ = "0.1.0"

PROTOCOL = 1
PORT = 7052
