"""`pinochle review`."""

import sys
from pathlib import Path

import click
from rich.text import Text

from pinochle_rules import Game, View
from pinochle_rules.bots.rollouts import Plan
from pinochle_rules.cli import flags, overwriting, screen
from pinochle_rules.cli.output import Output, print_json, text
from pinochle_rules.cli.progress import progress_bar
from pinochle_rules.review import reviewing, wording
from pinochle_rules.words import printable

_IN_FULL = 10
"""The rest get a line each, so that the costliest do not scroll far out of sight."""


@click.command()
@click.argument("file", type=flags.PATH, help="A saved game.")
@click.option("--seat", metavar="N", type=int, help="Only this seat. In `play` you are seat 0.")
@click.option(
    "--report",
    metavar="FILE.html",
    type=flags.PATH,
    help="Write a page with the cards and a chart.",
)
@click.option(
    "--workers",
    metavar="N",
    type=flags.WholeNumber(1, 1024),
    help="How many processes, if the lab is installed. [default: one a core]",
)
@click.option(
    "--plugin",
    metavar="FILE.py",
    multiple=True,
    help="A local house rule that the record names. May be repeated.",
)
@flags.as_json
def review(
    file: Path,
    seat: int | None,
    report: Path | None,
    workers: int | None,
    plugin: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the mistakes in a saved game, and what each cost.

    The JSON has `rules`, `names`, `seats`, `mistakes`, `skipped` and `interrupted`. Each of `seats`
    has its `seat`, `choices`, `mistakes` and `cost`. `skipped` counts the choices at which a house
    rule allows no sample.

    `mistakes` has the costliest first. Each has its `deal` and `seat`, the `action` that was taken
    and a `better` one. For a pass or a burial those are the first cards that differ, and `actions`
    and `better_actions` have the whole sets. `wins` is how much more often the better action wins
    the game, from 0 to 1, or null in a game for money. `cost` is that as the points which are worth
    as much in a level game, with a 95% interval from `low` to `high`, and `points` is what it gains
    in this deal alone. `position` is the seat's view as text, and
    `game.at(at).view(seat)` is the view itself.
    """
    game = Game.load(file, plugins=flags.plugins_from(plugin))
    flags.warned(game.rules)
    if report is not None:
        overwriting.check_report(report)
    with progress_bar("choice", "Judging") as progress:
        result = reviewing.review(game, seat, workers, progress)
    out = Output(game.rules.words)
    if as_json:
        print_json(result.to_dict())
    else:
        _tell(result, out)
    if report is not None:
        from pinochle_rules.review import page  # Slow to import.

        overwriting.write_report(report, page.to_html(result))
        if not as_json:
            out.print(f"The report is in {printable(str(report))}.")
    if result.is_interrupted:
        sys.exit(flags.INTERRUPTED)


def _tell(result: reviewing.Review, out: Output) -> None:
    names, rest = result.game.names, []
    out.print(text(f"Review of {result.game.rules.name}", "bold"))
    for number, (decision, view, finding) in enumerate(result.mistakes, 1):
        heading = f"{number}. {wording.where(view)}: {names[decision.seat]}"
        chosen, better = (_plan(each, view, out) for each in (decision.chosen, finding.better))
        if number > _IN_FULL:
            rest.append((heading, chosen, better, wording.cost(finding)))
            continue
        out.print()
        out.print(text(heading, "bold"))
        rows = [("Chose", chosen), ("Better", better), ("Cost", text(wording.cost(finding)))]
        if told := wording.at_this_score(finding):
            rows.append(("", text(told)))
        out.table(
            [(text(label, "yellow"), value) for label, value in rows]
            + [(text(label, "cyan"), value) for label, value in screen.position(view, out)],
            indent=3,
        )
    if rest:
        out.print()
        out.table([[text(x, "bold cyan") for x in ("", "Chose", "Better", "Cost")], *rest])
        out.print(text("--report and --json have the positions of these too.", "dim"))
    out.print()
    out.print(text(wording.method(result), "dim"))
    out.print()
    heads = [text(x, "bold cyan") for x in ("Seat", "Player", "Choices", "Mistakes", "Cost")]
    out.table(
        [heads]
        + [
            (x.seat, names[x.seat], x.choices, x.mistakes, Text(f"{x.cost:.1f}", justify="right"))
            for x in result.totals()
        ]
    )
    for note in result.notes():
        out.print(text(note, "yellow"))
    out.print(text(wording.verdict(result), "bold"))


def _plan(plan: Plan, view: View, out: Output) -> Text:
    words, cards = wording.in_parts(plan, view)
    return Text.assemble(text(words), " " if cards else "", out.cards(cards))
