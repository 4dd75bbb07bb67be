"""Plays a deal out from a sample of the hidden cards, with every seat going by rules of thumb.

A rollout is played by the table's own rules, so every house rule has its say in it.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from pinochle_rules import Action, Deal, Game, View
from pinochle_rules.bots.advice import advice, advisers_at
from pinochle_rules.bots.called_samples import called_samples
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.endgame_estimate import expected_margin
from pinochle_rules.bots.heuristics import Heuristics
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.offers import PLAYS, is_familiar, offer_of
from pinochle_rules.bots.quick_tricks import QuickTricks, needs_no_referee
from pinochle_rules.bots.refereed_tricks import RefereedTricks
from pinochle_rules.bots.seat_state import SeatState, standing_in
from pinochle_rules.bots.weighted_samples import weighted_samples
from pinochle_rules.bots.winning import Outcome

Plan: TypeAlias = tuple[Action, ...]
"""One action, or the cards of a pass or a burial."""

_LONGEST = 1000
# Effort is counted in cards played to a trick. These take longer:
_SAMPLE, _START, _CALL, _STOCK_TURN = 6, 6, 3, 2


class Rollouts:
    """The rollouts of one decision. Each plan meets the same samples, in the same order."""

    def __init__(
        self, view: View, seed: str, actions: Sequence[Action], *, to_the_end: bool = False
    ) -> None:
        """`actions` are all that will be tried. `to_the_end` rules out an estimate of the rest."""
        assert view.seat is not None
        self.view, self._seat, self._seed = view, view.seat, seed
        self.spent = 0.0
        """The effort so far."""
        self._heuristics, self._advisers = Heuristics(), advisers_at(view.rules)
        self.race = self._heuristics.race(view.rules, standing_in(view))
        self._side, self._seen = view.rules.side_of(view.seat), Memory(SeatState.of_view(view))
        self._quick = QuickTricks(view.rules) if needs_no_referee(view.rules) else None
        self._refereed = RefereedTricks(view.rules)
        self._samples: list[Game] = []
        self._source = (
            called_samples(view, seed, self._heuristics)
            if view.phase == "auction"
            else weighted_samples(view, seed)
        )
        self._outcomes: dict[Plan, list[Outcome]] = {}
        # What a house rule's own verb is worth may show only in the score.
        is_two_with_stock = (view.phase, view.rules.players, view.bid) == ("stock", 2, None)
        self._ends_with_stock = (
            is_two_with_stock
            and not to_the_end
            and all(map(is_familiar, actions))
            and not self.race.is_near_the_end
        )

    @property
    def cost(self) -> float:
        """The effort of a rollout so far, with its part of the samples."""
        return self.spent / sum(map(len, self._outcomes.values()))

    def outcomes(self, plan: Plan, count: int = 0) -> list[Outcome]:
        """What a plan has brought in each sample so far, which are at least `count`."""
        outcomes = self._outcomes.setdefault(plan, [])
        for number in range(len(outcomes), count):
            outcomes.append(self._play_out(self.sample(number), plan, number))
        return outcomes

    def worths(self, plan: Plan, count: int = 0) -> list[float]:
        return [each.worth for each in self.outcomes(plan, count)]

    def sample(self, number: int) -> Game:
        while len(self._samples) <= number:
            game, cost = next(self._source)
            self._samples.append(game)
            self.spent += cost * _SAMPLE
        return self._samples[number].copy()

    def _play_out(self, game: Game, plan: Plan, number: int) -> Outcome:
        done, phase = len(game.sheet), self.view.phase
        game.apply(plan[0])
        for action in plan[1:]:
            # What a house rule allows may depend on the hidden cards.
            if game.to_act == self._seat and action in game.legal_actions():
                game.apply(action)
        self.spent += _START
        for step in range(_LONGEST):
            if len(game.sheet) > done or not (actions := game.legal_actions()):
                break
            if self._ends_with_stock and game.phase != phase:
                return self._estimate(game.deal)
            if len(actions) == 1 and actions[0] not in PLAYS:
                self.spent += 1
                game.apply(actions[0])
                continue
            deal = game.deal
            state = SeatState.of_deal(deal, deal.to_act)
            if self._quick and self._quick.is_due(deal):
                self.spent += sum(map(len, deal.hands))
                return self.race.outcome(self._side, self._quick.finish(deal, self._memory(state)))
            is_advised = self._advisers and state.declared
            if PLAYS.issuperset(actions) and not (state.stock or is_advised):
                self.spent += self._refereed.play(game, self._memory(state))
            else:
                self.spent += 1
                game.apply(self._usual(game, state, number, step))
        return self.race.outcome(self._side, game.deal.standing)

    def _memory(self, state: SeatState) -> Memory:
        """Where it can, it goes on from what the table had seen at the view."""
        memory = self._seen.copy()
        return memory if memory.catch_up(state) else Memory(state)

    def _usual(self, game: Game, state: SeatState, number: int, step: int) -> Action:
        actions = game.legal_actions()
        offer = offer_of(actions, state.seat == state.bidder)
        self.spent += (_CALL if offer.verb != "play" else _STOCK_TURN if state.stock else 1) - 1
        ranked = self._heuristics.ranked(state, offer)
        action = ranked[0] if ranked else Random(f"{self._seed}/{number}/{step}").choice(actions)
        if self._advisers and (offer.unknown or state.declared):  # A view takes time to make.
            return advice(self._advisers, game.view(state.seat), action) or action
        return action

    def _estimate(self, deal: Deal) -> Outcome:
        """For two players. An estimate of the rest is quicker than playing it, and steadier."""
        leader = deal.to_act
        values = card_values(deal.rules, deal.trump)
        lead = expected_margin(values, deal.hands[leader], deal.hands[1 - leader])
        lead += sum([x.points if x.winner == leader else -x.points for x in deal.tricks])
        lead += sum([x.value for x in deal.meld[leader]])
        lead -= sum([x.value for x in deal.meld[1 - leader]])
        return self.race.estimate(self._side, lead if leader == self._seat else -lead)
