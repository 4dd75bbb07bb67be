"""How `heuristic` fares against itself at a table, and whether that is sane."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from math import comb

from pinochle_rules import Action, Game, Rules, View
from pinochle_rules.bots.advice import advice, advisers_at
from pinochle_rules.bots.heuristic_bot import HeuristicBot
from pinochle_rules.bots.margins import margin
from pinochle_rules.bots.offers import all_bids, is_familiar, offer_of
from pinochle_rules.bots.seats import seat_bot, turns

_DEALS, _MOST_ACTIONS, _MOST_WEIGHED = 40, 4000, 160
_BY_CHANCE, _MANY_GUESSES = 0.02, 3


@dataclass
class Survey:
    """Each number counts deals."""

    deals: int = 0
    weighed: int = 0
    """Not deals, but turns on which a house rule's action was on offer. Those are slow."""
    guessed: Counter[str] = field(default_factory=Counter)
    """By phase, the turns for which there was neither a rule of thumb nor advice."""
    thrown_in: int = 0
    stuck: int = 0
    """All others passed, and the bidder had to bid."""
    chosen: int = 0
    """The bidder could have passed."""
    made: int = 0
    """Of those that were chosen."""
    at_maximum: int = 0
    declared: Counter[str] = field(default_factory=Counter)
    """By the word for each special contract."""
    won: Counter[str] = field(default_factory=Counter)
    """Of those, the ones in which the side that declared it gained on the others."""


def concerns(rules: Rules, seed: str) -> list[str]:
    """What looks amiss in a short survey. It takes more than bad luck to be on this list."""
    for actions, survey in enumerate(surveys(rules, seed)):
        if survey.deals >= _DEALS or actions >= _MOST_ACTIONS or survey.weighed >= _MOST_WEIGHED:
            break
    deals, chosen = survey.deals, survey.chosen
    shares = [
        ("left {} of {} deals to a stuck dealer", survey.stuck, deals, 0.4),
        ("threw in {} of {} deals", survey.thrown_in, deals, 0.4),
        ("were set in {} of the {} bids that they chose", chosen - survey.made, chosen, 0.4),
        ("made {} of the {} bids that they chose, so they bid too low", survey.made, chosen, 0.88),
        ("bid the maximum in {} of {} deals", survey.at_maximum, deals, 0.1),
    ]
    found = [text.format(x, cases) for text, x, cases, most in shares if _is_above(x, cases, most)]
    for word, times in sorted(survey.declared.items()):
        if _is_above(lost := times - survey.won[word], times, 0.5):
            found.append(f'said "{word}" {times} times, and lost {lost} of those deals')
    for phase, turns_there in sorted(survey.guessed.items()):
        if (each_deal := turns_there // (deals + 1)) >= _MANY_GUESSES:
            found.append(
                f'have no rule of thumb for the phase "{phase}", where they make some {each_deal} '
                "choices a deal. Samples tell little of so many small choices, and are slow"
            )
    return [f"The bots {each}." for each in found]


def surveys(rules: Rules, seed: str) -> Iterator[Survey]:
    """The survey so far, after each action. Whole games are played, one after another."""
    survey = Survey()
    for number in count():
        game = Game(rules, seed=f"{seed}/{number}")
        players = [seat_bot(HeuristicBot, game, seat) for seat in range(rules.players)]
        last_bid, declarers = None, dict[str, int]()
        for seat, view, action in turns(game, players):
            survey.weighed += not all(map(is_familiar, view.legal_actions))
            if _is_guess(view):
                survey.guessed[view.phase or ""] += 1
            if action.verb == "bid" and seat != view.bidder:
                last_bid = view, action
            is_over = len(game.sheet) > len(view.sheet)
            words = game.sheet[len(view.sheet)].tally.declared if is_over else game.deal.declared
            own = [call.word(seat) for call in rules.all_calls if call.action == action]
            for word in words:
                if word not in view.declared and word in (*own, *action.split()):
                    declarers[word] = rules.side_of(seat)
            if is_over:
                _count_bid(survey, game, view, last_bid)
                _count_contracts(survey, game, view, declarers)
                last_bid, declarers = None, {}
            yield survey
        yield survey


def _is_guess(view: View) -> bool:
    offer = offer_of(view.legal_actions, view.seat == view.bidder)
    if len(view.legal_actions) < 2 or offer.verb not in (None, "pass") or not offer.unknown:
        return False
    advisers = advisers_at(view.rules)
    return not any(advice(advisers, view, each) for each in view.legal_actions)


def _count_bid(
    survey: Survey, game: Game, before: View, last_bid: tuple[View, Action] | None
) -> None:
    row = game.sheet[len(before.sheet)]
    survey.deals += 1
    survey.thrown_in += row.tally.outcome == "thrown_in"
    if row.tally.bid is None:
        return
    if last_bid is None:
        survey.stuck += 1
        return
    view, action = last_bid
    if "pass" in view.legal_actions:
        survey.chosen += 1
        survey.made += bool(row.made)
        survey.at_maximum += action.amount == _highest_bid(game.rules)
    else:
        survey.stuck += len(view.passed) == len(view.seats_in) - 1


def _count_contracts(survey: Survey, game: Game, before: View, declarers: dict[str, int]) -> None:
    tally = game.sheet[len(before.sheet)].tally
    for word, side in declarers.items():
        survey.declared[word] += 1
        survey.won[word] += margin(game.rules, before, game, side, tally.team_of(side)) > 0


def _is_above(times: int, cases: int, share: float) -> bool:
    """Whether so many would seldom come about, if that were the true share."""
    chances = (
        comb(cases, x) * share**x * (1 - share) ** (cases - x) for x in range(times, cases + 1)
    )
    return sum(chances) < _BY_CHANCE


def _highest_bid(rules: Rules) -> int | None:
    """None if there is only one to choose from."""
    bids = all_bids(rules)
    return bids[-1] if len(bids) > 2 else None
