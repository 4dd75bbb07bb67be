"""The phases in which a seat parts with one card at a time."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import itemgetter

from pinochle_rules import Action, Card, Cards, Deal, Phase, Rank, Refusal, Rules, Sentence, Suit


def distinct(hand: Cards) -> list[Card]:
    """One copy of each card in a sorted hand."""
    cards, last = [], None
    for card in hand:
        if card is not last:
            cards.append(card)
            last = card
    return cards


class CardPhase(Phase):
    """A base for a phase in which a seat chooses one card from its hand at a time.

    The phase's first verb takes the card, as in `bury AS`. Every card in the hand is legal, unless
    a subclass overrides `legal_actions`.
    """

    def actions_for(self, cards: Iterable[Card]) -> tuple[Action, ...]:
        """The action of the phase's first verb for each of these cards, in the same order."""
        if len(cards := tuple(cards)) > 1:
            return itemgetter(*cards)(self._action_for)  # type: ignore[no-any-return]
        return (self._action_for[cards[0]],) if cards else ()

    @cached_property
    def _action_for(self) -> dict[str, Action]:
        cards = [Card(rank + suit) for suit in Suit for rank in Rank]
        return {card: Action(self.verbs[0], card) for card in cards}

    def all_actions(self, rules: Rules) -> Iterable[Action]:
        return self.actions_for(rules.deck.distinct)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        return self.actions_for(distinct(deal.hands[deal.to_act]))

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        if any(action.stars):
            reason = Sentence(
                "no_table", "a star marks a card on the table, and you have none there"
            )
            return Refusal("not_held", reason, card=action.card)
        if action.card not in deal.hand(deal.to_act):
            return Refusal("not_held", "you hold no {card}", card=action.card)
        return None
