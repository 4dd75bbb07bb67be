"""What the rules for contracts, and for bids that are settled with no play, share."""

from pinochle_rules import Deal, Rules, Sentence, Tally
from pinochle_rules.questions import got_past
from pinochle_rules.variants.common import Melding


def made_or_failed(contract: str, made: bool | None) -> str:
    if made:
        return Sentence("contract_made", "{contract} made", contract=contract)
    return Sentence("contract_failed", "{contract} failed", contract=contract)


def made_without_play(rules: Rules, usual: str) -> str:
    """What is scored, for the printed rules. The bidder's side gets `usual`, or only the bid."""
    scores = "just the bid" if rules.options.get("scoring.when_made") == "bid" else usual
    return (
        f"the bid is made with no play: the bidder's side scores {scores}, "
        "and the others their meld"
    )


def lay_the_others_meld(deal: Deal, rules: Rules) -> None:
    """Count the meld of every side but that of the seat to act."""
    own = rules.sides[rules.side_of(deal.to_act)]
    Melding.lay(deal, [seat for seat in deal.seats_in if seat not in own])


def lacks_trump(rules: Rules, tally: Tally) -> bool:
    """Whether a score keeper has left out a trump that was named."""
    was_named = got_past(rules, tally, "trump")
    if was_named is None:
        # Meld and concessions follow trump, apart from a call that may be said at any time.
        is_a_call = any(call.plugin == tally.ended_by for call in rules.all_calls)
        was_named = any(tally.meld) or (tally.outcome == "conceded" and not is_a_call)
    is_given = tally.trump or tally.facts.get("no_trump")
    return was_named and tally.bid is not None and not is_given
