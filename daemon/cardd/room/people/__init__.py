"""Who is who: the room's people, their devices, and the ways in which a device becomes theirs.

`directory` holds the people. `identities` keeps each connected visitor in step with it. A device
proves itself in `proofs`, or is vouched for in `claims`. `owners` has what only an owner may do,
and `desk` puts these together and answers the requests.
"""
