"""`pinochle simulate` and `pinochle compare`."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pinochle_rules import PinochleError
from pinochle_rules.cli import bot_flags, flags, overwriting
from pinochle_rules.cli.output import Output, print_json
from pinochle_rules.cli.progress import progress_bar
from pinochle_rules.packaging.extras import missing
from pinochle_rules.words import printable

if TYPE_CHECKING:
    from pinochle_rules.lab import Comparison, Match, Simulation

_SECONDS_TO_CONNECT = 10

_deals = click.option(
    "--deals",
    metavar="N",
    type=flags.WholeNumber(min=1),
    default=1000,
    help="How many deals to play.",
)
_seed = click.option("--seed", metavar="N", default="0", help="Another seed plays other deals.")
_workers = click.option(
    "--workers",
    metavar="N",
    type=flags.WholeNumber(1, 1024),
    help="How many processes. [default: one a core]",
)
_scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address."
)


@click.command()
@flags.rules_argument
@_deals
@_seed
@bot_flags.bot
@click.option("--against", metavar="NAME", help="Play --bot against this one, on mirrored deals.")
@bot_flags.effort
@_workers
@_scheduler
@flags.plugin
@flags.as_json
def simulate(
    rules: str,
    deals: int,
    seed: str,
    bot: str,
    against: str | None,
    effort: int | None,
    workers: int | None,
    scheduler: str | None,
    plugin: tuple[str, ...],
    as_json: bool,
) -> None:
    """Measure a table over many deals, or one bot against another.

    It needs the extra `lab`. Ctrl-C prints the result so far. The JSON has the fields of the lab's
    result, and `interrupted`.
    """
    from pinochle_rules import lab

    table = flags.rules_from(rules, plugin)
    makers = bot_flags.bots_from(*([bot] if against is None else [bot, against]), effort=effort)

    def study(**where: Any) -> "Simulation | Match":
        if against is None:
            return lab.simulate(table, bot=makers[0], deals=deals, seed=seed, **where)
        return lab.match(table, *makers, deals=deals, seed=seed, **where)

    _run(study, deals, workers, scheduler, as_json)


@click.command()
@click.argument("a", help=flags.RULES_HELP)
@click.argument("b", help="The rules to compare with A.")
@_deals
@_seed
@click.option("--report", metavar="FILE.html", type=flags.PATH, help="Write a page with charts.")
@bot_flags.bot
@bot_flags.effort
@_workers
@_scheduler
@click.option(
    "--plugin",
    metavar="FILE.py",
    multiple=True,
    help="A house rule for both tables, or if only one's file names it, for that one.",
)
@click.option("--plugin-b", metavar="FILE.py", multiple=True, help="A house rule for B alone.")
@flags.as_json
def compare(
    a: str,
    b: str,
    deals: int,
    seed: str,
    report: Path | None,
    bot: str,
    effort: int | None,
    workers: int | None,
    scheduler: str | None,
    plugin: tuple[str, ...],
    plugin_b: tuple[str, ...],
    as_json: bool,
) -> None:
    """Measure what a change of rules does, on the same deals.

    It needs the extra `lab`. Ctrl-C prints the result so far. The JSON has the fields of the lab's
    result, and `interrupted`.
    """
    from pinochle_rules import lab

    first, second = flags.two_tables(a, b, plugin, plugin_b)
    (maker,) = bot_flags.bots_from(bot, effort=effort)
    if report is not None:
        _check_report(report)

    def study(**where: Any) -> "Comparison":
        return lab.compare(first, second, bot=maker, deals=deals, seed=seed, **where)

    _run(study, deals, workers, scheduler, as_json, report)


def _run(
    study: Callable[..., "Simulation | Comparison | Match"],
    deals: int,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    report: Path | None = None,
) -> None:
    from pinochle_rules import lab
    from pinochle_rules.cli import figures

    stopped, failure = False, None
    try:
        with _cluster(scheduler, workers) as where, progress_bar("deal") as progress:
            result = study(progress=progress, **where)
    except lab.Interrupted as interruption:
        result, stopped = interruption.partial, True
    except PinochleError as error:
        if "partial" not in error.values:
            raise
        result, stopped, failure = error.values["partial"], True, error
    except KeyboardInterrupt:
        print("Stopped before any deal was finished.", file=sys.stderr)
        sys.exit(flags.INTERRUPTED)
    if as_json:
        print_json({**result.to_dict(), "interrupted": stopped})
    else:
        figures.tell(result, deals if stopped else None, Output())
    if report is not None and isinstance(result, lab.Comparison):
        overwriting.write_report(report, result.to_html())
        if not as_json:
            Output().print(f"The report is in {printable(str(report))}.")
    if failure:
        raise failure
    if stopped:
        sys.exit(flags.INTERRUPTED)


def _check_report(report: Path) -> None:
    try:
        import_module("pinochle_rules.lab.charts")
    except ModuleNotFoundError as error:
        raise missing(error, "lab") from None
    overwriting.check_report(report)


@contextmanager
def _cluster(address: str | None, workers: int | None) -> Iterator[dict[str, Any]]:
    """The arguments that tell the lab where to play."""
    if address is None:
        yield {"workers": workers}
        return
    if workers is not None:
        raise PinochleError("A cluster has its own workers. Leave out --workers.", "bad_value")
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise missing(error, "cluster") from None
    _silence_dask()
    try:
        if not address.strip():
            raise ValueError("the address is empty")  # Dask would start a cluster of its own.
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PinochleError(
            f'No Dask scheduler answers at "{address}" ({error}). Start one with `dask scheduler`, '
            "and give its address, as in tcp://127.0.0.1:8786.",
            "worker_failed",
        ) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            print("The cluster has no workers yet. Waiting for one.", file=sys.stderr)
        try:
            yield {"executor": client.get_executor(), "workers": threads or None}
        except PinochleError as error:
            if error.code == "worker_failed" and client.status != "running":
                error.args = (f'The Dask scheduler at "{address}" is gone. Start it again.',)
            raise


def _silence_dask() -> None:
    """Keep Dask's tracebacks off the screen. The lab retries a failure, or reports it itself."""
    # Dask gives some child loggers their own level, so setting the parents is not enough.
    packages = ("distributed", "tornado", "asyncio", "concurrent")
    for name in [*packages, *logging.root.manager.loggerDict]:
        if name.partition(".")[0] in packages:
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
