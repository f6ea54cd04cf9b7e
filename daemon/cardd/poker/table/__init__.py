"""What poker adds to one table: chips, the books of a cash game, and a tournament's orders."""
