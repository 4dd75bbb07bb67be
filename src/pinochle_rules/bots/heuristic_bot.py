"""A bot that plays by rules of thumb."""

from collections.abc import Iterable, Sequence
from math import fsum

from pinochle_rules import Action, PluginError, Rules, Suit, View
from pinochle_rules.bots.advice import Advisers, advice, advisers_at
from pinochle_rules.bots.base import Bot
from pinochle_rules.bots.heuristics import SUITS, Heuristics
from pinochle_rules.bots.offers import Offer, offer_of
from pinochle_rules.bots.rollouts import Plan, Rollouts
from pinochle_rules.bots.seat_state import SeatState
from pinochle_rules.bots.trials import affordable, best_plan, challenger, ends_game
from pinochle_rules.bots.trumps import may_bar_trumps, trumps_to_be

_EFFORT_AN_ACTION, _MOST_EFFORT = 700, 6000
SURE = 0.9
"""How sure it must be that an unknown action is better than the usual one."""


class HeuristicBot(Bot):
    """Plays at once, by the rules of thumb of a steady club player."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__(seed)
        self._heuristics = Heuristics()
        self._rules: Rules | None = None
        self._advisers: Advisers = ()
        self._may_bar_trumps = self._has_own_tally = False

    def decide(self, view: View) -> Action:
        if view.rules is not self._rules:
            self._sit_at(view.rules)
        state = SeatState.of_view(view)
        offer = offer_of(view.legal_actions, view.seat == view.bidder)
        try:
            ranked = self._heuristics.ranked(state, offer, self._suits(view, offer))
            return self._weigh(view, offer, ranked)
        except PluginError as error:
            if error.code == "bad_advice":
                raise
            # A house rule allows no sample, or fails in a line that may never be played.
            ranked = self._heuristics.ranked(state, offer)
            return self._advised(view, ranked[:1] or [self.random.choice(offer.unknown)])[0]

    def _weigh(self, view: View, offer: Offer, ranked: Sequence[Action]) -> Action:
        if not (offer.unknown or self._has_own_tally or self._advisers):
            return ranked[0]
        # Where a house rule writes the tally, the score sheet can't tell what a bid is worth.
        width = 2 if offer.verb == "bid" and self._has_own_tally else 1
        return self._try(view, ranked[:width], offer.unknown, None, SURE)

    def _try(
        self,
        view: View,
        known: Sequence[Action],
        unknown: Sequence[Action],
        effort: int | None,
        sure: float,
    ) -> Action:
        """The first that is `known`, unless samples show that another is better."""
        if known:  # What its author advises on is not tried.
            unknown = [each for each in unknown if not advice(self._advisers, view, each)]
        actions = self._advised(view, [*known, *unknown])
        if len(actions) == 1:
            return actions[0]
        seed = self._seed_for(view)
        for action in [each for each in actions if each in unknown]:
            if wins := ends_game(view, action, seed):
                return action
            if wins is False and len(actions) > 1:
                actions.remove(action)
        if not known:
            # Of equals any will do, and a fixed choice might repeat an idle verb for ever.
            self.random.shuffle(actions)
        usual, *others = list[Plan]((each,) for each in actions)
        if not others:
            return usual[0]
        rollouts = Rollouts(view, seed, actions)
        # An action that no rule of thumb covers may pay only now and then.
        in_haste = effort is not None and not any(each in unknown for each in actions)
        if effort is None or not in_haste:
            effort = max(effort or 0, min(_EFFORT_AN_ACTION * len(actions), _MOST_EFFORT))
        else:
            others = affordable(rollouts, usual, others, effort)
        if known:
            return best_plan(rollouts, usual, others, effort, sure, in_haste=in_haste)[0]
        plans = usual, challenger(rollouts, usual, others, effort) or usual
        return max(plans, key=lambda plan: fsum(rollouts.worths(plan)))[0]

    def _advised(self, view: View, actions: Iterable[Action]) -> list[Action]:
        return [*dict.fromkeys([advice(self._advisers, view, each) or each for each in actions])]

    def _seed_for(self, view: View) -> str:
        """With the view it settles a choice, even after an undo or in a game that was loaded."""
        return f"{self.seed}/{view.deal_number}/{' '.join(view.hand)}"

    def _suits(self, view: View, offer: Offer) -> tuple[Suit | None, ...]:
        """Those that this seat may count on naming."""
        is_open = view.trump is None and offer.verb in ("bid", "give", "bury")
        if not is_open or view.facts.get("no_trump") or not self._may_bar_trumps:
            return SUITS
        return trumps_to_be(view, self._heuristics, self._seed_for(view))

    def _sit_at(self, rules: Rules) -> None:
        self._rules, self._advisers = rules, advisers_at(rules)
        self._may_bar_trumps = may_bar_trumps(rules)
        self._has_own_tally = rules.has_hook("pinochle_tally", in_house_rule=True)
