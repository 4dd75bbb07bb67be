"""The commands, and their flags."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from pinochle_rules import (
    Event,
    Game,
    MeldCount,
    PinochleError,
    RecordError,
    Rules,
    ScoreSheet,
    Suit,
    View,
    __version__,
    testing,
)
from pinochle_rules.bots.seats import seat_bot, turns
from pinochle_rules.cli import (
    advising,
    checks,
    listing,
    overwriting,
    play,
    publish,
    reviews,
    scaffold,
    serve,
    story,
    studies,
    tracing,
)
from pinochle_rules.cli.flags import (
    DEFAULT_RULES,
    RULES_HELP,
    BotName,
    Effort,
    Json,
    PluginFiles,
    RulesArgument,
    bots_from,
    names_for,
    plugins_from,
    warned,
)
from pinochle_rules.cli.output import Output, print_json, text
from pinochle_rules.files import parse_record, read_text
from pinochle_rules.testing.records import law_named_in
from pinochle_rules.words import respell, suggest

TraceAt = Annotated[
    str | None,
    typer.Option(
        "--trace",
        metavar="DEAL[:ACTION]",
        help='Print which plugin said what of a score or a decision: 3, 3:14 or "3:play QS".',
    ),
]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pinochle-rules {__version__}")
        raise typer.Exit


@app.callback()
def _pinochle(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Pinochle by the rules of your own table."""


@app.command()
def demo(
    rules: RulesArgument = DEFAULT_RULES,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same game.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the record.")] = None,
    bot: BotName = "heuristic",
    effort: Effort = None,
    plugin: PluginFiles = None,
    trace: TraceAt = None,
    as_json: Json = False,
) -> None:
    """Watch bots play a whole game, told deal by deal.

    --save replaces only an empty file or the record of a finished game. --trace prints a trace in
    place of the story.

    The JSON has `rules` (the name), `seed`, `names`, `scores`, `ledgers`, `is_over`, `winners`,
    `end_reason`, `sheet` and `events`. With --trace, it has `question`, `calls` and `result`.
    """
    table = warned(Rules.load(rules, plugins=plugins_from(plugin)))
    overwriting.check_record(save)
    (maker,) = bots_from(bot, effort=effort)
    # Short enough to type again. No secret is at stake, as a demo shows every hand.
    seed = str(secrets.randbelow(10**6)) if seed is None else seed
    game = Game(table, seed=seed, names=names_for(table))
    for _ in turns(game, [seat_bot(maker, game, seat) for seat in range(table.players)]):
        pass
    if save is not None:
        overwriting.write_record(save, game.dumps())
    _tell(game, trace, as_json)


app.command()(play.play)
app.command()(serve.serve)
app.command()(publish.publish)


@app.command()
def meld(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS...", help="As in: AS 10S KS QS JS")],
    trump: Annotated[
        str | None, typer.Option(metavar="SUIT", help="A suit, or none. Without it, each is tried.")
    ] = None,
    rules: Annotated[
        str, typer.Option("--rules", metavar="RULES", help=RULES_HELP)
    ] = DEFAULT_RULES,
    plugin: PluginFiles = None,
    as_json: Json = False,
) -> None:
    """Count a hand's meld, item by item.

    The JSON has `total` and `melds`. Without --trump, it has one of those for each suit.
    """
    table = warned(Rules.load(rules, plugins=plugins_from(plugin)))
    suits: list[Suit | None] = [*Suit]
    if trump is not None:
        suits = [None if trump.lower() == "none" else Suit(table.words.read(trump))]
    counts = {suit: table.count_meld(cards, suit) for suit in suits}
    if as_json:
        results = {
            suit: {"total": each.total, "melds": each.melds} for suit, each in counts.items()
        }
        print_json(results if trump is None else results[suits[0]])
        return
    out = Output(table.words)
    for suit, count in counts.items():
        _print_meld(out, suit, count)


@app.command("rules")
def describe(
    rules: RulesArgument = DEFAULT_RULES,
    plugin: PluginFiles = None,
    as_json: Json = False,
    as_toml: Annotated[
        bool, typer.Option("--toml", help="Print a rules file with every option spelled out.")
    ] = False,
) -> None:
    """Print a table's rules in plain words, with its changes marked.

    The JSON is the rules file with every option spelled out.
    """
    table = warned(Rules.load(rules, plugins=plugins_from(plugin)))
    out = Output()
    if as_json:
        print_json(table.to_dict())
    elif as_toml:
        # A rules file is UTF-8, whatever the terminal is.
        typer.echo(table.to_toml().encode(), nl=False)
    else:
        out.markdown(table.describe())


app.command("list")(listing.list_all)


