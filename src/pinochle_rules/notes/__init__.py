"""From one seat's notes of a real deal to that seat's view.

A random deal is replayed, and hidden cards are moved wherever they hinder a note. That gives what
the seat saw, from which the sampler's clues give a better guess. Only a guess that goes through the
referee with no card moved is kept.
"""
