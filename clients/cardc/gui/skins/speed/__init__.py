"""Speed's skin."""
