"""Speech to commands. The window imports only `ear`, and the rest runs in a process of its own."""
