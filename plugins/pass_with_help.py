"""A player may `pass help`: a pass that tells the partner of a helpful hand.

The whole table hears it. In every other way it is an ordinary pass, and a dealer who is stuck
cannot say it.
"""

from pinochle_rules import Action, Deal, Sentence, View, hookimpl, only
from pinochle_rules.variants.common import Auction

fits = ("partnerships",)
part = "auction"
keywords = ("signal", "bye me")


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"pass help": "pass with help"}


@hookimpl
@only(phase="auction")
def pinochle_offer(deal: Deal) -> list[str] | None:
    return None if deal.rules.phases[Auction].is_stuck(deal) else ["pass help"]


@hookimpl
@only(verb="pass")
def pinochle_before_action(action: Action, deal: Deal) -> None:
    if action == "pass help":
        deal.announce("help", Sentence("help", "{seat} has help."), deal.to_act)


def advice_for_bots(view: View, action: Action) -> str | None:
    """A signal changes no score. Give it with a third of the aces, to a partner who may yet bid."""
    if action.verb != "pass" or not {"pass", "pass help"} <= {*view.legal_actions}:
        return None
    deck = view.rules.deck
    aces = sum(card.rank == deck.ranks[0] for card in view.hand)
    has_help = 3 * aces >= 4 * deck.copies and not {*view.allies} <= {*view.passed}
    return "pass help" if has_help else "pass"
