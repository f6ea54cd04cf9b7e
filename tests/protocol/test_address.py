import pytest

from cardproto.address import Address
from cardproto.base import Refused


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        (" Den.local\n", "den.local", 7052),
        ("den:0", "den", 0),
        ("192.168.1.20:65535", "192.168.1.20", 65535),
        ("::1", "::1", 7052),
        ("[FD00:0::2]", "fd00::2", 7052),
        ("[fe80::1%eth0]:99", "fe80::1%eth0", 99),
    ],
)
def test_an_address_is_read_as_people_type_it_and_as_it_is_printed(typed, host, port):
    address = Address.parse(typed)
    assert address == (host, port)
    assert Address.parse(str(address)) == Address.parse(address.brief) == address


@pytest.mark.parametrize(
    "typed",
    ["", "den:", "den:65536", "den:-1", "den:x", "300.1.1.1", "1.2.3", "a b", "a..b", "[::"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refused) as caught:
        Address.parse(typed)
    assert caught.value.code == "bad_address"
