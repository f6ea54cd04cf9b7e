"""What can be said aloud, and the command that each saying stands for.

A command is a move as the terminal takes it, or one of the words in `common`. A game that can be
played by voice has a module `spoken` beside its scene, which offers `SPOKEN`.
"""
