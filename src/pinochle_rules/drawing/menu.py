"""The order and the numbers in which legal actions are offered to a person."""

from collections.abc import Sequence

from pinochle_rules.core.actions import Action


class Menu:
    """Legal actions as cards to pick, amounts to name, and other things to do."""

    def __init__(self, legal: Sequence[Action]) -> None:
        counted = [x for x in legal if x.amount is not None and x == f"{x.verb} {x.amount}"]
        self.amounts = [each for each in counted if each.verb == counted[0].verb]
        """Such as the bids, which are typed as they are and not by a number in the menu."""
        single = [each for each in legal if each.card and not each.name]
        self.cards = [each for each in single if each.verb == single[0].verb]
        apart = {*self.cards, *self.amounts[1:]}
        rest = [each for each in legal if each not in apart]
        self.others = sorted(rest, key=lambda each: each in self.amounts[:1])
        listed = [*self.cards, *self.others]
        is_clear = all(not 0 < (each.amount or 0) <= len(listed) for each in self.amounts)
        self.numbers = {each: number for number, each in enumerate(listed, 1)} if is_clear else {}
