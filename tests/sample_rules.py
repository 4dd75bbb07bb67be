"""House rules of every sort, written against the public API, to show that the hooks carry them."""

from dataclasses import dataclass

from pinochle_rules import Line, Meld, Pile, Verdict, hookimpl
from pinochle_rules.variants.three_player import Bury, TakeWidow
from pinochle_rules.variants.two_player import TURNED


class Concede:
    """In place of the first lead, the bidder may concede."""

    name = "concede"

    @dataclass(frozen=True)
    class Options:
        bonus: int = 0

    @hookimpl
    def pinochle_all_actions(self):
        return ["concede"]

    @hookimpl
    def pinochle_offer(self, deal):
        return ["concede"] if deal.is_first_lead else None

    @hookimpl
    def pinochle_perform(self, action, deal):
        if action == "concede":
            deal.announce("concede", "{seat} concedes.", deal.to_act)
            deal.end("conceded")
            return True
        return None

    @hookimpl
    def pinochle_bonus(self, tally, side, options):
        if tally.outcome == "conceded" and side != tally.bidding_side:
            return Line("concession", options.bonus)
        return None


class Kitty:
    """The widow phase at the partnership table."""

    name = "kitty"
    pile = Pile("kitty")

    @dataclass(frozen=True)
    class Options:
        cards: int = 4

    @hookimpl
    def pinochle_set_aside(self, options):
        return {self.pile: options.cards}

    @hookimpl(wrapper=True)
    def pinochle_phases(self, options):
        phases = yield
        return phases.insert_before("trump", TakeWidow(self.pile), Bury(options.cards))


class DixExchange:
    """After winning a trick, a concealed dix may be swapped for the turned card."""

    name = "dix_exchange"

    @hookimpl
    def pinochle_all_actions(self):
        return ["exchange"]

    @hookimpl
    def pinochle_offer(self, deal):
        if deal.phase == "stock" and deal.rules.phases["stock"].is_time_to_meld(deal):
            dix = f"9{deal.trump}"
            if dix in deal.hand(deal.to_act) and dix not in deal.pile(TURNED):
                return ["exchange"]
        return None

    @hookimpl
    def pinochle_perform(self, action, deal, rules):
        if action == "exchange":
            dix = rules.deck.read(f"9{deal.trump}")
            deal.move(deal.pile(TURNED), TURNED, deal.to_act)
            deal.move(dix, deal.to_act, TURNED)
            deal.add_meld(deal.to_act, Meld("dix", dix, rules.meld_rows["dix"].value))
        elif action.name == "dix":
            rules.phases["stock"].lay_meld(deal, action)
        else:
            return None
        return True


class Double:
    """Doubles the bidder's score: as spades_double with spades trump, as double_set on a set."""

    def __init__(self, name):
        self.name = name

    @hookimpl
    def pinochle_multiplier(self, tally, side, made):
        spades = self.name == "spades_double" and tally.trump == "S"
        set_in_play = self.name == "double_set" and not made and tally.outcome == "played"
        return (self.name, 2) if side == tally.bidding_side and (spades or set_in_play) else None


class RaiseTarget:
    """When two sides reach the target together, it rises."""

    name = "raise_target"

    @hookimpl
    def pinochle_target(self, standing):
        target = standing.target
        while sum(total >= target for total in standing.scores) > 1:
            target += 25
        return target


class Mercy:
    """A side far enough behind ends the game."""

    name = "mercy"

    @hookimpl(tryfirst=True)
    def pinochle_verdict(self, standing):
        return Verdict(standing.leaders()) if min(standing.scores) <= -30 else None


class TrumpMarriage:
    """Trump needs a marriage, and a bidder with none is set."""

    name = "trump_marriage"

    @hookimpl
    def pinochle_forbid(self, action, deal):
        if action.suit and not {f"K{action.suit}", f"Q{action.suit}"} <= {*deal.hand(deal.to_act)}:
            return "trump needs a marriage"
        return None

    @hookimpl
    def pinochle_phase_started(self, deal):
        if deal.phase == "trump" and not deal.legal_actions():
            deal.end("set")


@dataclass(frozen=True)
class Wild:
    card: str = ""
    deals: int = 0


class SecretCard:
    """Each deal has a secret card, which only the dealer knows."""

    name = "secret_card"

    @hookimpl
    def pinochle_phase_started(self, deal, rules):
        if deal.phase == "auction":
            card = deal.shuffled(rules.deck.distinct, "secret card")[0]
            deal.set_state(Wild(card, deal.state(Wild).deals + 1), for_game=True)

    @hookimpl
    def pinochle_show(self, deal, seat):
        return deal.state(Wild) if seat == deal.dealer else None


TABLES = {
    "kitty": ("four_partnership", [Kitty(), Concede(), RaiseTarget(), SecretCard()]),
    "doubles": (
        "three_player",
        [Concede(), Double("spades_double"), Double("double_set"), TrumpMarriage(), Mercy()],
    ),
    "dix": ("two_player", [DixExchange(), RaiseTarget()]),
}
