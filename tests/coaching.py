"""Ways to measure the coach and the experts, for their tests and their benchmarks."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import msgspec

from cardd.games.chance import SeededChance
from cardd.games.game import Now
from cardd.poker.coach import decisions, verdicts
from cardd.poker.players import advice, computer, reasons
from cardd.poker.players.one_bet import moves_to_weigh
from cardd.poker.rules.game import Poker
from cardd.poker.rules.results import read_record
from cardproto.games.poker import Call, Discard, Fold, Raise, Settings, draws_left, rules_of
from cardproto.hands import VARIANTS, judging
from cardproto.hands.drawing import usual_discard
from cardproto.notation import PLAY_DOLLARS
from cardproto.odds import cards_of, stock_of
from cardproto.review import KINDS
from cardscene.poker import odds
from tests.daemon.poker.rules.playing import everyone, turn, with_stacks


def table(variant, seats, depth=100):
    stakes = {"small_blind": 50, "big_blind": 100, "starting_cash": 100 * depth}
    return Settings(variant=variant, seats=seats, **stakes)


def dealt(settings, seed):
    game, now = Poker(settings), Now(0, SeededChance(seed))
    game.start(everyone(game), now)
    return game, now


def first_round_style(settings, rival, hands, seed):
    """The shares of their hands that the experts played and raised, and how many those were."""
    skills = ["expert", *[rival] * (settings.seats - 1)]
    players = [computer(settings, n, each, "normal", Random(n)) for n, each in enumerate(skills)]
    played = raised = 0
    for hand in range(hands):
        game, now = dealt(settings, seed + hand)
        while game.stage == "playing" and not game.view(None).street:
            seat = turn(game)
            game.act(seat, players[seat].choose(game.view(seat), game.legal(seat), 0).action, now)
        own = [move for move in game.view(None).moves if skills[move.seat] == "expert"]
        played += len({move.seat for move in own if move.deed in ("call", "bet", "raise")})
        raised += len({move.seat for move in own if move.deed in ("bet", "raise")})
    count = hands * skills.count("expert")
    return played / count, raised / count, count


def home_game_hand(seed, variant):
    """Yields the game before each random move, and once it is done. Most hands go a long way."""
    rng, now = Random(seed), Now(0, SeededChance(seed))
    settings = Settings(seats=rng.choice((2, 2, 3, 4, 6)), variant=variant, stakes="table")
    stacks = [rng.choice((150, 600, 2500, 2500, 6000)) for _ in range(settings.seats)]
    game = with_stacks(settings, stacks, now)
    while game.stage == "playing":
        yield game
        view, legal = game.view(turn(game)), game.legal(turn(game))
        move, roll = Call() if Call() in legal else legal[0], rng.random()
        raises = [each for each in legal if isinstance(each, Raise)]
        if view.stage == "drawing":
            cards, left = cards_of(view, view.turn), draws_left(view, view.turn)
            move = Discard(usual_discard(VARIANTS[variant], cards, left))
        elif roll < 0.18 and Fold() in legal:
            move = Fold()
        elif roll > (0.88 if view.owed else 0.6) and raises:
            move = rng.choice(raises)
            if view.raise_bounds:
                by = round((view.pot + view.owed) * rng.choice((0.2, 0.5, 0.5, 0.75, 1, 3)))
                move = Raise(min(max(by, raises[0].by), raises[-1].by))
        game.act(view.turn, move, now)
    yield game


def asked(game):
    """What Ask says to the player whose turn it is."""
    seat = turn(game)
    adviser = computer(game.settings, seat, "expert", "normal", Random(len(game.view(None).moves)))
    adviser.advising = True
    return adviser.choose(game.view(seat), game.legal(seat), 0)


def cannot_lose(view, seat):
    """On a whole board, by trying every two cards that a rival might play."""
    rules = rules_of(view)
    if len(view.board) < 5 or rules.high_low:
        return False
    own = judging.power(rules, cards_of(view, seat), view.board)
    return all(
        judging.power(rules, two, view.board) <= own for two in combinations(stock_of(view), 2)
    )


def faults_of(said, ask, appraisal):
    """What is wrong with a verdict, going by its own words and by what Ask said."""
    situation, made = appraisal.situation, said.action["do"]
    wins = int(re.search(r" wins \w+ (\d+)%", said.why)[1])
    needs = re.search(r"a call needs (\d+)%", said.why)
    advised = msgspec.to_builtins(ask.action)
    if advised["do"] == "fold" and cannot_lose(situation.view, situation.seat):
        yield "a hand that cannot lose is told to fold"
    if made == "call" and wins == 0 and situation.last_street and not said.poor:
        yield "a last call at 0% passes"
    may_be_silent = situation.is_crowded and not said.judged
    if said.action == advised and said.grade != "good" and not may_be_silent:
        yield "Ask's move is not good"
    if said.poor and said.best != advised:
        yield "the better move is not Ask's"
    if (
        said.why.partition(". ")[0] != ask.reason.partition(". ")[0]
        or round(100 * ask.wins) != wins
    ):
        yield "the figures are not Ask's"
    by_cost = {
        next((name for name, least in verdicts.GRADES.items() if lost >= least), "inaccuracy")
        for lost in (said.lost_bb - 0.01, said.lost_bb + 0.01)
    }
    if said.poor != (said.lost > 0) or (said.poor and said.grade not in by_cost):
        yield "the grade is not that of the cost"
    yield from _faults_of_words(said, ask, appraisal, wins)
    yield from faults_of_kind(said)
    for words in (said.why, ask.reason):
        yield from faults_beside_the_mix(words, said.action, appraisal.mix)
    yield from _faults_of_figures(said, appraisal, wins, needs and int(needs[1]))
    if needs and said.kind == "calling_too_wide" and situation.is_last_call:
        owed, pot = situation.view.owed, situation.pot_after_call
        least = owed - (wins + 0.5) / 100 * situation.pot_if_all_call
        most = owed - (wins - 0.5) / 100 * pot if least > 0 else owed
        if not situation.waiting and not least - 1 <= said.lost <= most + 1:
            yield "a last call's cost does not follow from its figures"
    if needs and situation.call_ends_betting and abs(edge := wins - int(needs[1])) > 5:
        right, wrong = ("call", "fold") if edge > 0 else ("fold", "call")
        slight = verdicts.grade_of((abs(edge) - 1) / 100 * situation.pot_after_call, situation)
        passes = not said.poor and not may_be_silent
        if advised["do"] == wrong or (made == wrong and passes and slight != "good"):
            yield "the price is ignored"
        if made == right and said.poor and advised["do"] != "raise":
            yield "the right side of the price is marked down"


def faults_of_kind(said):
    """A mistake's kind, habit and reason must lead towards the move that is named as better."""
    if not said.poor:
        return
    made, best = said.action, said.best
    more = best.get("by", 0) - made.get("by", 0)
    fits = {
        "calling_too_wide": (made["do"], best["do"]) == ("call", "fold"),
        "folding_too_much": made["do"] == "fold",
        "too_loose": made["do"] == "raise" != best["do"],
        "too_passive": made["do"] != "raise" == best["do"],
        "betting_too_much": more < 0 and best["do"] != "fold",
        "betting_too_little": made["do"] == "raise" and more > 0,
        "wrong_draw": made["do"] == "discard",
    }
    if not fits[said.kind] or not said.habit.startswith(KINDS[said.kind]):
        yield "the kind does not follow from the better move"
    for words, kind in (("So small", "betting_too_little"), ("So large", "betting_too_much")):
        if words in said.why and not fits[kind]:
            yield "the reason does not follow from the better move"


