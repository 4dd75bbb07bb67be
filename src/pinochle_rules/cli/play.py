"""`pinochle play`: sets up a game against bots, and sees that it is never lost."""

import io
import shlex
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from pinochle_rules import Game, PinochleError, RecordError, Rules
from pinochle_rules.bots.seats import seat_bot
from pinochle_rules.cli import flags
from pinochle_rules.cli.output import Output
from pinochle_rules.cli.sitting import SEAT, Sitting
from pinochle_rules.words import printable

_ENDING = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def play(
    rules: Annotated[
        str | None,
        typer.Argument(
            metavar="RULES", help=f"{flags.RULES_HELP} [default: {flags.DEFAULT_RULES}]"
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the game here, at every turn.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="The same seed deals the same cards.")
    ] = None,
    bot: flags.BotName = "heuristic",
    effort: flags.Effort = None,
    plugin: flags.PluginFiles = None,
) -> None:
    """Play against bots, in the terminal."""
    plugins, (maker,) = flags.plugins_from(plugin), flags.bots_from(bot, effort=effort)
    if resume is None:
        table = Rules.load(flags.DEFAULT_RULES if rules is None else rules, plugins=plugins)
        game = Game(table, seed=seed, names=flags.names_for(table))
    elif rules is not None or seed is not None:
        message = "A saved game has its own rules and seed. Give --resume without them."
        raise PinochleError(message, "bad_value")
    else:
        game = Game.load(resume, plugins=plugins)
    flags.warned(game.rules)
    players = [None if x == SEAT else seat_bot(maker, game, x) for x in range(game.rules.players)]
    if save is not None:
        _refuse_to_overwrite(save, resume)
        game.save(save)
    file = save or resume

    again = [word for each in plugin or () for word in ("--plugin", each)]
    again += ["--bot", bot] if bot != "heuristic" else []
    again += ["--effort", str(effort)] if effort else []
    sys.stdin = sys.stdin or io.StringIO()  # It is None if it was closed.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with _signals(signal.default_int_handler):
        try:
            Sitting(game, players, Output(game.rules.words)).play(
                lambda: game.save(file) if file else None
            )
        except (KeyboardInterrupt, EOFError):
            pass
        finally:
            if file or not game.is_over:
                with _signals(signal.SIG_IGN):
                    _say_how_to_resume(game, _save(game, file), again)


def _refuse_to_overwrite(save: Path, resume: Path | None) -> None:
    """Only the game that is being resumed may be replaced."""
    with suppress(OSError):  # Saving will say what is wrong.
        if save.is_file() and save.stat().st_size and not (resume and save.samefile(resume)):
            message = (
                f"{save} exists. Give --save another path, or go on with its game by --resume."
            )
            raise RecordError(message, "cannot_save", file=str(save))


def _save(game: Game, file: Path | None) -> Path:
    """If the file cannot be written, a temporary folder is better than a lost game."""
    names = (Path(f"pinochle-game{f'-{x}' * (x > 1)}.toml") for x in count(1))
    try:
        game.save(file := file or next(each for each in names if not each.exists()))
    except (RecordError, OSError):
        game.save(file := Path(tempfile.mkdtemp(prefix="pinochle-"), "game.toml"))
    return file


def _say_how_to_resume(game: Game, file: Path, again: list[str]) -> None:
    if game.is_over:
        print(printable(f"The record is in {file}."))
        return
    command = shlex.join(["pinochle", "play", "--resume", str(file), *again])
    print("\nThe game is saved. To go on with it:", f"  {printable(command)}", sep="\n")


@contextmanager
def _signals(handler: "signal._HANDLER") -> Iterator[None]:
    before = [(each, signal.signal(each, handler)) for each in _ENDING]
    try:
        yield
    finally:
        for each, old in before:
            signal.signal(each, old)
