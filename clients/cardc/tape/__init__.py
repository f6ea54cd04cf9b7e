"""The tape recorder: every game can be replayed, checked and taken over."""
