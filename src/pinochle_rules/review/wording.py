"""A mistake in words, for the terminal and the page alike."""

from pinochle_rules import Cards, View
from pinochle_rules.bots.rollouts import Plan
from pinochle_rules.review.judging import Finding
from pinochle_rules.review.reviewing import Review
from pinochle_rules.words import so_many


def where(view: View) -> str:
    """As in "Deal 2, trick 5"."""
    part = (
        f"after trick {len(view.tricks)}"
        if view.tricks
        else view.rules.words.name(view.phase or "")
    )
    if any(each.verb == "play" for each in view.legal_actions):
        part = f"trick {len(view.tricks) + 1}"
    return f"Deal {view.deal_number}, {part}"


def in_parts(plan: Plan, view: View) -> tuple[str, Cards]:
    """What was done, less its cards, and then those: "give" and the three that were given."""
    first, name = plan[0], view.rules.words.name
    parts = [
        first.verb,
        first.name and name(first.name),
        first.amount,
        first.suit and name(first.suit),
    ]
    words = " ".join(str(each) for each in parts if each is not None).replace("_", " ")
    if any(first.stars) and len(first.cards) == 1:
        words += " the melded"
    cards = [card for action in plan for card in action.cards]
    return words, view.rules.deck.sort(cards) if plan[1:] else first.cards


def cost(finding: Finding) -> str:
    spread = f"{finding.low:.1f} to {finding.high:.1f}"
    return (
        f"{finding.cost:.1f} ({spread if finding.high - finding.low > 1e-9 else 'in every sample'})"
    )


def method(review: Review) -> str:
    winning = " Winning the game counts for half the target." if review.game.target else ""
    return (
        "Each choice is judged by what its seat could know, in samples of the hidden cards that "
        "bots play out. A cost is how much score it lost against the other sides, with its 95% "
        f"interval.{winning} A choice is listed only if its cost is clear of the noise."
    )


def verdict(review: Review) -> str:
    count, judged = len(review.mistakes), review.judged.total()
    if not judged:
        return "No choice was judged."
    mistakes = so_many(count, "clear mistake") if count else "No clear mistake"
    return f"{mistakes} in {so_many(judged, 'choice')}."
