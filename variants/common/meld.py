"""The meld table, and the phase in which every hand is counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, reduce
from itertools import dropwhile
from operator import or_
from types import MappingProxyType
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import (
    Card,
    Cards,
    Clue,
    Deal,
    Event,
    Meld,
    MeldCount,
    MeldRow,
    Name,
    Phase,
    Refusal,
    Rules,
    Sentence,
    Suit,
    Tally,
    View,
    build_meld_rows,
    hookimpl,
)
from pinochle_rules.variants.common.counter import MeldCounter, playable
from pinochle_rules.variants.common.describing import but_see
from pinochle_rules.variants.common.most_meld import why_impossible
from pinochle_rules.variants.common.scale import scale_warnings
from pinochle_rules.variants.common.seats import side_meld
from pinochle_rules.variants.common.trump import trump_before

_SUITS = {"trump": "of trump", "plain": "of a plain suit", "any": "of any one suit"}
_KINDS = {x: x for x in ("sequence", "around", "pinochle", "dix")}
_KINDS |= {"run": "sequence", "marriage": "sequence"}


def _kind_meant(kind: str) -> str | None:
    """The shipped kind that a custom meld's own kind looks like a slip for."""
    from difflib import get_close_matches  # Few tables have custom melds.

    close = get_close_matches(kind, _KINDS, 1, 0.85)
    return _KINDS[close[0]] if close and kind not in _KINDS.values() else None


def _hidden(deal: Deal, seats: list[int]) -> dict[int, list[str]]:
    """Why each seat's meld is hidden. That goes by its whole side's, so all are counted first."""
    hooks, counted = deal.rules.hooks, copy(deal)
    seats = [seat for seat in seats if not hooks.pinochle_bar_meld(deal, seat)]
    for seat in seats:
        counted.add_meld(seat, *hooks.pinochle_count_meld(deal.hands[seat], deal.trump).melds)
    return {x: hooks.pinochle_hide_meld(deal, x, side_meld(counted, x)) for x in seats}


