"""What is wrong with a rule, and the limits that it is held to."""

LONGEST = 500
"""The most characters in a sentence or an expression."""
DEEPEST = 40
"""How deep the parts of an expression may lie within one another."""
LARGEST = 1_000_000
"""No number that is written is further from 0, and an amount is cut off there."""
MOST_TIMES = 1_000
"""Own rules multiply a score by no more than this, however many of them there are."""
MOST_PER_TURN = 500_000
"""The most names, numbers and operations that forbids may go through for all the actions."""


class Mistake(Exception):
    """`words` follow the name of the rule's `key`. With no key, they follow the rule's name."""

    def __init__(self, key: str | None, words: str) -> None:
        super().__init__(key, words)
        self.key, self.words = key, words
