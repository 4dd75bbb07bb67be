"""Has the bots of one table choose their moves, give hints and review deals.

During a game a bot is given a view and never the game, so it sees nothing that its seat cannot.
"""

import logging
from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import asdict
from typing import Any, NamedTuple

from pinochle_rules import Game, PinochleError, Rules, View, bots
from pinochle_rules.words import printable

STAND_IN = "heuristic"
log = logging.getLogger(__name__)


class Question(NamedTuple):
    """A turn. `seen` is the view as its `Thinker` has packed it, or None if no bot is asked."""

    legal: tuple[str, ...]
    seen: Any


def think(view: View, name: str) -> str:
    # A new bot for each move: one that remembered would carry a hand to another seat.
    return str(bots.get(name).choose(view))


def hint(view: View, quick: bool) -> dict[str, Any]:
    advice = bots.advise(view, quick=quick)
    return {
        "actions": [*map(str, advice.actions)],
        "reasons": [*advice.reasons],
        "worths": [{"action": str(x)} | asdict(worth) for x, worth in advice.worths.items()],
        "verdict": advice.verdict_text,
    }


def review(rules: Rules, record: str, seat: int, deal: int) -> dict[str, Any]:
    from pinochle_rules.review import review_deal  # What only moves has no need of it.

    return review_deal(Game.loads(record, rules=rules), seat, deal)


class Thinker(ABC):
    """A host's subclass says where the functions above run. Here a failure is made good."""

    def pack(self, view: View) -> Any:
        """The view as `run_think` and `run_hint` need it."""
        return view

    @abstractmethod
    async def run_think(self, seen: Any, name: str) -> str: ...

    @abstractmethod
    async def run_hint(self, seen: Any, quick: bool) -> dict[str, Any]: ...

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
        if question.seen is None:
            return question.legal[0], not question.legal[1:]
        for name in dict.fromkeys([bot, STAND_IN]):
            try:
                action = await self.run_think(question.seen, name)
                if action not in question.legal:
                    raise PinochleError(f'It chose "{action}", which is not legal.', "bot_failed")
                return action, name == bot
            except Exception as error:
                _log(f'The bot "{name}" made no move.', error)
        return question.legal[0], False

    def pack_for_hint(self, view: View) -> Any:
        try:
            return self.pack(view)
        except Exception as error:
            _log("No bot can be sent this view.", error)
            raise _no_hint() from None

    async def hint(self, seen: Any) -> dict[str, Any]:
        """If `search` fails or is too slow, the hint goes by rules of thumb."""
        for quick in (False, True):
            try:
                return await self.run_hint(seen, quick)
            except Exception as error:
                _log("A hint has failed.", error)
        raise _no_hint()

    async def review(self, record: str, seat: int, deal: int) -> object:
        try:
            return await self.run_review(record, seat, deal)
        except Exception as error:
            _log("A review has failed.", error)
            message = f"Deal {deal} could not be reviewed. The log gives the cause."
            raise PinochleError(message, "bot_failed") from None


def _no_hint() -> PinochleError:
    return PinochleError("There is no hint for this turn. The log gives the cause.", "bot_failed")


def _log(what: str, error: Exception) -> None:
    log.error("%s", printable(f"{what} {str(error) or repr(error)}"))