@dataclass(frozen=True, kw_only=True)
class Melding(Phase):
    """The `[meld]` table, and the phase that counts each hand. Nobody acts in it."""

    name = "meld"

    table: Name = "standard"
    """The meld table to start from.

    - `"standard"`: the usual values for a single deck.
    - `"classic"`: ten times the standard values, except that a double run is 1500.
    - `"long_runs"`: a double run is 150, and a run with a spare king or queen scores more.
    - `"no_doubles"`: there are no doubled melds, so two of a meld score twice the single.
    - `"double_deck"`: there is no dix, and there are triple and quadruple melds.
    - `"binokel"`: like `"classic"`, but a run counts in any suit, all eight of a rank are 1000, and
      the seven of trump (`diss`) scores in place of the nine.

    An installed package may add other tables. A meld table changes only meld. For a game in tens,
    extend a classic preset, which scales the bids, the counters and the target too.
    """
    values: Mapping[Name, Annotated[int, Meta(ge=0)]] = field(
        default_factory=lambda: MappingProxyType({}), hash=False, metadata={"merge": True}
    )
    """New values for melds, by name, as for a run with an extra king or queen. 0 drops a meld.

    Any meld that the standard table defines can be given a value, whichever table is in use. No
    value follows another: raising `pinochle` leaves `double_pinochle` as it is.
    """
    custom: Mapping[Name, MeldRow] = field(
        default_factory=lambda: MappingProxyType({}), hash=False, metadata={"merge": True}
    )
    """Melds of the table's own, by name, such as a double or triple marriage.

    `[meld.custom.NAME]` needs a `kind`, a `value`, and one of these:

    - `cards = "KS QS JD"`, for exactly those cards.
    - `ranks = "K K Q Q"` and a `suit` of `"trump"`, `"plain"` or `"any"`, for cards of one suit.

    A card counts only once in each kind. So a meld of the kind `sequence`, `around`, `pinochle` or
    `dix` competes for cards with the shipped melds of that kind, and a meld of any other kind
    scores on top of them.
    """
    dix: Literal["nine", "lowest"] = "nine"
    """Whether the dix, or deece, is the nine of trump, or the lowest trump of the deck.

    - `"nine"`: the dix is the nine of trump, so a deck with no nines has no dix.
    - `"lowest"`: the dix is the trump of the deck's lowest rank.

    If the meld table gives the dix no value, set `meld.values.dix` too.
    """
    marriage_in_run: bool = False
    """Whether the king and queen in a run score their marriage as well."""

    def start(self, deal: Deal) -> None:
        self.lay(deal, deal.seats_in)

    @staticmethod
    def lay(deal: Deal, seats: Iterable[int]) -> None:
        """Count, show and score the meld of these seats, unless a rule bars or hides it."""
        hooks, seats = deal.rules.hooks, [*seats]
        hidden = _hidden(deal, seats) if deal.rules.has_hook("pinochle_hide_meld") else {}
        for seat in seats:
            if reasons := hooks.pinochle_bar_meld(deal, seat) or hidden.get(seat):
                text = Sentence("no_meld", "{seat} does not meld: {reason}.", reason=min(reasons))
                deal.announce("no_meld", text, seat)
            else:
                deal.add_meld(seat, *hooks.pinochle_count_meld(deal.hands[seat], deal.trump).melds)

    @staticmethod
    def cards_needed(rules: Rules, melds: Iterable[Meld | Event]) -> Cards:
        """The fewest cards that a hand needs to make all these melds.

        One card can serve in several melds only if they are of different kinds.
        """
        by_kind: defaultdict[str, Counter[Card]] = defaultdict(Counter)
        for meld in melds:
            if row := rules.meld_rows.get(meld.name or ""):
                by_kind[row.kind].update(meld.cards)
        return tuple(reduce(or_, by_kind.values(), Counter[Card]()).elements())

    @hookimpl
    def pinochle_meld_rows(self, rules: Rules) -> Mapping[str, MeldRow]:
        rows = build_meld_rows(rules, self.table, self.values, self.custom)
        if self.dix == "lowest" and "dix" in rows and rows["dix"].ranks:
            rows["dix"] = replace(rows["dix"], ranks=rules.deck.ranks[-1])
        for name, row in rows.items():
            is_a_run = row.kind == "sequence" and {*"ATKQJ"} <= {*(row.ranks or "")}
            if is_a_run and self.marriage_in_run:
                rows[name] = replace(row, kind="run")
        return rows

    @hookimpl
    def pinochle_check_tally(self, tally: Tally, rules: Rules) -> Refusal | None:
        # A subclass may count in a way of its own.
        reason = type(self) is Melding and not rules.adds_meld and why_impossible(rules, tally)
        return (
            Refusal("too_much_meld", "{cause}. Check the figure", cause=reason) if reason else None
        )

    @hookimpl
    def pinochle_warnings(self, rules: Rules) -> dict[str, str]:
        held = {name for x in Suit for name, _ in playable(rules.meld_rows, rules.deck, x)}
        found = {
            f"meld.{key}.{name}": "never scores, as the deck lacks its cards. Take it out."
            for key, given in (("values", self.values), ("custom", self.custom))
            for name in given
            if name in rules.meld_rows and name not in held
        }
        for name, row in self.custom.items():
            if name in rules.meld_rows and (meant := _kind_meant(row.kind)):
                found[f"meld.custom.{name}"] = (
                    f'has the kind "{row.kind}", so it scores on top of every other meld. To have '
                    f'it compete for cards, write "{meant}". If not, give its kind another name.'
                )
        if self.dix == "lowest" and "dix" not in rules.meld_rows:
            found["meld.dix"] = "names a dix that is worth nothing. Set meld.values.dix."
        return found | scale_warnings(rules)

    @hookimpl
    def pinochle_count_meld(self, hand: Cards, trump: Suit | None, rules: Rules) -> MeldCount:
        return (self._counters.get(trump) or self._counter(rules, trump)).count(hand)

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        if self.table == "standard" and not self.custom:
            return  # Its groups are small with any deck, and this would slow every program's start.
        for trump in (*Suit, None):
            if name := self._counter(rules, trump).tangled_meld(rules.deck):
                raise rules.error(
                    f": the melds of the kind {rules.meld_rows[name].kind} share cards in too many "
                    f"ways to count. Take out {name} and others, give some another kind, or use "
                    "a smaller deck.",
                    f"meld.custom.{name}",
                    "meld.table",
                    code="too_large",
                )

    @hookimpl
    def pinochle_clues(self, view: View, rules: Rules) -> list[Clue]:
        """Each hand had the cards that it showed, and no more meld than was counted."""
        phases = dropwhile(lambda each: not isinstance(each, Melding), rules.phases)
        names = [phase.name for phase in phases]
        since = [event for event in view.events if event.phase in names]
        if not since and view.phase not in names:
            return []
        seq = since[0].seq if since else view.events[-1].seq + 1
        counted = [each for each in since if each.type == "meld" and each.phase == names[0]]

        trump = trump_before(view, seq)
        # By the table's count more cards never meld less, but by a house rule's they may.
        is_odd = rules.has_hook("pinochle_count_meld", in_house_rule=True)

        def fits(total: int, full_size: int | None, hand: Cards) -> bool:
            count = rules.hooks.pinochle_count_meld(hand, trump).total
            return count == total if is_odd and len(hand) == full_size else count <= total

        def clue(seat: int) -> Clue:
            own = [event for event in counted if event.seat == seat]
            total = sum(event.amount or 0 for event in own)
            # A seat that melds with the widow in hand holds more than the usual number of cards.
            has_buried = any(each.type == "bury" and each.seat == seat for each in since)
            is_usual = not has_buried and view.hand_sizes[seat] <= rules.hand_size
            allows = partial(fits, total, rules.hand_size if is_usual else None)
            whole = (lambda hand: fits(total, len(hand), hand)) if is_odd else None
            return Clue(seat, seq, self.cards_needed(rules, own), allows, whole)

        barred = [event.seat for event in since if event.type == "no_meld"]
        return [clue(seat) for seat in view.seats_in if seat not in barred]

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        lines = [
            "A card may count in melds of different kinds, but only once in each kind."
            + but_see(rules, "count_meld"),
            "| Meld | Cards | Kind | Value |",
            "| --- | --- | --- | --- |",
        ]
        for name in dict(playable(rules.meld_rows, rules.deck, Suit.SPADES)):
            row = rules.meld_rows[name]
            ranks = " ".join(map(rules.words.name, (row.ranks or "").split()))
            cards = row.cards if row.suit is None else f"{ranks} {_SUITS[row.suit]}"
            line = f"| {rules.words.name(name)} | {cards} | {row.kind} | {row.value} |"
            lines.append(line.replace("_", " "))
        if self.name in rules.phases:
            first = "Each hand is counted by itself, and its meld is shown."
            lines.insert(0, first + but_see(rules, "bar_meld", "hide_meld"))
        return {"Meld": lines}

    def _counter(self, rules: Rules, trump: Suit | None) -> MeldCounter:
        self._counters[trump] = MeldCounter(rules.meld_rows, rules.deck, trump)
        return self._counters[trump]

    @cached_property
    def _counters(self) -> dict[Suit | None, MeldCounter]:
        return {}
