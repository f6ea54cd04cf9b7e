"""Tournaments in the running room, each of which spans several tables."""
