"""A hint: what `search` would do, and what it makes of the best few choices."""

from rich.text import Text

from pinochle_rules import Action, PluginError, View
from pinochle_rules.bots import Bot
from pinochle_rules.cli import screen
from pinochle_rules.cli.output import Output, text
from pinochle_rules.words import series

_SHOWN = 3


def tell(adviser: Bot, view: View, out: Output) -> None:
    def words(action: Action) -> Text:
        return screen.words_for(view.choices[view.legal_actions.index(action)], out)

    choice = adviser.choose(view)
    out.print(Text.assemble(("Hint: ", "yellow"), words(choice)))
    try:
        worths = adviser.evaluate(view) if view.legal_actions[1:] else {}
    except PluginError:  # A house rule allows no sample.
        return
    if not worths:
        return
    # Bids that are a step apart say the same thing, and would crowd out the pass.
    bids = [each for each in (choice, *worths) if each.verb == "bid"]
    shown = [each for each in dict.fromkeys((choice, *worths)) if each not in {*bids} - {*bids[:1]}]
    rows = [
        (
            words(each),
            Text(f"{worths[each].points:+z.1f}", justify="right"),
            text(f"({worths[each].low:+z.1f} to {worths[each].high:+z.1f})", "dim"),
        )
        for each in shown[:_SHOWN]
    ]
    out.table(rows, indent=2)
    out.print(text("Your side's points in this deal, less the others'.", "dim"), indent=2)
    close = [words(each).plain for each in shown if worths[each].is_close]
    if worths[choice].is_close and len(close) > 1:
        more = [f"{len(close) - _SHOWN} more"] if close[_SHOWN:] else []
        out.print(text(f"It is a toss-up between {series(close[:_SHOWN] + more)}."), indent=2)
