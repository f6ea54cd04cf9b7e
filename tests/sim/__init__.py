"""The seeded simulator: the real room and clients in memory, on a fake clock, network and disk.

with World(seed=1) as world:
    ada = world.client("Ada", delay_ms=30)
    ada.open("poker", pace="instant")
    ada.ready()
    world.until(lambda: ada.legal)

The same seed always gives the same run. Any fault that the room logs fails the test.
"""
