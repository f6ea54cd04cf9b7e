"""Seals the messages of one WebSocket, so that a recording of the network shows nothing.

Each end makes a fresh key pair and sends the public half. Every message after that is padded and
put in a NaCl box. The nonce is never sent: it is the direction of the message and the count of
those before it. So a message that is replayed, reflected, reordered or forged does not open.

Nothing here proves who is at the other end. `cardweb/data/seal.js` is the page's half.
"""

import secrets
from enum import IntEnum
from typing import Final

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

#: A message up to this long is always padded to the same size. Nearly every move is one of those.
BLOCK_BYTES: Final = 2048
LEAST_BYTES: Final = 2 * BLOCK_BYTES
#: A request is padded to a multiple of this. Every move fits in one.
PAGE_BLOCK_BYTES: Final = 512
#: Marks where a message ends and its padding of zeros begins, as in ISO/IEC 7816-4.
_END_MARK: Final = b"\x80"


class Sender(IntEnum):
    """The first byte of a nonce. One key serves both directions, so their nonces must differ."""

    PAGE = 0
    ROOM = 1


class BrokenSeal(Exception):
    """What arrived is not what the other end should have sent next."""


def padded_size(length: int, slack: int) -> int:
    """The size to which a message is padded, given a random `slack` of less than a block.

    Rounding up is not enough. At a table whose deals happen to end near the edge of a block, the
    few bytes between "Pair of sixes" and "King high" would cross it every time. With the slack, a
    byte more only makes the larger size likelier by one part in a block.
    """
    blocks = (length + slack) // BLOCK_BYTES + 1
    return max(LEAST_BYTES, blocks * BLOCK_BYTES)


class Seal:
    """One end of one connection. Call `meet` before `seal` or `open`."""

    def __init__(self, end: Sender) -> None:
        self._end = end
        self._other_end = Sender.PAGE if end is Sender.ROOM else Sender.ROOM
        self._private_key = PrivateKey.generate()
        self.public_key = bytes(self._private_key.public_key)
        self._box: Box | None = None
        self._sent = self._received = 0

    @property
    def ready(self) -> bool:
        return self._box is not None

    def meet(self, their_public_key: bytes) -> None:
        try:
            self._box = Box(self._private_key, PublicKey(their_public_key))
        except CryptoError:
            raise BrokenSeal("its first message is not a public key") from None

    def seal(self, message: bytes) -> bytes:
        assert self._box
        size = self._size_for(len(message))
        nonce = _nonce(self._end, self._sent)
        self._sent += 1
        return self._box.encrypt((message + _END_MARK).ljust(size, b"\0"), nonce).ciphertext

    def _size_for(self, length: int) -> int:
        if self._end is Sender.PAGE:
            return (length // PAGE_BLOCK_BYTES + 1) * PAGE_BLOCK_BYTES
        if length <= BLOCK_BYTES:  # No slack could make it larger than the least size.
            return LEAST_BYTES
        return padded_size(length, secrets.randbelow(BLOCK_BYTES))

    def open(self, sealed: bytes) -> bytes:
        assert self._box
        try:
            padded = self._box.decrypt(sealed, _nonce(self._other_end, self._received))
        except CryptoError:
            raise BrokenSeal("a sealed message was changed, repeated or out of order") from None
        self._received += 1
        return padded.rpartition(_END_MARK)[0]


def _nonce(sender: Sender, count: int) -> bytes:
    return bytes([sender]) + count.to_bytes(Box.NONCE_SIZE - 1, "big")
