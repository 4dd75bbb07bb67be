"""What a hand is worth before the auction: its meld with each trump, and its chance at each bid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pinochle_rules import Cards, Game, PinochleError, Rules, Suit
from pinochle_rules.bots.bidding import Contract
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.hand_values import hand_values
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.offers import all_bids, all_trumps
from pinochle_rules.bots.trumps import may_bar_trumps, trumps_to_be


@dataclass(frozen=True)
class Appraisal:
    """What `appraise` says of a hand with one trump."""

    trump: Suit | None
    """The suit, or `None` for no trump."""
    meld: int
    """What the hand melds as it stands."""
    chances: Mapping[int, float]
    """For each of the table's bids, from the lowest, the chance of making it, from 0 to 1.

    It is empty if the table has no auction, if the hand is not complete, or if a house rule may not
    let this hand name the suit.
    """


def appraise(rules: Rules, hand: str | Iterable[str]) -> tuple[Appraisal, ...]:
    """Value a hand as it was dealt, for each suit, and for no trump where that may be named.

    A chance allows for the help to expect from a partner, a pass and a widow. It takes no account
    of what the others have bid.

    Raises:
        PinochleError: The hand has too many cards (`bad_value`).
        NotationError: It has something that is not a card of this deck.
    """
    cards = rules.deck.sort(rules.deck.read(hand))
    if len(cards) > rules.full_hand:
        message = f"A hand has {rules.full_hand} cards here, and that is {len(cards)}."
        raise PinochleError(message, "bad_value", key="hand")
    trumps, bids = all_trumps(rules), all_bids(rules)
    nameable = _nameable(rules, cards, trumps) if bids and len(cards) == rules.full_hand else ()
    return tuple(
        Appraisal(
            trump,
            rules.count_meld(cards, trump).total,
            _chances(rules, cards, trump, bids) if trump in nameable else {},
        )
        for trump in trumps
    )


def _chances(
    rules: Rules, hand: Cards, trump: Suit | None, bids: Iterable[int]
) -> dict[int, float]:
    values = card_values(rules, trump)
    reaches = sorted(hand_values(values).reaches(hand, values.meld(hand).total, rules.widow_size))
    contract = Contract(reaches, hand_values(values).stakes)
    return {bid: contract.chance(bid) for bid in bids}


def _nameable(rules: Rules, hand: Cards, trumps: Sequence[Suit | None]) -> Sequence[Suit | None]:
    """Those that the hand can count on naming. They are found by dealing it, and bidding."""
    # No observer may hear of a deal that is made up.
    if not may_bar_trumps(rules) or not rules.hand_size or rules.has_hook("pinochle_on_event"):
        return trumps
    seat = Game(rules, seed=0).to_act or 0
    game = Game(rules, seed=0, deals=["|" * seat + " ".join(hand)])
    suits = trumps_to_be(game.view(seat), Heuristics(), "appraisal")
    return [each for each in trumps if each is None or each in suits]
