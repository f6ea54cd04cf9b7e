"""What a page is sent to tell a hand's story, and the words that it tells it in."""

from tests.sim import sheets
from tests.sim.habits import finish_round, mover, play_along
from tests.sim.world import World

HOLDEM = {"variant": "holdem_nl", "seats": 2, "turn_seconds": 0}


def seated(world, names=("Ada", "Bo"), **settings):
    host, *guests = people = [world.client(name, scenes=True) for name in names]
    host.open("poker", **settings)
    for guest in guests:
        guest.join(host.table)
    for person in people:
        person.ready()
    return people


def picture(client):
    return client.scene["picture"] | client.scene["own_picture"]


def news_of(client):
    return " ".join(line for each in client.all("update") for line in each["scene"]["news"])


def all_in(client, legal):
    return legal[-1]


def test_an_all_in_is_a_face_off_until_the_next_deal_and_the_loser_is_told_what_beat_them():
    with World(1) as world:
        people = seated(world, **HOLDEM, rebuys=True)
        for _ in people:
            assert not picture(people[0])["face_off"]
            mover(people).act(mover(people).legal[-1])
        assert picture(people[0])["face_off"]
        finish_round(people)
        loser, winner = sorted(people, key=lambda each: each.view["seats"][each.seat]["cash"])
        shown = loser.scene["picture"]
        assert shown["face_off"]
        assert shown["seats"][winner.seat]["fate"] == "Doubles up"
        assert shown["seats"][loser.seat]["fate"] == "Out of chips"
        assert [(each["title"], each["line"]) for each in shown["moments"]] == [
            ("Out of chips", loser.name)
        ]
        (hand,) = (each for each in loser.view["shown"] if each["seat"] == winner.seat)
        assert picture(loser)["status"].startswith(f"You are out of chips · {winner.name} had ")
        assert hand["words"] in picture(loser)["status"]


def test_a_board_each_has_a_headline_of_its_own():
    results = set()
    for seed in range(6):
        with World(seed) as world:
            people = seated(world, **HOLDEM, run_twice=True, rebuys=True, pace="instant")
            for person in people:
                person.do("prefer", run_twice=True)
            finish_round(people, all_in)
            results.add(people[0].scene["picture"]["result"])
    assert results & {"Ada and Bo win a board each", "Bo and Ada win a board each"}


def test_nobody_is_offered_a_check_before_the_bring_in():
    with World() as world:
        people = seated(world, variant="stud7", seats=2)
        (waiting,) = (each for each in people if not each.legal)
        early = picture(waiting)["controls"]["early"]
        assert [each["label"] for each in early] == ["Fold", "Call any"]


def test_each_draw_is_numbered():
    with World() as world:
        people = seated(world, variant="badugi", seats=2)
        finish_round(people)
        pictures = (each["scene"]["picture"] for each in people[0].all("update"))
        streets = dict.fromkeys(each["street"] for each in pictures if each and each["street"])
    assert [*streets][:4] == ["Opening bets", "Draw 1 of 3", "After draw 1 of 3", "Draw 2 of 3"]


def test_a_player_who_is_moved_is_told_so_as_you():
    terms = HOLDEM | {"format": "tournament", "entrants": 4, "seats": 3, "pace": "instant"}
    with World() as world:
        people = seated(world, ("Ada", "Bo", "Cy", "Di"), **terms)
        for person in people:
            play_along(person, all_in)
        world.until(lambda: people[0].phase == "over")
    told = {person.name: news_of(person) for person in people}
    moved = [name for name, news in told.items() if "You have been moved to table" in news]
    assert moved
    assert not [name for name in moved if f"{name} has been moved" in told[name]]


def test_a_tv_is_sent_every_row_of_a_large_ledger():
    with World() as world:
        (ada,) = world.seat("poker", "Ada", format="tournament", entrants=22, skill="bonehead")
        (tv := world.client("TV", guest=True, screen=True)).join(ada.table, watch=True)
        assert len(sheets.ask(tv, "ledger").blocks[0].rows) == 22
        assert len(sheets.ask(ada, "ledger").blocks[0].rows) < 22


def test_an_earlier_hand_is_told_in_the_nights_own_money():
    with World() as world:
        people = seated(world, **HOLDEM, buy_in=20, currency="EUR", money_stakes=[0.1, 0.2])
        finish_round(people)
        recalled = sheets.answer(people[0], "ask_hand", number=1)
    assert "€0.40" in recalled["scene"]["steps"][-1]["told"]


def test_a_showdown_at_high_low_says_when_there_is_no_low_and_the_guide_opens_with_the_split():
    def checks_or_calls(client, legal):
        return next(each for each in legal if each["do"] in ("check", "call"))

    seen = set()
    for seed in range(6):
        with World(seed) as world:
            people = seated(world, **HOLDEM | {"variant": "omaha_pl_hilo", "pace": "instant"})
            finish_round(people, checks_or_calls)
            has_low = any(each.get("low") for each in people[0].view["shown"])
            assert picture(people[0])["status"].endswith("No low") != has_low
            assert sheets.ask(people[0], "guide").blocks[0].text.startswith("The pot is split")
            seen.add(has_low)
    assert seen == {True, False}


def test_an_all_in_won_from_two_rivals_triples_up():
    with World(1) as world:
        people = seated(world, ("Ada", "Bo", "Cy"), **HOLDEM | {"seats": 3}, rebuys=True)
        finish_round(people, all_in)
        fates = sorted(seat["fate"] for seat in people[0].scene["picture"]["seats"])
        assert fates == ["Out of chips", "Out of chips", "Triples up"]


def test_whoever_takes_a_seat_after_a_showdown_is_not_given_its_hand():
    with World(1) as world:
        people = seated(world, **HOLDEM)
        finish_round(people, all_in)
        loser, winner = sorted(people, key=lambda each: each.view["seats"][each.seat]["cash"])
        seat = loser.seat
        loser.do("leave")
        late = world.client("Cy", scenes=True)
        late.join(winner.table)
        own = late.scene["picture"]["seats"][seat] | late.scene["own_picture"]["seats"][str(seat)]
        assert winner.scene["picture"]["seats"][seat]["holding"]
        assert (own["holding"], own["note"]) == ("", "")


def test_start_now_waits_for_a_second_entrant_who_is_here_at_any_table():
    with World(1) as world:
        ada, bo, cy = (world.client(name, scenes=True) for name in ("Ada", "Bo", "Cy"))
        ada.open("poker", format="tournament", entrants=6, seats=2, fill=False)
        for guest in (bo, cy):
            guest.join(ada.table)
        bo.do("leave")

        def may_start():
            return any(each["id"] == "start" and each["makes"] for each in ada.scene["offers"])

        assert cy.table != ada.table and may_start()
        cy.drop()
        world.run(1)
        assert not may_start()
