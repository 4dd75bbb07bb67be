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
    # One bid stands for all, as those a step apart differ mostly by luck.
    ranked = dict.fromkeys((choice, *worths))
    bid = next((each for each in (choice, *view.legal_actions) if each.verb == "bid"), None)
    shown = [each for each in ranked if each.verb != "bid" or each == bid]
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
        told = f"It is a toss-up between {series(close[:_SHOWN] + more)}: any gap may be luck."
        out.print(text(told), indent=2)
