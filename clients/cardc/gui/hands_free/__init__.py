"""What the window does for those who speak their moves, or scan for them with one switch."""
