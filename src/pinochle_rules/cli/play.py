"""`pinochle play`: sets up a game against bots, and sees that it is never lost."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from pinochle_rules import Game, PinochleError, RecordError, Rules, bots
from pinochle_rules.bots.seats import seat_bot
from pinochle_rules.cli import bot_flags, flags, overwriting
from pinochle_rules.cli.bot_flags import BOT_HELP, USUAL_BOT
from pinochle_rules.cli.output import Output, command_line, text
from pinochle_rules.cli.saved_game import SavedGame, contents
from pinochle_rules.cli.sitting import SEAT, Sitting
from pinochle_rules.words import printable, respell

_BOTS = "pinochle_play_bots"
"""A key of the game's `meta`."""
_ENDING = [x for x in signal.Signals if x.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@click.command()
@click.argument("rules", required=False, help=flags.RULES_OR_DEFAULT)
@click.option("--save", metavar="FILE", type=flags.PATH, help="Save the game here, at every turn.")
@click.option("--resume", metavar="FILE", type=flags.PATH, help="Go on with a saved game.")
@click.option("--seed", metavar="N", help="The same seed deals the same cards.")
@click.option(
    "--bot", metavar="NAME", help=f"{BOT_HELP} [default: {USUAL_BOT}, or that of the saved game]"
)
@bot_flags.effort
@flags.plugin
def play(
    rules: str | None,
    save: Path | None,
    resume: Path | None,
    seed: str | None,
    bot: str | None,
    effort: int | None,
    plugin: tuple[str, ...],
) -> None:
    """Play against bots, in the terminal."""
    plugins = flags.plugins_from(plugin)
    seen = contents(resume) if resume else b""  # First, so that any later change is noticed.
    if resume is None:
        table = Rules.load(flags.DEFAULT_RULES if rules is None else rules, plugins=plugins)
        game = Game(table, seed=seed, names=flags.names_for(table))
    elif rules is not None or seed is not None:
        message = "A saved game has its own rules and seed. Give --resume without them."
        raise PinochleError(message, "bad_value")
    else:
        game = Game.load(resume, plugins=plugins)
    flags.warned(game.rules)
    if bot is None:
        bot, saved_effort = _saved_bots(game, resume)
        effort = effort or saved_effort
    (maker,) = bot_flags.bots_from(bot, effort=effort)
    players = [None if x == SEAT else seat_bot(maker, game, x) for x in range(game.rules.players)]
    if save is not None and not _is_same(save, resume):
        overwriting.check_new(save)
        game.save(save)
        seen = game.dumps().encode()
    out = Output(game.rules.words)
    saved = SavedGame(game, save or resume, seen, lambda words: out.print(text(words, "yellow")))
    if _BOTS in game.meta or bot != USUAL_BOT:
        # A file is kept by its name alone, as a record may be shared.
        game.meta[_BOTS] = {"name": Path(bot).name} | ({"effort": effort} if effort else {})

    again = [word for each in plugin for word in ("--plugin", each)]
    if not flags.is_name(bot):
        again += ["--bot", bot, *(["--effort", str(effort)] if effort else [])]
    sys.stdin = sys.stdin or io.StringIO()  # It is None if it was closed.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with _signals(signal.default_int_handler):
        try:
            # Windows gives no time to save once the console is closed.
            Sitting(game, players, out).play(saved.save)
        except (KeyboardInterrupt, EOFError):
            pass
        finally:
            with _signals(signal.SIG_IGN):
                if save or resume or not game.is_over:
                    _leave(game, saved, again)
                else:
                    saved.discard()


def _saved_bots(game: Game, file: Path | None) -> tuple[str, int | None]:
    """The name of the bots that a game was played against, and their effort."""
    match game.meta.get(_BOTS):
        case {"name": str(name), **rest}:
            effort = rest.get("effort")
        case _:
            return USUAL_BOT, None
    # A record may be a stranger's, so it never has a file run.
    if respell(name, known := bots.available()) not in known:
        message = f'{file} was played against the bot "{name[:80]}". Give it, or another, as --bot.'
        raise PinochleError(message, "unknown_bot", bot=name)
    return name, effort if type(effort) is int and effort > 0 else None


def _is_same(save: Path, resume: Path | None) -> bool:
    with suppress(OSError):
        return resume is not None and save.samefile(resume)
    return False


def _leave(game: Game, saved: SavedGame, again: list[str]) -> None:
    if not saved.save():
        # A record is UTF-8, whatever the terminal is.
        click.echo(f"\n{game.dumps()}".encode())
        message = (
            "No file can be written, here or in a temporary folder. The game's record is printed "
            'above. Copy it into a file, from the line "format = 1" on, and give that to --resume.'
        )
        raise RecordError(message, "cannot_save")
    if game.is_over:
        print(printable(f"The record is in {saved.file}."))
    else:
        command = command_line("play", "--resume", str(saved.file), *again)
        print("\nThe game is saved. To go on with it:", f"  {command}", sep="\n")


@contextmanager
def _signals(handler: "signal._HANDLER") -> Iterator[None]:
    before = [(each, signal.signal(each, handler)) for each in _ENDING]
    try:
        yield
    finally:
        for each, old in before:
            signal.signal(each, old)
