"""A failure as a game record, which names the broken law in a comment."""

import json
import re
import textwrap
from collections.abc import Iterable
from typing import Any

import msgspec
import tomli
import tomli_w

from pinochle_rules import Action, Rules, RulesError, ScoreSheet
from pinochle_rules.files import parse_record, read_rules
from pinochle_rules.testing.judge import Failure
from pinochle_rules.testing.trial import Script

# One word, so that a player's own comment about a law is not taken for it.
_HEAD = re.compile(r"(?im)^[\ufeff\t ]*#[\t ]*law[\t ]*:[\t ]*(\S*)[\t\r ]*$")


class _Deal(msgspec.Struct):
    actions: list[str]


class _Record(msgspec.Struct):
    seed: str | int
    first_dealer: int
    first_scores: tuple[int, ...]
    deals: list[_Deal]
    stacked: tuple[str, ...] = ()


def law_named_in(text: str) -> str | None:
    match = _HEAD.search(text)
    return match and match[1]


def write(failure: Failure) -> str:
    """Shorter than `Game.dumps`, and it may end on an action that no game gets past."""
    rules, script = failure.trial.rules, failure.script
    head = {
        "format": 1,
        "seed": script.seed,
        "revision": len(script.actions),
        "first_dealer": script.dealer,
        "first_scores": script.scores,
        "names": [f"Seat {seat}" for seat in range(rules.players)],
        "stacked": script.deals,
    }
    # The game may not get as far as its first turn, but a blank sheet names the same plugins.
    sheet = tomli.loads(ScoreSheet(rules).dumps())
    plugins = {key: sheet[key] for key in ("plugins", "meld_table_owner") if key in sheet}
    deals = [f"[[deals]]\n{_lines(deal)}" for deal in _deals(failure)]
    tables = tomli_w.dumps(plugins | {"rules": _differences(rules)})
    start = f"# law: {failure.law}\n{_lines(head if deals else head | {'deals': []})}"
    return "\n".join([start + tables, *deals])


def read(text: str, plugins: Iterable[object]) -> tuple[Rules, Script]:
    record = parse_record(text, _Record)
    rules = read_rules(text, plugins=plugins)
    actions = tuple(Action(each) for deal in record.deals for each in deal.actions)
    return rules, Script(
        str(record.seed), record.first_dealer, record.first_scores, record.stacked, actions
    )


def _deals(failure: Failure) -> list[dict[str, Any]]:
    trial, actions = failure.trial, failure.script.actions
    if not trial.positions:
        return []
    played = 0
    while (
        played < min(len(actions), len(trial.actions)) and actions[played] == trial.actions[played]
    ):
        played += 1
    deals: list[dict[str, Any]] = tomli.loads(trial.positions[played].dumps())["deals"]
    deals[-1]["actions"] += actions[played:]
    return deals


def _differences(rules: Rules) -> dict[str, Any]:
    try:
        usual = Rules.load(rules.variant, plugins=rules.all_plugins[:1]).to_dict()
    except RulesError:  # It requires an option or a house rule.
        return rules.to_dict()
    table = {"variant": rules.variant}
    for name, value in rules.to_dict().items():
        if isinstance(value, dict) and isinstance(usual.get(name), dict):
            value = {key: each for key, each in value.items() if each != usual[name].get(key)}
        if value != {} and value != usual.get(name):
            table[name] = value
    return table


def _lines(table: dict[str, Any]) -> str:
    """JSON is TOML for values as plain as these, and puts a list on one line."""
    lines = []
    for key, value in table.items():
        line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
        if key == "actions":
            # Lines may break between two actions, but not inside one.
            joined = re.sub(r'(?<!",) ', "\0", line)
            line = textwrap.fill(
                joined, 80, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
            )
        lines.append(line.replace("\0", " "))
    return "\n".join(lines) + "\n"
