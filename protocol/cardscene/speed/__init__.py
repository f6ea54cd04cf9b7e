"""Speed's scene."""
