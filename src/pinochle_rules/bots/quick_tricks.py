"""Plays the tricks of a rollout with no referee, at a table where no rule steps in between cards.

The table's hooks still say what is legal, who wins a trick and leads, and how the deal is scored.
"""

from functools import cache

from pinochle_rules import Deal, Rules, Standing, Trick
from pinochle_rules.bots.advice import advisers_at
from pinochle_rules.bots.following import rate_follows
from pinochle_rules.bots.leading import rate_leads
from pinochle_rules.bots.memory import Memory
from pinochle_rules.bots.odds import Seats
from pinochle_rules.bots.seat_state import SeatState, contract_of
from pinochle_rules.core.hookspecs import ACTING
from pinochle_rules.core.questions import standing_after
from pinochle_rules.variants.common import Tricks

_STEP_IN = {*ACTING, "pinochle_forbid", "pinochle_offer"} - {
    "pinochle_phase_started",
    "pinochle_redraw",
}
_READ_THE_DEAL = {"pinochle_allies", "pinochle_leader", "pinochle_tally"}
"""A plugin might look in these for what only the referee keeps, such as `deal.actions`."""


def needs_no_referee(rules: Rules) -> bool:
    """Whether the last phase is plain tricks, which nothing can cut short or add to."""
    *_, last = rules.phases
    variant, *house = ({*rules.hooks_of(each.name)} for each in rules.all_plugins)
    if rules.all_plugins[0].origin == "pinochle-rules":
        variant -= _READ_THE_DEAL  # These are known to read only its fields.
    return (
        type(last) is Tricks
        and last is rules.phases[Tricks]
        and not any(hooks & (_STEP_IN | _READ_THE_DEAL) for hooks in (variant, *house))
        and not any(ending.at in ("trick", last.name) for ending in rules.all_endings)
        and not advisers_at(rules)
    )


class QuickTricks:
    """For the rollouts of one decision, which often come to the same position or the same tally."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._phase = rules, rules.phases[Tricks]
        self._rest: dict[object, tuple[Trick, ...]] = {}
        """For a position at a lead, the tricks that an earlier rollout went on to."""
        self._scored: dict[object, Standing] = {}

    def is_due(self, deal: Deal) -> bool:
        return deal.phase == self._phase.name

    def finish(self, deal: Deal, memory: Memory) -> Standing:
        """Play a deal to its end, and score it. `memory` is the table's, and both are used up."""
        hooks, leads, contract = self._rules.hooks, dict[object, int](), contract_of(deal)
        # A seat's duties go by these, and not by whom it takes for an ally.
        partners = {
            x: tuple(self._phase.pinochle_allies(deal, x, self._rules)) for x in deal.seats_in
        }
        while deal.hands[deal.to_act]:
            if not deal.trick:
                position = deal.hands, deal.to_act, contract
                if position in self._rest:
                    deal.tricks += self._rest[position]
                    break
                leads[position] = len(deal.tricks)
            if not memory.allies:
                for seat in deal.seats_in:
                    memory.look(SeatState.of_deal(deal, seat))
            self._play_trick(deal, memory, partners)
        self._rest |= {position: deal.tricks[done:] for position, done in leads.items()}

        deal.hands, deal.outcome = ((),) * len(deal.hands), "played"
        tally = hooks.pinochle_tally(deal)
        if (key := (tally, tally.melds)) not in self._scored:
            self._scored[key] = standing_after(self._rules, tally, deal.standing)
        return self._scored[key]

    def _play_trick(self, deal: Deal, memory: Memory, partners: dict[int, Seats]) -> None:
        hooks, trump, hands = self._rules.hooks, deal.trump, [*deal.hands]
        cards, seats = deal.trick, _order(deal.seats_in, (*deal.trick_seats, deal.to_act)[0])
        for seat in seats[len(cards) :]:
            hand = hands[seat]
            card = hand[0]
            if len(hand) > 1:
                places = _places(seats, partners[seat], len(cards))
                legal = hooks.pinochle_legal_plays(hand, cards, trump, places)
                card = legal[0]
                if len(legal) > 1:
                    ratings = (rate_follows if cards else rate_leads)(memory, seat, legal)
                    card = legal[ratings.index(max(ratings))]
                memory.note(seat, card)
            place = hand.index(card)
            hands[seat] = hand[:place] + hand[place + 1 :]
            cards += (card,)

        is_last = not any(hands)
        points = sum(map(memory.values.points.__getitem__, cards))
        points += memory.values.last_trick if is_last else 0
        winner = seats[hooks.pinochle_trick_winner(cards, trump)]
        deal.tricks += (Trick(seats, cards, winner, points),)
        deal.hands, deal.trick, deal.trick_seats, deal.to_act = tuple(hands), (), (), winner
        if not is_last:
            deal.to_act = hooks.pinochle_leader(deal)


@cache
def _order(seats_in: Seats, leader: int) -> Seats:
    """The seats of a whole trick."""
    start = seats_in.index(leader)
    return seats_in[start:] + seats_in[:start]


@cache
def _places(seats: Seats, allies: Seats, played: int) -> tuple[int, ...]:
    """Those of the allies' cards in a trick so far."""
    return tuple(place for place in range(played) if seats[place] in allies)
