from types import SimpleNamespace

import pytest
from twisted.internet import error

from cardc.link import venue
from cardproto.address import Address


@pytest.mark.parametrize(
    ("system", "host", "fault", "named"),
    [
        ("darwin", "den.local", error.ConnectError(65, "No route to host"), True),
        ("darwin", "den.local", None, True),
        ("darwin", "den.local", error.ConnectionRefusedError(), False),
        ("darwin", "127.0.0.1", None, False),
        ("linux", "den.local", None, False),
    ],
)
def test_the_local_network_permission_is_named_where_it_may_be_the_cause(
    monkeypatch, system, host, fault, named
):
    monkeypatch.setattr(venue, "sys", SimpleNamespace(platform=system))
    assert ("Local Network" in venue.Remote(Address(host)).no_answer(fault).message) == named
