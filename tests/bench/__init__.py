"""Benchmarks. Each module with a `main` prints its figures, and stops by itself."""
