"""The daemon's CPU for a whole poker action, against a bare Twisted TLS fan-out server's."""

import time

from tests.bench import load

TABLES = 50
HANDS = 20


def actions_alone(poker, bare):
    """From each hand's first turn to its saved result. The readies and the deal go untimed."""

    def one_hand():
        return poker.play(60, until=lambda: all(table.hand_over for table in poker.tables))

    for table in poker.tables:
        table.eager = False
    one_hand()
    ours = theirs = load.Figures(0, [])
    for _ in range(HANDS):
        poker.deal()
        began = time.perf_counter()
        ours += one_hand()
        theirs += bare.play(time.perf_counter() - began)
    return ours, theirs


def report(what, ours, theirs, target=""):
    print(f"{what}: {ours.cpu_us / theirs.cpu_us:.2f} times the bare server{target}")
    for name, figures in ("cardd", ours), ("bare", theirs):
        print(f"  {name:5} {figures.cpu_us:4.0f} µs an action, over {len(figures.waits_s):,}")


def main():
    load.prepare()
    print(f"{TABLES} tables of six, as fast as they can play")
    with load.real_daemon() as daemon, load.bare_server() as bare:
        crowds = load.Crowd(daemon, load.PokerTable), load.Crowd(bare, load.BareTable)
        load.grow(crowds, TABLES)
        with_deals = load.in_turn(crowds, slices=15, seconds=0.4)
        sent = crowds[0].bytes_heard / len(with_deals[0].waits_s)
        print(f"{sent:,.0f} bytes an action to the six, with readies and deals (target: 3,000)")
        report("an action", *actions_alone(*crowds), " (target: 1.4 or less)")
        report("with each hand's six readies and deal charged to its actions", *with_deals)


if __name__ == "__main__":
    main()
