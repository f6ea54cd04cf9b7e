"""Makes the tables in `data`, and grades them: `python -m cardd.ai.poker.expert.train`."""
