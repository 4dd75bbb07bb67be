"""Holds the lab's figures to what can be worked out exactly."""

import random
from fractions import Fraction
from math import comb

import pytest

from helpers import Hasty, with_rules
from pinochle_rules import lab
from pinochle_rules.bots.evidence import student
from pinochle_rules.lab.estimates import Sums


def holds_each(cards, hand):
    """The chance that a hand from 48 has at least one copy of each of so many cards."""
    ways = sum((-1) ** n * comb(cards, n) * comb(48 - 2 * n, hand) for n in range(cards + 1))
    return ways / comb(48, hand)


def holds_both(cards, hand):
    return comb(48 - 2 * cards, hand - 2 * cards) / comb(48, hand)


def is_near(estimate, exact):
    """Within half as much again as the interval, as a dozen are checked together."""
    low, high = (
        estimate.value + 1.5 * (end - estimate.value) for end in (estimate.low, estimate.high)
    )
    return low <= exact <= high


def widow_fills(deal):
    """Of the cards that the bidder was dealt no copy of, the share that the widow has."""
    cards = deal.rules.deck.distinct
    widow = {card for card in cards if sum(hand.count(card) for hand in deal.hands) < 2}
    lacking = set(cards) - set(deal.hands[deal.row.tally.bidder])
    return len(lacking & widow) / len(lacking)


def test_melds_come_as_often_as_the_hypergeometric_figures_say():
    # With no pass and trump always spades, a hand melds just what it was dealt.
    rules = with_rules(tables={"passing": {"cards": 0}, "game": {"max_deals": 5}}, concede={})
    measures = lab.simulate(rules, bot=Hasty, deals=2500, workers=1).measures
    exact = {"run": holds_each(5, 12)}
    for name, cards in {"pinochle": 2, "aces": 4, "kings": 4, "queens": 4, "jacks": 4}.items():
        exact[f"double_{name}"] = holds_both(cards, 12)
        exact[name] = holds_each(cards, 12) - holds_both(cards, 12)
    assert [name for name in exact if not is_near(measures[f"meld.{name}"], exact[name])] == []
    for name in ("run", "aces", "pinochle"):
        assert not is_near(measures[f"meld.{name}"], exact[name] * 1.6), "too few deals to tell"


def test_the_widow_fills_a_gap_961_times_in_5456():
    assert 1 - Fraction(comb(31, 3), comb(33, 3)) == Fraction(961, 5456)
    rules = with_rules("three_player", {"game": {"max_deals": 5}}, concede={})
    result = lab.simulate(rules, bot=Hasty, deals=800, measures={"fills": widow_fills}, workers=1)
    fills = result.measures["fills"]
    assert fills.low <= 961 / 5456 <= fills.high < fills.low + 0.02


@pytest.mark.parametrize(
    ("chance", "freedom", "printed"),
    [(0.975, 4, 2.776), (0.975, 10, 2.228), (0.975, 100, 1.984), (0.999, 10, 4.144)],
)
def test_students_t_agrees_with_the_tables(chance, freedom, printed):
    assert student(chance, freedom) == pytest.approx(printed, abs=0.003)


def games_of(rng, count, is_share):
    """The deals of a game share its luck, so they say less than as many lone deals would."""
    sums = Sums()
    for _ in range(count):
        luck, deals = rng.uniform(0.1, 0.5), rng.randint(4, 12)
        totals = [
            sum(rng.random() < luck if is_share else rng.gauss(luck, 0.1) for _ in range(deals))
            for _ in "ab"
        ]
        sums = sums.plus((Fraction(totals[0]), deals, Fraction(totals[1]), deals))
    return sums


@pytest.mark.parametrize("is_share", [False, True])
def test_intervals_hold_the_truth_95_times_in_100(is_share):
    rng = random.Random(1)
    runs = [games_of(rng, 30, is_share) for _ in range(400)]
    estimates = [each.estimate(0, "", is_share) for each in runs]
    assert 0.92 <= sum(each.low <= 0.3 <= each.high for each in estimates) / 400 <= 0.98
    verdicts = [each.difference("", is_share).direction for each in runs]
    assert 0.92 <= verdicts.count("unclear") / 400 <= 0.98


def test_what_has_never_happened_still_has_an_interval():
    sums = Sums()
    for _ in range(100):
        sums = sums.plus((0, 10, 0, 0))
    estimate = sums.estimate(0, "", is_share=True)
    assert (estimate.value, estimate.low, round(estimate.high, 3)) == (0, 0, 0.004)


def test_an_interval_for_the_difference_of_rare_things_is_wide_enough():
    rng, held = random.Random(2), 0
    for _ in range(100):
        sums = Sums()
        for _ in range(30):
            one, other = (sum(rng.random() < x for _ in range(8)) for x in (0.002, 0.004))
            sums = sums.plus((one, 8, other, 8))
        difference = sums.difference("", is_share=True)
        held += difference.low <= 0.002 <= difference.high
    assert held >= 95


def test_each_table_needs_five_games_of_its_own():
    sums = Sums().plus((30, 1, 20, 1))
    for bid in range(20, 30):
        sums = sums.plus((0, 0, bid, 1))
    assert (sums.estimate(0, "", False).low, sums.difference("", False).low) == (None, None)
    assert sums.estimate(1, "", False).low > 20
