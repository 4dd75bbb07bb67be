"""Plays the tricks of a rollout through the referee, where a house rule may step in."""

from contextlib import suppress

from pinochle_rules import Action, Game, IllegalAction, Rules
from pinochle_rules.bots.heuristics import rate_plays
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.offers import PLAYS
from pinochle_rules.bots.seat_state import SeatState, contract_of


class RefereedTricks:
    """For the rollouts of one decision, which often come to the same position."""

    def __init__(self, rules: Rules) -> None:
        self._allies_change = rules.has_hook("pinochle_teams")
        self._lines: dict[object, tuple[list[Action], int]] = {}
        """For a position at a lead, the plays of an earlier rollout and its place among them."""

    def play(self, game: Game, memory: Memory) -> int:
        """Go on for as long as the deal offers nothing but cards to play. Return how many were."""
        actions, contract = game.legal_actions(), contract_of(game.deal)
        sheet, line, leads = game.sheet, list[Action](), dict[object, int]()
        while (
            (seat := game.to_act) is not None and game.sheet is sheet and PLAYS.issuperset(actions)
        ):
            if not memory.trick:
                deal = game.deal
                position = deal.hands, seat, contract_of(deal) if self._allies_change else contract
                if rest := self._repeat(game, position):
                    line += rest
                    break
                leads[position] = len(line)
            action = actions[0]
            if len(actions) > 1:
                if self._allies_change or seat not in memory.allies:
                    memory.look(SeatState.of_deal(game.deal, seat))
                ratings = rate_plays(memory, seat, [each.cards[0] for each in actions])
                action = actions[ratings.index(max(ratings))]
            game.apply(action)
            memory.note(seat, action.cards[0])
            line.append(action)
            actions = game.legal_actions()
        self._lines |= {lead: (line, place) for lead, place in leads.items()}
        return len(line)

    def _repeat(self, game: Game, position: object) -> list[Action]:
        """Play on as an earlier rollout did, if there was one and the house rules allow it."""
        if position in self._lines:
            line, place = self._lines[position]
            with suppress(IllegalAction):
                game.apply(*line[place:])
                return line[place:]
        return []
