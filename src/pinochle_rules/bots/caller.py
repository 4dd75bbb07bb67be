"""Where one seat stands at its turn in the auction, and what the calls so far have told it."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from pinochle_rules import Action, Suit
from pinochle_rules.bots.bidding import Chances, Contract
from pinochle_rules.bots.card_values import card_values
from pinochle_rules.bots.field import field_at
from pinochle_rules.bots.prospects import Measure, Prospects
from pinochle_rules.bots.seat_state import Calls, SeatState
from pinochle_rules.bots.stakes import Result
from pinochle_rules.bots.winning import Race

# What a hand's total gains for each point by which another's limit is above the usual:
_PARTNERS_HAND, _PARTNERS_HAND_WITH_PASS, _OPPONENTS_HAND = 0.4, 0.12, -0.04
_OVER_PARTNER, _STRETCH = 1.5, 2
"""In average tricks."""


class Caller:
    """`legal` are the bids, which rise, and `suits` are those that it may count on naming."""

    def __init__(
        self,
        state: SeatState,
        legal: Sequence[Action],
        chances: Chances,
        suits: Sequence[Suit | None],
        race: Race,
    ) -> None:
        self.state, self.legal, self.lowest = state, legal, legal[0].amount or 0
        self.chances, self.suits, self.race = chances, suits, race
        rules, self.field = state.rules, field_at(state.rules)
        self.side, self.trick = rules.side_of(state.seat), card_values(rules, None).trick
        self.over_partner = _OVER_PARTNER * self.trick
        """What a hand must have to spare, to take the bid from a partner."""
        left = [x for x in state.seats_in if x != state.seat and x not in state.passed]
        self.partners = [x for x in left if x in state.allies]
        """Those who have not passed."""
        self.opponents = [x for x in left if x not in state.allies]
        self.bids, declined = read_calls(state.calls, rules.side_of, self.field.bids[0])
        self.told = 0.0
        """What the others' calls add to this hand's total."""
        partner = _PARTNERS_HAND_WITH_PASS if rules.options.get("passing.cards") else _PARTNERS_HAND
        for seat in sorted({*self.bids, *declined} - {state.seat}):
            strength = self.field.strength(self.bids.get(seat), declined.get(seat))
            self.told += strength * (partner if seat in state.allies else _OPPONENTS_HAND)

    def contracts(self) -> Iterator[Contract]:
        return self.chances.contracts(self.suits)

    def bids_left(self, seat: int) -> float:
        each = self.state.rules.options.get("auction.bids_each", "any")
        made = sum(who == seat and bid is not None for who, bid in self.state.calls)
        return inf if each == "any" else int(each) - made

    def rival(self) -> int | None:
        """The opponent who has the bid, or else the one whose side has the most points."""
        if self.state.bidder in self.opponents:
            return self.state.bidder
        scores, side_of = self.state.standing.scores, self.state.rules.side_of
        return max(self.opponents, key=lambda seat: scores[side_of(seat)], default=None)

    def rivals_bid(self) -> int:
        """What the rival would have to make after a pass."""
        return (self.state.bid or 0) if self.state.bidder in self.opponents else self.lowest

    def would_go_out(self, seat: int, bid: int) -> bool:
        """Whether a seat that has bid so much would win the game with a middling deal."""
        if self.race.is_in_step:
            return False
        contract = self.field.bidder_at(bid)
        if (stakes := contract.stakes(bid)) is None:
            return False
        _, middling, _ = contract.totals(bid)
        return self.race.ends_game(stakes.made_with(middling), seat)

    def is_about_to_lose(self) -> bool:
        """Whether a pass would leave a rival with a bid that is likely to win the game."""
        rival = self.rival()
        return rival is not None and self.would_go_out(rival, self.rivals_bid())

    def in_points(self) -> Prospects:
        return self._prospects(self._margin)

    def in_wins(self) -> Prospects:
        return self._prospects(self._worth)

    def _prospects(self, by: Measure) -> Prospects:
        melds, extra = self.chances.melds.values(), 0.0
        if len(self.state.rules.sides) == 2:  # Of more, the others are taken to score alike.
            extra = sum(melds) / len(melds) - self.field.usual_meld + self.told
        shown = self._most_believed()
        return Prospects(self.state.seat, self.rival(), self.field, shown, self.told, extra, by)

    def _most_believed(self) -> float:
        """Opponents who must keep this side from going out stretch their bids, and may bluff."""
        ours = [
            bid for seat, bid in self.bids.items() if seat in (self.state.seat, *self.state.allies)
        ]
        if not (
            ours and self.race.is_near_the_end and self.would_go_out(self.state.seat, max(ours))
        ):
            return inf
        return max(ours) - _STRETCH * self.trick

    def _margin(self, result: Result, bidder: int) -> float:
        return self.race.margin_of(result, bidder, self.side)

    def _worth(self, result: Result, bidder: int) -> float:
        return self.race.worth_of(result, bidder, self.side)


def read_calls(
    calls: Calls, side_of: Callable[[int], int], opening: int
) -> tuple[dict[int, int], dict[int, int]]:
    """By seat, its highest bid, and the bid that it declined. `opening` is the table's lowest."""
    bids, declined, holder = dict[int, int](), dict[int, int](), None
    for seat, amount in calls:
        if amount is not None:
            bids[seat], holder = amount, seat
        elif holder is None:
            declined[seat] = opening
        elif side_of(holder) != side_of(seat):  # To leave it to a partner tells nothing.
            declined[seat] = bids[holder] + 1
    return bids, declined
