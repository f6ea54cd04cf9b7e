"""Commands for whoever runs the room, and the handlers in the daemon that serve them."""
