"""The expert at hold'em, who solves each round of betting as it comes.

It imports numpy, so import it only when it is needed. docs/experts.md has the method.
"""
