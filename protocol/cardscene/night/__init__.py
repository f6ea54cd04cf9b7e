"""A card night as its players meet it: the ledger, a tournament and the club."""
