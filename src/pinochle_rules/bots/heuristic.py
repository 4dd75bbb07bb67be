"""A bot that plays by rules of thumb."""

from collections.abc import Sequence

from pinochle_rules import Action, Suit, View
from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.hands import Judge, best_trump, bid_limit
from pinochle_rules.bots.play import choose_play


class HeuristicBot(Bot):
    """Bids what its hand is worth, keeps its meld, and plays by rules of thumb."""

    # The hand last valued and its limit, so that the bot holds to one opinion through an auction.
    _valued: tuple[object, float] = (None, 0)

    def _choose(self, view: View) -> Action:
        by_verb: dict[str, list[Action]] = {}
        for action in view.legal_actions:
            by_verb.setdefault(action.verb, []).append(action)
        if "bid" in by_verb:
            return self._call(view, by_verb["bid"], by_verb.get("pass", ()))
        if "trump" in by_verb:
            suits = {action.suit: action for action in by_verb["trump"] if action.suit}
            return suits[best_trump(view.rules, view.hand, suits)]
        if parting := by_verb.get("give") or by_verb.get("bury"):
            return _part_with(view, parting)
        if "meld" in by_verb:
            return _meld(view, by_verb["meld"])
        if "play" in by_verb:
            return choose_play(view, by_verb["play"])
        # A plugin's own verb is taken only when there is nothing else to do.
        usual = by_verb.get("pass") or by_verb.get("draw")
        return usual[0] if usual else self._random.choice(view.legal_actions)

    def _call(self, view: View, bids: Sequence[Action], passes: Sequence[Action]) -> Action:
        lowest = min(bids, key=lambda action: action.amount or 0)
        if not passes:
            return lowest
        amount = lowest.amount or 0
        if view.bidder in view.allies:
            sure = max(view.rules.count_meld(view.hand, suit).total for suit in Suit)
            return lowest if amount <= sure else passes[0]
        if self._valued[0] != (view.rules, view.hand):
            limit = bid_limit(view.rules, view.hand, len(view.allies), self._random)
            self._valued = ((view.rules, view.hand), limit)
        return lowest if amount <= self._valued[1] else passes[0]


def _part_with(view: View, actions: Sequence[Action]) -> Action:
    judge = Judge(view.rules, view.trump or best_trump(view.rules, view.hand, Suit))
    cards = {action.cards[0]: action for action in actions}
    return cards[(judge.spare if view.seat == view.bidder else judge.gift)(view.hand, cards)]


def _meld(view: View, actions: Sequence[Action]) -> Action:
    rows = view.rules.meld_rows
    return max(actions, key=lambda each: row.value if (row := rows.get(each.name or "")) else 0)
