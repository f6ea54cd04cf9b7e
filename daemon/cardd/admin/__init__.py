"""Commands for whoever runs the room, and the desk in the daemon that serves them."""