def faults_beside_the_mix(words, made, mix):
    sizes = [move.by for move in mix if isinstance(move, Raise)]
    against = {
        "too few worse hands|too weak to bet|not a raise|not strong enough to raise": sizes,
        "too weak even to call|and not to call|price is too high": Call() in mix,
        "So large a bet": any(size >= made.get("by", 0) for size in sizes),
        "So small a bet": any(size <= made.get("by", 0) for size in sizes),
    }
    if any(is_made and re.search(reason, words) for reason, is_made in against.items()):
        yield "a reason argues against a move of the mix"


def _faults_of_figures(said, appraisal, wins, needs):
    """A grade must not stand beside a reason that tells against it."""
    situation = appraisal.situation
    made, view = said.action["do"], situation.view
    if said.poor and re.search("is close|on the edge|about as good", said.why):
        yield "a poor move is called close"
    is_short = made == "call" and needs and wins < needs - 11
    if is_short and said.grade == "good" and (situation.is_crowded or "about as good" in said.why):
        yield "a call far short of its price is good"
    if not situation.is_crowded:
        return
    even, pots = 100 / (len(situation.contenders) + 1), 0
    if made == "raise":
        most = max(view.seats[n].bet + situation.behind(n) for n in situation.rivals) - view.bet
        pots = min(said.action["by"], most) / situation.pot_after_call
    if said.poor and needs and made == "call" and said.best["do"] == "fold" and wins > needs:
        yield "a call that has its price is marked down in a crowd"
    if said.poor and needs and made == "fold" and wins < needs:
        yield "a fold that lacks its price is marked down in a crowd"
    if said.kind == "too_passive" and wins < even:
        yield "a failure to bluff is marked down in a crowd"
    if said.poor and 0 < pots <= 1.5 and wins > 1.5 * even:
        yield "a usual bet by a hand that is well ahead is marked down in a crowd"
    if said.grade == "good" and pots > 1.5 and wins < even - 1 and not appraisal.estimate.unbeaten:
        yield "a huge bluff is good in a crowd"


