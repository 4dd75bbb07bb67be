"""Has the bots of one table choose their moves, give hints and review deals.

During a game a bot is given a view and never the game, so it sees nothing that its seat cannot.
"""

import logging
from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any, NamedTuple, TypeAlias

from pinochle_rules import Game, PinochleError, PluginError, Rules, View, bots
from pinochle_rules.words import printable

Worths: TypeAlias = dict[str, bots.Worth]
STAND_IN = "heuristic"
log = logging.getLogger(__name__)


class Question(NamedTuple):
    """A turn. `seen` is the view as its `Thinker` has packed it, or None if no bot is asked."""

    legal: tuple[str, ...]
    seen: Any


def think(view: View, name: str, weigh: bool) -> tuple[str, Worths]:
    # A new bot for each move: one that remembered would carry a hand to another seat.
    bot = bots.get(name)
    action, worths = str(bot.choose(view)), {}
    if weigh and name == "search":
        with suppress(PluginError):  # A house rule allows no sample.
            worths = {str(each): worth for each, worth in bot.evaluate(view).items()}
    return action, worths


def review(rules: Rules, record: str, seat: int, deal: int) -> dict[str, Any]:
    from pinochle_rules.review import review_deal  # What only moves has no need of it.

    return review_deal(Game.loads(record, rules=rules), seat, deal)


class Thinker(ABC):
    """A host's subclass says where `think` and `review` run. Here a failure is made good."""

    def pack(self, view: View) -> Any:
        """The view as `run_think` needs it."""
        return view

    @abstractmethod
    async def run_think(self, seen: Any, name: str, weigh: bool, why: str) -> tuple[str, Worths]:
        """`why` is "move" or "hint"."""

    @abstractmethod
    async def run_review(self, record: str, seat: int, deal: int) -> object: ...

    def in_turn(self) -> AbstractAsyncContextManager[object]:
        """It is held while a bot's move is made."""
        return nullcontext()

    def question(self, view: View) -> Question:
        try:
            return Question(view.legal_actions, self.pack(view) if view.legal_actions[1:] else None)
        except Exception as error:  # A plugin keeps public state that cannot be packed.
            _log("No bot can be sent this view.", error)
            return Question(view.legal_actions, None)

    async def choose(self, bot: str, question: Question) -> tuple[str, bool]:
        """A legal action, and whether the bot that was asked came up with it."""
        action, _, who = await self._choose(bot, question, weigh=False, why="move")
        return action, who == bot

    async def advise(self, question: Question, weigh: bool) -> tuple[str, Worths]:
        """What `search` would do, and if it is to `weigh` them, what it makes of each action."""
        action, worths, _ = await self._choose("search", question, weigh, why="hint")
        return action, worths

    async def review(self, record: str, seat: int, deal: int) -> object:
        try:
            return await self.run_review(record, seat, deal)
        except Exception as error:
            _log("A review has failed.", error)
            message = f"Deal {deal} could not be reviewed. The log gives the cause."
            raise PinochleError(message, "bot_failed") from None

    async def _choose(
        self, bot: str, question: Question, weigh: bool, why: str
    ) -> tuple[str, Worths, str | None]:
        if question.seen is None:
            return question.legal[0], {}, None if question.legal[1:] else bot
        for name in dict.fromkeys([bot, STAND_IN]):
            try:
                action, worths = await self.run_think(question.seen, name, weigh, why)
                if action not in question.legal:
                    raise PinochleError(f'It chose "{action}", which is not legal.', "bot_failed")
                return action, worths, name
            except Exception as error:
                _log(f'The bot "{name}" made no move.', error)
        return question.legal[0], {}, None


def _log(what: str, error: Exception) -> None:
    log.error("%s", printable(f"{what} {str(error) or repr(error)}"))
