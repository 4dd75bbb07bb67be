"""Everything that the package raises."""

from typing import Any


class PinochleError(Exception):
    """A sentence for people, and the same facts for programs.

    `code` is stable, and there is one a rule. `values` holds what the sentence was made from.
    `plugin` names the plugin concerned, if there is one.
    """

    def __init__(
        self, message: str, code: str = "error", *, plugin: str | None = None, **values: Any
    ) -> None:
        super().__init__(message)
        self.code = code
        self.plugin = plugin
        self.values = values


class RulesError(PinochleError):
    """A rules file cannot be read, or what it asks for cannot be played."""


class NotationError(PinochleError, ValueError):
    """A card, seat or action is unreadable, or impossible at this table."""


class IllegalAction(PinochleError):
    """An action is readable but not allowed now, or a row of a score sheet is impossible."""


class RecordError(PinochleError):
    """A saved game is damaged, or does not replay."""


class PluginError(PinochleError):
    """A plugin is written wrongly, or failed while it ran."""


class Refusal:
    """Why an action is not allowed: a stable code, and the words that follow "You can't ...:"."""

    __slots__ = ("code", "plugin", "reason", "values")

    def __init__(self, code: str, reason: str, *, plugin: str | None = None, **values: Any) -> None:
        self.code = code
        self.reason = reason.removesuffix(".")
        self.plugin = plugin
        self.values = values

    def __repr__(self) -> str:
        return f"Refusal({self.code!r}, {self.reason!r})"

    def error(self, attempt: str, /, **values: Any) -> IllegalAction:
        """The error for someone who tried to do `attempt`, such as "play 9H"."""
        source = f" (house rule {self.plugin})" if self.plugin else ""
        sentence = f"You can't {attempt}: {self.reason}{source}"
        stop = "" if sentence.endswith(("?", "!")) else "."
        error = IllegalAction(sentence + stop, self.code, plugin=self.plugin)
        error.values = {**values, "reason": self.reason, **self.values}
        return error
