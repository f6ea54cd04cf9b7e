"""The thin client: it draws what it is told, and sends what the player does."""
