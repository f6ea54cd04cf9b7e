"""Poker Patience: `sheet` is one seat's game, and `rules` the table's."""

from cardd.games.patience.rules import Patience

RULES = Patience
