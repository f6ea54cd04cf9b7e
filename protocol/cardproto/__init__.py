"""What the daemon and its clients share: cards, messages, framing, keys and each game's types."""

__version__ = "0.3.0"

PROTOCOL = 1
#: What `welcome` says of the wire. Every client is served the same one.
REVISION = 2
PORT = 7052
