"""The room on the network."""
