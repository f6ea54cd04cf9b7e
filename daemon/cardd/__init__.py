"""The daemon: it owns every deck, rule and chip. All of this package is private."""
