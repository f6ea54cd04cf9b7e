"""The expert at five-card draw.

`habits` models how each opponent plays any hand in any spot, and `learning` fits that to what they
have been seen to do. `lookahead` finds what each move is worth against those habits. `player`
starts from a safe strategy, which heads-up is the solved one in `base`, and leans from it toward
the better moves as the evidence grows.
"""

from cardd.poker.players.draw_expert.player import DrawExpert

__all__ = ["DrawExpert"]
