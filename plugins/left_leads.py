"""The player on the dealer's left leads to the first trick, whoever bid."""

from pinochle_rules import Deal, hookimpl

fits = ("auction",)
part = "play"
keywords = ("opening lead", "eldest hand", "forehand", "Vorhand")


@hookimpl
def pinochle_leader(deal: Deal) -> int | None:
    return None if deal.tricks else deal.left_of(deal.dealer)
