"""Voices, narration and effects. Whatever is slow happens in another thread or process."""
