"""The dealer's last card is turned for trump, and a dix may be exchanged for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pinochle_rules import Action, Clue, Deal, Phase, Pile, Rules, Sentence, View, hookimpl
from pinochle_rules.variants.common import dix_of
from pinochle_rules.variants.common.seats import from_the_left

_TURNED = Pile("turned", seen_by="all")
_CHOICES = (Action("exchange"), Action("keep"))
_TURNS = Sentence("turn_up", "{seat} turns up {cards}.")
_TRUMP = Sentence("trump_is", "Trump is {suit}.")
_HOLDS = Sentence("holds_dix", "{seat} holds the dix, {cards}.")
_EXCHANGES = Sentence("exchange", "{seat} exchanges the dix for {cards}.")
_KEEPS = Sentence("keep", "{seat} keeps the dix.")
_PICKS_UP = Sentence("pick_up", "{seat} picks up {cards}.")


@dataclass(frozen=True)
class TurnTrump(Phase):
    """The phase that turns the dealer's last card. Nobody acts unless a dix can be exchanged."""

    name = "turned_trump"
    verbs = ("exchange", "keep")

    def all_actions(self, rules: Rules) -> Sequence[Action]:
        return _CHOICES

    def start(self, deal: Deal) -> None:
        *others, dealer = from_the_left(deal)
        card = deal.dealt(dealer)[-1]
        deal.move([card], dealer, _TURNED)
        deal.trump = suit = card.suit
        deal.announce("reveal", _TURNS, dealer, [card], at=_TURNED)
        deal.announce("trump", _TRUMP, None, [card], suit=suit)
        dix = dix_of(deal.rules, suit)
        holders = [seat for seat in others if dix in deal.hand(seat)]
        if holders and card != dix:
            deal.to_act = holders[0]
            deal.announce("reveal", _HOLDS, holders[0], [dix])
        else:
            self._pick_up(deal)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        return _CHOICES

    def apply(self, deal: Deal, action: Action) -> None:
        seat, (card,) = deal.to_act, deal.pile(_TURNED)
        if action.verb == "exchange":
            deal.move([card], _TURNED, seat)
            deal.move([dix_of(deal.rules, card.suit)], seat, _TURNED)
            deal.announce("exchange", _EXCHANGES, seat, [card])
        else:
            deal.announce("keep", _KEEPS, seat)
        self._pick_up(deal)

    def prompt(self, deal: Deal) -> str:
        text = "Exchange the dix for {card}, or keep it."
        return Sentence("ask_exchange", text, card=deal.pile(_TURNED)[0])

    def label(self, action: Action) -> str:
        return f"{action} the dix" if action in _CHOICES else super().label(action)

    @hookimpl
    def pinochle_clues(self, view: View) -> list[Clue]:
        """Nobody before the first holder had a dix."""
        events = [event for event in view.events if event.phase == self.name]
        if not events or (dix := dix_of(view.rules, events[0].cards[0].suit)) in events[0].cards:
            return []
        *others, _ = from_the_left(view)
        holder = next((event.seat for event in events[1:] if event.type == "reveal"), None)
        without = others[: others.index(holder)] if holder in others else others
        return [Clue(seat, events[0].seq, allows=lambda hand: dix not in hand) for seat in without]

    @hookimpl
    def pinochle_describe(self) -> dict[str, list[str]]:
        return {
            "Trump": [
                "There is no auction. The last card dealt, the dealer's, is turned for trump.",
                "From the dealer's left, the first other player with a dix may `exchange` it for "
                "that card, or `keep` it. The dealer takes whichever card is left.",
                "Meld is counted after that, and the player on the dealer's left leads.",
            ]
        }

    def _pick_up(self, deal: Deal) -> None:
        dealer, cards = from_the_left(deal)[-1], deal.pile(_TURNED)
        deal.move(cards, _TURNED, dealer)
        deal.announce("pick_up", _PICKS_UP, dealer, cards)
        deal.end_phase()
