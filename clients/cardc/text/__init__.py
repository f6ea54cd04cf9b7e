"""The client for a terminal or a screen reader."""
