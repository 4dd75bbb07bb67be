"""The deck, and the turn to deal."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pinochle_rules import Deal, Deck, NotationError, Rank, Rules, Suit, hookimpl
from pinochle_rules.variants.common.describing import but_see
from pinochle_rules.variants.common.seats import who_sits_out
from pinochle_rules.words import series, so_many


def _hands(rules: Rules) -> str:
    hands, hand = len(rules.seats_in(0)), so_many(rules.hand_size, "card")
    if hands == rules.players:
        dealt = f"is dealt {hand}" if rules.hand_size else "starts with no cards"
        return f"Each of the {hands} players {dealt}."
    dealt = f"are dealt {hand} each" if rules.hand_size else "start with no cards"
    return f"{who_sits_out(rules)} The other {hands} {dealt}."


def _left_out(rules: Rules) -> str:
    line = f"The deal leaves out {so_many(rules.undealt, 'card')}, which nobody sees or scores."
    least, most = min(map(rules.fewest_counters, Suit)), max(map(rules.all_counters, Suit))
    total = f" So a deal has from {least} to {most} in counters, with the last trick."
    return line + total if least < most else line


@dataclass(frozen=True, kw_only=True)
class Dealing:
    """The `[deck]` table. It also passes the deal to the left after each deal."""

    ranks: str = "A T K Q J 9"
    """The ranks of each suit, highest first. 8 and 7 may be added.

    They are written with spaces between them, and `T` is the ten. `"A T K Q J"` is a deck with no
    nines.
    """
    copies: Annotated[int, Meta(ge=1, le=32)] = 2
    """How many of each card the deck has.

    Unless `hand` is a number, the cards that are not set aside must divide evenly among the hands.
    """
    hand: Annotated[int, Meta(ge=1)] | Literal["all"] = "all"
    """How many cards each player is dealt. The rest of the deck is left out of the deal.

    With `"all"`, the hands share all the cards but a widow or kitty. With a number, the cards that
    are left over lie in the pile `undealt`, which nobody sees or scores. In `two_player` none are
    left out: `"all"` deals hands of 12, and the rest are always the turned card and the stock.

    On a score sheet: give every side's counters. Their total depends on the cards left out, so the
    sheet checks only that some deal could have it.
    """

    @hookimpl
    def pinochle_deck(self, rules: Rules) -> Deck:
        try:
            return Deck(self.ranks, self.copies)
        except NotationError as error:
            raise rules.error(f": {error}", "deck.ranks") from None

    @hookimpl
    def pinochle_hand_size(self) -> int | None:
        return None if self.hand == "all" else self.hand

    @hookimpl
    def pinochle_warnings(self, rules: Rules) -> dict[str, str] | None:
        first, *rest = rules.deck.ranks
        if Rank.ACE not in rest or first in (Rank.TEN, Rank.KING):
            return None
        words = f"go from high to low, so {first} beats the ace. Put the highest rank first."
        return {"deck.ranks": words}

    @hookimpl
    def pinochle_next_dealer(self, deal: Deal) -> int:
        return (deal.dealer + 1) % deal.rules.players

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        deck = rules.deck
        lines = [
            f"The deck has {len(deck)} cards: {deck.copies} of each rank in each suit.",
            f"From high to low, the ranks are {' '.join(map(rules.words.name, deck.ranks))}.",
            _hands(rules),
            *([_left_out(rules)] if rules.undealt else []),
            "The deal passes to the left." + but_see(rules, "next_dealer"),
        ]
        if len(rules.sides) < rules.players:
            in_turn = [*range(len(rules.sides))] * len(rules.sides[0])
            seats = (
                "The sides sit in turn round the table"
                if [*map(rules.side_of, range(rules.players))] == in_turn
                else f"The sides are seats {series(rules.sides)}"
            )
            sizes = series(sorted({*map(len, rules.sides)}), "or")
            lines.append(f"There are {len(rules.sides)} sides of {sizes}.")
            lines.append(f"Partners share a score. {seats}.")
        elif rules.players > 2:
            lines.append(
                "Each player is a side, with a score of their own." + but_see(rules, "teams")
            )
        return {"The deal": lines}
