"""The skin of Heaps."""
