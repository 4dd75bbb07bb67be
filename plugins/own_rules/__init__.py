"""A table's own rules. Each `[rule.NAME]` of a rules file is built into a house rule here.

They use the public hooks and declarations alone. `building.py` picks the class of a rule's effect,
`reading.py` makes a tree of its text, `terms.py` a function of that, and `situations.py` gives each
name its value.
"""
