"""A player who needs no script."""


def at_random(client, legal):
    return client.world.rng.choice(legal)


def meekly(client, legal):
    """Checks or calls where the game has such moves."""
    return next((move for move in legal if move["do"] in ("check", "call")), legal[0])


def play_along(client, choose=at_random, *, think_s=0.05, ready=("waiting", "between")):
    """Makes the client move whenever it may, and be ready in the phases named."""
    thinking = False

    def respond():
        nonlocal thinking
        thinking = False
        if listen not in client.listeners or client.seat is None:
            return
        if client.legal:
            client.post("act", seq=client.seq, action=choose(client, client.legal))
        elif client.phase in ready and not client.players[client.seat].get("ready"):
            client.post("ready")

    def listen(message):
        nonlocal thinking
        if message["type"] == "update" and not thinking:
            thinking = True
            client.world.clock.callLater(think_s, respond)

    client.listeners.append(listen)
    if client.update:
        listen(client.update)
    return lambda: client.listeners.remove(listen)


def mover(people):
    """Whoever may move first, of these."""
    return next(person for person in people if person.legal)


def finish_round(people, choose=meekly):
    """Plays the round to its end, with no time for thought."""
    first = people[0]
    while first.phase == "playing":
        first.world.until(lambda: first.phase != "playing" or any(p.legal for p in people))
        if first.phase == "playing":
            person = mover(people)
            person.post("act", seq=person.seq, action=choose(person, person.legal))
            first.world.run(0.01)


def next_round(people):
    for person in people:
        person.ready()
