"""Browsers: the page, its WebSocket, the invitation, and scenes on the wire."""
