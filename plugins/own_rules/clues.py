"""What can be told from an action that was taken: for the bots, and of a score sheet's row.

Only part of how the deal then stood is known. Nothing follows from a condition that needs more.

The bots conclude nothing at a table where a plugin forbids moves too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules import Action, Cards, Clue, Event, Rules, Standing, Suit, Tally, View
from pinochle_rules.plugins.own_rules import facts, moments
from pinochle_rules.plugins.own_rules.rule import OwnRule
from pinochle_rules.plugins.own_rules.situations import OfSide, PartlyKnown, Unknown, count_trumped
from pinochle_rules.variants.common import Auction, Tricks

if TYPE_CHECKING:
    from pinochle_rules.plugins.own_rules.forbidding import Forbid

_OF_THE_GAME = (
    *("total", "best_other", "sets", "gains", "deal", "target"),
    *("all_counters", "all_tricks"),
)
_HANDS_TO_TRY, _ENOUGH_THAT_FIT = 100, 5
_PASS = Action("pass")


class _Turn(Struct, frozen=True):
    """An action that was taken, and what is known of its seat at that time."""

    action: Action
    known: PartlyKnown
    phase: str | None
    trick: Cards = ()
    is_first_lead: bool = False


def of_offer(rule: OwnRule, word: str, view: View) -> list[Clue]:
    """The condition held for whoever said the word."""

    def fits(turn: _Turn, hand: Cards) -> bool:
        return _holds(rule, _with_hand(view.rules, turn, hand)) is not False

    said = [(event, turn) for event, turn in _turns(view) if turn.action == word]
    return _clues(view, said, fits)


def of_forbid(rule: Forbid, view: View) -> list[Clue]:
    """The condition did not hold for an action that was taken, or the seat had no other move."""

    def fits(turn: _Turn, hand: Cards) -> bool:
        turn = replace(turn, known=_with_hand(view.rules, turn, hand))
        return not _was_barred(rule, view.rules, turn)

    taken = [(event, turn) for event, turn in _turns(view) if _bars(rule, turn) is not False]
    return _clues(view, taken, fits)


def shows_barred(rule: Forbid, rules: Rules, standing: Standing, tally: Tally) -> bool:
    """Whether a row has a bid, a trump or a call of the bidder's that the rule surely bars."""
    turns = [*_turns_of_row(rules, standing, tally)]
    return any(_was_barred(rule, rules, turn) for turn in turns)


def _holds(rule: OwnRule, known: PartlyKnown) -> bool | None:
    try:
        return bool(rule.holds(known))
    except Unknown:
        return None


def _bars(rule: Forbid, turn: _Turn) -> bool | None:
    is_asked = rule.is_asked_in(turn.phase, turn.is_first_lead) and rule.is_about(turn.action)
    return is_asked and _holds(rule, turn.known.given(action=turn.action))


def _was_barred(rule: Forbid, rules: Rules, turn: _Turn) -> bool:
    """No rule gave way if some move was free of them all. Other plugins' bars cannot be told."""
    if not _bars(rule, turn):
        return False
    if all(turn.action.verb not in phase.verbs for phase in rules.phases):
        return True
    if rule.has_other_bars:
        return False
    moves = (replace(turn, action=move) for move in _sure_moves(rules, turn))
    return any(all(_bars(each, move) is False for each in rule.forbidding) for move in moves)


def _sure_moves(rules: Rules, turn: _Turn) -> Iterator[Action]:
    """Some of the moves that the phase had for the seat."""
    known, phase = turn.known, rules.phases[turn.phase or ""]
    if isinstance(phase, Tricks):
        cards = rules.hooks.pinochle_legal_plays(known.hand, turn.trick, known.trump)
        yield from phase.actions_for(cards)
    elif isinstance(phase, Auction) and not known.stuck:
        yield _PASS
        if turn.action == _PASS and not _is_narrowed(rules, "pinochle_legal_bids"):
            bids = [x for x in rules.all_actions if x.verb == "bid"]
            yield from [x for x in bids if (x.amount or 0) > max(known.bid, phase.stuck_at)][:1]
    elif phase.name == "trump" and not _is_narrowed(rules, "pinochle_legal_trumps"):
        yield from (Action("trump", suit) for suit in Suit)


def plugins_with(rules: Rules, hook: str) -> list[str]:
    """Own rules are left out."""
    return [
        x.name for x in rules.all_plugins if x.heading != "rule" and hook in rules.hooks_of(x.name)
    ]


def _is_narrowed(rules: Rules, hook: str) -> bool:
    return plugins_with(rules, hook) != [rules.variant]


def _with_hand(rules: Rules, turn: _Turn, hand: Cards) -> PartlyKnown:
    meld = rules.hooks.pinochle_count_meld(hand, turn.known.trump)
    return turn.known.given(hand=hand, held_meld=meld.total)


