"""Makes and grades the tables in `data`: `python -m cardd.poker.players.draw_expert.train`."""
