"""Prints a hint: the choice, its reasons, and what the best few choices are worth."""

from collections.abc import Sequence

from rich.text import Text

from pinochle_rules import Action, View
from pinochle_rules.bots import Advice, Worth
from pinochle_rules.cli import screen
from pinochle_rules.cli.output import Output, text


def tell(advice: Advice, view: View, out: Output) -> None:
    hint = _words(advice.actions, view, out)
    out.print(Text.assemble(("Hint: ", "yellow"), hint))
    out.print(text(" ".join(advice.reasons)), indent=2)
    if not advice.verdict_text:
        return
    is_set = len(advice.actions) > 1
    rows = []
    for action, worth in advice.worths.items():
        if action == advice.actions[0]:
            words = hint
        elif is_set and action.verb == advice.actions[0].verb:
            words = Text.assemble(_words([action], view, out), " and others")
        else:
            words = _words([action], view, out)
        rows.append((words, *_figures(worth)))
    out.table(rows, indent=2)
    about = "Your side's points in this deal, less the others'"
    if advice.worths[advice.actions[0]].wins is not None:
        about += ", and its chance to win the game"
    out.print(text(f"{about}.", "dim"), indent=2)
    if is_set:
        out.print(text("Each is valued by its first card, with the usual others.", "dim"), indent=2)
    out.print(text(advice.verdict_text), indent=2)


def _words(actions: Sequence[Action], view: View, out: Output) -> Text:
    first = screen.words_for(view.choices[view.legal_actions.index(actions[0])], out)
    return Text(" ").join([first, *(out.cards(each.cards) for each in actions[1:])])


def _figures(worth: Worth) -> list[Text]:
    figures = [
        Text(f"{worth.points:+z.1f}", justify="right"),
        text(f"({worth.low:+z.1f} to {worth.high:+z.1f})", "dim"),
    ]
    if worth.wins is not None:
        figures.append(Text(_percent(worth.wins), justify="right"))
    return figures


def _percent(chance: float) -> str:
    """Only what is certain is told as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
