"""The shipped house rules, meld tables and presets. Each is found by the name of its file."""
