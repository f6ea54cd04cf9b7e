"""The tape deck, the shelf of recordings, and watching one."""
