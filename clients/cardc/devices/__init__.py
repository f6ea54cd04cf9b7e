"""The input layer: a screen asks for a player's input, and never learns what gave it."""
