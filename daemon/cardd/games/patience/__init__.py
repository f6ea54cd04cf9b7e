"""Poker Patience: `sheet` is one seat's game, and `rules` the table's."""
