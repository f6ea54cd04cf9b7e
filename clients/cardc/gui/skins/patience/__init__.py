"""Poker Patience's skin."""
