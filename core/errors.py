"""Everything that the package raises."""

from typing import Any

from msgspec import json

from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.core.text.sentences import Sentence, as_data, as_sentence

_NOT_A_PLUGINS = ("pinochle_rules", "importlib", "importlib_metadata", "functools")


class PinochleError(Exception):
    """The base of every error: a sentence for people, and the same facts for programs.

    A call that raises one has changed nothing. The exception is the code `observer_failed`, because
    an observer runs after the change.

    Attributes:
        code: A stable word for what went wrong, such as `"must_follow"`.
        values: What the sentence was made from, by name. If a rule refused an action,
            `values["reason"]` is a `Sentence`, whose own code tells apart reasons that share
            `code`.
        plugin: The name of the plugin concerned, or `None`.
    """

    def __init__(
        self, message: str, code: str = "error", *, plugin: str | None = None, **values: Any
    ) -> None:
        super().__init__(message)
        self.code = code
        self.plugin = plugin
        self.values = values

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON: the `code`, the `message`, the `plugin` and the `values`."""
        told = {"code": self.code, "message": str(self), "plugin": self.plugin}
        return dict(json.decode(json.encode(as_data(told | {"values": self.values}))))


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
    """Why an action is not allowed, as in `Refusal("too_high", "the limit is {most}", most=50)`.

    Attributes:
        code: A stable word for the rule, which becomes the code of the error.
        reason: The words that follow "You can't ...:". They become a `Sentence` with this code and
            these values, unless they are one already.
        plugin: The house rule that refuses, which the error names. In a hook it is set for you.
        values: The values that fill the blanks of `reason`.
    """

    __slots__ = ("code", "plugin", "reason", "values")

    def __init__(self, code: str, reason: str, *, plugin: str | None = None, **values: Any) -> None:
        told = reason if type(reason) is Sentence else Sentence(code, reason, **values)
        self.code = code
        self.reason: str = as_sentence(told.code, told.removesuffix("."), told.values)
        self.plugin = plugin
        self.values = values

    def __repr__(self) -> str:
        return f"Refusal({self.code!r}, {self.reason!r})"

    def error(self, attempt: str, /, **values: Any) -> IllegalAction:
        """The `IllegalAction` for someone who tried to do `attempt`, such as "play 9H"."""
        source = f" (house rule {self.plugin})" if self.plugin else ""
        sentence = f"You can't {attempt}: {self.reason}{source}"
        stop = "" if sentence.endswith(("?", "!")) else "."
        error = IllegalAction(sentence + stop, self.code, plugin=self.plugin)
        error.values = {**values, "reason": self.reason, **self.values}
        return error


def mistake(plugin: str, hook: str | None, problem: str, code: str = "bad_plugin") -> PluginError:
    """The error for a plugin that is written wrongly."""
    subject = f"Plugin {quote(plugin)}: {hook}" if hook else f"Plugin {quote(plugin)}"
    return PluginError(f"{subject} {problem}", code, plugin=plugin, hook=hook)


def plugin_failure(plugin: str, where: str, error: BaseException) -> PluginError:
    """An exception from a plugin's code, with the line of that code that it came from."""
    if isinstance(error, PluginError):
        return error
    from traceback import walk_tb  # Only failures pay for this import.

    lines = (
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_A_PLUGINS
        and not frame.f_code.co_filename.startswith("<")
    )
    cause = f"{type(error).__name__}: {error}"
    message = printable(f"Plugin {quote(plugin)} failed in {where}{next(lines, '')}: {cause}")
    failure = PluginError(message, "plugin_failed", plugin=plugin, where=where, cause=cause)
    failure.__cause__ = error
    return failure
