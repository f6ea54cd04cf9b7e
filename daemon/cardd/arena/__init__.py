"""Matches between skills, yardsticks and bots, on the real rules and with no network."""
