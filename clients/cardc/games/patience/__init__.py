"""Poker Patience at the client."""
