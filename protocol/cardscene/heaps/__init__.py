"""The scene of Heaps."""
