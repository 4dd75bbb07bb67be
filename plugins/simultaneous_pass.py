"""Both partners choose the cards that they pass before either sees the other's.

The partner chooses first and the bidder second. Only then do both receive their cards, so the
bidder cannot give back a card that was just passed.
"""

from collections.abc import Generator

from pinochle_rules import Action, Deal, Phases, Rules, hookimpl
from pinochle_rules.variants.common import bidder_of
from pinochle_rules.variants.four_partnership import Passing

fits = ("passing",)
part = "widow"
keywords = ("exchange", "swap", "blind")


class _PassingAtOnce(Passing):
    def apply(self, deal: Deal, action: Action) -> None:
        if not self.give(deal, action):
            return
        bidder = bidder_of(deal)
        if deal.to_act == bidder:
            self.deliver(deal, self.partner_of(deal, bidder))
            self.deliver(deal, bidder)
            deal.end_phase()
        else:
            deal.to_act = bidder


@hookimpl
def pinochle_warnings(rules: Rules) -> dict[str, str] | None:
    if any(isinstance(phase, Passing) and phase.cards for phase in rules.phases):
        return None
    words = "does nothing, as no cards are passed. Raise passing.cards, or switch it off."
    return {"plugins.simultaneous_pass": words}


@hookimpl(wrapper=True)
def pinochle_phases() -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.replace("passing", _PassingAtOnce(cards=phases[Passing].cards))
