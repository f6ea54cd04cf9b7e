"""Poker's skin."""
