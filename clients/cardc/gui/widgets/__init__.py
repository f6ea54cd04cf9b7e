"""Geometry, focus and painting, which know nothing of any game or page."""
