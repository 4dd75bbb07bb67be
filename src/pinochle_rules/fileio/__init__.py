"""Reads and writes users' files as text and as TOML. It knows nothing of what they mean."""
