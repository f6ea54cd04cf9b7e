"""Poker's own sheets: the ledger, the club, earlier hands, the coach, chips and tournaments.

Like those of `cardscene.sheets`, each builder is a pure function of updates and notices.
"""
