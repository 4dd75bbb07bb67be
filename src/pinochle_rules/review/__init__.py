"""Goes through a game for the choices that cost something. No name here is public."""

from typing import Any

from pinochle_rules import Game
from pinochle_rules.review.reviewing import review
from pinochle_rules.review.wording import where


def review_deal(game: Game, seat: int, deal: int) -> dict[str, Any]:
    """Review one seat's choices in one deal, in this process, and return the result as data."""
    found = review(game, seat, workers=1, deal=deal)
    mistakes = [
        {key: x for key, x in each.to_dict().items() if key != "position"}
        | {"where": where(each.view), "is_swayed_by_score": each.finding.is_swayed_by_score}
        for each in found.mistakes
    ]
    return {"choices": found.judged[seat], "skipped": len(found.skipped), "mistakes": mistakes}
