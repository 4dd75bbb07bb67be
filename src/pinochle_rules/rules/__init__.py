"""`Rules`, and the way from a rules file to one: its text, its plugins, their options, the rules.

`layers.py`, `selection.py`, `settings.py` and `rules.py` are those steps, in that order.

A name, a file, a dict, a pickle and a record's rules all take them, with one `Finder` to say
whether a name means something passed in, installed or shipped. A house rule may change the table's
scale, which only its hooks can tell. In that one case, the last two steps run again.
"""
