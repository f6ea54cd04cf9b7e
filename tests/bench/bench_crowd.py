"""500 tables of six at two actions a second each, against a bare Twisted TLS fan-out server."""

from tests.bench import load

EVERY_S = 0.5
SLICES, SECONDS = 2, 6


def main():
    load.prepare()
    with load.real_daemon() as daemon, load.bare_server() as bare:
        crowds = load.Crowd(daemon, load.PokerTable), load.Crowd(bare, load.BareTable)
        print("tables  server  CPU µs an action: paced  flat out   paced wait, ms: median    p99")
        costs = []
        for tables in 50, 500:
            load.grow(crowds, tables)
            flat_out = load.in_turn(crowds, slices=2, seconds=1)
            paced = load.in_turn(crowds, SLICES, SECONDS, EVERY_S)
            for name, slow, fast in zip(("cardd", "bare"), paced, flat_out, strict=True):
                cpu = f"{slow.cpu_us:23.0f} {fast.cpu_us:9.0f}"
                print(f"{tables:6}  {name:6}  {cpu} {slow.ms(50):24.2f} {slow.ms(99):6.2f}")
            costs.append(flat_out[0].cpu_us)
        ours, theirs = paced
        print(f"an action at 500 tables: {costs[1] / costs[0]:.2f} of one at 50 (target: level)")
        rate = len(ours.waits_s) / (SLICES * SECONDS)
        print(f"actions a second at 500 tables: {rate:.0f} (asked for: 1000)")
        print(f"p99: {ours.ms(99) / theirs.ms(99):.2f} of the bare server's (target: 2 or less)")
        memory = [load.peak_mb(server.process.pid) for server in (daemon, bare)]
        print(f"peak memory: {memory[0]:.0f} MB (target: 200 or less); bare: {memory[1]:.0f} MB")


if __name__ == "__main__":
    main()
