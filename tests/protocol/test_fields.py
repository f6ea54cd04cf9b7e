from typing import Annotated, Literal

import pytest
from msgspec import Meta

from cardproto import fields
from cardproto.base import Record, Refused
from cardproto.cards import Card


class Form(Record, frozen=True):
    size: Annotated[int, Meta(ge=1, le=1000)] = 1
    pace: Literal["fast", "slow"] = "fast"
    on: bool | None = None
    cards: Annotated[tuple[Card, ...], Meta(max_length=2)] = ()
    pair: tuple[int, str] = (0, "")
    seats: Annotated[int, Meta(ge=2, le=2)] = 2


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        ({"size": 0}, '"size" must be a whole number from 1 to 1,000.'),
        ({"size": "3"}, '"size" must be a whole number from 1 to 1,000.'),
        ({"seats": 3}, '"seats" must be 2.'),
        ({"pace": "warp"}, '"pace" must be fast or slow.'),
        ({"on": 1}, '"on" must be true or false or null.'),
        ({"cards": ["As"] * 3}, '"cards" must be a list of up to 2 items.'),
        ({"cards": ["As", "As\n"]}, '"cards[1]" must be a card such as "As" or "Td".'),
        ({"pair": [1, 2]}, '"pair[1]" must be text.'),
        ({"pair": [1]}, '"pair" must be a list of 2 items.'),
    ],
)
def test_a_refusal_names_the_field_and_what_it_allows(data, sentence):
    with pytest.raises(Refused) as caught:
        fields.convert(data, Form, "bad")
    assert (caught.value.code, caught.value.message) == ("bad", sentence)


def test_an_unknown_name_gets_the_nearest_known_one():
    assert fields.unknown("game", "POKR", ["poker", "speed"]) == (
        'There is no game "POKR". Did you mean poker? Choose from poker or speed.'
    )
    assert "Did you mean" not in fields.unknown("game", "chess", ["poker", "heaps"])


def test_a_quoted_value_is_short_and_cannot_steer_a_terminal():
    assert fields.quoted("\x1b" + "a" * 99) == '"' + "a" * 40 + '…"'
