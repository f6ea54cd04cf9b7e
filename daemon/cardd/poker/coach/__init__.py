"""The coach: grades each of a player's decisions at poker, by the experts' own values.

A decision is judged from that player's view at the time, so no other card can bear on it.
"""
