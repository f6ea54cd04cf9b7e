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


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("127.0.0.1:7052/", ("127.0.0.1", 7052)),
        ("http://Den", ("den", 7052)),
        ("HTTPS://den.local:7100/tv?table=a:b", ("den.local", 7100)),
        ("den:7100/tv", ("den", 7100)),
        ("den.local/", ("den.local", 7052)),
        ("http://[::1]:99/", ("::1", 99)),
        ('"\u200eden:99"', ("den", 99)),
    ],
)
def test_an_address_is_read_as_it_is_pasted(pasted, address):
    assert Address.parse(pasted) == address


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("den:65536", "from 0 to 65535"),
        ("den:x", "needs a port's number"),
        ("http://", "not an address"),
        ("my den:x", "not an address"),
        ("192.168.1.20/7100", "not an address"),
    ],
)
def test_a_refusal_names_the_part_that_is_wrong(typed, cause):
    with pytest.raises(Refused, match=cause):
        Address.parse(typed)
