"""Processes that do the long thinking, so that no table waits for another's expert."""
