"""The order and the numbers in which legal actions are offered to a person."""

from collections.abc import Sequence

from pinochle_rules.core.actions import Action


class Menu:
    """Legal actions as cards to pick, amounts to name, and other things to do.

    Attributes:
        amounts: Such as the bids, which are typed as they are and not by a number in the menu.
        cards: The actions that take one card, such as the plays.
        others: The rest, and last the lowest of the `amounts`.
        numbers: The number of each of `cards` and `others`, unless one could be taken for a bid.
    """

    def __init__(self, legal: Sequence[Action]) -> None:
        counted = [x for x in legal if x.amount is not None and x == f"{x.verb} {x.amount}"]
        self.amounts = [each for each in counted if each.verb == counted[0].verb]
        single = [each for each in legal if each.card and not each.name]
        self.cards = [each for each in single if each.verb == single[0].verb]
        apart = {*self.cards, *self.amounts}
        self.others = [each for each in legal if each not in apart] + self.amounts[:1]
        listed = [*self.cards, *self.others]
        is_ambiguous = any(each.amount in range(1, len(listed) + 1) for each in self.amounts)
        self.numbers = {} if is_ambiguous else {x: number for number, x in enumerate(listed, 1)}
