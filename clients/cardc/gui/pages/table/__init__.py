"""A live table, and the pages that open over it."""
