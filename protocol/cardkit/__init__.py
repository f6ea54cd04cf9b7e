"""Plumbing that the daemon and the clients share, and that is no part of the wire."""
