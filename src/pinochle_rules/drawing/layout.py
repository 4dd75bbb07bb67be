"""What is shown of a view and of a sheet, before it is made text or HTML."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, TypeAlias

import msgspec

from pinochle_rules.core.cards import Cards
from pinochle_rules.core.tally import Ledger, Row
from pinochle_rules.core.text.phrases import series

if TYPE_CHECKING:
    from pinochle_rules.game.choices import Choice
    from pinochle_rules.game.game import View
    from pinochle_rules.rules.rules import Rules
    from pinochle_rules.sheet.rows import Adjustment

Item: TypeAlias = tuple[str, Cards]
"""Some words, and any cards that follow them."""


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    return [series(names[seat] for seat in seats) for seats in rules.sides]


def result(sides: Sequence[str], winners: Iterable[int]) -> str:
    return f"The game goes to {', and to '.join(sides[side] for side in winners)}."


def headline(view: View) -> str:
    if view.to_act is None:
        if not view.winners:
            return "The game was abandoned, and nobody wins."
        return result(side_names(view.rules, view.names), view.winners)
    phase = str(view.phase).replace("_", " ")
    return f"Deal {view.deal_number}, {phase}: {view.names[view.to_act]} to act."


def standings(
    sides: Sequence[str], scores: Sequence[int], ledgers: Mapping[str, Ledger]
) -> Iterator[tuple[str, list[Item]]]:
    yield "Score", [(f"{score} for {who}", ()) for who, score in zip(sides, scores, strict=True)]
    for name, ledger in ledgers.items():
        held = [] if ledger.is_score else [*zip(sides, ledger.sides, strict=True)]
        held += ledger.accounts.items()
        items: list[Item] = [(f"{amount} for {who}", ()) for who, amount in held]
        yield name.replace("_", " ").capitalize(), items


def of_view(view: View) -> list[tuple[str, list[Item]]]:
    """A label and its items for each thing on the table but the hands."""
    names, called = view.names, view.rules.words.name
    rows = [*standings(side_names(view.rules, names), view.scores, view.ledgers)]
    if view.target is not None:
        _, scores = rows[0]
        scores.append((f"game is {view.target}", ()))
    if view.bidder is not None:
        rows.append(("Bid", [(f"{view.bid} by {names[view.bidder]}", ())]))
    if view.phase == "auction":
        rows.append(("Passed", [(names[seat], ()) for seat in view.passed]))
    if view.trump or view.facts.get("no_trump"):
        rows.append(("Trump", [(called(view.trump) if view.trump else "none", ())]))
    rows.append(("Sits out", [(x, ()) for n, x in enumerate(names) if n not in view.seats_in]))
    rows.append(("Declared", [(word.replace("_", " "), ()) for word in view.declared]))
    for plugin, shown in view.shown.items():
        rows.append((plugin, [(msgspec.json.encode(shown).decode(), ())]))
    if view.rules.has_hook("pinochle_teams"):
        rows.append(("With you", [(names[seat], ()) for seat in view.allies]))
    meld = [(names[x], sum(each.value for each in own)) for x, own in enumerate(view.meld) if own]
    rows.append(("Meld", [(f"{total} for {name}", ()) for name, total in meld]))
    if view.tricks:
        taken = dict.fromkeys(view.seats_in, 0)
        for trick in view.tricks:
            taken[trick.winner] += trick.points
        rows.append(("Taken", [(f"{points} for {names[x]}", ()) for x, points in taken.items()]))
    for pile in [each for each in view.piles if each.size]:
        words = "" if pile.seat is None else names[pile.seat]
        if not pile.cards:
            words = f"{pile.size} face down ({words})" if words else f"{pile.size} face down"
        rows.append((called(pile.name).capitalize(), [(words, pile.cards or ())]))
    if (last := view.last_trick) and not view.trick:
        rows.append(("Last trick", [(f"to {names[last.winner]}", last.cards)]))
    rows.append(("Trick", [(names[each.seat], (each.card,)) for each in view.trick]))
    return [(label, items) for label, items in rows if items]


def menu(view: View) -> list[tuple[Choice, str]]:
    """Each choice to list, with any words to follow it. The bids are listed as one."""
    amounts = view._menu.amounts
    notes = {x.text: f"for {x.points}" for x in view.choices if x.points is not None}
    if len(amounts) > 1:
        steps = {higher - lower for lower, higher in pairwise(x.amount or 0 for x in amounts)}
        by = f" in steps of {min(steps)}" if len(steps) == 1 and steps != {1} else ""
        notes[amounts[0]] = f"or up to {amounts[-1].amount}{by}"
    listed = [each for each in view.choices if each.text not in amounts[1:]]
    return [(x, notes.get(x.text, "")) for x in sorted(listed, key=lambda x: x.number or 0)]


def contract(row: Row | Adjustment, rules: Rules, names: Sequence[str]) -> str:
    """What a row of a sheet was, in a few words."""
    if not isinstance(row, Row):
        return row.reason
    tally, words = row.tally, []
    if tally.bidder is not None:
        words.append(f"{names[tally.bidder]} bid {tally.bid}")
    if tally.trump:
        words.append(rules.words.name(tally.trump))
    elif tally.facts.get("no_trump"):
        words.append("no trump")
    how: str = tally.outcome
    if tally.outcome == "played" and row.made is not None:
        how = "made" if row.made else "set"
    return ", ".join([*words, *(x.replace("_", " ") for x in (*tally.declared, how))])
