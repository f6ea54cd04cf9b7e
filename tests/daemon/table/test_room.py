"""Names, identities, opening tables, the lobby, passwords and limits."""

import pytest

from cardd import passwords
from cardproto.games import GAMES
from tests.sim.habits import finish_round, next_round
from tests.sim.world import World


def name_given(client):
    return client.all("welcome")[-1]["name"]


def test_a_name_in_use_gets_a_number_and_a_blank_one_is_stranger(world):
    wanted = ["Ada", "ADA", "Ada", "Twelve chars", "Twelve chars", " \x1b"]
    given = [name_given(world.client(name, guest=True)) for name in wanted]
    assert given == ["Ada", "ADA 2", "Ada 3", "Twelve chars", "Twelve cha 2", "Stranger"]
    world.clients[0].drop()
    assert name_given(world.client("Ada")) == name_given(world.client("Ada")) == "Ada"


def test_nobody_at_a_table_shares_a_name_with_an_absent_player_or_a_computer(world):
    ada = world.client("Ada")
    ada.do("open", game="poker", settings={"seats": 4}, opponents=[{}, {"name": "Bo"}])
    world.client("Cy").join(ada.table)
    ada.ready(fill=True)
    ada.drop()
    world.client("Bo").join(ada.table)
    assert len({player["name"] for player in world.clients[-1].players}) == 4
    namesake = world.client("Ada", identity="another key")
    assert namesake.join(ada.table)["players"][namesake.seat]["name"] == "Ada 2"


def test_a_second_connection_of_one_identity_takes_the_seat_from_the_first(world):
    (ada,) = world.seat("heaps", "Ada")
    again = world.client("Other name", identity=ada.identity)
    assert again.join(ada.table.upper())["legal"] == ada.legal
    assert "another connection" in ada.all("left")[0]["message"]
    assert ada.refusal("act", seq=again.seq, action=again.legal[0])["code"] == "no_table"


def test_a_guest_can_play_but_ai_takes_over_when_they_drop(world):
    ada, gil = world.client("Ada"), world.client("Gil", guest=True)
    ada.open("heaps")
    gil.join(ada.table)
    next_round([ada, gil])
    ada.act()
    gil.act()
    assert gil.reconnect()["guest"]
    assert ada.players[1]["kind"] == "ai"
    assert gil.refusal("join", table=ada.table)["code"] == "table_full"
    finish_round([ada])


def test_leaving_gives_up_a_seat_unless_it_is_to_be_kept(world):
    ada, bo = world.seat("heaps", "Ada", "Bo", start=False)
    assert bo.do("leave", keep=True)["type"] == "left"
    assert ada.players[1]["away"]
    bo.join(ada.table)
    bo.do("leave")
    assert ada.players[1] is None
    ada.do("leave")
    assert ada.refusal("leave")["code"] == "no_table"
    assert ada.refusal("join", table=ada.table)["code"] == "unknown_table"


@pytest.mark.parametrize(
    ("game", "settings", "words"),
    [
        ("pokr", {}, "Did you mean poker?"),
        ("poker", {"seats": 11}, '"seats" must be a whole number from 2 to 10'),
        ("poker", {"seats": True}, '"seats"'),
        ("poker", {"antes": 5}, "Did you mean ante?"),
        ("poker", {"check_raise": "on"}, '"check_raise" must be true or false'),
        ("poker", {"min_bet": 50}, '"min_bet"'),
        ("poker", {"turn_seconds": 5}, '"turn_seconds"'),
        ("heaps", {"skill": "expert"}, "ingenious"),
        ("speed", {"pace": "quick"}, "instant"),
        ("patience", {"seed": 1}, "--practice"),
    ],
)
def test_a_bad_table_is_refused_in_words_and_the_old_one_is_kept(game, settings, words):
    with World() as world:
        (ada,) = world.seat("heaps", "Ada")
        assert words in ada.refusal("open", game=game, settings=settings)["message"]
        ada.act()


@pytest.mark.parametrize("game", GAMES)
def test_a_position_is_taken_over_on_a_practice_daemon_alone(world, game):
    (ada,) = world.seat(game, "Ada", pace="instant", skill="fair")
    world.until(lambda: ada.legal)
    position = {"seat": 0, "view": ada.view, "clock_ms": ada.clock_ms}
    request = {"game": game, "settings": ada.settings, "position": position}
    bo = world.client("Bo")
    bo.do("open", **request)
    assert bo.all("update")[0]["view"] == position["view"]
    finish_round([bo])
    assert bo.do("ask_stats")["career"] == {}
    with World() as ordinary:
        assert "--practice" in ordinary.client().refusal("open", **request)["message"]
    position["view"] = {"seats": 7, "heaps": 7}
    assert bo.refusal("open", **request)["code"] == "bad_position"


