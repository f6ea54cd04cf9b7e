"""Reaching a room: connecting, pins, rejoining, finding hosts and the private daemon."""
