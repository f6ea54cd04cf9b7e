"""The set-up screen: the ports, and each device's settings."""