def test_the_opener_chooses_the_opponents(world):
    ada = world.client()
    wish = {"name": "Tex", "voice": "male", "skill": "good", "style": "tight"}
    assert ada.refusal("open", game="poker", opponents=[{"skill": "x"}])["code"] == "bad_setting"
    ada.do("open", game="poker", settings={"seats": 2}, opponents=[wish])
    assert ada.ready()["players"][1] == {"kind": "ai", "face": "penguin", **wish}


def test_the_lobby_follows_the_tables_for_those_who_are_at_none(world):
    bo = world.client("Bo")
    assert bo.do("browse")["tables"] == []
    (ada,) = world.seat("poker", "Ada", start=False)
    world.run(1)
    (listing,) = bo.heard[-1]["tables"]
    assert (listing["table"], listing["people"], listing["free"]) == (ada.table, ["Ada"], 5)
    bo.join(ada.table)
    world.seat("heaps", "Cy")
    world.run(1)
    assert len(bo.all("lobby")) == 2
    bo.do("leave", keep=True)
    world.run(1)
    assert [listing["yours"] for listing in bo.heard[-1]["tables"]] == [True, False]


@pytest.fixture
def locked(world):
    ada = world.client()
    ada.do("open", game="poker", password="swordfish")
    return ada


def test_a_table_password_keeps_out_players_and_watchers_but_not_those_seated(world, locked):
    bo, table = world.client("Bo"), locked.table
    assert bo.do("browse")["tables"][0]["locked"]
    assert bo.refusal("join", table=table, watch=True)["code"] == "table_password_needed"
    assert bo.refusal("join", table=table, password="x")["code"] == "wrong_table_password"
    assert bo.join(table, password="swordfish")["seat"] == 1
    world.restart()
    assert bo.rejoin()["seat"] == 1
    assert world.client("Cy").refusal("join", table=table)["code"] == "table_password_needed"
    assert b"swordfish" not in world.disk.serialize() + b"".join(locked.lines + bo.lines)


def test_an_address_has_five_wrong_passwords_a_minute(world, locked):
    bo, cy = (world.client(name, address=f"192.0.2.{n}") for n, name in enumerate(("Bo", "Cy")))
    for _ in range(passwords.WRONG_PER_MINUTE):
        bo.refusal("join", table=locked.table, password="x")
    refusal = bo.refusal("join", table=locked.table, password="swordfish")
    assert "5 a minute" in refusal["message"]
    cy.join(locked.table, password="swordfish")
    world.run(61)
    bo.join(locked.table, password="swordfish")


def test_requests_keep_their_order_behind_a_password(world):
    world.slow_s = 1
    ada = world.client()
    ada.post("open", game="heaps", password="swordfish")
    ada.post("ready")
    world.run(1)
    assert ada.phase == "playing"


def test_the_limits_on_tables_name_themselves_and_loopback_has_only_the_rooms():
    with World(max_tables=5, tables_per_address=2) as world:
        far, near = world.client("Far", address="192.0.2.1"), world.client("Near")
        far.open("heaps")
        far.open("heaps")
        assert "2 tables opened from one address" in far.refusal("open", game="heaps")["message"]
        for _ in range(3):
            near.open("heaps")
        assert "5 tables" in near.refusal("open", game="heaps")["message"]
        far.do("leave")
        far.open("heaps")


def test_a_table_of_guests_is_archived_as_soon_as_they_have_gone(world):
    gil = world.client("Gil", guest=True)
    gil.open("poker")
    gil.ready()
    gil.drop()
    world.run()
    assert not world.room.listings() and not world.store.tables()


@pytest.mark.parametrize("fill", [True, False])
def test_starting_now_without_an_absent_player_never_leaves_their_seat_to_nobody(world, fill):
    ada, bo = world.seat("heaps", "Ada", "Bo", start=False, fill=fill)
    bo.drop()
    ada.ready(now=True)
    kinds = [player and player["kind"] for player in ada.players]
    assert (ada.phase, kinds[1]) == (("playing", "ai") if fill else ("waiting", None))
