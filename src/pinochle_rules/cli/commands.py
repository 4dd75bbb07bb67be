"""The commands, and their flags."""

import os
import secrets
from pathlib import Path
from typing import Annotated

import typer
from rich.markdown import Markdown
from rich.text import Text

from pinochle_rules import (
    Game,
    MeldCount,
    RecordError,
    Rules,
    Suit,
    __version__,
    bots,
    catalogue,
    load_plugin,
)
from pinochle_rules.cli import story
from pinochle_rules.cli.output import Output, print_json, text

DEFAULT_RULES = "four_partnership"
_RULES_HELP = "A variant, a preset, or the path of a TOML file."
_SHIPPED = "pinochle-rules"
_HEADINGS = {kind: f"{kind}s" for kind in ("variant", "preset", "meld table", "plugin", "bot")}
_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
}

RulesArgument = Annotated[str, typer.Argument(metavar="RULES", help=_RULES_HELP)]
PluginFiles = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Use a local house rule. May be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]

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
    """Pinochle for two, three or four players, by the rules of your own table."""


@app.command()
def demo(
    rules: RulesArgument = DEFAULT_RULES,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed gives the same game.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the record.")] = None,
    plugin: PluginFiles = None,
    as_json: Json = False,
) -> None:
    """Watch bots play a whole game, told deal by deal."""
    table = Rules.load(rules, plugins=_plugins(plugin))
    if save is not None and os.path.realpath(save) in map(
        os.path.realpath, [rules, *(plugin or ())]
    ):
        message = f"{save}: the record would overwrite these rules. Give --save another path."
        raise RecordError(message, "cannot_save", file=str(save))
    # Short enough to type again. No secret is at stake, as a demo shows every hand.
    seed = str(secrets.randbelow(10**6)) if seed is None else seed
    game = Game(table, seed=seed, names=_COMPASS.get(table.players))
    players = [bots.get("heuristic", seed=f"{seed}/{seat}") for seat in range(table.players)]
    while (seat := game.to_act) is not None:
        game.apply(players[seat].choose(game.view(seat)))
    if save is not None:
        game.save(save)
    _tell(game, as_json)


@app.command()
def meld(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS...", help="As in: AS 10S KS QS JS")],
    trump: Annotated[
        str | None, typer.Option(metavar="SUIT", help="Without it, each suit is tried.")
    ] = None,
    rules: Annotated[
        str, typer.Option("--rules", metavar="RULES", help=_RULES_HELP)
    ] = DEFAULT_RULES,
    plugin: PluginFiles = None,
    as_json: Json = False,
) -> None:
    """Count a hand's meld, item by item."""
    table = Rules.load(rules, plugins=_plugins(plugin))
    suits = list(Suit) if trump is None else [Suit(trump)]
    counts = {suit: table.count_meld(cards, suit) for suit in suits}
    if as_json:
        results = {
            suit: {"total": each.total, "melds": each.melds} for suit, each in counts.items()
        }
        print_json(results if trump is None else results[suits[0]])
        return
    out = Output()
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
    """Print a table's rules in plain words, with its changes marked."""
    table = Rules.load(rules, plugins=_plugins(plugin))
    out = Output()
    if as_json:
        print_json(table.to_dict())
    elif as_toml:
        # A rules file is UTF-8, whatever the terminal is.
        typer.echo(table.to_toml().encode(), nl=False)
    elif out.fancy:
        out.print(Markdown(table.describe(), hyperlinks=False))
    else:
        print(table.describe(), end="")


@app.command("list")
def list_all(as_json: Json = False) -> None:
    """List the variants, presets, meld tables, plugins and bots."""
    groups: dict[str, list[dict[str, str]]] = {heading: [] for heading in _HEADINGS.values()}
    listed = [(each.kind, each.name, each.summary, each.origin) for each in catalogue()]
    players = [("bot", name, summary, _SHIPPED) for name, summary in bots.available().items()]
    for kind, name, summary, origin in (*listed, *players):
        rows = groups.setdefault(_HEADINGS.get(kind, kind), [])
        rows.append({"name": name, "summary": summary, "origin": origin})
    if as_json:
        print_json({heading.replace(" ", "_"): rows for heading, rows in groups.items()})
        return
    out = Output()
    for heading, rows in groups.items():
        out.print(text(heading.capitalize(), "bold cyan"))
        cells = [(text(f"{row['name']:16}", "bold"), _summary(row)) for row in rows]
        out.table(cells or [(text("(none)", "dim"),)], indent=2)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    plugin: PluginFiles = None,
    as_json: Json = False,
) -> None:
    """Check a saved game, and tell it again."""
    _tell(Game.load(file, plugins=_plugins(plugin)), as_json)


def _plugins(files: list[Path] | None) -> list[object]:
    return [load_plugin(file) for file in files or ()]


def _summary(row: dict[str, str]) -> str:
    shipped = row["origin"] == _SHIPPED
    return row["summary"] if shipped else f"{row['summary']} (from {row['origin']})"


def _print_meld(out: Output, suit: Suit, count: MeldCount) -> None:
    out.print(Text.assemble("With ", out.suit(suit), " trump: ", (str(count.total), "bold")))
    if count.melds:
        rows = ((x.name.replace("_", " "), out.cards(x.cards), x.value) for x in count.melds)
        out.table(rows, indent=2)


def _tell(game: Game, as_json: bool) -> None:
    if not as_json:
        story.tell(game, Output())
        return
    facts = ("seed", "names", "scores", "is_over", "winners", "end_reason", "sheet")
    summary = {name: getattr(game, name) for name in facts}
    print_json({"rules": game.rules.name, **summary, "events": game.all_events()})
