"""What every bot has, and the simplest one."""

from abc import ABC, abstractmethod
from random import Random

from pinochle_rules import Action, IllegalAction, View


class Bot(ABC):
    """Chooses actions for a seat."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Random(None if seed is None else str(seed))

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`."""
        if not isinstance(view, View) or not view.legal_actions:
            message = "A bot needs the view of the seat to act: game.view(game.to_act)."
            raise IllegalAction(message, "out_of_turn")
        return view.legal_actions[0] if len(view.legal_actions) == 1 else self._choose(view)

    @abstractmethod
    def _choose(self, view: View) -> Action: ...


class RandomBot(Bot):
    """Takes any legal action, each as likely as the next."""

    def _choose(self, view: View) -> Action:
        return self._random.choice(view.legal_actions)
