import pytest

from cardproto.base import Refused
from cardproto.games import GAMES, spec
from cardproto.settings import Settings, describe


@pytest.mark.parametrize("game", GAMES)
def test_no_settings_mean_the_defaults(game):
    kind = spec(game).settings
    assert kind.parse({}) == kind() == kind.parse(kind().to_wire())


@pytest.mark.parametrize("game", GAMES)
def test_a_number_past_the_bounds_that_a_form_shows_is_refused_by_name(game):
    kind = spec(game).settings
    numbers = [setting for setting in describe(kind) if setting.bounds]
    assert numbers
    for setting in numbers:
        for value in setting.bounds[0] - 1, setting.bounds[1] + 1:
            with pytest.raises(Refused, match=f'"{setting.key}" must be'):
                kind.parse({setting.key: value})


@pytest.mark.parametrize(
    ("data", "words"),
    [({"seat": 3}, "Did you mean seats?"), ({"turn_seconds": 5}, "from 10 to 300")],
)
def test_a_bad_setting_is_explained(data, words):
    with pytest.raises(Refused) as caught:
        spec("poker").settings.parse(data)
    assert caught.value.code == "bad_setting"
    assert words in caught.value.message


def test_a_form_offers_choices_in_the_order_written():
    choices = {setting.key: setting.choices for setting in describe(Settings)}
    assert choices["pace"] == ("relaxed", "normal", "fast", "instant")
    assert choices["advice"] == (None, False, True)


def test_pace_stretches_a_delay():
    paces = ("relaxed", "normal", "fast", "instant")
    assert [Settings(pace=pace).paced(1000) for pace in paces] == [1600, 1000, 450, 0]


@pytest.mark.parametrize(
    ("pair", "value"),
    [
        ("variant=holdem-nl", "holdem_nl"),
        ("variant=Dealer's Choice", "dealers_choice"),
        ("turn_seconds=off", 0),
        ("turn-seconds=No limit", 0),
        ("rise_every=never", 0),
        ("starting_cash=5,000", 5000),
    ],
)
def test_a_setting_is_read_in_its_ordinary_spellings(pair, value):
    assert list(spec("poker").settings.from_pairs([pair]).values()) == [value]


@pytest.mark.parametrize(
    ("pair", "words"),
    [
        ("starting_cash=50,00", '"starting_cash", "50,00" is unclear: a comma'),
        ("starting_cash=0,500", "a comma"),
        ("seed=off", '"seed" must be a whole number'),
        ("seats=off", '"seats" must be a whole number'),
    ],
)
def test_a_setting_that_could_mean_two_things_is_refused(pair, words):
    with pytest.raises(Refused, match=words):
        spec("poker").settings.from_pairs([pair])
