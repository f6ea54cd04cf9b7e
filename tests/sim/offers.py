"""What is on offer can be done, and nobody is left with no way on."""

import msgspec
from msgspec.structs import replace

from cardproto.base import Refused
from cardproto.games import spec
from cardproto.offers import Amount, Pick
from cardproto.requests import Act, Claim, HandOver, Join, Leave, Request
from cardscene import scene_of, table
from cardscene.board.places import can_pick, value_of
from cardscene.board.scene import BoardScene

#: These move a game on, or get a watcher into it.
WAYS_ON = ("ready", "start", "fill", "resume", "claim", "rebuy", "end_night", "sit_down", "enter")


def on_offer(update):
    over_players = [each for seat in table.over_players(update).values() for each in seat]
    return [each for each in (*scene_of(update).offers.values(), *over_players) if each.makes]


def take_one(world, client, witness):
    """Takes an offer of the client's latest update, which the room must then accept."""
    visitor, rng = client.link.visitor, world.rng
    if not (client.link.up and visitor.table) or visitor.screen:
        return
    if world.disk.full or world.room.disk_trouble:
        return
    update = visitor.table.update_for(visitor)
    offers = [each for each in on_offer(update) if _can_be_taken_now(each, update)]
    # Leaving is always on offer, and would otherwise keep every table empty.
    leaving = (Leave(), Join(update.table, watch=True))
    if not (offers := [each for each in offers if each.makes not in leaving or rng.random() < 0.1]):
        return
    offer = rng.choice(offers)
    scene = scene_of(update)
    if isinstance(offer, Pick) and isinstance(scene, BoardScene):
        # A board says which of a pick's options would be refused.
        places = [each for each in scene.zone_of(offer.id).places if can_pick(each, offer)]
        offer = replace(offer, options=tuple(map(value_of, places)))
    made = offer.made(_any_value(offer, rng))
    assert made, offer
    request = made if isinstance(made, Request) else Act(0, msgspec.to_builtins(made))
    if isinstance(request, HandOver):
        witness.offered[update.table, str(request.to).casefold()].add(request.seat)
    try:
        world.room.carry_out(visitor, replace(request, seq=update.seq))
    except Refused as refused:
        raise AssertionError(f"{offer.id}: {refused.message} {update}") from None
    witness.offers_taken.add(offer.id.partition(":")[0])


def _can_be_taken_now(offer, update):
    """A move in a race may be offered ahead of time, and a silent player is waited for."""
    if not isinstance(offer.makes, Request):
        return not spec(update.game).real_time
    return not (isinstance(offer.makes, Claim | HandOver) and update.halt and update.halt.wait_ms)


def _any_value(offer, rng):
    if isinstance(offer, Amount):
        return rng.choice([offer.least, offer.most, *(amount for _, amount in offer.presets)])
    if isinstance(offer, Pick):
        return rng.sample(
            offer.options, rng.randint(offer.least, min(offer.most, len(offer.options)))
        )
    return None


def nobody_is_at_a_dead_end(world):
    """Each viewer has a move, or else is told what is awaited and has an offer that leads away."""
    for visitor in world.room.visitors:
        if visitor.table is None or visitor.screen:
            continue
        update = visitor.table.update_for(visitor)
        offers = on_offer(update)
        if _could_sit_down(visitor, update):
            assert any(isinstance(each.makes, Join) for each in offers), update
        if update.legal or any(each.id in WAYS_ON for each in offers):
            continue
        assert _what_is_awaited(update), update
        assert update.seat is not None or any(each.makes == Leave() for each in offers), update


def _could_sit_down(visitor, update):
    if update.seat is not None or update.own_seat == "queued" or update.tournament:
        return False
    if update.halt and update.halt.reason == "disk":  # It shows the table as it was last saved.
        return False
    if visitor.silent:  # A table at which nobody answers is paused until somebody does.
        return False
    if visitor.name in update.queue:  # Their other device already waits for the next free seat.
        return False
    try:
        visitor.table.check_entry(visitor, watch=False)
    except Refused:
        return False
    return True


def _what_is_awaited(update):
    scene = scene_of(update)
    if update.halt:
        return update.halt.message
    if update.phase == "waiting":
        return table.awaited(update)
    if update.phase == "playing":
        return scene.words.players(update)
    return scene.offers["ready"].label
