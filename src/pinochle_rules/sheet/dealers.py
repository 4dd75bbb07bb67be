"""Who deals after a row. A game asks `pinochle_next_dealer`, and so does a sheet."""

from typing import Any, NoReturn

from pinochle_rules.core.deal import Deal, Opening, copy_with_past, new_deal
from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.tally import Standing, Tally
from pinochle_rules.rules.rules import Rules


class _NotWritten:
    """Stands for a part of a deal that no score keeper writes down. Any use of it fails."""

    def __bool__(self) -> NoReturn:
        raise TypeError("a score sheet does not have that")


_NOT_WRITTEN: Any = _NotWritten()


def dealers_after(rules: Rules, tally: Tally, standing: Standing) -> tuple[int, ...]:
    """The seat that deals next or, if the row does not tell, each that may, the usual one first."""
    usual = ((tally.dealer or 0) + 1) % rules.players
    try:
        deals = [_as_deal(rules, each, standing) for each in _readings(rules, tally)]
        seats = {*map(rules.hooks.pinochle_next_dealer, deals)}
    except (PluginError, TypeError):
        seats = {*range(rules.players)}
    return tuple(sorted(seats, key=lambda seat: (seat != usual, seat)))


def _readings(rules: Rules, tally: Tally) -> list[Tally]:
    """A row need not say why it was thrown in, and the next dealer may depend on that."""
    if tally.outcome != "thrown_in" or tally.declared:
        return [tally]
    with_words = [tally.replace(declared=(word,)) for word in rules.all_declarations]
    possible = [each for each in with_words if not rules.hooks.pinochle_check_tally(each)]
    ways = sum("thrown_in" in each for each in rules.hooks.pinochle_all_outcomes())
    # If each way to throw a deal in has its word, the row cannot have been thrown in without one.
    return possible if 0 < ways <= len(possible) else [tally, *possible]


def _as_deal(rules: Rules, tally: Tally, standing: Standing) -> Deal:
    opening = Opening(
        rules,
        _NOT_WRITTEN,
        len(standing.rows),
        tally.dealer or 0,
        standing.scores,
        standing.target,
        standing.ledgers,
        state=_NOT_WRITTEN,
    )
    known = ("outcome", "bidder", "bid", "trump", "declared", "facts")
    unknown = ("to_act", "hands", "piles", "meld", "passed", "tricks")
    fields = {name: getattr(tally, name) for name in known} | dict.fromkeys(unknown, _NOT_WRITTEN)
    *_, last_phase = rules._dispatcher.phases.values()
    deal = new_deal(opening, last_phase, _NOT_WRITTEN, standing=standing, **fields)
    return copy_with_past(deal, opening, _NOT_WRITTEN)
