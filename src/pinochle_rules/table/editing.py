"""The first page's rules. They are one text, and the form changes it a key at a time.

So comments, order and spelling stay as they were typed, and so does a value that is wrong.
"""

import re
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from itertools import takewhile
from time import monotonic
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError

from pinochle_rules import PinochleError, RulesError
from pinochle_rules.table import limits, messages, sheet_form, trial
from pinochle_rules.table.messages import Change, Json
from pinochle_rules.table.rulebook import Rulebook, described, terms
from pinochle_rules.words import printable, respell


def edited(book: Rulebook, edit: messages.Edit) -> Json:
    """The `text` with the changes made, and what the form shows of it, playable or not."""
    text = edit.rules if isinstance(edit.rules, str) else book.read(edit.rules).to_toml()
    try:
        book.read(text)  # This refuses what would be slow to parse.
    except RulesError as error:
        if error.code == "bad_toml" or (error.code == "too_large" and "key" not in error.values):
            raise
    except PinochleError:
        pass
    try:
        file = _File(book, text, edit.start)
    except TOMLKitError as error:
        raise RulesError(printable(f"rules: {error}. Mend that line."), "bad_toml") from None
    done, end = [], monotonic() + limits.SECONDS_TO_EDIT
    for change in edit.changes:
        done.append(file.change(change))
        if monotonic() > end:
            break
    refusals = [*filter(None, done)]
    found = {"text": file.text, "made": len(done), "given": file.document.unwrap()}
    found |= {"base": file.base, "usual": file.usual()}
    found |= {"own_rules": file.own_rules(), "terms": file.terms()}
    try:
        rules = book.read(file.text)
        found |= described(rules) | {"form": sheet_form.form(rules)}
        found["samples"] = trial.samples(rules)
    except PinochleError as error:
        refusals.append(error)
    return found | {"problem": messages.told(refusals[0]) if refusals else None}


