"""`pinochle check`, and what `pinochle replay` prints for the record of a broken law."""

import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from math import ceil
from pathlib import Path
from typing import Any

import click

from pinochle_rules import Game, PinochleError, RecordError, Rules, testing
from pinochle_rules.bots.survey import concerns
from pinochle_rules.cli import flags, overwriting, story
from pinochle_rules.cli.output import Output, command_line, print_json, text
from pinochle_rules.cli.progress import progress_bar
from pinochle_rules.files import write_text
from pinochle_rules.testing import LAWS, BrokenLaw, Report, company
from pinochle_rules.words import printable, series, so_many

_GAMES_FOR_A_COMPANY = 12
_WHAT_TO_DO = (
    "That breaks no law, but the lab's figures and the hints may mislead at this table. See that "
    'its scores are what you meant, or advise the bots, as in "Advising the bots" in docs/bots.md.'
)


@click.command()
@flags.rules_argument
@flags.plugin
@click.option("--seed", metavar="N", default="0", help="Another seed plays other games.")
@click.option("--games", metavar="N", type=int, help="Play more games, or fewer.")
@click.option("--law", metavar="NAME", multiple=True, help="Try only this law. May be repeated.")
@click.option(
    "--save", metavar="FILE", type=flags.PATH, help="Where to save the record of a failure."
)
@flags.as_json
def check(
    rules: str,
    plugin: tuple[str, ...],
    seed: str,
    games: int | None,
    law: tuple[str, ...],
    save: Path | None,
    as_json: bool,
) -> None:
    """Hold a table's rules to the laws of the conformance suite.

    Without --save, the record of a failure goes to a temporary folder.

    The JSON has `passed`. If that is true, it also has the fields of a `testing.Report`, the list
    of `advice`, and `company`, with the number of `tables` that were tried and the list of their
    `disagreements`. If not, it has `law`, `plugins`, `reason`, `record` and `file`.
    """
    table = flags.rules_from(rules, plugin)
    overwriting.check_record(save)
    laws = law or LAWS
    if not _run(table, plugin, save, as_json, seed=seed, games=games, laws=laws):
        sys.exit(1)


def _run(
    rules: Rules, plugins: Sequence[str], save: Path | None, as_json: bool, **options: Any
) -> bool:
    """Check the rules and tell of it. Return whether every law holds."""
    out = Output()
    try:
        with progress_bar("game") as progress:
            report = testing.check(rules, progress=progress, **options)
    except BrokenLaw as broken:
        _tell_of_failure(broken, plugins, save, out, as_json)
        return False
    try:
        advice = concerns(rules, options["seed"]) if len(report.laws) == len(LAWS) else []
        what_to_do = _WHAT_TO_DO if advice else ""
    except PinochleError as error:
        advice, what_to_do = [f"The bots can't play at this table. {error}"], ""
    tables, clashes = _try_in_company(rules, report, options["seed"])
    if as_json:
        more = {"advice": advice, "company": {"tables": tables, "disagreements": clashes}}
        print_json({"passed": True, **asdict(report), **more})
    else:
        in_company = [f"Not sound in company. {each}" for each in clashes]
        if tables and not clashes:
            in_company = [f"Beside other rules, a sheet agrees too: {so_many(tables, 'table')}."]
        _tell_of_success(rules, report, in_company, advice, what_to_do, out)
    return True


def _try_in_company(rules: Rules, report: Report, seed: str) -> tuple[int, list[str]]:
    """How many tables with more rules were tried, and the first disagreement of each kind."""
    count = ceil(report.games / _GAMES_FOR_A_COMPANY) if company.LAW in report.laws else 0
    tables, found = 0, dict[tuple[str, ...], str]()
    for names, table in company.companies(rules, seed, count):
        tables += 1
        broken = company.disagreement(table, seed)
        # What the other rules do by themselves is no fault of this table.
        if broken and not {*broken.plugins} <= {*names}:
            added = " ".join(f"--plugin {name}" for name in names)
            again = f"{added} --law {company.LAW} --games {company.GAMES}"
            words = f"{broken.headline} {broken.reason} To see it, check again with {again}"
            found.setdefault(broken.plugins, words)
    return tables, [*found.values()]


def _facts(broken: BrokenLaw) -> dict[str, object]:
    return {name: getattr(broken, name) for name in ("law", "plugins", "reason")}


def tell_of_replay(game: Game | None, broken: BrokenLaw | None, as_json: bool) -> None:
    if as_json:
        print_json({"passed": broken is None, **(_facts(broken) if broken else {})})
        return
    out = Output()
    if game is not None:
        # Telling plays finished deals again, which a faulty plugin may not allow.
        with suppress(PinochleError):
            story.tell(game, out)
    out.print()
    if broken:
        _tell_why(broken, out)
    else:
        out.print(text("This game no longer breaks its law.", "bold green"))


def _tell_why(broken: BrokenLaw, out: Output) -> None:
    out.print(text(broken.headline, "bold red"))
    out.print(text(broken.reason), indent=2)


def _tell_of_success(
    rules: Rules,
    report: Report,
    in_company: Sequence[str],
    advice: Sequence[str],
    what_to_do: str,
    out: Output,
) -> None:
    house = series(plugin.name for plugin in rules.plugins) or "no house rules"
    out.print(text(f"{rules.name}, with {house}", "bold"))
    out.table(((text("ok", "green"), law) for law in report.laws), indent=2)
    for line in (*str(report).splitlines(), *in_company):
        out.print(text(line, "yellow" if line.startswith(("Never", "Not")) else ""))
    for line in advice:
        out.print(text(f"Advice: {line}", "yellow"))
    if what_to_do:
        out.print(text(what_to_do))
    count = len(report.laws)
    out.print(text("The law holds." if count == 1 else f"All {count} laws hold.", "bold green"))


def _tell_of_failure(
    broken: BrokenLaw, plugins: Sequence[str], save: Path | None, out: Output, as_json: bool
) -> None:
    file = _save(broken, save)
    if as_json:
        print_json({"passed": False, **_facts(broken), "record": broken.record, "file": str(file)})
        return
    _tell_why(broken, out)
    # Not wrapped, so that it can be copied.
    print("", *map(printable, broken.record.splitlines()), "", sep="\n")
    again = [word for each in plugins if each.endswith(".py") for word in ("--plugin", each)]
    out.print(text(f"{broken.law} is broken. To see it again, or to see that it is mended:", "red"))
    print(" ", command_line("replay", str(file), *again))


def _save(broken: BrokenLaw, path: Path | None) -> Path:
    """Save the record to `path`, or to a temporary folder if there is none or that fails."""
    if path is not None:
        try:
            overwriting.write_record(path, broken.record)
            return path
        except RecordError as error:
            print(error, file=sys.stderr)
    try:
        file = Path(tempfile.mkdtemp(prefix="pinochle-"), "failure.toml")
    except OSError as error:
        message = f"No temporary folder can hold the record ({error.strerror}). Give --save a path."
        raise RecordError(f"{broken.headline} {message}", "cannot_save") from None
    write_text(file, broken.record, error=RecordError)
    return file
