"""What a tally lacks of the names `stuck`, `held_meld` and `trump`, and how it comes by them.

A rule gets these hooks only if it reads the name.
"""

from collections.abc import Callable, Iterator
from typing import Any

from pinochle_rules import Cards, Deal, Fact, Rules, Sentence, Tally, hookimpl, only
from pinochle_rules.plugins._contracts import lacks_trump
from pinochle_rules.variants.common import Auction

STUCK, HELD_MELD = "stuck", "held_meld"
UNSCORED = ("thrown_in", "stopped")


def hooks_for(names: set[str], *, is_of_a_seat: bool) -> Iterator[Callable[..., Any]]:
    if STUCK in names:
        yield from (_list_stuck, _note_stuck, _ask_for_stuck)
    if HELD_MELD in names and not is_of_a_seat:
        yield from (_list_held_meld, _note_held_meld, _ask_for_held_meld)
    if "trump" in names and not is_of_a_seat:
        yield _ask_for_trump


def is_stuck(deal: Deal) -> bool:
    """Whether the bid was forced, or the seat to act is being forced to it now."""
    if deal.bid is not None:
        return bool(deal.facts.get(STUCK))
    auction = deal.rules.phases[deal.phase]
    return isinstance(auction, Auction) and auction.is_stuck(deal)


def was_stuck(rules: Rules, tally: Tally) -> bool:
    """If a score keeper does not say, a dealer who has the stuck bid was forced to it."""
    if STUCK in tally.facts:
        return bool(tally.facts[STUCK])
    dealer = tally.dealer or 0
    last = max(rules.seats_in(dealer), key=lambda seat: (seat <= dealer, seat))
    return tally.bidder == last and any(
        isinstance(x, Auction) and x.all_pass == "stick_dealer" and x.stuck_at == tally.bid
        for x in rules.phases
    )


@hookimpl(specname="pinochle_all_facts")
def _list_stuck() -> dict[str, Fact]:
    return {STUCK: Fact("flag", "The dealer was stuck")}


@hookimpl(specname="pinochle_before_action")
@only(verb="bid")
def _note_stuck(deal: Deal) -> None:
    if deal.bid is None:
        deal.set_fact(STUCK, is_stuck(deal))


@hookimpl(specname="pinochle_check_tally")
def _ask_for_stuck(tally: Tally, rules: Rules) -> str | None:
    if STUCK in tally.facts or not was_stuck(rules, tally):
        return None
    auction = rules.phases[Auction]
    # A dealer who calls last can only raise, or be stuck.
    lowest = auction.minimum + 1 if auction.first_call == "left" else auction.minimum
    if auction.stuck_at >= (auction.second_bid if auction.second_round else lowest):
        text = 'a rule goes by whether the dealer was stuck. Say so, as in facts={"stuck": True}'
        return Sentence("needs_stuck", text)
    return None


@hookimpl(specname="pinochle_all_facts")
def _list_held_meld() -> dict[str, Fact]:
    return {HELD_MELD: Fact("by_side", "Meld held and not shown")}


@hookimpl(specname="pinochle_deal_ended")
def _note_held_meld(deal: Deal, rules: Rules) -> None:
    if deal.outcome in UNSCORED or HELD_MELD in deal.facts or "meld" not in rules.phases:
        return
    held = [0] * len(rules.sides)
    for seat in deal.seats_in:
        shown = sum(meld.value for meld in deal.meld[seat])
        count = rules.hooks.pinochle_count_meld(_before_the_play(deal, seat), deal.trump)
        held[rules.side_of(seat)] += shown or count.total
    deal.set_fact(HELD_MELD, tuple(held))


def _before_the_play(deal: Deal, seat: int) -> Cards:
    tricks = [(x.seats, x.cards) for x in deal.tricks] + [(deal.trick_seats, deal.trick)]
    played = [cards[seats.index(seat)] for seats, cards in tricks if seat in seats]
    return deal.rules.deck.sort([*deal.hand(seat), *played])


@hookimpl(specname="pinochle_check_tally")
def _ask_for_held_meld(tally: Tally, rules: Rules) -> str | None:
    side = tally.bidding_side
    if side is None or tally.outcome not in ("conceded", "set") or "meld" not in rules.phases:
        return None
    if tally.meld[side] or HELD_MELD in tally.facts:
        return None
    text = 'a rule goes by the meld that was held. Give it, as in facts={"held_meld": {example}}'
    return Sentence("needs_held_meld", text, example=str([0] * len(rules.sides)))


@hookimpl(specname="pinochle_check_tally")
def _ask_for_trump(tally: Tally, rules: Rules) -> str | None:
    text = "a rule goes by trump, so give the trump"
    return Sentence("rule_needs_trump", text) if lacks_trump(rules, tally) else None
