"""Play while the stock lasts: any card to any lead, then a meld, and then the draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec import Struct

from pinochle_rules import Action, Cards, Deal, Name, Pile, Refusal, Rules, Sentence, hookimpl
from pinochle_rules.variants.common import CardPhase, play_to_trick
from pinochle_rules.variants.common.cards import distinct
from pinochle_rules.variants.common.tricks import LEAD, PLAY
from pinochle_rules.variants.two_player.table import (
    MeldsOnTable,
    Upgrade,
    missing_card,
    on_table,
    pick_up,
    table_of,
)
from pinochle_rules.words import series, suggest

TURNED = Pile("turned", seen_by="all")
"""The pile of the one card that is turned up for trump. It is drawn last."""
STOCK = Pile("stock")
"""The face-down pile that the players draw from."""

_HAND = 12
_MOST_MELD_ACTIONS = 50_000
_DRAW, _PASS = Action("draw"), Action("pass")
_TURNED_UP = Sentence("trump_turned", "{cards} is turned up: {suit} are trump.")
_DRAWS = Sentence("draw", "{seat} draws {cards}.")
_DRAWS_UNSEEN = Sentence("draw_unseen", "{seat} draws a card.")
_DRAWS_TURNED = Sentence("draw_turned", "{seat} draws the turned card, {cards}.")
_SHOWS_LAST = Sentence("show_last", "{seat} shows the last card, {cards}.")
_PICKS_UP = Sentence("pick_up", "{seat} picks up {cards}.")
_MELD_OR_DRAW = Sentence("ask_meld_or_draw", "Lay a meld, or draw.")
_MELD_OR_PASS = Sentence("ask_meld_or_pass", "Lay a meld, or pass.")
_UPGRADES = {
    "difference": "A melded card may join a bigger meld of its kind, which scores the difference.",
    "full": "A melded card may join a bigger meld of its kind, which scores in full.",
    "never": "A melded card never joins another meld of its kind.",
}


class _Drawn(Struct, frozen=True):
    tricks: int = 0
    """The number of tricks whose winner has had the turn to meld."""


@dataclass(frozen=True, kw_only=True)
class Stock(CardPhase):
    """The `[stock]` table, and the phase that is played until the stock is gone."""

    name = "stock"
    verbs = ("play", "meld", "draw")

    meld_upgrade: Upgrade = "difference"
    """What a meld scores when it grows from a smaller one of its kind, as a run from a marriage.

    - `"difference"`: it scores its value less that of the smaller meld.
    - `"full"`: it scores its whole value.
    - `"never"`: a melded card may not join another meld of its kind.
    """
    at_once: tuple[Name, ...] = ()
    """The melds that count only if they are laid at once, such as double_pinochle.

    A meld that is listed, as in `["double_pinochle"]`, may not use a card that has already been
    melded in its kind.
    """
    draw_first: bool = False
    """Whether both players draw before the winner of a trick melds, and not after.

    With `true`, both draw as soon as a trick is won. The winner then lays a meld, or says `pass`.
    """
    show_last: bool = False
    """Whether the last card of the stock is shown as it is drawn."""

    def __post_init__(self) -> None:
        if self.draw_first:
            object.__setattr__(self, "verbs", (*self.verbs, "pass"))

    def all_actions(self, rules: Rules) -> Iterator[Action]:
        yield from super().all_actions(rules)
        for card in rules.deck.distinct:
            yield from _plays_from((card,) * min(rules.deck.copies, rules.full_hand))
        yield _PASS if self.draw_first else _DRAW
        yield from self._melds(rules).all_actions()

    def start(self, deal: Deal) -> None:
        turned = deal.pile(TURNED)
        deal.trump = suit = turned[0].suit
        deal.announce("trump", _TURNED_UP, None, turned, suit=suit)
        deal.to_act = deal.rules.hooks.pinochle_leader(deal)

    def is_time_to_meld(self, deal: Deal) -> bool:
        """Whether the seat to act has won a trick, and may still lay a meld."""
        return not deal.trick and len(deal.tricks) > deal.state(_Drawn).tricks

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        if self.is_time_to_meld(deal):
            melds = self._melds(deal.rules).legal_actions(deal)
            return (_PASS if self.draw_first else _DRAW, *melds)
        seat = deal.to_act
        plays, table = self.actions_for(distinct(deal.hands[seat])), deal.pile(table_of(seat))
        return plays + _plays_from(table) if table else plays

    def why_not(self, deal: Deal, action: Action) -> Refusal | None:
        if self.draw_first and action.verb == "draw":
            reason = Sentence("drawn_at_once", "at this table both draw as soon as a trick is won")
            return Refusal("must_play", reason)
        if not self.is_time_to_meld(deal):
            if action.verb == "play":
                return missing_card(deal, action)
            return Refusal("must_play", "only the winner of a trick may. Play a card first")
        if action.verb == "play" and self.draw_first:
            reason = Sentence("must_meld_or_pass", "you won the trick, so first lay a meld or pass")
            return Refusal("must_draw", reason)
        if action.verb == "play":
            return Refusal("must_draw", "you won the trick, so first lay a meld or draw")
        return self._melds(deal.rules).why_not(deal, action) if action.verb == "meld" else None

    def apply(self, deal: Deal, action: Action) -> None:
        if action.verb == "play":
            if action.stars[0]:
                pick_up(deal, action.cards[0], action.stars[0])
            if play_to_trick(deal, action.cards[0], may_be_last=False) and self.draw_first:
                self._draw(deal)
            return
        if action.verb == "meld":
            self.lay_meld(deal, action)
        self.end_turn(deal)

    def lay_meld(self, deal: Deal, action: Action) -> None:
        """Lay and score a legal meld, without ending the turn or drawing."""
        self._melds(deal.rules).lay(deal, action)

    def end_turn(self, deal: Deal) -> None:
        """End the trick winner's turn to meld. Both players then draw, unless they already have."""
        deal.set_state(_Drawn(len(deal.tricks)), public=True)
        if not self.draw_first:
            self._draw(deal)
        if deal.pile(TURNED):
            deal.to_act = deal.rules.hooks.pinochle_leader(deal)
            return
        for seat in range(deal.rules.players):
            if cards := deal.pile(table_of(seat)):
                deal.move(cards, table_of(seat), seat)
                deal.announce("pick_up", _PICKS_UP, seat, cards)
        deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        if self.is_time_to_meld(deal):
            return _MELD_OR_PASS if self.draw_first else _MELD_OR_DRAW
        return PLAY if deal.trick else LEAD

    @hookimpl
    def pinochle_set_aside(self, rules: Rules) -> dict[Pile, int]:
        hand = rules.hooks.pinochle_hand_size() or _HAND
        stock = len(rules.deck) - rules.players * hand - 1
        if stock < 1:
            words = (
                f": {len(rules.deck)} cards leave no stock after hands of {hand}. "
                "Add cards, or deal fewer with deck.hand."
            )
            keys = ("deck.copies", "deck.ranks")
            raise rules.error(words, *(keys if hand == _HAND else ("deck.hand", *keys)))
        return {TURNED: 1, STOCK: stock}

    @hookimpl
    def pinochle_check_rules(self, rules: Rules) -> None:
        for name in self.at_once:
            if name not in rules.hooks.pinochle_meld_rows():
                words = f': "{name}" is not a meld. {suggest(name, rules.meld_rows)}'
                raise rules.error(words, "stock.at_once", code="unknown_meld")
        # The shipped melds have few ways, and counting those would slow every program's start.
        custom = any(key.startswith("meld.custom.") for key in rules.options)
        if custom and self._melds(rules).has_more_ways_than(_MOST_MELD_ACTIONS):
            raise rules.error(
                f": the melds can be laid in over {_MOST_MELD_ACTIONS:,} ways. "
                "Take out the long ones, or use a smaller deck.",
                "meld.custom",
                code="too_large",
            )

    @hookimpl
    def pinochle_describe(self, rules: Rules) -> dict[str, list[str]]:
        when = "Before that" if self.draw_first else "Then"
        whole = series(map(rules.words.name, self.at_once))
        lines = [
            "The next card is turned up and fixes trump. The non-dealer leads.",
            "While the stock lasts, any card may be played to any lead.",
            "The winner of a trick may lay one meld, with at least one concealed card. "
            f"{when} both draw, the winner first. The turned card is drawn last.",
            self.show_last and "The last card of the stock is shown as it is drawn.",
            "Melded cards lie face up, and may be played or melded again.",
            _UPGRADES[self.meld_upgrade],
            whole
            and f"These count only if laid at once, with no card melded in their kind: {whole}.",
            "When the stock is gone, meld is picked up and the rules under Tricks hold.",
        ]
        return {"The stock": [line for line in lines if line]}

    def _draw(self, deal: Deal) -> None:
        for seat in (deal.to_act, deal.left_of(deal.to_act)):
            if card := deal.pile(STOCK)[:1]:
                deal.move(card, STOCK, seat)
                deal.whisper("draw", _DRAWS, seat, card, to=(seat,), others=_DRAWS_UNSEEN)
                if self.show_last and not deal.pile(STOCK):
                    deal.announce("reveal", _SHOWS_LAST, seat, card)
            else:
                card = deal.pile(TURNED)
                deal.move(card, TURNED, seat)
                deal.announce("draw", _DRAWS_TURNED, seat, card)

    def _melds(self, rules: Rules) -> MeldsOnTable:
        if not self._built:
            # Unless the draw comes first, whoever melds has just played a card.
            held = rules.full_hand if self.draw_first else rules.full_hand - 1
            self._built.append(MeldsOnTable(rules, self.meld_upgrade, self.at_once, held))
        return self._built[0]

    @cached_property
    def _built(self) -> list[MeldsOnTable]:
        return []


@lru_cache(maxsize=4096)
def _plays_from(table: Cards) -> tuple[Action, ...]:
    return tuple(Action("play", word) for word in on_table(table))
