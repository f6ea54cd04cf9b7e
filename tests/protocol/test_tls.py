import contextlib

import pytest
from OpenSSL import SSL

from cardproto.keys import Key, fingerprint
from cardproto.tls import ClientTLS, ServerTLS

ROOM, ADA = Key.make("room"), Key.make("ada")


def shake_hands(client):
    """Joins a client to a server in memory, and returns the server's end."""
    server = ServerTLS(ROOM).serverConnectionForTLS(None)
    server.set_accept_state()
    client.set_connect_state()
    for speaker, hearer in [(client, server), (server, client)] * 3:
        with contextlib.suppress(SSL.WantReadError):
            speaker.do_handshake()
        with contextlib.suppress(SSL.WantReadError):
            hearer.bio_write(speaker.bio_read(2**16))
    return server


def test_each_end_learns_the_others_fingerprint():
    seen = set()
    tls = ClientTLS(ADA, lambda found: not seen.add(found))
    server = shake_hands(tls.clientConnectionForTLS(None))
    assert seen == {ROOM.fingerprint}
    assert fingerprint(server.get_peer_certificate(as_cryptography=True)) == ADA.fingerprint
    assert server.get_protocol_version_name() == "TLSv1.3"


def test_a_client_with_no_key_gets_in_with_no_identity():
    client = ClientTLS(None, lambda _: True).clientConnectionForTLS(None)
    server = shake_hands(client)
    client.send(b"hello")
    server.bio_write(client.bio_read(2**16))
    assert (server.recv(9), server.get_peer_certificate()) == (b"hello", None)


def test_a_room_that_is_not_trusted_ends_the_handshake():
    with pytest.raises(SSL.Error, match="verify failed"):
        shake_hands(ClientTLS(ADA, lambda _: False).clientConnectionForTLS(None))


def test_tls_1_2_is_refused():
    context = SSL.Context(SSL.TLS_METHOD)
    context.set_max_proto_version(SSL.TLS1_2_VERSION)
    with pytest.raises(SSL.Error, match="protocol"):
        shake_hands(SSL.Connection(context))
