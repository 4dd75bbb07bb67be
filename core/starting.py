"""Reads what a game or a score sheet starts with: rules, names, scores, seed and stacked deals."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import TYPE_CHECKING, Any

from pinochle_rules.core.cards import Cards, parse_cards
from pinochle_rules.core.deal import Opening
from pinochle_rules.core.errors import NotationError, PinochleError, RulesError
from pinochle_rules.core.integers import as_int
from pinochle_rules.core.ledgers import with_scores
from pinochle_rules.core.shuffle import Shuffler, pile_sizes
from pinochle_rules.core.tally import Standing
from pinochle_rules.core.text.phrases import quote

if TYPE_CHECKING:
    from pinochle_rules.rules.rules import Rules


def first_opening(
    rules: Rules,
    seed: int | str | None,
    dealer: int,
    deals: Iterable[str],
    scores: Iterable[int] | None,
) -> Opening:
    """How the first deal opens, from the arguments of `Game`."""
    need_rules(rules)
    rules.side_of(dealer := as_int(dealer))
    stacked = listed(deals)
    if stacked is None or not all(map(is_text, stacked)):
        message = 'deals must be a list of texts, as in deals=["AS AS TS | QS JD"].'
        raise NotationError(message, "bad_deal", deals=deals)
    piles = tuple(_read_stacked(rules, text, number) for number, text in enumerate(stacked, 1))
    shuffler = Shuffler(rules, read_seed(seed), piles)
    _refuse_cards_for_nobody(rules, shuffler, rules.seats_in(dealer))
    standing = first_standing(rules, scores)
    return Opening(rules, shuffler, 1, dealer, standing.scores, standing.target, standing.ledgers)


def parse_piles(text: str) -> tuple[Cards, ...]:
    return tuple(map(parse_cards, text.split("|")))


def _read_stacked(rules: Rules, text: str, number: int) -> tuple[Cards, ...]:
    try:
        piles = parse_piles(text)
        rules.deck.read(chain(*piles))
    except NotationError as error:
        message = f"Stacked deal {number}: {error}"
        raise NotationError(message, error.code, deal=number, **error.values) from None
    sizes = pile_sizes(rules)
    for place, pile in enumerate(piles):
        if len(pile) > (sizes[place] if place < len(sizes) else 0):
            most = " | ".join(str(size) for size in sizes if size)
            raise NotationError(
                f"Stacked deal {number}: pile {place + 1} has too many cards ({len(pile)}). "
                f"At this table the piles hold at most {most}.",
                "bad_deal",
                deal=number,
                pile=place + 1,
            )
    return piles[: len(sizes)]


def _refuse_cards_for_nobody(rules: Rules, shuffler: Shuffler, first: Sequence[int]) -> None:
    for number, piles in enumerate(shuffler.stacked, 1):
        given = [seat for seat, pile in enumerate(piles[: rules.players]) if pile]
        out = [seat for seat in given if seat not in first]
        if number == 1 and out:
            words = f"seat {out[0]} sits out. Leave its pile empty, or name another dealer."
        elif len(given) > len(first):
            words = f"only {len(first)} seats are dealt in. Leave the others' piles empty."
        else:
            continue
        raise NotationError(f"Stacked deal {number}: {words}", "bad_deal", deal=number)


def need_rules(rules: object) -> None:
    if not hasattr(rules, "hooks"):
        raise RulesError(f"{quote(rules)} is not a Rules. Use Rules.load first.", "bad_value")


def is_text(value: object) -> bool:
    """Whether a value is text that a file can hold, which half of a surrogate pair is not."""
    return isinstance(value, str) and not any("\ud800" <= char <= "\udfff" for char in value)


def listed(values: object) -> tuple[Any, ...] | None:
    """The items of a list or the like. None for anything else: text, a dict or a set."""
    if isinstance(values, Iterable) and not isinstance(values, str | Mapping | Set):
        return tuple(values)
    return None


def read_names(rules: Rules, names: Iterable[str] | None) -> tuple[str, ...]:
    if names is None:
        return tuple(f"Seat {seat}" for seat in range(rules.players))
    given = listed(names)
    if given is None or len(given) != rules.players or not all(map(is_text, given)):
        raise NotationError(
            f"names must be a list of {rules.players} texts, one a seat, not {quote(names)}.",
            "bad_names",
            names=names,
        )
    return given


def by_side(rules: Rules, what: str, values: object, kind: type[PinochleError]) -> tuple[int, ...]:
    """A whole number for each side. Anything else raises an error of the class `kind`."""
    given, count = tuple(map(as_int, listed(values) or ())), len(rules.sides)
    if len(given) != count or any(type(value) is not int for value in given):
        raise kind(
            f"{what} must be a list of {count} whole numbers, one a side, not {quote(values)}.",
            "bad_sides",
            what=what,
            given=values,
        )
    return given


def first_standing(rules: Rules, scores: Iterable[int] | None) -> Standing:
    scores = [0] * len(rules.sides) if scores is None else scores
    standing = Standing((), rules.goal.target, ledgers=rules.ledgers)
    return with_scores(standing, by_side(rules, "scores", scores, NotationError))


def read_seed(seed: object) -> str:
    if seed is None:
        from secrets import token_hex  # Slow to import, and a seeded game has no need of it.

        return token_hex(16)
    if not (is_text(seed) or hasattr(seed, "__index__")):
        message = f"A seed is a whole number or text, not {quote(seed)}."
        raise NotationError(message, "bad_seed", seed=seed)
    return str(seed)
