"""Has bots think in other processes, where a slow one holds up nobody and can be stopped.

During a game a worker is sent a view and never the game, so no bot sees what its seat cannot.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import anyio
from anyio import to_process

from pinochle_rules import PinochleError, Rules, ScoreSheet, View
from pinochle_rules.table import worker
from pinochle_rules.table.limits import SECONDS_TO_REVIEW, SECONDS_TO_THINK
from pinochle_rules.table.rulebook import foreign_plugins
from pinochle_rules.table.worker import Recipe, Worths
from pinochle_rules.words import printable

T = TypeVar("T")
STAND_IN = "heuristic"
_WORKERS_A_LANE = 4
log = logging.getLogger(__name__)


class Question(NamedTuple):
    """A turn, as it goes to a worker. With one legal action there is nothing to ask."""

    legal: tuple[str, ...]
    view: bytes

    @classmethod
    def of(cls, view: View) -> Self:
        try:
            return cls(view.legal_actions, worker.packed(view) if view.legal_actions[1:] else b"")
        except Exception as error:  # A plugin keeps public state that cannot be pickled.
            _log("No bot can be sent this view.", error, 0)
            return cls(view.legal_actions, b"")


class Thinkers:
    """Each kind of job has a lane of its own, so a quick one never queues behind a slow one.

    So has each set of plugins that are not shipped, as one of them may be slow.
    """

    def __init__(self, files: Sequence[str]) -> None:
        self._files = {str(Path(file).resolve()) for file in files}
        self._lanes = defaultdict[object, anyio.CapacityLimiter](
            lambda: anyio.CapacityLimiter(_WORKERS_A_LANE)
        )
        self._no_limit = anyio.CapacityLimiter(float("inf"))

    def recipe(self, rules: Rules) -> Recipe:
        files = tuple(x.origin for x in rules.all_plugins if x.origin in self._files)
        return Recipe(ScoreSheet(rules).dumps(), files, foreign_plugins(rules))

    def in_turn(self, recipe: Recipe) -> anyio.CapacityLimiter:
        """For making a bot's move, so that on a busy server a person's does not wait for many.

        A plugin that is not shipped may hang, and would then keep its place from other tables.
        """
        return self._no_limit if recipe.foreign else self._lanes["making"]

    async def choose(self, bot: str, recipe: Recipe, question: Question) -> tuple[str, bool]:
        """A legal action, and whether the bot that was asked came up with it."""
        action, _, who = await self._choose(bot, recipe, question, weigh=False)
        return action, who == bot

    async def advise(self, recipe: Recipe, question: Question, weigh: bool) -> tuple[str, Worths]:
        """What `search` would do, and if it is to `weigh` them, what it makes of each action."""
        return (await self._choose("search", recipe, question, weigh, lane="hint"))[:2]

    async def review(self, recipe: Recipe, record: str, seat: int, deal: int) -> object:
        try:
            job = (worker.review, recipe, record, seat, deal)
            return await self._run("review", SECONDS_TO_REVIEW, *job)
        except Exception as error:
            _log("A review has failed.", error, SECONDS_TO_REVIEW)
            message = f"Deal {deal} could not be reviewed. The server's log gives the cause."
            raise PinochleError(message, "bot_failed") from None

    async def _choose(
        self, bot: str, recipe: Recipe, question: Question, weigh: bool, lane: str = "move"
    ) -> tuple[str, Worths, str | None]:
        if not question.view:
            return question.legal[0], {}, None if question.legal[1:] else bot
        for name in dict.fromkeys([bot, STAND_IN]):
            try:
                job = (worker.think, recipe, name, question.view, weigh)
                action, worths = await self._run((lane, name), SECONDS_TO_THINK, *job)
                if action not in question.legal:
                    raise PinochleError(f'It chose "{action}", which is not legal.', "bot_failed")
                return action, worths, name
            except Exception as error:
                _log(f'The bot "{name}" made no move.', error, SECONDS_TO_THINK)
        return question.legal[0], {}, None

    async def _run(
        self, lane: object, seconds: float, job: Callable[..., T], recipe: Recipe, *more: object
    ) -> T:
        async with self._lanes[lane, recipe.foreign]:
            with anyio.fail_after(seconds):
                call = partial(worker.guarded, 2 * seconds, job, recipe, *more)
                return await to_process.run_sync(call, cancellable=True, limiter=self._no_limit)


def _log(what: str, error: Exception, seconds: float) -> None:
    slow = f"It took over {seconds} seconds."
    cause = slow if isinstance(error, TimeoutError) else str(error) or repr(error)
    log.error("%s", printable(f"{what} {cause}"))
