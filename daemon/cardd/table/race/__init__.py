"""Real-time play: the links' lag, and the referee who puts moves in the order they were made."""
