"""`pinochle demo` and `pinochle replay`, which tell a whole game."""

import secrets
import sys
from dataclasses import dataclass
from pathlib import Path

import click

from pinochle_rules import Game, RecordError, ScoreSheet, testing
from pinochle_rules.bots.seats import seat_bot, turns
from pinochle_rules.cli import bot_flags, checks, flags, overwriting, story, tracing
from pinochle_rules.cli.output import Output, print_json
from pinochle_rules.files import parse_record, read_text
from pinochle_rules.testing.records import law_named_in

_trace = click.option(
    "--trace",
    metavar="DEAL[:ACTION]",
    help='Print which plugin said what of a score or a decision: 3, 3:14 or "3:play QS".',
)


@click.command()
@flags.rules_argument
@click.option("--seed", metavar="N", help="The same seed gives the same game.")
@click.option("--save", metavar="FILE", type=flags.PATH, help="Save the record.")
@bot_flags.bot
@bot_flags.effort
@flags.plugin
@_trace
@flags.as_json
def demo(
    rules: str,
    seed: str | None,
    save: Path | None,
    bot: str,
    effort: int | None,
    plugin: tuple[str, ...],
    trace: str | None,
    as_json: bool,
) -> None:
    """Watch bots play a whole game, told deal by deal.

    --save replaces only an empty file or the record of a finished game. --trace prints a trace in
    place of the story.

    The JSON has `rules` (the name), `seed`, `names`, `scores`, `ledgers`, `is_over`, `winners`,
    `end_reason`, `sheet` and `events`. With --trace, it has `question`, `calls` and `result`.
    """
    table = flags.rules_from(rules, plugin)
    overwriting.check_record(save)
    (maker,) = bot_flags.bots_from(bot, effort=effort)
    # Short enough to type again. No secret is at stake, as a demo shows every hand.
    seed = str(secrets.randbelow(10**6)) if seed is None else seed
    game = Game(table, seed=seed, names=flags.names_for(table))
    for _ in turns(game, [seat_bot(maker, game, seat) for seat in range(table.players)]):
        pass
    if save is not None:
        overwriting.write_record(save, game.dumps())
    _tell(game, trace, as_json)


@dataclass
class _Rows:
    """Tells a score sheet from a game's record, which has no rows."""

    rows: list[object] | None = None


@click.command()
@click.argument("file", type=flags.PATH, help="A saved game or score sheet.")
@flags.plugin
@_trace
@flags.as_json
def replay(file: Path, plugin: tuple[str, ...], trace: str | None, as_json: bool) -> None:
    """Check a saved game or sheet, and tell it. One from `check` has its law tried again.

    Every hand is shown. The file has its own rules, so --plugin only supplies a local house rule
    that it names.

    The JSON is that of `demo`, and for a score sheet has no `seed` or `events`. For a record from
    `check` it has `passed`, and if that is false, `law`, `plugins` and `reason`.
    """
    plugins = flags.plugins_from(plugin)
    record = read_text(file, error=RecordError)
    if law_named_in(record) is None:
        try:
            kind = Game if parse_record(record, _Rows).rows is None else ScoreSheet
            saved = kind.loads(record, plugins=plugins)  # A pipe cannot be read a second time.
        except RecordError as error:
            fault = str(error).removeprefix("record").removeprefix("score sheet")
            error.args = (f"{file}{fault}",)
            raise
        flags.warned(saved.rules)
        _tell(saved, trace, as_json)
        return
    game, broken = testing.check_record(record, plugins=plugins)
    if trace is None or game is None:
        checks.tell_of_replay(game, broken, as_json)
    else:
        _tell(game, trace, as_json)
        if not as_json:
            checks.tell_of_replay(None, broken, as_json)
    sys.exit(1 if broken else 0)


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
