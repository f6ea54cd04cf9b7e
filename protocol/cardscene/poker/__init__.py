"""Poker's scene."""
