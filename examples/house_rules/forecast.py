"""Before the first lead the bidder secretly forecasts their own tricks, for a bonus if right."""

from collections.abc import Generator
from dataclasses import dataclass

from pinochle_rules import Action, Deal, Line, Phase, Phases, Rules, Tally, View, hookimpl
from pinochle_rules.variants.common import bidder_of

fits = ("auction",)


@dataclass(frozen=True)
class Options:
    bonus: int = 10


@dataclass(frozen=True)
class Written:
    tricks: int | None = None


class Forecast(Phase):
    name = "forecast"
    verbs = ("forecast",)

    def all_actions(self, rules: Rules) -> list[str]:
        return [f"forecast {tricks}" for tricks in range(rules.full_hand + 1)]

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)

    def legal_actions(self, deal: Deal) -> list[str]:
        return self.all_actions(deal.rules)

    def apply(self, deal: Deal, action: Action) -> None:
        deal.set_state(Written(action.amount))
        deal.announce("forecast", "{seat} writes down a forecast.", deal.to_act)
        deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        return "Forecast the number of tricks that you will take."


@hookimpl(wrapper=True)
def pinochle_phases() -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.insert_before("tricks", Forecast())


@hookimpl
def pinochle_show(deal: Deal, seat: int | None) -> int | None:
    return deal.state(Written).tricks if seat is not None and seat == deal.bidder else None


@hookimpl
def pinochle_redraw(deal: Deal, view: View, rules: Rules) -> None:
    if any(event.type == "forecast" for event in view.events):
        guess = deal.shuffled(range(rules.full_hand + 1), "forecast")[0]
        deal.set_state(Written(view.shown.get("forecast", guess)))


@hookimpl
def pinochle_deal_ended(deal: Deal) -> None:
    taken = sum(trick.winner == deal.bidder for trick in deal.tricks)
    # A declared word is public, so it waits until play is over.
    if deal.outcome == "played" and taken == deal.state(Written).tricks:
        deal.declared += ("foreseen",)


@hookimpl
def pinochle_all_declarations() -> list[str]:
    return ["foreseen"]


@hookimpl
def pinochle_bonus(tally: Tally, side: int, options: Options) -> Line | None:
    if "foreseen" in tally.declared and side == tally.bidding_side:
        return Line("a true forecast", options.bonus)
    return None
