"""Speed: two players race, with no turns, to be rid of their stacks."""

from cardd.games.speed.rules import Speed

RULES = Speed
