"""Heaps, the smallest game: its rules and its computer player."""
