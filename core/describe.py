"""Sets out the rules in plain words. The words themselves come from the plugins."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pinochle_rules.core.answers import HOUSE_RULES
from pinochle_rules.core.plugins import Plugin
from pinochle_rules.core.words import printable, quote, series

if TYPE_CHECKING:
    from pinochle_rules.core.rules import Rules

_MARK = "**(changed)**"


def describe(rules: "Rules", default: "Rules") -> str:
    parts = [f"# {_escape(rules.name)}", printable(rules.all_plugins[0].summary)]
    usual = {line for lines in _sections(default).values() for line in lines}
    for heading, lines in _sections(rules).items():
        marked = [
            line if line in usual or heading == HOUSE_RULES else _mark(line) for line in lines
        ]
        bullets = [f"- {line}" for line in marked if not line.startswith("|")]
        table = [line for line in marked if line.startswith("|")]
        note = "These come before anything above that differs." if heading == HOUSE_RULES else ""
        parts += [f"## {heading}", note, "\n".join(bullets), "\n".join(table)]
    if changes := "\n".join(_changes(rules, default)):
        parts += [f"## Options that differ from {_escape(rules.variant)}", changes]
    return "\n\n".join(filter(None, parts)) + "\n"


def _sections(rules: "Rules") -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for answer in reversed(rules.hooks.pinochle_describe()):
        assert isinstance(answer, Mapping)
        for heading, lines in answer.items():
            sections.setdefault(heading, []).extend(map(printable, lines))
    described = rules._dispatch.answering("pinochle_describe")
    for plugin in rules.plugins:
        if plugin.name not in described:
            line = f"`{plugin.name}`: {plugin.summary or 'It does not describe itself.'}"
            sections.setdefault(HOUSE_RULES, []).append(printable(line + _options(rules, plugin)))
    places = {f"`{plugin.name}`": place for place, plugin in enumerate(rules.plugins)}
    sections.get(HOUSE_RULES, []).sort(key=lambda line: places.get(line.partition(":")[0], -1))
    return sections


def _options(rules: "Rules", plugin: Plugin) -> str:
    prefix = f"plugins.{plugin.name}."
    own = [
        f"{key.removeprefix(prefix)} is {_written(value)}"
        for key, value in rules.options.items()
        if key.startswith(prefix)
    ]
    return f" Here {_escape(series(own))}." if own else ""


def _written(value: object) -> str:
    """As in a rules file."""
    return f"[{', '.join(map(quote, value))}]" if isinstance(value, tuple) else quote(value)


def _mark(line: str) -> str:
    return f"{line[:-1]}{_MARK} |" if line.startswith("|") else f"{line} {_MARK}"


def _changes(rules: "Rules", default: "Rules") -> Iterator[str]:
    for key, value in rules.options.items():
        usual = default.options.get(key)
        is_set = key in rules._resolved.sources or not key.startswith("plugins.")
        if value != usual and is_set:
            instead = "" if usual is None else f", not {_written(usual)}"
            source = rules._resolved.sources.get(key, "rules")
            set_in = "" if source == "rules" else f" (set in {source})"
            yield "- " + _escape(f"{key} is {_written(value)}{instead}{set_in}")


def _escape(text: str) -> str:
    """Keep a user's text from being read as Markdown. An underscore inside a word is safe."""
    return re.sub(
        r"[\\`*\[\]<>&#|~]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])", r"\\\g<0>", printable(text)
    )
