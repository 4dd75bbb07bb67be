"""Both partners choose the cards that they pass before either sees the other's."""

from collections.abc import Generator

from pinochle_rules import Action, Deal, Phases, hookimpl
from pinochle_rules.variants.common import bidder_of
from pinochle_rules.variants.four_partnership import Passing

fits = ("passing",)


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


@hookimpl(wrapper=True)
def pinochle_phases() -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.replace("passing", _PassingAtOnce(cards=phases[Passing].cards))
