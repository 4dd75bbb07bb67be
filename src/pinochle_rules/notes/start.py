"""Where a noted deal starts: the table, the seat and its cards, the dealer and the score."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pinochle_rules.core.cards import Cards, CardsLike
from pinochle_rules.core.deal import Deal
from pinochle_rules.core.errors import NotationError
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.referee import open_deal
from pinochle_rules.core.shuffle import Shuffler
from pinochle_rules.core.starting import first_opening
from pinochle_rules.core.tally import Row, Standing, Tally
from pinochle_rules.core.text.phrases import quote, so_many
from pinochle_rules.rules.rules import Rules


class Start:
    def __init__(
        self,
        rules: Rules,
        seat: int,
        hand: CardsLike,
        dealer: int,
        scores: Iterable[int] | None,
        number: int,
    ) -> None:
        opening = first_opening(rules, "", dealer, (), scores)
        rules.side_of(seat := as_int(seat))
        if seat not in rules.seats_in(dealer):
            message = f"Seat {seat} sits out when seat {dealer} deals. Give another seat or dealer."
            raise NotationError(message, "bad_seat", seat=seat)
        most = rules.goal.max_deals
        if type(number := as_int(number)) is not int or not 1 <= number <= most:
            message = f"There is no deal {quote(number)}. This table has deals 1 to {most}."
            raise NotationError(message, "no_deal", deal=number)
        self.rules, self.seat, self.hand = rules, seat, _read_hand(rules, hand)
        self._opening = replace(opening, number=number)
        # Rules count the deals by the rows of the sheet, so each earlier deal needs one.
        nothing = (0,) * len(rules.sides)
        tally = Tally(outcome="thrown_in", meld=nothing, counters=nothing, tricks=nothing)
        lines = ((),) * len(nothing)
        rows = tuple(
            Row(each, tally, None, lines, nothing, opening.scores) for each in range(1, number + 1)
        )
        self._rows = rows[:-1]
        standing = Standing(opening.scores, opening.target, rows[:1], ledgers=opening.ledgers)
        if _is_over(rules, standing):
            message = (
                f"With a score of {max(opening.scores)} the game is over, as it is played to "
                f"{opening.target}. Give the totals before this deal, or check the rules."
            )
            raise NotationError(message, "bad_scores", scores=opening.scores)

    def deal_out(self, seed: str, stacked: Sequence[Cards] = ()) -> list[Cards]:
        """A pile for each seat and one for the rest, as `stacked` or else at random."""
        own = [*[()] * self.seat, self.hand]
        seats_in = self.rules.seats_in(self._opening.dealer)
        return self._shuffler(seed, stacked or own).as_dealt(self._opening.number, seats_in)

    def open(self, seed: str, dealt: Sequence[Cards]) -> Deal:
        return open_deal(replace(self._opening, shuffler=self._shuffler(seed, dealt)), self._rows)

    def _shuffler(self, seed: str, piles: Sequence[Cards]) -> Shuffler:
        return Shuffler(self.rules, seed, (*[()] * len(self._rows), tuple(piles)))


def _is_over(rules: Rules, standing: Standing) -> bool:
    """Whether that is sure, however the scores came about. Under a house rule it may not be."""
    hooks = ("pinochle_verdict", "pinochle_target")
    if standing.target is None or any(rules.has_hook(x, in_house_rule=True) for x in hooks):
        return False
    out = sum(score >= standing.target for score in standing.scores)
    if not out or (out > 1 and rules.options.get("game.both_out") == "extra_deal"):
        return False
    return bool(rules.hooks.pinochle_verdict(standing).winners)


def _read_hand(rules: Rules, hand: CardsLike) -> Cards:
    try:
        cards = rules.deck.read(rules.words.read(hand) if isinstance(hand, str) else hand)
    except NotationError as error:
        raise NotationError(f"In the hand: {error}", error.code, **error.values) from None
    if len(cards) != rules.hand_size:
        raise NotationError(
            f"The hand has {so_many(len(cards), 'card')}, and this table deals {rules.hand_size}. "
            "Give the cards as they were dealt, with any that have gone since, and none that "
            "came later.",
            "bad_hand",
            held=len(cards),
            dealt=rules.hand_size,
        )
    return cards
