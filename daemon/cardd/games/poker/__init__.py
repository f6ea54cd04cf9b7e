"""Poker: one engine for every variant in `cardproto.hands.variants`.

A `Hand` knows the order of play and the betting, and is handed its cards. `Poker` runs hand after
hand from a shuffled deck, and `cardd.phh` runs the same `Hand` from a written history.
"""

from cardd.games.poker.game import Poker

RULES = Poker
