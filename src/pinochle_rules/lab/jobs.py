"""What a worker plays. Trial `n` depends on the job and `n` alone, so anyone may play it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from pinochle_rules import Action, Event, Game, Rules
from pinochle_rules.bots.seats import Maker, seat_bot, turns
from pinochle_rules.lab.measures import Gauge, Measure, PlayedDeal, Reading, Readings, share, total

_LONGEST_GAME = 100
"""A game is held whole until it is read, so one that goes on and on is cut off."""


class Trial(NamedTuple):
    """Readings for each of two tables or bots, or for just one."""

    deals: Sequence[Sequence[Readings]]
    whole: Sequence[Readings] = ()
    """Those of the game as a whole."""


class Job(Protocol):
    @property
    def seed(self) -> str: ...

    def play(self, seed: str) -> Trial: ...


@dataclass(frozen=True)
class Games:
    """A trial is one game at each table, with the same cards."""

    tables: tuple[Rules, ...]
    bot: Maker
    measures: Mapping[str, Measure]
    most_deals: int
    seed: str

    def play(self, seed: str) -> Trial:
        games = [self._game(rules, seed) for rules in self.tables]
        # A deal that only one table came to has nothing to be compared with.
        deals = list(zip(*[readings for readings, _ in games], strict=False))
        return Trial(deals, [whole for _, whole in games])

    @cached_property
    def _gauge(self) -> Gauge:
        return Gauge(self.tables, self.measures)

    def _game(self, rules: Rules, seed: str) -> tuple[list[Readings], Readings]:
        game = Game(rules, seed=seed)
        players = [seat_bot(self.bot, game, seat) for seat in range(rules.players)]
        actions: defaultdict[int, list[tuple[int, Action]]] = defaultdict(list)
        forced = {}
        for seat, view, action in turns(game, players):
            actions[view.deal_number].append((seat, action))
            if action.verb == "bid":
                forced[view.deal_number] = "pass" not in view.legal_actions
            if len(game.sheet) >= min(self.most_deals, _LONGEST_GAME):
                break

        readings: list[Readings] = []
        for number, events in enumerate(_by_deal(game.all_events()), 1):
            if number <= len(game.sheet):
                hands = tuple(each.cards for each in events[1 : rules.players + 1])
                row, dealer = game.sheet[number - 1], events[0].seat or 0
                deal = PlayedDeal(rules, dealer, hands, tuple(actions[number]), events, row)
                readings.append(self._gauge.read(deal, forced.get(number, False)))
            elif game.is_over:  # A house rule has ended the game with no score for the deal.
                readings.append({})
        return readings, {"deals_per_game": Reading(len(readings))} if game.is_over else {}


@dataclass(frozen=True)
class Mirrors:
    """A trial is the first deal of a game, played once with the challenger on each side."""

    rules: Rules
    challenger: Maker
    holder: Maker
    seed: str

    def play(self, seed: str) -> Trial:
        playings = [self._deal(seed, side) for side in range(len(self.rules.sides))]
        return Trial([[total(each) for each in zip(*playings, strict=True)]])

    def _deal(self, seed: str, side: int) -> tuple[Readings, Readings]:
        rules, game, was_forced = self.rules, Game(self.rules, seed=seed), False
        players = [
            seat_bot(self.challenger if seat in rules.sides[side] else self.holder, game, seat)
            for seat in range(rules.players)
        ]
        for _, view, action in turns(game, players):
            if action.verb == "bid":
                was_forced = "pass" not in view.legal_actions
            if game.sheet:
                break
        if not game.sheet:
            return {}, {}
        row, others = game.sheet[0], len(rules.sides) - 1
        holder = {"points": Reading(sum(row.points) - row.points[side], others)}
        challenger = {"points": Reading(row.points[side])}
        if (bidding := row.tally.bidding_side) is not None:
            holder["auctions_won"] = share(bidding != side, others)
            challenger["auctions_won"] = share(bidding == side)
            if not was_forced:
                bidder = challenger if bidding == side else holder
                bidder["chosen_bids_made"] = share(bool(row.made))
        return holder, challenger


def _by_deal(events: Sequence[Event]) -> list[tuple[Event, ...]]:
    deals: list[list[Event]] = []
    for event in events:
        if event.type == "deal" and event.phase is None and event.amount == len(deals) + 1:
            deals.append([])
        deals[-1].append(event)
    return [*map(tuple, deals)]
