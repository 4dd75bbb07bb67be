"""Prints the lab's results."""

from collections.abc import Iterable

from rich.text import Text

from pinochle_rules.cli.describing import tell_contrast
from pinochle_rules.cli.output import Output, text
from pinochle_rules.lab import Comparison, Estimate, Match, Simulation
from pinochle_rules.lab.comparison import method, sections
from pinochle_rules.lab.estimates import figure, interval
from pinochle_rules.lab.results import setting
from pinochle_rules.words import so_many


def tell(result: Simulation | Comparison | Match, wanted: int | None, out: Output) -> None:
    """`wanted` is the number of deals that were asked for, if the run was stopped short."""
    if wanted is not None:
        done = result.a.deals if isinstance(result, Comparison) else result.deals
        out.print(
            text(f"Stopped early: these figures are for {done:,} of {wanted:,} deals.", "yellow")
        )
    if isinstance(result, Simulation):
        _simulation(result, out)
    elif isinstance(result, Comparison):
        _comparison(result, out)
    else:
        _match(result, out)


def _simulation(result: Simulation, out: Output) -> None:
    out.print(text(f"{result.rules}: {setting(result)}", "bold"))
    rows = [(text(each.label), *_cells(each)) for each in result.measures.values()]
    out.table([_head("", "Average", "95% interval"), *rows], indent=2)
    if result.bids:
        commonest = sorted(result.bids, key=result.bids.__getitem__, reverse=True)[:5]
        shares = [
            f"{bid} ({result.bids[bid] / sum(result.bids.values()):.0%})" for bid in commonest
        ]
        out.print(text(f"Winning bids ran from {min(result.bids)} to {max(result.bids)}."))
        out.print(text(f"The commonest: {', '.join(shares)}."))


def _comparison(result: Comparison, out: Output) -> None:
    a, b = result.a, result.b
    tell_contrast(a.rules, b.rules, result.in_words, out)
    out.print()
    out.print(text(setting(a)))
    rows: list[Iterable[Text]] = []
    for heading, keys in sections(result):
        rows += [[Text()] * 5, _head(heading, "A", "B", "B - A", "Interval")]
        for key in keys:
            sides = (_right(figure(each.measures[key])) for each in (a, b))
            difference = result.differences[key]
            rows.append([text(difference.label), *sides, *_cells(difference)])
    out.table(rows)
    out.print()
    out.print(text(method(result), "dim"))
    out.print(text(result.verdict, "bold"))


def _match(result: Match, out: Output) -> None:
    deals = f"{so_many(result.deals, 'mirrored deal')}, seed {result.seed}"
    out.print(text(f"{result.rules}: {result.bot} against {result.against}, {deals}", "bold"))
    rows = [_head("", "Bot", "Average", "95% interval")]
    own, theirs = result.bot_measures, result.against_measures
    for key, first in {**own, **theirs}.items():
        both = [(x, y[key]) for x, y in ((result.bot, own), (result.against, theirs)) if key in y]
        for place, (name, each) in enumerate(both):
            rows.append([text("" if place else first.label), text(name), *_cells(each)])
    rows.append([text(result.gain.label, "bold"), text(result.bot), *_cells(result.gain)])
    out.table(rows, indent=2)
    out.print(text(result.verdict, "bold"))


def _head(label: str, *columns: str) -> list[Text]:
    cells = [text(each, "bold cyan") for each in (label, *columns)]
    for cell in cells[1:]:
        cell.justify = "left" if cell.plain == "Bot" else "right"
    return cells


def _cells(estimate: Estimate) -> list[Text]:
    return [_right(figure(estimate)), _right(interval(estimate), "dim")]


def _right(words: str, style: str = "") -> Text:
    return Text(words, style, justify="right")
