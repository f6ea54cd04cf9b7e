"""Fair races: whose move came first, when the players are at different distances from the room.

`lag` measures each player's link, and `referee` orders the moves. Both are pure and know no game.
"""