class _File:
    def __init__(self, book: Rulebook, text: str, start: str | None) -> None:
        self._book, self.document = book, tomlkit.parse(text.removeprefix("\ufeff"))
        parent = _parent(self.document.unwrap())
        self._inherited = self._resolved(parent)
        self.base = self._inherited
        self._start = parent
        """The rules that it began as, as they were written."""
        if start:
            with suppress(PinochleError, tomli.TOMLDecodeError):
                rules, written = book.read(start), tomli.loads(start)
                if _parent(written) == parent:
                    self._start, self.base = written, rules.to_dict()

    def usual(self) -> Json:
        """The house rules' options as empty fields would leave them, at the table's scale."""
        given = self.document.unwrap()
        rest = _without(given, "plugins", "rule")
        names = self._resolved(_without(given, "rule")).get("plugins", {})
        plugins = {name: _at(self._start, ["plugins", name]) or {} for name in names}
        return {"plugins": self._resolved(rest | {"plugins": plugins}).get("plugins", {})}

    def own_rules(self) -> Json:
        """Each as it is written, so that the form can show one that is wrong or switched off."""
        inherited = self._inherited.get("rule", {})
        found = {name: {"keys": keys, "is_inherited": True} for name, keys in inherited.items()}
        tables = _at(self.document.unwrap(), ["rule"])
        for name, table in tables.items() if isinstance(tables, dict) else ():
            if isinstance(table, dict):
                rule = found.setdefault(respell(name, found), {"keys": {}, "is_inherited": False})
                known = self._book.offer["schema"]["properties"]["rule"]["additionalProperties"]
                keys = {respell(key, known["properties"]): table[key] for key in table}
                rule["keys"] = rule["keys"] | keys
        return found

    def terms(self) -> Json | None:
        """They are needed most while an own rule is half typed, and the rules cannot be played."""
        given = self.document.unwrap()
        for table in (_without(given, "rule"), _parent(given)):
            with suppress(PinochleError):
                return terms(self._book.read(table))
        return None

    @property
    def text(self) -> str:
        return self.document.as_string()

    def change(self, change: Change) -> PinochleError | None:
        before = self.text
        try:
            match change.key, change.value:
                case ["rule", name], value:
                    self._change_rule(name, None if change.remove else value)
                case ["rule", _, _] as key, value:
                    self._set(key, value)  # What is taken out does not go back to the start's.
                case key, _ if change.remove:
                    self._remove_entry(key)
                case ["plugins", name], bool(is_on):
                    self._switch(name, is_on)
                case key, value:
                    self._set_option(key, _at(self._start, key) if value is None else value)
        except (TOMLKitError, TypeError, ValueError, RecursionError):
            self.document = tomlkit.parse(before)
            message = "The form cannot write that into the rules. Make the change in their text."
            return RulesError(message, "bad_value", key=".".join(change.key))
        return None

    def _switch(self, name: str, is_on: bool) -> None:
        """A rule that is switched off keeps its options, for when it is switched on again."""
        key = ["plugins", name]
        self._set([*key, "enabled"], None)
        table, is_in_base = _at(self.document, key), _at(self._inherited, key) is not None
        is_plain = not table and not _has_comment(table)
        if is_plain:
            self._set(key, {} if is_on and not is_in_base else None)
        if not is_on and (is_in_base or not is_plain):
            self._set([*key, "enabled"], False)

    def _change_rule(self, name: str, value: Any) -> None:
        own = self.own_rules()
        match value:
            case None:
                self._remove_rule(name)
            case bool(is_on):
                self._switch_rule(name, is_on)
            case dict() if respell(name, own) not in own:
                self._set(["rule", name], value)
            case str(new) if respell(new, own) not in own:
                self._rename_rule(name, new)
            case _:
                raise ValueError(name)

    def _rename_rule(self, name: str, new: str) -> None:
        """It is done in the text, so that the rule keeps its place and its comments."""
        meant = self.document.unwrap()
        meant["rule"] = {new if x == name else x: each for x, each in meant.get("rule", {}).items()}
        start = rf"""(?m)^(\s*\[?\s*rule\s*\.\s*)["']?{re.escape(name)}["']?(?=\s*[].=])"""
        text = re.sub(start, lambda found: found[1] + tomlkit.key(new).as_string(), self.text)
        self.document = tomlkit.parse(text)
        if self.document.unwrap() != meant:
            raise ValueError(name)

    def _switch_rule(self, name: str, is_on: bool) -> None:
        self._set(["rule", name, "enabled"], None if is_on else False)
        if _at(self.document, ["rule", name]) == {}:
            self._remove_rule(name)  # It only switched off one that is inherited.

    def _remove_rule(self, name: str) -> None:
        """Comments at the end of its table stay, as they are about what comes next."""
        before = self.text.splitlines(keepends=True)
        self._set(["rule", name], None)
        after = self.text.splitlines(keepends=True)
        start = next((x for x, line in enumerate(after) if line != before[x]), len(after))
        gone = before[start : start + len(before) - len(after)]
        last = [*takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(gone))]
        comments = "".join(reversed(last)).lstrip()
        self.document = tomlkit.parse("".join([*after[:start], comments, *after[start:]]))

    def _set_option(self, key: Sequence[str], value: Any) -> None:
        path = key[:-1]
        if value is not None and _at(self.document, path) is None:
            self._write_out_default(path)
        self._set(key, value)
        if _is_of_entries(path) and _at(self.document, path) == {}:
            self._set(path, None)  # Left empty, it would clear what is inherited.

    def _remove_entry(self, key: Sequence[str]) -> None:
        *path, name = key
        entries = _at(self._resolved(self.document.unwrap()), path) or {}
        if not (_is_of_entries(path) and isinstance(entries, dict)):
            raise ValueError(key)
        others = {each: value for each, value in entries.items() if each != name}
        self._set_option(key, None)
        if entries and _at(self._resolved(self.document.unwrap()), path) not in (None, others):
            self._set(path, {"inherit": False, **others})

    def _write_out_default(self, path: Sequence[str]) -> None:
        """The first table that a file gives takes the place of the default that the form shows."""
        if not _is_of_entries(path):
            return
        given = self.document.unwrap()
        shown = _at(self._resolved(given), path)
        _put(given, [*path, "inherit"], True, lambda _: {})
        if shown and _at(self._resolved(given), path) == {}:
            self._set(path, shown)

    def _set(self, key: Sequence[str], value: Any) -> None:
        if _at(self.document, path := key[:-1]) is None and value is None:
            return
        before, meant = self.text, self.document.unwrap()
        _put(meant, key, value, lambda _: {})
        # Among dotted keys, a new heading would take in the lines that follow it.
        for new_table in (tomlkit.table, lambda _: tomlkit.inline_table()):
            with suppress(TOMLKitError, ValueError):
                _put(document := tomlkit.parse(before), key, value, new_table)
                again = tomlkit.parse(document.as_string())
                if path[1:] and _at(again, path) is None:  # It had no heading, only this key.
                    _put(again, path, {}, new_table)
                    again = tomlkit.parse(again.as_string())
                if _without_empties(again.unwrap()) == _without_empties(meant):
                    self.document = again
                    break
        else:
            raise ValueError(key)
        if len(path) == 1 and (table := _at(again, path)) == {} and not _has_comment(table):
            self._set(path, None)

    def _resolved(self, table: Json) -> Json:
        try:
            return self._book.read(table).to_dict()
        except PinochleError:
            return {}


def _parent(given: Json) -> Json:
    """The keys that say which rules a file starts from."""
    return {x: given[y] for x in ("extends", "variant") if (y := respell(x, given)) in given}


def _without(given: Json, *names: str) -> Json:
    return {name: each for name, each in given.items() if respell(name, names) not in names}


def _is_of_entries(path: Sequence[str]) -> bool:
    """Whether it is a table such as the counters, and not one of options."""
    return len(path) > (2 if {"plugins", "rule"} & {*path[:1]} else 1)


def _put(root: Any, key: Sequence[str], value: Any, new_table: Callable[[bool], Any]) -> None:
    """Set a key in the spelling that it has. `new_table` is told if it will hold only tables."""
    table = root
    for depth, name in enumerate(key[:-1], 2):
        if not isinstance(table.get(name := respell(name, table)), MutableMapping):
            table[name] = new_table(depth < len(key) or isinstance(value, dict))
        table = table[name]
    last = respell(key[-1], table)
    if isinstance(value, dict):
        table[last] = new_table(False)
        table[last].update(value)
    elif value is not None:
        table[last] = value
    elif last in table:
        del table[last]


def _without_empties(table: Json) -> Json:
    return {name: each for name, each in table.items() if each != {}}


def _has_comment(table: Any) -> bool:
    """A comment above the next heading is part of this table too, and would go with it."""
    return table is not None and "#" in tomlkit.dumps({"table": table})


def _at(table: Any, key: Sequence[str]) -> Any:
    for name in key:
        table = table.get(respell(name, table)) if isinstance(table, Mapping) else None
    return table
