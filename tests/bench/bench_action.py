"""The daemon's CPU for a whole poker action, against a bare Twisted TLS fan-out server's."""

from tests.bench import load

TABLES = 50


def main():
    load.prepare()
    with load.real_daemon() as daemon, load.bare_server() as bare:
        crowds = load.Crowd(daemon, load.PokerTable), load.Crowd(bare, load.BareTable)
        load.grow(crowds, TABLES)
        ours, theirs = load.in_turn(crowds, slices=20, seconds=0.4)
    print(f"{TABLES} tables of six, as fast as they can play. Deals and readies are included.")
    print(f"cardd         {ours.cpu_us:4.0f} µs an action, over {len(ours.waits_s):,}")
    print(f"bare Twisted  {theirs.cpu_us:4.0f} µs an action, over {len(theirs.waits_s):,}")
    print(f"ratio         {ours.cpu_us / theirs.cpu_us:4.2f} (target: 1.5 or less)")


if __name__ == "__main__":
    main()
