"""What is shown of a view and of a sheet, before it is made text or HTML."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, Protocol, TypeAlias

import msgspec

from pinochle_rules.core.actions import Action
from pinochle_rules.core.cards import Cards
from pinochle_rules.core.rules import ResolvedRules
from pinochle_rules.core.tally import Ledger, Row
from pinochle_rules.core.view import View
from pinochle_rules.drawing.menu import Menu
from pinochle_rules.text.phrases import series

Item: TypeAlias = tuple[str, Cards]
"""Some words, and any cards that follow them."""


class Offered(Protocol):
    """The part of a `Choice` that is shown."""

    @property
    def text(self) -> Action: ...
    @property
    def label(self) -> str: ...
    @property
    def number(self) -> int | None: ...
    @property
    def points(self) -> int | None: ...


class Sheet(Protocol):
    """The part of a `ScoreSheet` that is shown. A row is a `Row` or an `Adjustment`."""

    @property
    def rules(self) -> ResolvedRules: ...
    @property
    def names(self) -> Sequence[str]: ...
    @property
    def rows(self) -> Sequence[Any]: ...
    @property
    def scores(self) -> Sequence[int]: ...
    @property
    def ledgers(self) -> Mapping[str, Ledger]: ...
    @property
    def winners(self) -> Sequence[int]: ...


def side_names(rules: ResolvedRules, names: Sequence[str]) -> list[str]:
    return [series(names[seat] for seat in seats) for seats in rules.sides]


def result(sides: Sequence[str], winners: Iterable[int]) -> str:
    return f"The game goes to {', and to '.join(sides[side] for side in winners)}."


def headline(view: View) -> str:
    if view.to_act is None:
        return result(side_names(view.rules, view.names), view.winners)
    phase = str(view.phase).replace("_", " ")
    return f"Deal {view.deal_number}, {phase}: {view.names[view.to_act]} to act."


def standings(
    sides: Sequence[str], scores: Sequence[int], ledgers: Mapping[str, Ledger]
) -> Iterator[tuple[str, list[Item]]]:
    yield "Score", [(f"{y} for {x}", ()) for x, y in zip(sides, scores, strict=True)]
    for name, ledger in ledgers.items():
        held = [*zip(sides, ledger.sides, strict=True)] * (not ledger.is_score)
        items: list[Item] = [(f"{y} for {x}", ()) for x, y in (*held, *ledger.accounts.items())]
        yield name.replace("_", " ").capitalize(), items


def of_view(view: View) -> list[tuple[str, list[Item]]]:
    """A label and its items for each thing on the table but the hands."""
    names, called = view.names, view.rules.words.name
    rows = [*standings(side_names(view.rules, names), view.scores, view.ledgers)]
    rows[0][1].extend([] if view.target is None else [(f"game is {view.target}", ())])
    if view.bidder is not None:
        rows.append(("Bid", [(f"{view.bid} by {names[view.bidder]}", ())]))
    if view.phase == "auction":
        rows.append(("Passed", [(names[seat], ()) for seat in view.passed]))
    rows.append(("Trump", [(called(view.trump), ())] if view.trump else []))
    rows.append(("Sits out", [(x, ()) for n, x in enumerate(names) if n not in view.seats_in]))
    rows.append(("Declared", [(word.replace("_", " "), ()) for word in view.declared]))
    for plugin, shown in view.shown.items():
        rows.append((plugin, [(msgspec.json.encode(shown).decode(), ())]))
    if view.rules.has_hook("pinochle_teams"):
        rows.append(("With you", [(names[seat], ()) for seat in view.allies]))
    meld = [(names[x], sum(each.value for each in own)) for x, own in enumerate(view.meld) if own]
    rows.append(("Meld", [(f"{total} for {name}", ()) for name, total in meld]))
    taken = {x: sum(y.points for y in view.tricks if y.winner == x) for x in view.seats_in}
    rows.append(("Taken", [(f"{y} for {names[x]}", ()) for x, y in taken.items() if view.tricks]))
    for pile in [each for each in view.piles if each.size]:
        owner = "" if pile.seat is None else names[pile.seat]
        words = owner if pile.cards else f"{pile.size} face down" + f" ({owner})" * bool(owner)
        rows.append((called(pile.name).capitalize(), [(words, pile.cards or ())]))
    if (last := view.last_trick) and not view.trick:
        rows.append(("Last trick", [(f"to {names[last.winner]}", last.cards)]))
    rows.append(("Trick", [(names[each.seat], (each.card,)) for each in view.trick]))
    return [row for row in rows if row[1]]


def menu(choices: Sequence[Offered]) -> list[tuple[Offered, str]]:
    """Each choice to list, with any words to follow it. The bids are listed as one."""
    amounts = Menu([each.text for each in choices]).amounts
    notes = {x.text: f"for {x.points}" for x in choices if x.points is not None}
    if amounts[1:]:
        step, *other = {b - a for a, b in pairwise(x.amount or 0 for x in amounts)}
        by = "" if other or step == 1 else f" in steps of {step}"
        notes[amounts[0]] = f"or up to {amounts[-1].amount}{by}"
    listed = [each for each in choices if each.text not in amounts[1:]]
    return [(x, notes.get(x.text, "")) for x in sorted(listed, key=lambda x: x.number or 0)]


def contract(row: Any, rules: ResolvedRules, names: Sequence[str]) -> str:
    """What a row of a sheet was, in a few words."""
    if not isinstance(row, Row):
        return str(row.reason)
    tally, words = row.tally, []
    if tally.bidder is not None:
        words.append(f"{names[tally.bidder]} bid {tally.bid}")
    if tally.trump:
        words.append(rules.words.name(tally.trump))
    is_plain = tally.outcome == "played" and row.made is not None
    how = ("made" if row.made else "set") if is_plain else tally.outcome
    return ", ".join([*words, *(x.replace("_", " ") for x in (*tally.declared, how))])


def flat_rows(rows: Iterable[Any]) -> list[dict[str, Any]]:
    """An adjustment has the outcome "adjustment", and None for the facts of a deal."""
    flat = []
    for row in rows:
        tally = row.tally if isinstance(row, Row) else None
        for side, (points, total) in enumerate(zip(row.points, row.totals, strict=True)):
            flat.append(
                {
                    "deal": row.number,
                    "side": side,
                    "outcome": tally.outcome if tally else "adjustment",
                    **{x: tally and getattr(tally, x) for x in ("dealer", "bidder", "bid")},
                    "trump": tally and tally.trump and tally.trump.value,
                    "is_bidding": tally and side in tally.team_of(tally.bidding_side),
                    "made": tally and row.made,
                    **{
                        x: tally and getattr(tally, x)[side] for x in ("meld", "counters", "tricks")
                    },
                    "points": points,
                    "total": total,
                    "is_counted": row.is_counted,
                }
            )
    return flat
