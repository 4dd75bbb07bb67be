"""Builds the static site of `pinochle publish`."""
