"""The result of a comparison, and its web page, which has no script and loads nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from pinochle_rules.lab.estimates import Difference, figure, interval
from pinochle_rules.lab.results import Simulation, as_json, setting
from pinochle_rules.packaging.extras import missing
from pinochle_rules.words import printable

_HEADINGS = {
    "higher": "Higher in B",
    "lower": "Lower in B",
    "unclear": "No clear difference",
    None: "Too few games to tell",
}
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
  max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }}
h1 {{ font-size: 1.6rem; line-height: 1.2; }}
h1, dd, p {{ overflow-wrap: anywhere; }}
h2 {{ font-size: 1.15rem; margin: 2.2rem 0 .4rem; }}
h3 {{ font-size: 1rem; margin: 1rem 0 0; }}
dl {{ display: grid; grid-template-columns: 5rem 1fr; margin: .2rem 0; }}
dt {{ font-weight: 600; color: #556070; }}
dd {{ margin: 0; }}
.verdict {{ font-size: 1.15rem; font-weight: 600; background: #eef3f8; padding: .7rem 1rem; }}
.note {{ color: #556070; font-size: .9rem; }}
.wide {{ overflow-x: auto; margin: 0; }}
table {{ border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }}
th, td {{ padding: .25rem .5rem; text-align: right; white-space: nowrap;
  border-bottom: 1px solid #e1e6ec; }}
th:first-child {{ text-align: left; white-space: normal; }}
th[scope=row] {{ font-weight: normal; }}
th[scope=col] {{ padding-top: 1.1rem; border-bottom: 2px solid #1c2430; }}
svg {{ width: 100%; min-width: 32rem; height: auto; }}
</style>
</head>
<body>
<h1>{title}</h1>
<p>{setting}.</p>
<p>A is {a}, and B is {b}.</p>
{in_words}
<p class="verdict">{verdict}</p>
<div class="wide"><table>
{rows}
</table></div>
<p class="note">{method} An edge is a side's points in a deal, less the average of the other sides'.
The figures tell how these bots play, and people may play otherwise.</p>
{charts}
</body>
</html>
"""


@dataclass(frozen=True)
class Comparison:
    """Two tables on the same deals, as `compare` returns them."""

    a: Simulation
    """The figures of the first table."""
    b: Simulation
    """The figures of the second table."""
    changes: tuple[str, ...]
    """How the rules of `b` differ from those of `a`, as in `"passing.cards: 3 to 4"`."""
    differences: Mapping[str, Difference]
    """For each measure that applies at both tables, its value at `b` less its value at `a`.

    A meld or a verb that only one table has is counted at both. The intervals are widened so that
    all of them hold together 95 times in 100.
    """
    verdict: str
    """A sentence that says in how many measures the tables clearly differ."""
    in_words: Mapping[str, tuple[tuple[str, str], ...]]
    """The same changes in plain words, as in a `Contrast`."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain JSON data."""
        return as_json(self)

    def to_html(self) -> str:
        """Return a web page with the figures and charts, which needs no other file."""
        try:
            from pinochle_rules.lab import charts  # matplotlib is slow to import.
        except ModuleNotFoundError as error:
            raise missing(error, "lab") from None
        shown = {key: self.differences[key] for _, keys in sections(self) for key in keys}
        return _page(self, charts.of(self.a, self.b, shown))


def method(result: Comparison) -> str:
    if all(each.low is None for each in result.differences.values()):
        return "There are too few games for intervals."
    return "The intervals are wide enough that all of them hold together 95 times in 100."


def sections(result: Comparison) -> Iterator[tuple[str, list[str]]]:
    """The measures under their directions, less what happened at neither table."""
    keys: dict[str, list[str]] = {heading: [] for heading in _HEADINGS.values()}
    for key, each in result.differences.items():
        if not each.is_share or result.a.measures[key].value or result.b.measures[key].value:
            keys[_HEADINGS[None if each.low is None else each.direction]].append(key)
    return ((heading, own) for heading, own in keys.items() if own)


def _page(result: Comparison, charts: Iterator[tuple[str, str]]) -> str:
    a, b = result.a.rules, result.b.rules
    return _PAGE.format(
        title=_text(f"{a} and {b}, compared" if a != b else f"What a change does to {a}"),
        a=_text(a),
        b=_text(b),
        setting=_text(setting(result.a)),
        in_words="\n".join(_in_words(result)) or "<p>They have the same rules.</p>",
        verdict=_text(result.verdict),
        rows="\n".join(_rows(result)),
        method=method(result),
        charts="\n".join(
            f'<h2>{title}</h2>\n<figure class="wide" role="img" aria-label="{title}">{svg}</figure>'
            for title, svg in charts
        ),
    )


def _in_words(result: Comparison) -> Iterator[str]:
    for heading, lines in result.in_words.items():
        terms = "".join(f"<dt>{label}</dt><dd>{_text(line)}</dd>" for label, line in lines)
        yield f"<h3>{_text(heading)}</h3>\n<dl>{terms}</dl>"


def _rows(result: Comparison) -> Iterator[str]:
    for heading, keys in sections(result):
        heads = (heading, "A", "B", "B &minus; A", "Interval")
        yield "<tr>{}</tr>".format("".join(f'<th scope="col">{each}</th>' for each in heads))
        for key in keys:
            each = result.differences[key]
            figures = map(figure, (result.a.measures[key], result.b.measures[key], each))
            cells = "".join(f"<td>{cell}</td>" for cell in (*figures, interval(each)))
            yield f'<tr><th scope="row">{_text(each.label)}</th>{cells}</tr>'


def _text(words: str) -> str:
    return escape(printable(words))
