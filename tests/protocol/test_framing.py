import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproto import framing
from cardproto.base import Refused
from cardproto.framing import encode, read_notice
from cardproto.games import GAMES, spec
from cardproto.notices import NOTICES, Error
from cardproto.requests import REQUESTS, Act, Hello, Open, Opponent
from cardproto.text import printable
from tests.poker_table import Table

WORDS = [*REQUESTS, *NOTICES, *GAMES, "\n", "\x1b[2J", "`$", " - at `$.name`"]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def shaped_like(kinds, tag):
    """Objects with a real tag and real field names, which get further than random bytes do."""
    return st.one_of(
        st.fixed_dictionaries(
            {tag: st.just(name)}, optional=dict.fromkeys(kind.__struct_fields__, values)
        )
        for name, kind in kinds.items()
    )


def refusal(line):
    with pytest.raises(Refused) as caught:
        framing.decode_request(line)
    return caught.value


def assert_read_or_refused_in_words(read, data):
    try:
        read(data)
    except Refused as refused:
        assert refused.message == printable(refused.message)
        assert 0 < len(refused.message) < 500
        framing.encode(Error(refused.code, refused.message))


@pytest.mark.parametrize(
    "message",
    [
        Hello(protocol=1, name="Zoë\n李", password="x"),
        Open(game="poker", settings={"seats": 3}, opponents=(Opponent(name="Bo"),), id="a"),
        Act(seq=2**53, action={"do": "call"}, id=-7),
    ],
)
def test_a_request_is_one_line_that_reads_back_the_same(message):
    line = framing.encode(message)
    assert line.count(b"\n") == 1
    assert framing.decode_request(line) == message


@pytest.mark.parametrize(("before", "after"), [(b"", b"\r"), (b"\xef\xbb\xbf", b""), (b" ", b"\t")])
def test_line_ends_marks_and_unknown_fields_change_nothing(before, after):
    line = before + b'{"type":"hello","protocol":1,"colour":"red"}' + after
    assert framing.decode_request(line) == Hello(protocol=1)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        (b"{", "bad_json", "not valid JSON"),
        (b'{"type":"chat","text":"\xff"}', "bad_json", "UTF-8"),
        (b'{"type":"chat","text":"\\ud800"}', "bad_json", "not valid JSON"),
        (b'{"type":"pong","n":NaN}', "bad_json", "not valid JSON"),
        (b'{"type":"pong","n":1e999}', "bad_json", "out of range"),
        (b"[" * 200_000, "bad_json", "nested too deeply"),
        (b"[]", "bad_message", "JSON object"),
        (b'{"type":7}', "bad_message", '"type" must be hello, '),
        (b'{"type":"helo"}', "bad_message", "Did you mean hello?"),
        (b'{"type":"hello"}', "bad_message", '"protocol" is missing'),
        (b'{"type":"pong","n":true}', "bad_message", '"n" must be a whole number from 0'),
        (b'{"type":"pong","n":' + b"9" * 400 + b"}", "bad_message", '"n" must be a whole number'),
        (b'{"type":"hello","protocol":1,"name":"' + b"x" * 13 + b'"}', "bad_message", "up to 12"),
        (b'{"type":"chat","text":"' + b"x" * 301 + b'"}', "bad_message", "up to 300"),
        (
            b'{"type":"open","game":"poker","opponents":[{},{"voice":1}]}',
            "bad_message",
            '"opponents[1].voice" must be female or male or null',
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_is_refused_with_its_cause(line, code, words):
    assert refusal(line).code == code
    assert words in refusal(line).message


@pytest.mark.parametrize(
    ("line", "tag"),
    [(b'{"id":7}', 7), (b'{"id":"a"}', "a"), (b'{"id":[]}', None), (b"[1]", None), (b"{", None)],
)
def test_a_refused_line_keeps_its_id_if_it_has_a_sound_one(line, tag):
    assert framing.tag_of(line) == tag


def test_a_notice_from_a_later_release_is_skipped():
    assert framing.decode_notice(b'{"type":"fireworks"}') is None


@given(st.binary() | shaped_like(REQUESTS, "type").map(lambda data: json.dumps(data).encode()))
def test_no_line_breaks_the_request_decoder(line):
    assert_read_or_refused_in_words(framing.decode_request, line)
    framing.encode(Error("any", "", framing.tag_of(line)))


@given(st.randoms(use_true_random=True))
def test_no_damage_to_a_good_line_breaks_the_request_decoder(rng):
    good = framing.encode(Open(game="poker", settings={"seats": 3}, opponents=(Opponent("Bo"),)))
    for _ in range(50):
        start = rng.randrange(len(good))
        line = good[:start] + rng.randbytes(rng.randrange(3)) + good[start + rng.randrange(3) :]
        assert_read_or_refused_in_words(framing.decode_request, line)


@given(shaped_like(NOTICES, "type") | values)
def test_no_value_breaks_the_notice_decoder(data):
    assert_read_or_refused_in_words(framing.read_notice, data)


@given(st.sampled_from(GAMES), st.data())
def test_no_value_breaks_a_games_actions_or_settings(game, data):
    about = spec(game)
    assert_read_or_refused_in_words(about.action, data.draw(shaped_like(about.action_kinds, "do")))
    names = st.sampled_from(about.settings.__struct_fields__)
    wished = data.draw(st.dictionaries(names, values, max_size=2))
    with contextlib.suppress(Refused):
        settings = about.settings.parse(wished)
        assert about.settings.parse(settings.to_wire()) == settings


def test_what_only_a_later_release_knows_is_taken_in_its_stride():
    table = Table(variant="holdem")
    data = json.loads(encode(table.screen.update))
    data["settings"] |= {"pace": "glacial", "seats": 12, "bounty": 5, "rebuys": True}
    data["players"][1] |= {"kind": "android", "voice": "child"}
    data["view"]["seats"][2]["status"] = "dozing"
    data["view"]["moves"].append([0, 1, "shrug", 0])
    data["events"] = [
        {"event": "moved", "seat": 1, "deed": "shrug"},
        {"event": "dealt", "street": 0},
    ]
    update = read_notice(data | {"phase": "on_a_break"})
    assert (update.phase, update.settings.pace, update.settings.rebuys) == (
        "paused",
        "normal",
        True,
    )
    assert (update.players[1].kind, update.players[1].voice) == ("bot", None)
    assert (update.view.moves, len(update.events)) == (table.view.moves, 1)
    with pytest.raises(Refused, match="pot"):
        read_notice(data | {"view": data["view"] | {"pot": "much"}})


def test_a_lobby_is_read_without_the_games_that_are_not_known():
    listing = {"table": "t", "phase": "on_a_break", "seats": 2, "people": [], "free": 1}
    tables = [listing | {"game": game} for game in ("bridge", "heaps")]
    assert [each.game for each in read_notice({"type": "lobby", "tables": tables}).tables] == [
        "heaps"
    ]
