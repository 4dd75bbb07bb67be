"""The engine: cards, actions, the deal, the hooks and the referee. It decides no rule."""