@dataclass
class _Rows:
    """Tells a score sheet from a game's record, which has no rows."""

    rows: list[object] | None = None


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game or score sheet.")],
    plugin: PluginFiles = None,
    trace: TraceAt = None,
    as_json: Json = False,
) -> None:
    """Check a saved game or sheet, and tell it. One from `check` has its law tried again.

    Every hand is shown. The file has its own rules, so --plugin only supplies a local house rule
    that it names.

    The JSON is that of `demo`, and for a score sheet has no `seed` or `events`. For a record from
    `check` it has `passed`, and if that is false, `law`, `plugins` and `reason`.
    """
    plugins = plugins_from(plugin)
    record = read_text(file, error=RecordError)
    if law_named_in(record) is None:
        try:
            kind = Game if parse_record(record, _Rows).rows is None else ScoreSheet
            saved = kind.loads(record, plugins=plugins)  # A pipe cannot be read a second time.
        except RecordError as error:
            fault = str(error).removeprefix("record").removeprefix("score sheet")
            error.args = (f"{file}{fault}",)
            raise
        warned(saved.rules)
        _tell(saved, trace, as_json)
        return
    game, broken = testing.check_record(record, plugins=plugins)
    if trace is None or game is None:
        checks.tell_of_replay(game, broken, as_json)
    else:
        _tell(game, trace, as_json)
        if not as_json:
            checks.tell_of_replay(None, broken, as_json)
    raise typer.Exit(1 if broken else 0)


app.command()(reviews.review)
app.command()(advising.advise)


@app.command()
def check(
    rules: RulesArgument = DEFAULT_RULES,
    plugin: PluginFiles = None,
    seed: Annotated[str, typer.Option(metavar="N", help="Another seed plays other games.")] = "0",
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Play more games, or fewer.")
    ] = None,
    law: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Try only this law. May be repeated.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to save the record of a failure.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Hold a table's rules to the laws of the conformance suite.

    Without --save, the record of a failure goes to a temporary folder.

    The JSON has `passed`. If that is true, it also has the fields of a `testing.Report`, the list
    of `advice`, and `company`, with the number of `tables` that were tried and the list of their
    `disagreements`. If not, it has `law`, `plugins`, `reason`, `record` and `file`.
    """
    table = warned(Rules.load(rules, plugins=plugins_from(plugin)))
    overwriting.check_record(save)
    laws = law or testing.LAWS
    if not checks.run(table, plugin or (), save, as_json, seed=seed, games=games, laws=laws):
        raise typer.Exit(1)


app.command()(studies.simulate)
app.command()(studies.compare)


@app.command()
def schema(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="rules, view or event.")],
    plugin: PluginFiles = None,
    as_json: Json = False,
) -> None:
    """Print the JSON Schema of a rules file, a view or an event."""
    schemas: dict[str, Callable[[], object]] = {
        "rules": lambda: Rules.json_schema(plugins=plugins_from(plugin)),
        "view": View.json_schema,
        "event": Event.json_schema,
    }
    if (kind := respell(kind, schemas)) not in schemas:
        raise PinochleError(f'There is no schema "{kind}". {suggest(kind, schemas)}', "bad_value")
    print_json(schemas[kind]())


@app.command()
def new_plugin(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As in: lucky_queen")],
    as_json: Json = False,
) -> None:
    """Start a house rule in ./NAME, as a package with tests.

    The JSON has `name` and `files`.
    """
    rule, written = scaffold.create(name)
    if as_json:
        print_json({"name": rule, "files": written})
        return
    out = Output()
    out.print(text(f"Made the house rule {rule}:", "bold"))
    out.table(([str(file)] for file in written), indent=2)
    out.print(text("Next:", "bold"))
    steps = (f"cd {name}", 'pip install -e ".[testing]"', "pytest", "pinochle check table.toml")
    out.table(([step] for step in steps), indent=2)


def _print_meld(out: Output, suit: Suit | None, count: MeldCount) -> None:
    named = out.suit(suit) if suit else "no"
    out.print(Text.assemble("With ", named, " trump: ", (str(count.total), "bold")))
    if count.melds:
        rows = ((out.words.name(x.name), out.cards(x.cards), x.value) for x in count.melds)
        out.table(rows, indent=2)


def _tell(game: Game | ScoreSheet, trace: str | None, as_json: bool) -> None:
    if trace is not None:
        traced = tracing.trace(game, trace)
        if as_json:
            print_json(traced.to_dict())
        else:
            tracing.tell(traced, Output())
    elif as_json:
        facts = ("names", "scores", "ledgers", "is_over", "winners", "end_reason")
        summary = {"rules": game.rules.name} | {name: getattr(game, name) for name in facts}
        if isinstance(game, Game):
            summary |= {"seed": game.seed, "sheet": game.sheet, "events": game.all_events()}
        else:
            summary |= {"sheet": game.rows}
        print_json(summary)
    elif isinstance(game, ScoreSheet):
        story.tell_sheet(game, Output(game.rules.words))
    else:
        story.tell(game, Output(game.rules.words))
