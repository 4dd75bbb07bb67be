"""Asks for what a row leaves out, if the score depends on it.

The row is scored with each possible dealer, each rule that may have ended it, and each number of
tricks that a side can have. If all agree, nothing is asked.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import ceil
from typing import Any

from pinochle_rules.core.declarations.rows import has_test_in_play
from pinochle_rules.core.errors import IllegalAction, Refusal
from pinochle_rules.core.facts import stops_count
from pinochle_rules.core.scoring import sides_in
from pinochle_rules.core.tally import Row, Standing, Tally
from pinochle_rules.core.text.phrases import quote, series
from pinochle_rules.core.text.sentences import Sentence
from pinochle_rules.rules.rules import Rules
from pinochle_rules.sheet.endings import objections, possible_owners
from pinochle_rules.sheet.entries import as_scored, dealer_needed
from pinochle_rules.sheet.rows import Entry, Page


def plus_without_guessing(rules: Rules, page: Page, entry: Entry, given: Mapping[str, Any]) -> Page:
    """`page.plus`, for an entry that has just been read from the arguments `given`."""
    after = page.plus(rules, entry)
    if not isinstance(entry, Tally):
        return after

    def scores_otherwise(reading: Tally) -> bool:
        return _result(page.plus(rules, reading)) != _result(after)

    def is_possible(reading: Tally) -> bool:
        return not objections(rules, as_scored(rules, reading, dealer, standing), standing)

    dealer, standing = page.dealers[0], page.standing
    tally = as_scored(rules, entry, dealer, standing)
    if given.get("meld") is None:
        _refuse_shared_cards(rules, entry)
    for other in page.other_dealers(entry):
        reading = entry.replace(dealer=other)
        if scores_otherwise(reading) and is_possible(reading):
            raise dealer_needed()
    owners = possible_owners(rules, tally.replace(ended_by=entry.ended_by), standing)
    if any(scores_otherwise(entry.replace(ended_by=other)) for other in owners[1:]):
        text = "the score depends on whether {rules} ended it. Say which, with ended_by"
        names = series(map(quote, owners), "or")
        reason = Sentence("ending_needed", text, rules=names)
        raise Refusal("ending_needed", reason, plugins=tuple(owners)).error("score that deal")
    lacks_tricks = entry.outcome == "played" and not entry.tricks_counted
    if lacks_tricks and any(entry.counters):
        ways = [*_ways_to_share_tricks(rules, tally)]
        if ways and has_test_in_play(rules):
            _refuse_if_always_due(rules, tally, ways, standing)
        for tricks in ways:
            # It is scored as uncounted, since a rule that reads that flag has its own answer.
            counted = tally.replace(tricks=tricks, tricks_counted=True)
            if scores_otherwise(entry.replace(tricks=tricks)) and is_possible(counted):
                raise _tricks_needed(rules, tally)
    elif lacks_tricks and rules.undealt and not stops_count(rules, entry.facts):
        # Every counter was left out of the deal, so nothing tells who took the tricks.
        raise _tricks_needed(rules, tally)
    return after


def _refuse_if_always_due(
    rules: Rules, tally: Tally, ways: list[tuple[int, ...]], standing: Standing
) -> None:
    """Refuse a row that would have ended early, however its tricks were shared."""
    readings = (tally.replace(tricks=tricks, tricks_counted=True) for tricks in ways)
    found = [objections(rules, reading, standing) for reading in readings]
    if all(found):
        raise found[0][0].error("score that deal")


def _refuse_shared_cards(rules: Rules, tally: Tally) -> None:
    for side, names in enumerate(tally.melds):
        if len(names) > 1 and (least := rules.count_named(names)) < tally.meld[side]:
            text = (
                "the melds of side {side} come to {least} if they share cards, and to {most} if "
                "not. Give the meld too"
            )
            refusal = Refusal("meld_needed", text, side=side, least=least, most=tally.meld[side])
            raise refusal.error("score that deal")


def _result(page: Page) -> object:
    row = page.rows[-1]
    assert isinstance(row, Row)
    return row.made, row.points, page.paid.ledgers, page.standing.target, page.standing.verdict


def _ways_to_share_tricks(rules: Rules, tally: Tally) -> Iterable[tuple[int, ...]]:
    """Each side gets its fewest, and the rest are split in every way between two neighbours."""
    seats = len(rules.seats_in(0))
    worths = sorted(map(rules.card_points(tally.trump).__getitem__, rules.deck.cards))
    best_trick = sum(worths[-seats:]) + rules.hooks.pinochle_last_trick_points()
    fewest = [ceil(points / best_trick) for points in tally.counters]
    blanks = worths.count(0) // seats  # How many tricks can have no counter in them.
    without = _without_counters(rules, tally) if blanks else []
    with_a_blank_trick = {(), *((side,) for side in without), tuple(without[:blanks])}
    ways: dict[tuple[int, ...], None] = {}
    for sides in sorted(with_a_blank_trick):
        least = [count + 1 if side in sides else count for side, count in enumerate(fewest)]
        spare = rules.all_tricks - sum(least)
        takers = [side for side, count in enumerate(least) if count]
        pairs = [*pairwise(takers)] or [(takers[0], takers[0])]
        for one, other in pairs:
            for share in range(spare + 1):
                tricks = [*least]
                tricks[one] += share
                tricks[other] += spare - share
                if sum(tricks[side] for side in without) <= blanks:
                    ways[tuple(tricks)] = None
    return ways


def _without_counters(rules: Rules, tally: Tally) -> list[int]:
    return [side for side in sides_in(rules, tally) if not tally.counters[side]]


def _tricks_needed(rules: Rules, tally: Tally) -> IllegalAction:
    cause = "the score depends on the tricks"
    if sides := _without_counters(rules, tally):
        who = series((f"side {side}" for side in sides), "or")
        cause = f"the score depends on whether {who} took a trick with no counter in it"
    return Refusal("tricks_needed", f"{cause}. Give each side's tricks").error("score that deal")
