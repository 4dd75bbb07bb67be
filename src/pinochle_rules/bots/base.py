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
    """The base class of all bots. To write your own, subclass it and implement `decide`.

    Args:
        seed: The same seed gives the same choices. Without one, the bot picks its own.

    Attributes:
        seed: The bot's seed, as text.
        random: A `random.Random` made from that seed. Use it for any choice by chance.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self.seed = token_hex(16) if seed is None else str(seed)
        self.random = Random(self.seed)

    def choose(self, view: View) -> Action:
        """Return one of `view.legal_actions`, given the view of the seat to act.

        If there is more than one, it calls `decide` and checks the answer.

        Raises:
            IllegalAction: It is not that seat's turn (`out_of_turn`).
            PluginError: `decide` failed, or chose an action that is not legal (`bot_failed`).
        """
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
        """Return the `Worth` of each legal action, the best for winning the game first.

        Of the shipped bots only `search` can do this, and the others raise a `PinochleError`.
        `search` works the figures out as follows:

        - Each action gets 12 samples of the hidden cards, and `effort` is then spent on the close
          ones. So it takes a few times as long as `choose`.
        - Of the bids it tries the lowest, then ever fewer, and the highest. A bid in between
          is interpolated, and its interval spans those of both its neighbours.
        - A card to pass or bury is valued as if the usual cards went with it.
        - While a two-handed game has a stock, a sample ends when the stock does, and the counters
          still to come are estimated from the hands.
        - In the two-handed endgame, the figures come from one line of play, in which each player
          takes as many counters as possible.

        Raises:
            PluginError: A house rule does not allow the hidden cards to be sampled.
        """
        message = (
            f'The bot {type(self).__name__} only chooses. To evaluate, use bots.get("search").'
        )
        raise PinochleError(message, "bad_value", bot=type(self).__name__)

    @abstractmethod
    def decide(self, view: View) -> str:
        """Return a legal action, or its text. `choose` calls this only when there is a choice."""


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
        raise IllegalAction(message, "out_of_turn", seat=view.seat, to_act=view.to_act)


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
