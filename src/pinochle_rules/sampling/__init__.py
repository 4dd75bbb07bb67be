"""Samples: deals that fit one view, with the hidden cards dealt anew."""
