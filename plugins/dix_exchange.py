"""The winner of a trick may `exchange` a concealed dix for the turned card, and score it. A dix
never uses up the turn's meld, and a turned nine scores for the dealer.
"""

from pinochle_rules import Action, Card, Deal, Meld, Suit, hookimpl
from pinochle_rules.variants.two_player import TURNED, Stock

fits = ("stock",)
_NINES: dict[Suit | None, Card] = {suit: Card("9" + suit) for suit in Suit}


@hookimpl
def pinochle_all_actions() -> dict[str, str]:
    return {"exchange": "exchange the dix"}


@hookimpl
def pinochle_phase_started(deal: Deal) -> None:
    if deal.phase == "stock" and _dix(deal) in deal.pile(TURNED):
        _score(deal, deal.dealer)


@hookimpl
def pinochle_offer(deal: Deal) -> list[str] | None:
    return ["exchange"] if _has_won(deal) and not _objection(deal) else None


@hookimpl
def pinochle_why_not(action: Action, deal: Deal) -> str | None:
    return _objection(deal) if action == "exchange" and _has_won(deal) else None


@hookimpl
def pinochle_perform(action: Action, deal: Deal) -> bool | None:
    if action.verb == "meld" and action.name == "dix":
        deal.rules.phases[Stock].lay_meld(deal, action)
        return True
    if action != "exchange":
        return None
    seat, turned = deal.to_act, deal.pile(TURNED)
    deal.move(turned, TURNED, seat)
    deal.move([_dix(deal)], seat, TURNED)
    _score(deal, seat)
    deal.announce("exchange", "{seat} exchanges the dix for {cards}.", seat, turned)
    return True


def _has_won(deal: Deal) -> bool:
    is_between = not deal.trick and deal.phase == "stock"
    return is_between and deal.rules.phases[Stock].is_time_to_meld(deal)


def _objection(deal: Deal) -> str | None:
    if _dix(deal) in deal.pile(TURNED):
        return "the turned card is a dix already"
    # A dix that has scored is on the table or turned up, so none scores twice.
    return None if _dix(deal) in deal.hand(deal.to_act) else "you hold no concealed dix"


def _dix(deal: Deal) -> Card:
    return _NINES[deal.trump]


def _score(deal: Deal, seat: int) -> None:
    if row := deal.rules.meld_rows.get("dix"):
        deal.add_meld(seat, Meld("dix", (_dix(deal),), row.value), in_hand=False)
