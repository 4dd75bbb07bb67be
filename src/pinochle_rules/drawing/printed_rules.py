"""Sets out the rules in plain words. The words themselves come from the plugins."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pinochle_rules.core.dispatch.answers import HOUSE_RULES
from pinochle_rules.core.text.phrases import printable, quote, series

if TYPE_CHECKING:
    from pinochle_rules.rules.plugin import Plugin
    from pinochle_rules.rules.rules import Rules

WORDS = "Words"
"""The heading under which the usual words stay as they are, beside the table's own."""
_MARK = "**(changed)**"
# A line that only points to other house rules than before has not itself changed.
SEE = re.compile(r" But see `.*`\.$")


def describe(rules: Rules, variant: Rules, default: Rules, default_name: str) -> str:
    """Markdown, with what differs from `default` marked. `variant` is the variant by itself."""
    parts = [f"# {_escape(rules.name)}", _summary(rules, variant)]
    usual = {SEE.sub("", line) for lines in _sections(default).values() for line in lines}
    for heading, lines in _sections(rules).items():
        marked = [x if SEE.sub("", x) in usual else _mark(x) for x in lines]
        bullets = [f"- {line}" for line in marked if not line.startswith("|")]
        table = [line for line in marked if line.startswith("|")]
        note = "These come before anything above that differs." if heading == HOUSE_RULES else ""
        parts += [f"## {heading}", note, "\n".join(bullets), "\n".join(table)]
    if changes := "\n".join(_changes(rules, default)):
        parts += [f"## Options that differ from {_escape(default_name)}", changes]
    return "\n\n".join(filter(None, parts)) + "\n"


def _summary(rules: Rules, default: Rules) -> str:
    """The variant's summary, unless other seats or a missing action may have made it untrue."""
    has_its_seats = (rules.sides, rules.seats_in(0)) == (default.sides, default.seats_in(0))
    has_its_verbs = {x.verb for x in default.all_actions} <= {x.verb for x in rules.all_actions}
    summary = rules.words.say(printable(rules.all_plugins[0].summary))
    return summary if has_its_seats and has_its_verbs else ""


def in_own_words(rules: Rules, heading: str, text: str) -> str:
    return text if heading == WORDS else rules.words.say(text)


def _sections(rules: Rules) -> dict[str, list[str]]:
    return {
        in_own_words(rules, heading, heading): [in_own_words(rules, heading, x) for x in lines]
        for heading, lines in sections_of(rules).items()
    }


def sections_of(rules: Rules) -> dict[str, list[str]]:
    """The lines under each heading, before the table's own words replace the usual ones."""
    sections: dict[str, list[str]] = {}
    for answer in reversed(rules.hooks.pinochle_describe()):
        assert isinstance(answer, Mapping)
        for heading, lines in answer.items():
            sections.setdefault(heading, []).extend(map(printable, lines))
    sections = _with_phases(rules, sections)
    for plugin in rules.plugins:
        if plugin.heading == "rule":
            line = f"`{plugin.name}`: {_escape(plugin.summary)}"
            sections.setdefault(HOUSE_RULES, []).append(line)
        elif "pinochle_describe" not in rules.hooks_of(plugin.name):
            line = f"`{plugin.name}`: {plugin.summary or 'It does not describe itself.'}"
            sections.setdefault(HOUSE_RULES, []).append(printable(line + _options(rules, plugin)))
    places = {f"`{plugin.name}`": place for place, plugin in enumerate(rules.plugins)}
    sections.get(HOUSE_RULES, []).sort(key=lambda line: places.get(line.partition(":")[0], -1))
    return sections


def _with_phases(rules: Rules, told: dict[str, list[str]]) -> dict[str, list[str]]:
    """Add what each phase says of itself, under any heading that no plugin has used."""
    order, sections, place = [*told], {**told}, 1
    for loaded in rules._dispatcher.phases.values():
        for heading, lines in rules._dispatcher.description_of_phase(loaded).items():
            if heading not in told:
                sections.setdefault(heading, []).extend(map(printable, lines))
            if heading not in order:
                order.insert(place, heading)
            place = order.index(heading) + 1
    return {heading: sections[heading] for heading in order}


def _options(rules: Rules, plugin: Plugin) -> str:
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


def _changes(rules: Rules, default: Rules) -> Iterator[str]:
    sources = rules._settings.sources
    for key, value in rules.options.items():
        usual = default.options.get(key)
        is_set = key in sources or not key.startswith("plugins.")
        is_told = (rules.words and key.startswith("words.")) or re.match(r"rule\..*\.says$", key)
        if value != usual and is_set and not is_told:
            instead = "" if usual is None else f", not {_written(usual)}"
            source = sources.get(key, "rules")
            set_in = "" if source == "rules" else f" (set in {source})"
            yield "- " + _escape(f"{key} is {_written(value)}{instead}{set_in}")
    for plugin in default.plugins:
        if plugin not in rules.plugins:
            yield "- " + _escape(f"{plugin.heading}.{plugin.name} is switched off")


def _escape(text: str) -> str:
    """Keep a user's text from being read as Markdown. An underscore inside a word is safe."""
    return re.sub(
        r"[\\`*\[\]<>&#|~]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])", r"\\\g<0>", printable(text)
    )
