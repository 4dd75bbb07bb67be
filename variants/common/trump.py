"""The naming of trump, and its dix."""

from collections.abc import Iterable, Sequence
from functools import cache

from pinochle_rules import Action, Card, Deal, Phase, Rules, Sentence, Suit, View
from pinochle_rules.variants.common.auction import bidder_of

_TRUMPS = {suit: Action("trump", suit) for suit in Suit}
_NO_TRUMP = Action("trump none")
_NAMES = Sentence("trump", "{seat} names {suit} trump.")
_ASK = Sentence("ask_trump", "Name trump.")
_card = cache(Card)


def dix_of(rules: Rules, trump: Suit) -> Card:
    """The card that is the dix: the nine of trump, or the lowest trump if `meld.dix` says so."""
    is_lowest = rules.options.get("meld.dix") == "lowest"
    return _card((rules.deck.ranks[-1] if is_lowest else "9") + trump)


def trump_before(view: View, seq: int) -> Suit | None:
    """The suit that was trump just before the event numbered `seq`, or None if there was none.

    It can differ from `view.trump`, because a house rule may change trump during a deal.
    """
    named = [event.suit for event in view.events if event.type == "trump" and event.seq < seq]
    return named[-1] if named else None


class NameTrump(Phase):
    """The phase in which the bidder names the trump suit, or none if `auction.no_trump` allows."""

    name = "trump"
    verbs = ("trump",)

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        return [*_TRUMPS.values(), *_besides_suits(rules)]

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        suits = deal.rules.hooks.pinochle_legal_trumps(deal)
        return [_TRUMPS[suit] for suit in suits] + _besides_suits(deal.rules)

    def apply(self, deal: Deal, action: Action) -> None:
        deal.trump = action.suit
        if action == _NO_TRUMP:
            # A trump of None would not tell this from one that is yet to be named, or left out.
            deal.set_fact("no_trump", True)
            text = Sentence("no_trump", "{seat} names no trump.")
            deal.announce("trump", text, deal.to_act, name=action.name)
        else:
            deal.announce("trump", _NAMES, deal.to_act, suit=action.suit)
        deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        return _ASK

    def label(self, action: Action) -> str:
        if action.verb == "trump" and action.suit:
            return f"name {action.suit.word} trump"
        return "name no trump" if action == _NO_TRUMP else super().label(action)


def _besides_suits(rules: Rules) -> list[Action]:
    return [_NO_TRUMP] if rules.options.get("auction.no_trump") else []
