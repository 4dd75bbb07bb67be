"""How the choices of a turn are laid out on the screen."""

from pinochle_rules import View
from pinochle_rules.bots.offers import is_familiar


class Menu:
    """The legal choices of a view, as cards to pick, other things to do, and amounts to name."""

    def __init__(self, view: View) -> None:
        counted = [x for x in view.choices if x.text == f"{x.verb} {x.amount}"]
        self.amounts = [each for each in counted if each.verb == counted[0].verb]
        """Such as the bids, which are typed as they are and not by a number in the menu."""
        single = [each for each in view.choices if each.text.card and not each.name]
        self.cards = [each for each in single if each.verb == single[0].verb]
        held = (*view.hand, *view.pile("table", view.seat))
        self.is_from_hand = all(each.cards[0] in held for each in self.cards)
        """False if the cards are to be named, as for a partner, and not parted with."""
        apart = {each.text for each in (*self.cards, *self.amounts[1:])}
        rest = [each for each in view.choices if each.text not in apart]
        self.others = sorted(rest, key=lambda each: each in self.amounts[:1])
        self.house_verbs = {x.verb for x in (*self.cards, *self.others) if not is_familiar(x.text)}
