"""Traces: which plugin answered what."""
