"""Poker in the client: its keys, its sentences and its table."""
