"""The bidder calls a card, and its holder is the bidder's partner for the deal.

Before the meld, the bidder calls a card that another player holds, as in `call AS`. If several hold
it, the partner is the first of them, going round from the bidder's right.

The bidder and the partner pool their meld and counters. Each scores the whole, or loses the bid if
they are set. The other players pool their counters, and each adds only their own meld. A trick by
either team saves the meld of everyone in it, unless `scoring.save_meld` is `"own_trick"`.

A secret partner is refused beside a rule that hides a side's meld, as `minimum_meld` may. Who shows
meld would give the partner away. The rule is also refused where `deck.hand` leaves cards out of the
deal, as nobody might hold the called card.

On a score sheet: give the partner's seat, as in `facts={"partner": 3}`, for any deal that got as
far as the call. Enter each player's own meld and counters, and the sheet pools them.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any

from pinochle_rules import (
    Action,
    Card,
    Clue,
    Deal,
    Fact,
    Phases,
    Refusal,
    Rules,
    Sentence,
    Tally,
    Team,
    View,
    hookimpl,
    only,
)
from pinochle_rules.questions import got_past
from pinochle_rules.variants.common import CardPhase, bidder_of

fits = ("cutthroat",)
part = "trump"
keywords = ("five-handed", "ask")


@dataclass(frozen=True)
class Options:
    secret: bool = False
    """Whether the partner stays secret until they play the called card.

    The partner is told at the call. With `false`, everyone is.
    """


@dataclass(frozen=True)
class _Called:
    card: Card | None = None


@dataclass(frozen=True)
class _Calling(CardPhase):
    name = "call"
    verbs = ("call",)

    secret: bool

    def start(self, deal: Deal) -> None:
        deal.to_act = bidder_of(deal)

    def legal_actions(self, deal: Deal) -> Sequence[Action]:
        theirs = {card for seat in _from_the_right(deal) for card in deal.hand(seat)}
        return self.actions_for(card for card in deal.rules.deck.distinct if card in theirs)

    def why_not(self, deal: Deal, action: Action) -> Refusal:
        return Refusal("nobody_holds", "nobody else can hold {card}", card=action.card)

    def apply(self, deal: Deal, action: Action) -> None:
        partner = next(seat for seat in _from_the_right(deal) if action.card in deal.hand(seat))
        deal.set_state(_Called(action.card), public=True)
        deal.announce("call", Sentence("call", "{seat} calls {cards}."), deal.to_act, action.cards)
        if self.secret:
            deal.secret_facts = {**deal.secret_facts, "partner": partner}
            # Everyone hears a whisper's seat, so the partner is named by side.
            text = Sentence("secret_partner", "{side} is the secret partner.")
            others = Sentence("secret_partner_unseen", "The partner stays secret.")
            deal.whisper(
                "reveal", text, to=[partner], others=others, side=deal.rules.side_of(partner)
            )
        else:
            _reveal(deal, partner)
        deal.end_phase()

    def prompt(self, deal: Deal) -> str:
        return Sentence("ask_call", "Call a card. Its holder is your partner.")


@hookimpl
def pinochle_describe(rules: Rules, options: Options) -> str:
    known = "stays secret until they play it" if options.secret else "says so"
    is_own = rules.options.get("scoring.save_meld") == "own_trick"
    saved = "" if is_own else " A trick by a team saves the meld of all in it."
    return (
        "Before the meld, the bidder must `call` a card that someone else holds. Its first holder "
        f"from the bidder's right is the partner, and {known}. The two pool meld and counters, and "
        "each scores the whole or loses the bid. The others pool their counters, and each adds "
        f"only their own meld.{saved}"
    )


@hookimpl(wrapper=True)
def pinochle_phases(options: Options) -> Generator[None, Phases, Phases]:
    phases = yield
    return phases.insert_before("meld", _Calling(options.secret))


@hookimpl
def pinochle_check_rules(rules: Rules, options: Options) -> None:
    if rules.undealt:
        words = ": a partner cannot be called if the card may be undealt. Deal out the whole deck."
        raise rules.error(words, "deck.hand", "plugins.called_partner")
    hiding = [x.name for x in rules.plugins if "pinochle_hide_meld" in rules.hooks_of(x.name)]
    if options.secret and hiding:
        words = (
            f": {hiding[0]} hides meld, so who shows it would give away a secret partner. "
            "Set it to false, or let all meld be shown."
        )
        raise rules.error(words, "plugins.called_partner.secret")


@hookimpl
def pinochle_all_facts() -> dict[str, Fact]:
    return {"partner": Fact("seat", "Partner")}


@hookimpl
def pinochle_teams(
    dealer: int, bidder: int | None, facts: dict[str, Any], rules: Rules
) -> list[Team] | None:
    if bidder is None or "partner" not in facts:
        return None
    pair = {rules.side_of(bidder), rules.side_of(facts["partner"])}
    others = {*map(rules.side_of, rules.seats_in(dealer))} - pair
    return [Team(tuple(pair)), Team(tuple(others), pools_meld=False)]


@hookimpl
def pinochle_check_tally(tally: Tally, rules: Rules) -> Refusal | None:
    partner = tally.facts.get("partner")
    if partner is None:
        text = 'it needs a partner, as in facts={"partner": 0}'
        reason = _is_past_the_call(tally, rules) and Sentence("needs_partner", text)
    elif partner == tally.bidder:
        text = "seat {seat} is the bidder, and the partner is someone else"
        reason = Sentence("partner_is_bidder", text, seat=partner)
    else:
        is_out = partner not in rules.seats_in(tally.dealer or 0)
        text = "seat {seat} sits out, so it cannot be the partner"
        reason = is_out and Sentence("partner_sits_out", text, seat=partner)
    return Refusal("bad_partner", reason, partner=partner) if reason else None


@hookimpl
@only(option="secret")
def pinochle_allies(deal: Deal, seat: int) -> list[int] | None:
    """Only a secret partner knows more than the public facts tell."""
    return [bidder_of(deal)] if seat == deal.secret_facts.get("partner") else None


@hookimpl
@only(verb="play", option="secret")
def pinochle_before_action(action: Action, deal: Deal) -> None:
    is_secret = deal.to_act == deal.secret_facts.get("partner") and "partner" not in deal.facts
    if is_secret and action.card == deal.state(_Called).card:
        _reveal(deal, deal.to_act)


@hookimpl
def pinochle_deal_ended(deal: Deal) -> None:
    if "partner" in deal.secret_facts and "partner" not in deal.facts:
        _reveal(deal, deal.secret_facts["partner"])


@hookimpl
def pinochle_clues(view: View) -> list[Clue] | None:
    """The partner held the card, and nobody who comes before them did."""
    call = next((event for event in view.events if event.type == "call"), None)
    if call is None or (partner := _known_partner(view)) is None:
        return None
    order, card = _from_the_right(view), call.cards[0]
    before = order[: order.index(partner)]
    lacks = [Clue(seat, call.seq, allows=lambda hand: card not in hand) for seat in before]
    return [Clue(partner, call.seq, holds=call.cards), *lacks]


@hookimpl
def pinochle_redraw(deal: Deal, view: View) -> None:
    card = deal.state(_Called).card
    if card is None or "partner" in deal.facts:
        return
    partner = _known_partner(view)
    if partner is None:
        order = _from_the_right(view)
        played = [x.seat for x in view.events if x.type == "play" and card in x.cards]
        partner = next((x for x in order if x in played or card in deal.hand(x)), order[0])
        if partner in played or card not in deal.hand(partner):
            # There is no secret with these cards. The view has one, so they are dealt again.
            _reveal(deal, partner)
    deal.secret_facts = {**deal.secret_facts, "partner": partner}


def advice_for_bots(view: View, action: Action) -> Action | None:
    """Call the highest trump that is out, or the highest card. Samples would take long at it."""
    calls = [x for x in view.legal_actions if x.verb == "call" and x.card]
    if view.facts.get("no_trump"):
        return min(calls, key=lambda x: view.rules.deck.ranks.index(x.cards[0].rank), default=None)
    return next((x for x in calls if x.cards[0].suit is view.trump), None)


def _is_past_the_call(tally: Tally, rules: Rules) -> bool:
    """If its ending does not tell, a deal in which the bidder has melded is."""
    if tally.bidding_side is None:
        return False
    is_past = got_past(rules, tally, _Calling.name)
    return tally.meld[tally.bidding_side] > 0 if is_past is None else is_past


def _reveal(deal: Deal, partner: int) -> None:
    deal.set_fact("partner", partner)
    deal.announce("reveal", Sentence("partner", "{seat} is the partner."), partner)


def _known_partner(view: View) -> int | None:
    partner: int | None = view.facts.get("partner")
    return view.seat if view.bidder in view.allies else partner


def _from_the_right(deal: Deal | View) -> list[int]:
    """The other seats, going round from the bidder's right."""
    bidder = deal.bidder or 0
    others = [seat for seat in deal.seats_in if seat != bidder]
    return sorted(others, key=lambda seat: (bidder - seat) % deal.rules.players)
