"""The charts of a report, as SVG to stand in a page."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from io import StringIO
from itertools import pairwise
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pinochle_rules.lab.estimates import Difference, Estimate
from pinochle_rules.lab.results import Simulation
from pinochle_rules.words import printable

# Blue and orange are told apart by nearly every eye, and the shapes differ too.
_A, _B, _CLEAR, _UNCLEAR = "#2563a8", "#e08214", "#1c2430", "#8a94a3"
_INCHES, _INCHES_A_ROW = 7.6, 0.27


def of(a: Simulation, b: Simulation, shown: Mapping[str, Difference]) -> Iterator[tuple[str, str]]:
    """Each chart's title and SVG."""
    for title, is_share in (("Change in each average", False), ("Change in how often", True)):
        if rows := [each for each in shown.values() if each.is_share == is_share]:
            yield title, _svg(title, partial(_differences, rows), len(rows))
    if a.bids or b.bids:
        yield "Winning bids", _svg("bids", partial(_bids, a, b), 8)
    if melds := [key for key in shown if key.startswith("meld.")]:
        melds.sort(key=lambda key: -a.measures[key].value)
        yield "Meld by type", _svg("meld", partial(_melds, a, b, melds), len(melds) * 1.2)


def _differences(rows: Sequence[Difference], axes: Axes) -> None:
    axes.axvline(0, color=_UNCLEAR, linewidth=1)
    for label, colour, face in (("clear", _CLEAR, _CLEAR), ("not clear", _UNCLEAR, "white")):
        wanted = label == "clear"
        own = [(y, x) for y, x in enumerate(rows) if (x.direction in ("higher", "lower")) == wanted]
        if own:
            axes.errorbar(
                [each.value for _, each in own],
                [place for place, _ in own],
                xerr=_errors([each for _, each in own]),
                fmt="o",
                color=colour,
                markerfacecolor=face,
                label=label,
            )
    _label_rows(axes, rows)
    axes.set_xlabel("B less A, with its interval")


def _bids(a: Simulation, b: Simulation, axes: Axes) -> None:
    bids = sorted({*a.bids, *b.bids})
    step = min((high - low for low, high in pairwise(bids)), default=1)
    for name, table, colour, width in (("A", a, _A, -0.42), ("B", b, _B, 0.42)):
        shares = [count / sum(table.bids.values()) for count in table.bids.values()]
        axes.bar([*table.bids], shares, width * step, align="edge", color=colour, label=name)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Bid", ylabel="Share of auctions")


def _melds(a: Simulation, b: Simulation, keys: Sequence[str], axes: Axes) -> None:
    for name, table, colour, height in (("A", a, _A, -0.4), ("B", b, _B, 0.4)):
        rows = [table.measures[key] for key in keys]
        places = [place + height / 2 for place in range(len(rows))]
        values = [each.value for each in rows]
        axes.barh(places, values, abs(height), xerr=_errors(rows), color=colour, label=name)
    _label_rows(axes, rows)
    axes.set_xlabel("Share of hands, with its 95% interval")


def _errors(rows: Sequence[Estimate]) -> list[list[float]]:
    return [
        [0 if each.low is None else each.value - each.low for each in rows],
        [0 if each.high is None else each.high - each.value for each in rows],
    ]


def _label_rows(axes: Axes, rows: Sequence[Estimate]) -> None:
    axes.set_yticks(range(len(rows)), [printable(each.label)[:40] for each in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.grid(axis="x", color="#e1e6ec")
    axes.set_axisbelow(True)
    if rows[0].is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _svg(name: str, draw: Callable[[Axes], None], rows: float) -> str:
    style: Any = {
        "svg.fonttype": "none",
        "svg.hashsalt": name,  # The same result then gives the same page.
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with rc_context(style), warnings.catch_warnings():
        # The browser draws the letters, so matplotlib need not have them.
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure((_INCHES, 1.1 + rows * _INCHES_A_ROW), layout="constrained")
        draw(figure.add_subplot())
        figure.legend(loc="outside upper right", ncols=2, frameon=False)
        figure.savefig(buffer := StringIO(), format="svg")
    svg = buffer.getvalue()
    # A page needs no prologue, metadata or namespaces, and the names of groups would clash.
    needless = r'<metadata>.*?</metadata>| xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"'
    return re.sub(needless, "", svg[svg.index("<svg") :], flags=re.DOTALL)