def _faults_of_words(said, ask, appraisal, wins):
    situation, made = appraisal.situation, said.action["do"]
    mix = reasons.mix(appraisal, str).removeprefix("Sound play is ")
    if not said.judged and re.search("always|Sound play", f"{ask.reason} {said.mix}"):
        yield "a move is not judged, though sound play is said to be known"
    if said.kind == "too_loose" and "only some of the time" not in said.why:
        if wins > (90 if situation.view.owed else 80):
            yield "a bet for value is called too wide"
        if re.search("bet|raise|all in|complete", mix):
            yield "a bet that sound play makes is called too wide"
    if said.grade == "good" and made != "fold" and mix == "always to fold.":
        yield "staying in is good, though Ask always folds"
    never_calls = mix and ask.action == Fold() and not re.search("call|bring in", mix)
    if said.grade == "good" and made == "call" and never_calls:
        yield "a call is good, though Ask folds and never calls"
    for words in (said.why, ask.reason):
        if situation.last_street and re.search("catch up|free card|improves|semi-bluff", words):
            yield "it speaks of cards to come, and there are none"
        if "price is right" in words and "fold" in mix:
            yield "the price is right, and sound play folds"
        if re.search("price is too high|too weak to play", words) and "% fold" in mix:
            yield "a hand is called too weak, and sound play goes on with it"
    told = odds.spoken(situation.view, situation.seat, (), PLAY_DOLLARS, ask.wins)
    if situation.view.owed and "a call needs" not in ask.reason and " needs " in told:
        yield "the odds give a price that Ask does not go by"


def check_random_hand(seed, variant, share):
    """Grades every kind of move at that share of a random hand's turns, and the last one.

    Ask is given the live view, and the coach the stored hand. Counts the grades and the faults.
    """
    rng, asks, found = Random(seed), {}, Counter()
    for game in home_game_hand(seed, variant):
        if game.stage == "playing" and (view := game.view(turn(game))).stage == "betting":
            late = view.owed and view.street + 1 == len(rules_of(view).streets)
            if not game.state.hand.bring_in_due and rng.random() < (4 * share if late else share):
                asks[len(view.moves), view.turn] = asked(game)
    record = read_record(game.result().record)
    for (place, seat), ask in asks.items():
        own = decisions.of_record(record, seat)[0]
        (decision,) = (each for each in own if len(each.view.moves) == place)
        appraisal = advice.appraise(*decision[:4])
        moves = moves_to_weigh(appraisal.situation, decision.legal)
        found["turns"] += 1
        for move in {*moves[:4], ask.action, decision.action}:
            said = verdicts.verdict_on(appraisal, move)
            msgspec.json.encode(said)  # None of its numbers may be one of NumPy's.
            found.update(["moves", said.grade])
            for fault in faults_of(said, ask, appraisal):
                found["faults"] += 1
                print(f"{variant}, seed {seed}, move {place}: {fault}.", said, ask.reason, sep="\n")
    return found
