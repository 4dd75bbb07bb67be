"""A mistake in words, for the terminal and the page alike."""

from pinochle_rules import Cards, View
from pinochle_rules.bots.margins import is_for_money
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
    if finding.high - finding.low < 1e-9:
        spread = "in every sample"
    return f"{finding.cost:.1f} ({spread})"


def at_this_score(finding: Finding) -> str:
    """What a mistake cost in chances, if its points in the deal do not tell that. Else nothing."""
    if finding.wins is None or not finding.is_swayed_by_score:
        return ""
    wins = f"{finding.wins:.0%}" if finding.wins >= 0.01 else "under 1%"
    told = f"At this score, it took {wins} off the chance of winning the game"
    if finding.points < 0:
        return f"{told}, though it was worth {-finding.points:.1f} points more in this deal."
    return f"{told}. In this deal alone it cost {finding.points:.1f} points."


def method(review: Review) -> str:
    lost = (
        "the chance of winning that it lost, told in the points that it would take in a level game"
    )
    if is_for_money(review.game.rules):
        lost = "how much it lost against the other sides"
    return (
        "Each choice is judged by what its seat could know, in samples of the hidden cards that "
        f"bots play out. A cost is {lost}, with its 95% interval. "
        "A choice is listed only if its cost is clear of the noise."
    )


def verdict(review: Review) -> str:
    count, judged = len(review.mistakes), review.judged.total()
    if not judged:
        return "No choice was judged."
    mistakes = so_many(count, "clear mistake") if count else "No clear mistake"
    return f"{mistakes} in {so_many(judged, 'choice')}."
