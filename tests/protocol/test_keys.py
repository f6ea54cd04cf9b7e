from pathlib import Path

import pytest

from cardkit.key_file import load_or_make_key
from cardproto.base import Refused
from cardproto.keys import Key, short

SAMPLE = Path(__file__).parents[1] / "formats" / "key-1.pem"


def test_a_key_is_made_once(tmp_path):
    first, again, other = (load_or_make_key(tmp_path / name, "test") for name in "aab")
    assert first.fingerprint == again.fingerprint != other.fingerprint


def test_a_key_of_format_1_keeps_the_fingerprint_that_openssl_gives_it():
    assert short(load_or_make_key(SAMPLE, "test").fingerprint) == "be48-958e-f5c5-efb7-f4d0"


def halves_of_two_keys():
    mark = b"-----BEGIN CERTIFICATE"
    return Key.make("a").pem().split(mark)[0] + mark + Key.make("b").pem().split(mark)[1]


@pytest.mark.parametrize(
    "data", [b"", Key.make("a").pem()[:300], halves_of_two_keys()], ids=["empty", "cut", "mixed"]
)
def test_a_damaged_key_is_refused_and_never_replaced(tmp_path, data):
    (tmp_path / "key").write_bytes(data)
    with pytest.raises(Refused, match="damaged"):
        load_or_make_key(tmp_path / "key", "test")
    assert (tmp_path / "key").read_bytes() == data
