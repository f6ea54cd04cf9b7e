"""Poker's commands: `cardd ledger`, `cardd replay` and `cardd review`."""
