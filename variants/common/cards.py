"""The deck, the turn to deal, and the phases in which a seat parts with one card at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Annotated

from msgspec import Meta

from pinochle_rules import (
    Action,
    Card,
    Cards,
    Deal,
    Deck,
    NotationError,
    Phase,
    Rank,
    Refusal,
    Rules,
    Sentence,
    Suit,
    View,
    hookimpl,
)
from pinochle_rules.variants.common.seats import who_sits_out
from pinochle_rules.variants.common.telling import but_see, so_many_cards
from pinochle_rules.words import series


@dataclass(frozen=True, kw_only=True)
class Dealing:
    """The `[deck]` table. It also passes the deal to the left after each deal."""

    ranks: str = "A T K Q J 9"
    """The ranks of each suit, highest first. 8 and 7 may be added.

    They are written with spaces between them, and `T` is the ten. `"A T K Q J"` is a deck with no
    nines.
    """
    copies: Annotated[int, Meta(ge=1, le=32)] = 2
    """How many of each card the deck has.

    The cards that are not set aside must divide evenly among the hands. In `two_player` a hand
    always has 12 cards, and the rest are the turned card and the stock.
    """

    @hookimpl
    def pinochle_deck(self, rules: Rules) -> Deck:
        try:
            return Deck(self.ranks, self.copies)
        except NotationError as error:
            raise rules.error(f": {error}", "deck.ranks") from None

    @hookimpl
    def pinochle_next_dealer(self, deal: Deal) -> int:
        return (deal.dealer + 1) % deal.rules.players

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        deck, hands, hand = rules.deck, len(rules.seats_in(0)), so_many_cards(rules.hand_size)
        lines = [
            f"The deck has {len(deck)} cards: {deck.copies} of each rank in each suit.",
            f"From high to low, the ranks are {' '.join(map(rules.words.name, deck.ranks))}.",
            f"Each of the {rules.players} players is dealt {hand}."
            if hands == rules.players
            else f"{who_sits_out(rules)} The other {hands} are dealt {hand} each.",
            "The deal passes to the left." + but_see(rules, "next_dealer"),
        ]
        if len(rules.sides) < rules.players:
            in_turn = [*range(len(rules.sides))] * len(rules.sides[0])
            seats = (
                "The sides sit in turn round the table"
                if [*map(rules.side_of, range(rules.players))] == in_turn
                else f"The sides are seats {series(rules.sides)}"
            )
            sizes = series(sorted({*map(len, rules.sides)}), "or")
            lines.append(f"There are {len(rules.sides)} sides of {sizes}.")
            lines.append(f"Partners share a score. {seats}.")
        elif rules.players > 2:
            lines.append(
                "Each player is a side, with a score of their own." + but_see(rules, "teams")
            )
        return {"The deal": lines}


def distinct(hand: Cards) -> list[Card]:
    """One copy of each card in a sorted hand."""
    cards, last = [], None
    for card in hand:
        if card is not last:
            cards.append(card)
            last = card
    return cards


def trump_before(view: View, seq: int) -> Suit | None:
    """The suit that was trump just before the event numbered `seq`, or None if there was none.

    It can differ from `view.trump`, because a house rule may change trump during a deal.
    """
    named = [event.suit for event in view.events if event.type == "trump" and event.seq < seq]
    return named[-1] if named else None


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
