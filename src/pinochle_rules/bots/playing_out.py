"""Plays the tricks of a rollout. The referee takes each card, and only the thinking is cut short."""

from contextlib import suppress

from pinochle_rules import Action, Game, IllegalAction, View
from pinochle_rules.bots.heuristics import rate_plays
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.offers import PLAYS
from pinochle_rules.bots.seat_state import SeatState


class TrickPlayer:
    """For the rollouts of one decision, which often come to the same position."""

    def __init__(self, view: View) -> None:
        self._start = Memory(SeatState.of_view(view))
        self._allies_change = view.rules.has_hook("pinochle_teams")
        self._lines: dict[object, tuple[list[Action], int]] = {}
        """For a position at a lead, the plays of an earlier rollout and its place among them."""

    def play(self, game: Game, state: SeatState) -> int:
        """Go on for as long as the deal offers nothing but cards to play. Return how many were."""
        if not PLAYS.issuperset(actions := game.legal_actions()):
            return 0
        memory = self._start.copy()
        if not memory.catch_up(state):
            memory = Memory(state)
        memory.look(state)
        sheet, line, leads = game.sheet, list[Action](), dict[object, int]()
        while (seat := game.to_act) is not None and game.sheet is sheet and PLAYS.issuperset(actions):
            if not memory.trick:
                position = game.deal.hands, seat, state.trump, state.bidder
                if rest := self._repeat(game, position):
                    line += rest
                    break
                leads[position] = len(line)
            action = actions[0]
            if len(actions) > 1:
                if self._allies_change or seat not in memory.allies:
                    memory.look(SeatState.of_deal(game.deal))
                ratings = rate_plays(memory, seat, actions)
                action = actions[ratings.index(max(ratings))]
            game.apply(action)
            memory.note(seat, action.cards[0])
            line.append(action)
            actions = game.legal_actions()
        for position, place in leads.items():
            self._lines[position] = line, place
        return len(line)

    def _repeat(self, game: Game, position: object) -> list[Action]:
        """Play on as an earlier rollout did, if there was one and the house rules allow it."""
        if position in self._lines:
            line, place = self._lines[position]
            with suppress(IllegalAction):
                game.apply(*line[place:])
                return line[place:]
        return []
