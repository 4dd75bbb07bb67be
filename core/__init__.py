"""The words of the game, the hooks, and the loop that runs them. It decides no rule."""
