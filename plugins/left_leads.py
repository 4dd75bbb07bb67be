"""The player on the dealer's left leads to the first trick, whoever bid.

A bidder who does not lead cannot say `moon`, or `concede` in place of the first lead. A bidder who
plays a Durch still leads.
"""

from pinochle_rules import Deal, hookimpl

fits = ("auction",)
part = "play"
keywords = ("opening lead", "eldest hand", "forehand", "Vorhand")


@hookimpl
def pinochle_leader(deal: Deal) -> int | None:
    return None if deal.tricks else deal.left_of(deal.dealer)
