"""Has bots choose in other processes, where a slow one holds up nobody and can be stopped.

A worker is sent a view and never a game, so no bot can see a card that its seat cannot.
"""

import faulthandler
import logging
import os
import signal
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import anyio
from anyio import to_process

from pinochle_rules import PinochleError, Rules, View, bots, load_plugin
from pinochle_rules.table.limits import SECONDS_TO_THINK
from pinochle_rules.words import printable

STAND_IN = "heuristic"
_WORKERS_A_LANE = 4
log = logging.getLogger(__name__)


class Thinkers:
    """Each kind of bot has a lane of its own, so a quick one never queues behind a slow one."""

    def __init__(self, files: Sequence[str]) -> None:
        self._files = {str(Path(file).resolve()) for file in files}
        self._lanes = defaultdict[str, anyio.CapacityLimiter](
            lambda: anyio.CapacityLimiter(_WORKERS_A_LANE)
        )
        self._no_limit = anyio.CapacityLimiter(float("inf"))

    async def choose(self, bot: str, view: View, *, lane: str = "") -> tuple[str, bool]:
        """A legal action, and whether the bot that was asked came up with it."""
        if len(view.legal_actions) == 1:
            return view.legal_actions[0], True
        for name in dict.fromkeys([bot, STAND_IN]):
            try:
                async with self._lanes[lane + name]:
                    return await self._ask(name, view), name == bot
            except Exception as error:
                slow = f"It took over {SECONDS_TO_THINK} seconds."
                cause = slow if isinstance(error, TimeoutError) else str(error) or repr(error)
                log.error("%s", printable(f'The bot "{name}" made no move. {cause}'))
        return view.legal_actions[0], False

    async def _ask(self, bot: str, view: View) -> str:
        files = tuple(x.origin for x in view.rules.all_plugins if x.origin in self._files)
        job = (bot, files, _spelled_out(view.rules), view.dumps())
        with anyio.fail_after(SECONDS_TO_THINK):
            action = await to_process.run_sync(
                _think, *job, cancellable=True, limiter=self._no_limit
            )
        if action not in view.legal_actions:
            raise PinochleError(f'It chose "{action}", which is not legal.', "bot_failed")
        return action


@lru_cache(maxsize=1024)
def _spelled_out(rules: Rules) -> str:
    return rules.to_toml()


def _think(bot: str, files: tuple[str, ...], rules: str, text: str) -> str:
    _settle_in()
    # If the server is killed, nobody else is left to stop a bot that hangs.
    faulthandler.dump_traceback_later(2 * SECONDS_TO_THINK, exit=True)
    try:
        view = View.loads(text, rules=_rules(files, rules))
        # A new bot for each move: one that remembered would carry a hand to another seat.
        return str(bots.get(bot).choose(view))
    except BaseException as error:  # Raised again in the server, SystemExit would stop it.
        raise RuntimeError(str(error) or repr(error)) from None
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on.
    if hasattr(os, "nice"):
        os.nice(5)


_plugin = cache(load_plugin)


@lru_cache(maxsize=256)
def _rules(files: tuple[str, ...], text: str) -> Rules:
    return Rules.from_toml(text, available=[*map(_plugin, files)])
