"""What holds at every moment of random play, in every variant, with uneven stacks."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from cardd.games.chance import SeededChance
from cardd.games.game import Lineup, Now
from cardd.poker.rules.game import Poker
from cardproto.base import Refused
from cardproto.games.poker import Call, Check, Fold, Move, Raise, Settings
from cardproto.odds import cards_seen
from tests.daemon.poker.rules.playing import (
    NOW,
    VARIANTS,
    cash,
    check_down,
    everyone,
    play,
    random_action,
    random_hand,
    table,
)

KINDS = [(variant, None) for variant in (*VARIANTS, "dealers_choice")]
KINDS += [("draw", "table"), ("stud7", "debt"), ("holdem", "debt")]

each_kind = pytest.mark.parametrize(("variant", "stakes"), KINDS)


def moments(variant, stakes, hands):
    for seed in range(hands):
        yield from random_hand(seed, variant, stakes=stakes)


def copy(game):
    return Poker.restore(game.settings, game.snapshot())


@each_kind
def test_a_game_keeps_its_chips_and_ends_with_one_champion(variant, stakes):
    for seed in range(12):
        rng, now = random.Random(seed), Now(0, SeededChance(seed))
        seats = 2 + seed % 5
        game = Poker(
            Settings(seats=seats, variant=variant, stakes=stakes, starting_cash=300, rise_every=3)
        )
        game.start(everyone(game), now)
        while game.stage != "over":
            if game.stage == "between":
                game.deal(everyone(game), now)
            else:
                game.act(seat := game.movers()[0], random_action(game, seat, rng), now)
            view = game.view(None)
            assert sum(cash(game)) + view.pot == 300 * seats
            assert not view.pots or sum(pot.amount for pot in view.pots) == view.pot
            assert min(cash(game)) >= 0 or game.settings.on_credit
        assert cash(game)[game.view(None).champion] == max(cash(game))


@each_kind
def test_no_card_is_in_two_places(variant, stakes):
    for seed in range(30):
        for game in random_hand(seed, variant, stakes=stakes):
            if hand := game.state.hand:
                cards = [card for held in (*hand.cards, hand.board) for card in held]
                assert len(set(cards)) == len(cards) >= 4


@each_kind
def test_a_move_is_accepted_just_when_it_is_offered(variant, stakes):
    for game in moments(variant, stakes, 6):
        for seat in game.movers():
            offered, bounds = game.legal(seat), game.view(seat).raise_bounds
            for move in {*offered[:6], Check(), Call(), Fold(), *map(Raise, (1, 15, 25, 50))}:
                trial = copy(game)
                try:
                    trial.act(seat, move, NOW)
                except Refused:
                    assert trial.snapshot() == game.snapshot()
                if move == Fold() and Check() in offered:
                    continue
                in_bounds = bounds and isinstance(move, Raise) and bounds[0] <= move.by <= bounds[1]
                assert (trial.snapshot() != game.snapshot()) == bool(move in offered or in_bounds)


@each_kind
def test_a_game_resumed_from_any_view_gives_that_view_and_plays_on(variant, stakes):
    for game in moments(variant, stakes, 3):
        for seat in range(game.settings.seats):
            view = game.view(seat)
            resumed = Poker.resume(game.settings, view, seat, NOW)
            assert (resumed.view(seat), resumed.legal(seat)) == (view, game.legal(seat))
        check_down(resumed)
        assert sum(cash(resumed)) == sum(cash(game)) + view.pot


@each_kind
def test_any_view_resumes_as_players_sit_out_go_broke_rebuy_and_leave(variant, stakes):
    for seed in range(2):
        rng, now = random.Random(seed), Now(0, SeededChance(seed))
        wanted = {"starting_cash": 100, "rise_every": 2, "rebuys": seed % 2 == 0}
        game = Poker(Settings(seats=4, variant=variant, stakes=stakes, **wanted))
        game.start(Lineup((0, 1, 2)), now)
        for _ in range(80):
            seat = rng.randrange(4)
            assert Poker.resume(game.settings, game.view(seat), seat, NOW).view(seat) == game.view(
                seat
            )
            if game.stage == "over":
                break
            with suppress(Refused):
                if rng.random() < 0.2:
                    game.buy_in(seat, now, rebuy=True)
                elif game.stage == "between":
                    seated = tuple(sorted(rng.sample(range(4), rng.choice((3, 4)))))
                    game.deal(Lineup(seated, sitting_out=seated[: rng.randint(0, 1)]), now)
                else:
                    game.act(seat := game.movers()[0], random_action(game, seat, rng), now)


@each_kind
def test_a_viewer_is_told_the_same_whatever_the_cards_that_it_has_not_seen(variant, stakes):
    """Each hand is played twice, the second time with those cards shuffled among themselves."""
    compared = 0
    for seed in range(25):
        game = next(game for game in random_hand(seed, variant, stakes=stakes) if game.state.deck)
        rng, start = random.Random(seed), game.snapshot()
        viewer = rng.choice((None, *range(game.settings.seats)))
        moves, heard = [], []
        while game.stage == "playing":
            seat = game.movers()[0]
            moves.append((seat, move := random_action(game, seat, rng)))
            heard.append(_heard(game, game.act(seat, move, NOW), viewer))
        if any(move.deed == "muck" for move in game.view(None).moves):
            # A muck tells that the hand was beaten, as it does at any table.
            del moves[-1], heard[-1]
        hidden = [card for card in game.state.deck if card not in cards_seen(game.view(viewer))]
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        twin = Poker.restore(game.settings, start)
        state = twin.state
        state.deck = [swap.get(card, card) for card in state.deck]
        state.hand.cards = [_swapped(cards, swap) for cards in state.hand.cards]
        for (seat, move), before in zip(moves, heard, strict=True):
            if hasattr(move, "cards"):
                move = replace(move, cards=_swapped(move.cards, swap))
            assert _heard(twin, twin.act(seat, move, NOW), viewer) == before
            compared += 1
    assert compared > 50


def _swapped(cards, swap):
    return tuple(swap.get(card, card) for card in cards)


def _heard(game, told, viewer):
    news = [event for event, audience in told if audience in ("all", viewer)]
    return news, game.view(viewer), () if viewer is None else game.legal(viewer)


@each_kind
def test_a_view_shows_only_the_viewers_cards_up_cards_and_shown_hands(variant, stakes):
    ups = {"stud5": (1, 2, 3, 4), "stud7": (2, 3, 4, 5), "stud7_hilo": (2, 3, 4, 5)}
    ups["razz"] = ups["stud7"]
    for game in moments(variant, stakes, 10):
        view = game.view(0)
        shown = {0} | {move.seat for move in view.moves if move.deed == "show"}
        for seat, player in enumerate(view.seats):
            for place, card in enumerate(player.cards):
                assert bool(card) == (seat in shown or place in ups.get(view.variant, ()))


@each_kind
def test_a_snapshot_restores_the_same_game(variant, stakes):
    for game in moments(variant, stakes, 5):
        again = copy(game)
        assert (again.view(0), again.snapshot()) == (game.view(0), game.snapshot())


def test_a_resumed_game_deals_the_unseen_cards_afresh_but_keeps_those_of_a_later_view():
    game = table(("Kc Kd 9h 5s 2c Kh", "Qc Qd 9s 5h 2d"))
    early = game.view(0)
    play(game, "k k -2c")
    resumed = Poker.resume(game.settings, early, 0, NOW, later=game.view(0))
    assert set(resumed.view(1).seats[1].cards) != set(game.view(1).seats[1].cards)
    play(resumed, "k k -5s")
    assert resumed.view(0).seats[0].cards[-1] == "Kh"


def test_a_view_with_all_hands_revealed_resumes():
    game = table(lineup=Lineup((0, 1, 2), computers=(1, 2)), reveal_all=True)
    assert Poker.resume(game.settings, game.view(0), 0, NOW).view(0) == game.view(0)


def _with_cards(view, *cards):
    return replace(view, seats=(replace(view.seats[0], cards=cards), *view.seats[1:]))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda view: replace(view, pot=view.pot + 1),
        lambda view: replace(view, dealer=9),
        lambda view: replace(view, turn=2),
        lambda view: replace(view, variant="stud7"),
        lambda view: replace(view, stage="done"),
        lambda view: replace(view, seats=view.seats[:2]),
        lambda view: replace(view, moves=(*view.moves, Move(0, 1, "raise", 11))),
        lambda view: replace(view, moves=(*view.moves, Move(0, 1, "draw", -3))),
        lambda view: _with_cards(view, "As", "As", "2c", "3c", "4c"),
        lambda view: _with_cards(view, "As"),
    ],
)
def test_a_view_that_no_game_could_reach_is_refused(spoil):
    game = table()
    play(game, "25")
    with pytest.raises(Refused) as refused:
        Poker.resume(game.settings, spoil(game.view(0)), 0, NOW)
    assert refused.value.code == "bad_position"
