"""`Rules`, and the way from a rules file to one: its text, its plugins, their options, the rules.

`layers.py`, `selection.py`, `settings.py` and `rules.py` are those steps, in that order.
"""
