"""The expert at five-card draw."""
