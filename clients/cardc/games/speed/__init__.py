"""Speed at the client: keys, words, the moves on their way, and the screen."""
