"""Speed: two players race, with no turns, to be rid of their stacks."""
