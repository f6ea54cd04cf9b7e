"""Slow work, done in worker processes and threads, and shared fairly among those who wait."""
