"""TLS 1.3 for both ends, with self-signed keys in place of authorities.

Twisted's `CertificateOptions` cannot accept an unknown self-signed client, so these build the
OpenSSL context directly.
"""

from collections.abc import Callable
from typing import Any, cast

from OpenSSL import SSL, crypto
from twisted.internet.interfaces import (
    IOpenSSLClientConnectionCreator,
    IOpenSSLServerConnectionCreator,
)
from zope.interface import implementer

from cardproto.keys import Key, fingerprint


def _context(key: Key | None, accept: Callable[[crypto.X509, int], bool]) -> SSL.Context:
    context = SSL.Context(SSL.TLS_METHOD)
    context.set_min_proto_version(SSL.TLS1_3_VERSION)
    # Without resumption, every connection proves that it holds its key.
    context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
    context.set_options(SSL.OP_NO_TICKET)
    context.set_mode(SSL.MODE_RELEASE_BUFFERS)
    if key:
        context.use_certificate(key.certificate)
        context.use_privatekey(cast(Any, key.private))
    context.set_verify(SSL.VERIFY_PEER, lambda _c, cert, _e, depth, _ok: accept(cert, depth))
    return context


@implementer(IOpenSSLServerConnectionCreator)
class ServerTLS:
    """Asks each client for a certificate, and lets in those with any or none."""

    def __init__(self, key: Key) -> None:
        self.context = _context(key, lambda _certificate, _depth: True)

    def serverConnectionForTLS(self, tlsProtocol: object) -> SSL.Connection:
        return SSL.Connection(self.context)


@implementer(IOpenSSLClientConnectionCreator)
class ClientTLS:
    """Puts the daemon's fingerprint to `trust` during the handshake, before anything is sent."""

    def __init__(self, key: Key | None, trust: Callable[[str], bool]) -> None:
        self._context = _context(
            key, lambda cert, depth: depth > 0 or trust(fingerprint(cert.to_cryptography()))
        )

    def clientConnectionForTLS(self, tlsProtocol: object) -> SSL.Connection:
        return SSL.Connection(self._context)
