"""Lobby, seats, readiness, clocks and the race referee."""
