"""Poker: one engine for every variant in `cardproto.hands.variants`.

A `Hand` knows the order of play and the betting, and is handed its cards. `Poker` runs hand after
hand from a shuffled deck, and `cardd.poker.history` runs the same `Hand` from a written history.
"""
