"""What every bot has, and the simplest one."""

import os
from abc import ABC, abstractmethod
from pathlib import Path
from random import Random
from secrets import token_hex
from traceback import extract_tb

from pinochle_rules import Action, IllegalAction, PinochleError, PluginError, View
from pinochle_rules.bots.worth import Worth
from pinochle_rules.words import printable

_IMPORTERS = {"importlib", "importlib_metadata"}


class Bot(ABC):
    """Chooses actions for a seat. A bot of your own implements `decide`."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.seed = token_hex(16) if seed is None else str(seed)
        self.random = Random(self.seed)

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`."""
        need_turn(view)
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        try:
            if not isinstance(said := self.decide(view), str):
                raise TypeError(f"Its decide must return an action, not {said!r}.")
            action = Action(said)
        except Exception as error:
            if isinstance(error, PinochleError) and error.plugin:
                raise
            raise failure(type(self).__name__, error) from error
        if action not in view.legal_actions:
            raise PluginError(
                f'The bot {type(self).__name__} chose "{action}", which is not legal now. '
                "Its decide must return one of view.legal_actions.",
                "bot_failed",
                bot=type(self).__name__,
            )
        return action

    def evaluate(self, view: View) -> dict[Action, Worth]:
        """What each legal action is worth, the best first. Of the shipped bots, `search` can."""
        message = (
            f'The bot {type(self).__name__} only chooses. To evaluate, use bots.get("search").'
        )
        raise PinochleError(message, "bad_value", bot=type(self).__name__)

    @abstractmethod
    def decide(self, view: View) -> str:
        """An action or its text. It is asked only when there is more than one to choose from."""


class RandomBot(Bot):
    """Takes any legal action, each as likely as the next."""

    def decide(self, view: View) -> Action:
        return self.random.choice(view.legal_actions)


def need_turn(view: View) -> None:
    if not isinstance(view, View):
        raise IllegalAction(
            f"A bot needs a View, not a {type(view).__name__}. Give it game.view(seat) or, "
            "in another process, View.loads(text, rules=rules) of view.dumps().",
            "bad_view",
        )
    if not view.legal_actions:
        message = "A bot needs the view of the seat to act: game.view(game.to_act)."
        raise IllegalAction(message, "out_of_turn")


def failure(bot: str, error: BaseException) -> PluginError:
    message = f"The bot {bot} failed{line_of(error)}: {type(error).__name__}: {error}"
    return PluginError(printable(message), "bot_failed", bot=bot)


def line_of(error: BaseException) -> str:
    """The last line of a user's own file that an exception came through, in brackets."""
    ours = (f"{Path(__file__).parents[1]}{os.sep}", "<")
    frames = [
        each
        for each in extract_tb(error.__traceback__)
        if not each.filename.startswith(ours) and _IMPORTERS.isdisjoint(Path(each.filename).parts)
    ]
    own = [each for each in frames if each.filename == frames[0].filename]
    return f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
