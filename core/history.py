"""The deals of a game. One that is finished is kept as its opening and its actions alone."""

from collections.abc import Iterator, Sequence

from pinochle_rules.core import referee
from pinochle_rules.core.deal import Deal, Played
from pinochle_rules.core.log import summary
from pinochle_rules.core.tally import Row


def back_from(deal: Deal) -> Iterator[Played]:
    """This deal, and then each one before it."""
    played: Played | None = Played(deal._opening, summary(deal._log)[0])
    while played is not None:
        yield played
        played = played.opening.previous


def deals(deal: Deal) -> list[Played]:
    """Each deal from the first, or from the one that was sampled, up to this one."""
    return [*back_from(deal)][::-1]


def replay(played: Played, rows: Sequence[Row]) -> Deal:
    """Play a deal again. `rows` is the score sheet, up to that deal or beyond."""
    opening = played.opening
    if opening.sampled is None:
        deal = referee.open_deal(opening, tuple(rows[: opening.number - 1]))
    else:
        view, seed = opening.sampled
        deal = view._sampler.deal(seed)
    for action in played.actions[opening.earlier_actions :]:
        deal = referee.step(deal, action)
    return deal


def deal_on(deal: Deal) -> Deal:
    """Deal again for as long as the deal is finished and the game is not."""
    while deal._finished and not deal.standing.verdict.winners:
        deal = referee.open_deal(referee.next_opening(deal), deal.standing.rows)
    return deal