def _clues(
    view: View, turns: list[tuple[Event, _Turn]], fits: Callable[[_Turn, Cards], bool]
) -> list[Clue]:
    tests = [(event, partial(fits, turn)) for event, turn in turns if event.seat != view.seat]
    return [
        Clue(event.seat or 0, event.seq, allows=test)
        for event, test in tests
        if _can_be_dealt(view.rules, event.cards, test)
    ]


def _can_be_dealt(rules: Rules, shown: Cards, test: Callable[[Cards], bool]) -> bool:
    """A sample is dealt around what a hand lacks, but finds what it must hold only by chance."""
    deck = rules.deck
    if test(shown) and not test(deck.sort(deck.cards)):
        return True
    random, found = Random(0), 0
    for _ in range(_HANDS_TO_TRY):
        cards = sorted(deck.cards, key=lambda _: random.random())[: rules.full_hand - len(shown)]
        found += test(deck.sort([*shown, *cards]))
        if found == _ENOUGH_THAT_FIT:
            return True
    return False


def _turns(view: View) -> Iterator[tuple[Event, _Turn]]:
    """Each bid, pass, trump, card and word of a deal that is not over."""
    rules, none = view.rules, (0,) * len(view.sides)
    standing = Standing(view.scores, view.target, view.sheet)
    tally = Tally(meld=none, counters=none, tricks=none, dealer=view.dealer)
    words = [call.action for call in rules.all_calls]
    tricks: list[Cards] = [()]
    bids, is_no_trump = 0, False
    for event in view.events if view.to_act is not None else ():
        if event.seat is not None and event.phase and (action := _action_of(event, words)):
            trick = tricks[-1]
            is_lead = "play" in rules.phases[event.phase].verbs and not tricks[0]
            is_stuck = view.facts.get(facts.STUCK) if tally.bidder is not None else None
            known = PartlyKnown(
                OfSide(rules, standing, tally, rules.side_of(event.seat)),
                (*_OF_THE_GAME, "bid", "trump"),
                dealer=event.seat == view.dealer,
                bidder=event.seat == tally.bidder,
                stuck=bool(is_stuck) or event.code == "bid_stuck",
                bids=bids,
                is_no_trump=is_no_trump,
                first_lead=is_lead,
                led=trick[0].suit if trick else None,
                trumped=count_trumped(tricks, tally.trump),
            )
            yield event, _Turn(action, known, event.phase, trick, is_lead)
        match event.type:
            case "bid":
                tally, bids = tally.replace(bidder=event.seat, bid=event.amount), bids + 1
            case "trump":
                tally, is_no_trump = tally.replace(trump=event.suit), event.suit is None
            case "play":
                tricks[-1] += event.cards
            case "trick":
                tricks.append(())


def _action_of(event: Event, words: list[str]) -> Action | None:
    match event.type, event.phase:
        case "bid", "auction":
            return Action("bid", event.amount or 0)
        case "pass", "auction":
            return _PASS
        case "trump", "trump":
            return Action("trump", event.suit or "none")
        case "play", _ if len(event.cards) == 1:
            return Action("play", event.cards[0])
    # Another rule's event may have the word as its type.
    return Action(event.type) if event.type in words and event.code == "call_said" else None


def _turns_of_row(rules: Rules, standing: Standing, tally: Tally) -> Iterator[_Turn]:
    if tally.bidder is None or tally.bid is None or "auction" not in rules.phases:
        return
    side = OfSide(rules, standing, tally, tally.bidding_side or 0)
    seat = {"dealer": tally.bidder == tally.dealer, "stuck": side.stuck}
    yield _Turn(Action("bid", tally.bid), PartlyKnown(side, _OF_THE_GAME, **seat), "auction")

    names = [*_OF_THE_GAME, "bid", "bidder", "defender"]
    trump = "none" if tally.facts.get("no_trump") else tally.trump
    if tally.outcome == "played" and trump and "trump" in rules.phases:
        yield _Turn(Action("trump", trump), PartlyKnown(side, names, **seat), "trump")

    names += ["trump"] if trump else []
    # A row may leave its meld out, and in play a secret partner's is not pooled.
    names += ["meld"] if any(tally.meld) and not tally.teams else []
    for call in rules.all_calls:
        action, place = Action(call.action), moments.of_call(rules, call)
        has_ended_it = call.ends == tally.outcome and call.plugin == tally.ended_by
        is_said = call.word(tally.bidder) in tally.declared or has_ended_it
        is_bidders = call.by == "bidder" or call.at == "trump"
        if place and is_said and is_bidders and action.suit in (None, tally.trump):
            phase = [*rules.phases][place[0]].name
            is_lead = place[1] == moments.FIRST_LEAD
            yield _Turn(action, PartlyKnown(side, names, **seat), phase, (), is_lead)
