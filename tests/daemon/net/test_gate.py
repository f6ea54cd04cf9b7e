import pytest
from twisted.internet.defer import Deferred

from cardd.admin.orders import Order
from cardd.net.bans import Bans
from cardd.passwords import hash_password
from cardkit.key_file import load_or_make_key
from cardproto.keys import short
from tests.real import make_key

SESAME = hash_password("sesame")


@pytest.fixture
def locked(porch):
    porch.gate.password_file.write_text(SESAME + "\n")
    return porch


def order(porch, verb, target=""):
    answer = porch.desk.serve(Order(verb, target))
    porch.turn(2)
    return answer


def guess(porch, guest, password):
    porch.turn(seconds=0.1)
    return guest.hello(password=password)


def test_a_bad_hello_is_explained_and_may_be_tried_again(porch):
    ada = porch.connect()
    assert ada.say(type="open", game="poker", id=4) == ["hello_first"]
    assert ada.heard[-1]["id"] == 4
    assert ada.hello(protocol=2) == ["bad_protocol"]
    assert ada.hello(name="x" * 13) == ["bad_message"]
    assert ada.hello(name="x" * 12) == ["welcome"]


def test_only_the_rooms_password_lets_one_in(locked, caplog):
    caplog.set_level("DEBUG")
    ada = locked.connect()
    assert guess(locked, ada, None) == ["password_needed"]
    assert guess(locked, ada, "barley") == ["wrong_password"]
    assert not list(locked.room.visitors)
    assert guess(locked, ada, "sesame") == ["welcome"]
    assert "wrong room password" in caplog.text
    assert not any(word in caplog.text for word in ("barley", "sesame"))


def test_a_damaged_password_file_lets_nobody_in(porch):
    porch.gate.password_file.write_bytes(b"\xff")
    assert porch.connect().hello(password="sesame") == ["wrong_password"]


def test_after_five_wrong_passwords_an_address_waits_even_with_the_right_one(locked):
    assert [locked.connect().hello(password="x") for _ in range(5)] == [["wrong_password"]] * 5
    assert locked.connect().hello(password="sesame") == ["too_many_passwords"]
    assert locked.connect("10.0.0.2").hello(password="sesame") == ["welcome"]
    locked.turn(seconds=60)
    assert locked.connect().hello(password="sesame") == ["welcome"]


@pytest.mark.parametrize(
    ("password", "answers"),
    [("x", ["wrong_password"] * 5 + ["too_many_passwords"] * 3), ("sesame", ["welcome"] * 8)],
)
def test_guesses_made_at_once_are_counted_one_by_one(locked, password, answers):
    jobs = []

    def later(job):
        jobs.append(Deferred().addCallback(lambda _: job()))
        return jobs[-1]

    locked.gate.offload = later
    guests = [locked.connect() for _ in range(8)]
    assert not any(guest.hello(password=password) for guest in guests)
    for job in jobs:
        job.callback(None)
    locked.turn()
    assert [code for guest in guests for code in guest.news()] == answers


def test_one_who_hangs_up_during_the_check_never_enters(locked):
    checking = Deferred()
    locked.gate.offload = lambda _: checking
    locked.connect().hello(password="sesame")
    locked.turn(seconds=10)
    checking.callback(True)
    assert not list(locked.room.visitors)


def test_what_follows_a_hello_waits_for_the_welcome(locked):
    checking = Deferred()
    locked.gate.offload = lambda _: checking
    ada = locked.connect()
    ada.write(b'{"type":"hello","protocol":1,"password":"sesame"}\n{"type":"browse"}\n')
    checking.callback(True)
    locked.turn()
    assert ada.news() == ["welcome", "lobby"]


def test_one_who_is_kicked_may_come_back(porch):
    ada, bob = porch.enter("Ada"), porch.enter("Bob")
    assert order(porch, "kick", "ada").message == "Sent out Ada."
    assert (ada.news(), ada.hung_up) == (["kicked"], True)
    assert bob.say(type="browse") == ["lobby"]
    porch.enter("Ada")


@pytest.mark.parametrize("by", ["name", "short", "full"])
def test_a_banned_identity_stays_out_under_any_name_and_address(porch, tmp_path, by):
    key = make_key(tmp_path / "ada.pem")
    full = load_or_make_key(key, "").fingerprint
    ada = porch.enter("Ada", key=key)
    who = {"name": "Ada", "short": short(full).upper(), "full": full}[by]
    assert not order(porch, "ban", who).refused
    assert (ada.news(), ada.hung_up) == (["kicked"], True)
    assert porch.connect("10.0.0.9", key).hello(name="Eve") == ["banned"]
    assert Bans(porch.store).notes == order(porch, "status").status.bans == {short(full): "Ada"}
    porch.enter("Bob")
    assert not order(porch, "unban", who).refused
    porch.enter("Ada", key=key)


@pytest.mark.parametrize("who", ["10.0.0.1", "::ffff:10.0.0.1", "10.0.0.7/24"])
def test_a_banned_address_stays_out(porch, who):
    ada = porch.enter("Ada", "10.0.0.1")
    order(porch, "ban", who)
    assert ada.news() == ["kicked"]
    assert porch.connect("10.0.0.1").hello() == ["banned"]
    porch.enter("Bob", "10.0.1.1")
    porch.enter("Cy", "fd00::1")
    order(porch, "unban", who)
    porch.enter("Ada", "10.0.0.1")


def test_banning_a_guest_by_name_points_to_the_address(porch):
    porch.enter("Ada")
    answer = order(porch, "ban", "Ada")
    assert answer.refused
    assert "cardd ban 10.0.0.1" in answer.message


@pytest.mark.parametrize("verb", ["kick", "ban", "unban", "close"])
def test_an_order_with_no_such_target_is_refused(porch, verb):
    ada = porch.enter("Ada")
    assert order(porch, verb, "Nobody").refused
    assert order(porch, verb, "").refused
    assert (ada.news(), ada.hung_up, porch.gate.bans.notes) == ([], False, {})
