"""Finds meld on a score sheet that no hands could have held."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, dropwhile

from pinochle_rules import Card, Cards, Rules, Sentence, Suit, Tally
from pinochle_rules.variants.common.counter import playable

_MOST_STEPS = 20_000
_Shape = tuple[str, Counter[Card], int]


def why_impossible(rules: Rules, tally: Tally) -> str | None:
    """It errs only towards taking a row, since a sheet must take all that a game can give."""
    if not any(tally.meld):
        return None
    trumps = [tally.trump] if tally.trump or tally.facts.get("no_trump") else [*Suit, None]
    reasons = (_under(rules, tally, trump) for trump in trumps)
    first = next(reasons)
    return first if first and all(reasons) else None


def _under(rules: Rules, tally: Tally, trump: Suit | None) -> str | None:
    supply, shapes, rows = Counter[str](), list[_Shape](), rules.meld_rows
    for name, cards in playable(rows, rules.deck, trump):
        supply[name] += (times := _times(rules, cards))
        shapes += [(rows[name].kind, Counter(cards), rows[name].value)] * times
    for name, count in Counter(chain(*tally.melds)).items():
        if count > supply[name]:
            text = f"the deck holds {{most}} of {rules.words.name(name)}, not {{count}}"
            return Sentence("meld_too_often", text, most=supply[name], name=name, count=count)

    # Melds that are laid one at a time may grow, and score again.
    later = [*dropwhile(lambda phase: phase.name != "meld", rules.phases)]
    whole = rules.count_meld(rules.deck.cards, trump).total
    most = max(whole, sum(value for *_, value in shapes)) if not later else whole
    if sum(tally.meld) > most:
        text = "no hands hold {meld} in meld, as the whole deck has {most}"
        return Sentence("meld_above_the_deck", text, meld=sum(tally.meld), most=most)
    if not later:
        return None

    is_buried_later = any("bury" in phase.verbs for phase in later)
    shapes.sort(key=lambda shape: -shape[2])
    for side, meld in enumerate(tally.meld):
        hands = sum(len(rules.sides[each]) for each in tally.team_of(side))
        has_widow = is_buried_later and side == tally.bidding_side
        size = rules.full_hand + (rules.widow_size if has_widow else 0)
        # One of the hands must have had at least its share.
        if not _can_meld(shapes, size, rules.deck.copies, -(-meld // hands)):
            if hands == 1:
                text = "no hand of {size} cards can hold {meld} in meld"
                return Sentence("meld_above_a_hand", text, size=size, meld=meld)
            text = "no {hands} hands of {size} cards can hold {meld} in meld"
            return Sentence("meld_above_the_hands", text, hands=hands, size=size, meld=meld)
    return None


def _times(rules: Rules, cards: Cards) -> int:
    return rules.deck.copies // max(Counter(cards).values())


def _can_meld(shapes: Sequence[_Shape], size: int, copies: int, wanted: int) -> bool:
    """Whether some hand holds that much, or the search for one has gone on too long."""
    rest = [*accumulate(value for *_, value in reversed(shapes))][::-1]
    waiting: list[tuple[int, int, Mapping[str, Counter[Card]], Counter[Card]]]
    waiting, steps = [(0, wanted, {}, Counter())], 0
    while waiting and steps < _MOST_STEPS:
        at, short, by_kind, hand = waiting.pop()
        if short <= 0:
            return True
        if at == len(shapes) or rest[at] < short:
            continue
        (kind, cards, value), steps = shapes[at], steps + 1
        # To leave a meld out is to leave out its twins too, or each choice would be tried twice.
        following = next(
            (x for x in range(at, len(shapes)) if shapes[x] != shapes[at]), len(shapes)
        )
        waiting.append((following, short, by_kind, hand))
        used = by_kind.get(kind, Counter()) + cards
        if (bigger := hand | used).total() <= size and max(used.values()) <= copies:
            waiting.append((at + 1, short - value, {**by_kind, kind: used}, bigger))
    return bool(waiting)
