"""Runs plugins for the engine: calls their hooks, checks their work, and names one that fails."""
