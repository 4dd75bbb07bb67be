"""Plain text in and out, with no rule and no state of a game."""
