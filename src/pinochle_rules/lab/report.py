"""A comparison as one web page. It has no script, and loads nothing."""

from collections.abc import Iterator
from html import escape

from pinochle_rules.lab import charts
from pinochle_rules.lab.results import Comparison
from pinochle_rules.lab.wording import figure, interval, method, sections, setting
from pinochle_rules.words import printable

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
h1, li {{ overflow-wrap: anywhere; }}
h2 {{ font-size: 1.15rem; margin: 2.2rem 0 .4rem; }}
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
<p>A is {a}. B is {b}, which differs from it in this:</p>
<ul>{changes}</ul>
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


def page(result: Comparison) -> str:
    a, b = result.a.rules, result.b.rules
    changes = result.changes or ["nothing"]
    return _PAGE.format(
        title=_text(f"{a} and {b}, compared" if a != b else f"What a change does to {a}"),
        a=_text(a),
        b=_text(b),
        setting=_text(setting(result.a)),
        changes="".join(f"<li>{_text(each)}</li>" for each in changes),
        verdict=_text(result.verdict),
        rows="\n".join(_rows(result)),
        method=method(result),
        charts="\n".join(
            f'<h2>{title}</h2>\n<figure class="wide" role="img" aria-label="{title}">{svg}</figure>'
            for title, svg in charts.of(result)
        ),
    )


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
