"""The chart of a game: each side's score by deal, with a dot for each mistake."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from pinochle_rules.review import wording
from pinochle_rules.review.reviewing import Review
from pinochle_rules.words import printable

# These are told apart by nearly every eye.
_COLOURS = ("#2563a8", "#d9730d", "#00876c", "#b0457f", "#5b5b5b", "#8c6d1f")
_WIDTH, _HEIGHT, _LEFT, _MARGIN, _BELOW = 640, 300, 72, 18, 46
_LARGEST_DOT = 11


def colour(side: int) -> str:
    return _COLOURS[side % len(_COLOURS)]


def svg(review: Review) -> str:
    """Drawn here, as a review must not need the lab's matplotlib."""
    game = review.game
    totals = [game.at(0).scores, *(row.totals for row in game.sheet)]
    lengths = Counter(turn.deal for turn in game.history)
    deals = max(len(game.sheet), *lengths, 1)
    scores = [*(score for each in totals for score in each), game.target or 0, 0]
    ticks = _ticks(min(scores), max(scores))

    def x(deal: float) -> float:
        return round(_LEFT + deal / deals * (_WIDTH - _LEFT - _MARGIN), 1)

    def y(score: float) -> float:
        part = (ticks[-1] - score) / (ticks[-1] - ticks[0])
        return round(_MARGIN + part * (_HEIGHT - _MARGIN - _BELOW), 1)

    def shapes() -> Iterator[str]:
        for tick in ticks:
            yield f'<path d="M{x(0)} {y(tick)}H{x(deals)}" stroke="#e1e6ec"/>'
            yield f'<text x="{x(0) - 8}" y="{y(tick) + 4}" text-anchor="end">{tick}</text>'
        for deal in range(1, deals + 1, deals // 20 + 1):
            yield f'<text x="{x(deal - 0.5)}" y="{_HEIGHT - 24}">{deal}</text>'
            yield f'<path d="M{x(deal)} {y(ticks[0])}V{y(ticks[-1])}" stroke="#e1e6ec"/>'
        yield f'<text x="{x(deals / 2)}" y="{_HEIGHT - 4}">Deal</text>'
        for side, own in enumerate(zip(*totals, strict=True)):
            points = " ".join(f"{x(deal)},{y(score)}" for deal, score in enumerate(own))
            yield f'<polyline points="{points}" stroke="{colour(side)}"/>'
        for number, (decision, view, finding) in enumerate(review.mistakes, 1):
            done, side = view.deal_number - 1, game.rules.side_of(decision.seat)
            earlier = sum(lengths[deal] for deal in range(view.deal_number))
            part = (decision.at - earlier + 0.5) / lengths[view.deal_number]
            start, end = (totals[min(each, len(totals) - 1)][side] for each in (done, done + 1))
            size = max(_LARGEST_DOT * (finding.cost / review.mistakes[0].finding.cost) ** 0.5, 3)
            told = f"{wording.where(view)}: {game.names[decision.seat]} lost {finding.cost:.1f}"
            yield (
                f'<a href="#mistake-{number}"><title>{escape(printable(told))}</title>'
                f'<circle cx="{x(done + part)}" cy="{y(start + part * (end - start))}" '
                f'r="{size:.1f}" fill="{colour(side)}" fill-opacity=".7" stroke="#fff"/></a>'
            )

    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" font-size="13" text-anchor="middle" fill="#556070" '
        f'aria-label="The score by deal">{"".join(shapes())}</svg>'
    )


def _ticks(least: int, most: int) -> Sequence[int]:
    """A few round numbers that take in both."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(each for each in steps if most - least <= 6 * each)
    return range(least // step * step, max(most, least + 1) + step, step)
