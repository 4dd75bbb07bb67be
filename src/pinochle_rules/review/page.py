"""A review as one web page, which has no script and loads nothing."""

from html import escape

from pinochle_rules import Cards, View
from pinochle_rules.bots.rollouts import Plan
from pinochle_rules.review import chart, wording
from pinochle_rules.review.reviewing import Mistake, Review
from pinochle_rules.words import printable, series

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 52rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.2; }
h2 { font-size: 1.15rem; margin: 2rem 0 .4rem; }
h3 { font-size: 1.05rem; margin: 0; }
th { overflow-wrap: normal; }
section { border: 1px solid #cfd6df; border-radius: .5rem; padding: .8rem 1rem; margin: 1rem 0;
  break-inside: avoid; }
section:target { outline: 3px solid #2563a8; }
section > p { margin: .4rem 0; }
.position { font-size: .85rem; border-top: 1px solid #e1e6ec; }
.position > div > p { display: none; }
.totals { border-collapse: collapse; }
.totals :is(th, td) { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid #e1e6ec; }
.totals th:first-child { text-align: left; padding-left: 0; overflow-wrap: anywhere; }
.note { color: #556070; font-size: .9rem; }
.key { display: inline-block; margin-right: 1.2rem; }
@media (max-width: 32rem) { .chart svg { font-size: 19px; } }
.chart polyline { fill: none; stroke-width: 2; }
.card { border: 1px solid #888; border-radius: .3em; padding: .1em .35em; font-weight: 600;
  white-space: nowrap; }
.H, .D { color: #c01c28; }
"""


def to_html(review: Review) -> str:
    game = review.game
    title = _text(f"Review of {game.rules.name}")
    totals = [
        f'<tr><th scope="row">{_text(game.names[each.seat])}</th>'
        f"<td>{each.choices}</td><td>{each.mistakes}</td><td>{each.cost:.1f}</td></tr>"
        for each in review.totals()
    ]
    keys = [
        f'<span class="key"><b style="color:{chart.colour(side)}">&#9679;</b> '
        f"{_text(series(game.names[seat] for seat in seats))}: {game.scores[side]}</span>"
        for side, seats in enumerate(game.rules.sides)
    ]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
            *(
                f"<p><b>{_text(each)}</b></p>"
                for each in (wording.verdict(review), *review.notes())
            ),
            '<table class="totals"><tr><th>Player</th><th>Choices</th><th>Mistakes</th>'
            f"<th>Cost</th></tr>{''.join(totals)}</table>",
            f"<h2>The game</h2>\n<p>{' '.join(keys)}</p>",
            f'<div class="chart">{chart.svg(review)}</div>',
            '<p class="note">A line is the score of a side. A dot is a mistake, and leads to its '
            "cards. The larger it is, the more it cost.</p>",
            "<h2>The mistakes, the costliest first</h2>" if review.mistakes else "",
            *(_mistake(*each) for each in enumerate(review.mistakes, 1)),
            f'<p class="note">{wording.method(review)}</p>\n</body>\n</html>\n',
        ]
    )


def _mistake(number: int, mistake: Mistake) -> str:
    decision, view, finding = mistake
    heading = f"{number}. {wording.where(view)}: {view.names[decision.seat]}"
    return (
        f'<section id="mistake-{number}"><h3>{_text(heading)}</h3>'
        f"<p>Chose: {_plan(decision.chosen, view)}</p><p>Better: {_plan(finding.better, view)}</p>"
        f"<p>Cost: <b>{wording.cost(finding)}</b> {wording.at_this_score(finding)}</p>"
        f'<div class="position">{view._repr_html_()}</div></section>'
    )


def _plan(plan: Plan, view: View) -> str:
    words, cards = wording.in_parts(plan, view)
    return f"<b>{_text(words)}</b> {_cards(cards, view)}".strip()


def _cards(cards: Cards, view: View) -> str:
    faces = []
    for card in cards:
        own = view.rules.words.name(card)
        face = own if own != card else f"{card.rank.replace('T', '10')}{card.suit.symbol}\ufe0e"
        faces.append(f'<span class="card {card.suit}">{_text(face)}</span>')
    return " ".join(faces)


def _text(words: str) -> str:
    return escape(printable(words))
