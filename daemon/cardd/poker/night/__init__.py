"""A night of poker as pure state: the books of a cash game, and the director of a tournament."""
