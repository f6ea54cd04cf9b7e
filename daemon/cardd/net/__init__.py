"""The room on the network.

A `Listener` accepts a socket, and a `Link` speaks TLS on it. The `Gate` decides whether it may
stay. Its `Connection` cuts the bytes into `Lines`, and passes each request to the room.
"""
