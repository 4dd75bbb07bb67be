"""Tells plugins of a game's events."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pinochle_rules.core.errors import PluginError
from pinochle_rules.core.events import Event

if TYPE_CHECKING:
    from pinochle_rules.game.game import Game


class Observer:
    """Delivers events in order, even if an observer acts. If one raises, the rest still come."""

    def __init__(self) -> None:
        self._waiting: deque[Event] = deque()
        self._telling = False

    def tell(self, game: Game, events: Iterable[Event]) -> None:
        self._waiting += events
        if self._telling:
            return
        self._telling, failed = True, None
        try:
            while self._waiting:
                try:
                    game.rules.hooks.pinochle_on_event(self._waiting.popleft(), game)
                except PluginError as error:
                    failed = failed or error
        finally:
            self._telling = False
        if failed:
            message = f"{failed} (An observer cannot refuse a change: the game has moved on.)"
            raise PluginError(
                message, "observer_failed", plugin=failed.plugin, **failed.values
            ) from failed.__cause__
