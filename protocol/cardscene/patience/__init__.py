"""Poker Patience's scene."""
