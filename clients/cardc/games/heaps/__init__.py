"""Heaps at the client."""
