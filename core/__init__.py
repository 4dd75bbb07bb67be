"""The referee of a game: cards, deals, turns, scores and hooks. It decides no rule."""
