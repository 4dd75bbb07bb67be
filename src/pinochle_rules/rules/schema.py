"""The JSON Schema of a rules file, generated from the types of the options."""

import ast
import inspect
import json
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import MISSING, is_dataclass
from functools import lru_cache
from importlib import import_module
from itertools import pairwise
from typing import Any, TypeAlias

from pinochle_rules.core.errors import PinochleError, plugin_failure
from pinochle_rules.core.to_json import DRAFT, json_schema
from pinochle_rules.rules.catalogue import catalogue
from pinochle_rules.rules.finder import Finder
from pinochle_rules.rules.meld_tables import meld_names
from pinochle_rules.rules.options import INHERIT, default_of, fields_of, to_table
from pinochle_rules.rules.plugin import OWN_RULES, PARTS, Plugin, options_class
from pinochle_rules.rules.scale import TENS, has_scale, scaled

Schema: TypeAlias = dict[str, Any]
_TEXT = {"type": "string"}


def rules_schema(supplied: Iterable[object]) -> Schema:
    """A file that `extends` may have any variant's tables. One with a `variant` has its own."""
    listed: defaultdict[str, list[str]] = defaultdict(list)
    for listing in catalogue():
        listed[listing.kind].append(listing.name)
    names = (*listed["variant"], *listed["plugin"])
    finder = Finder(supplied)
    installed = [finder.find(name, "variant", "plugin") for name in names]
    found = {x.name: x for x in installed if isinstance(x, Plugin)} | finder.supplied
    choices = _choices(listed["meld table"])
    variants = {name: _options(each, choices) for name, each in found.items() if each.is_variant}
    switch = {"type": "boolean", "default": True, "description": "False switches the rule off."}
    house = {name: _options(each, choices) for name, each in found.items() if not each.is_variant}
    for name, table in house.items():
        table["properties"]["enabled"] = switch
        table |= {"x-part": found[name].part, "x-keywords": [*found[name].keywords]}
    house = dict(sorted(house.items(), key=lambda each: PARTS.index(each[1]["x-part"])))
    own: Schema = {
        "name": _TEXT | {"description": "What the table is called."},
        "variant": {"enum": [*variants], "description": "The variant that is played."},
        "extends": _TEXT
        | {
            "description": "A variant, a preset or the path of a rules file to start from.",
            "examples": [*variants, *listed["preset"]],
        },
        "plugins": _table(house) | {"description": "A table here switches a house rule on."},
        "rule": _own_rules(switch),
    }
    tables = _either(list(variants.values()))["properties"]
    # A chain, since Taplo completes no table's name in a schema that has allOf.
    chain: Schema = {}
    for name, variant in reversed(variants.items()):
        variant["properties"] |= dict.fromkeys(own, True)
        is_named = {"properties": {"variant": {"const": name}}, "required": ["variant"]}
        rest = chain or {"required": ["extends"]}
        chain = {"if": is_named, "then": {"$ref": f"#/$defs/{name}"}, "else": rest}
    title = "A pinochle rules file"
    return {**DRAFT, "title": title, **_table(own | tables), **chain, "$defs": variants}


def _own_rules(switch: Schema) -> Schema:
    rule = _of_options(import_module(f"{OWN_RULES}.options").Options, None, {})
    rule["properties"]["enabled"] = switch
    notes: Schema = import_module(f"{OWN_RULES}.reference").notes()
    about = "The table's own rules, each under a name of your choosing."
    return {"type": "object", "additionalProperties": rule, "description": about, **notes}


def _either(schemas: list[Schema]) -> Schema:
    """What any of several variants allows. A default is kept only if they agree on it."""
    if all(each.get("additionalProperties") is False for each in schemas):
        keys: dict[str, list[Schema]] = {}
        for each in schemas:
            for name, key in each["properties"].items():
                keys.setdefault(name, []).append(key)
        return _table({name: _either(some) for name, some in keys.items()})
    if all(each == schemas[0] for each in schemas):
        return schemas[0]
    bare = [{key: x for key, x in each.items() if key != "default"} for each in schemas]
    return bare[0] if all(each == bare[0] for each in bare) else {"anyOf": bare}


def _options(plugin: Plugin, choices: Mapping[str, Schema]) -> Schema:
    try:
        table = _of_options(options_class(plugin), None, choices)
        return table | {"description": plugin.summary}
    except PinochleError:
        raise
    except Exception as error:
        raise plugin_failure(plugin.name, "its Options", error) from error


def _table(keys: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": dict(keys), "additionalProperties": False}


def _of_options(
    kind: type, base: object, choices: Mapping[str, Schema], prefix: str = ""
) -> Schema:
    """The schema of a dataclass. No key is required, as the file that is extended may have it."""
    keys, docs = {}, _field_docs(kind)
    for name, (field, hint) in fields_of(kind).items():
        default = default_of(field) if base is None else getattr(base, name)
        if isinstance(hint, type) and is_dataclass(hint):
            inner = None if default is MISSING else default
            schema = _of_options(hint, inner, choices, f"{prefix}{name}.")
        else:
            schema = _inline(json_schema(hint)) | choices.get(prefix + name, {})
            del schema["$schema"]
            if default is not MISSING and default is not None:
                schema["default"] = to_table(default)
            if "additionalProperties" in schema:
                _allow_inherit(schema)
        if name in docs:
            # The first paragraph is for forms and lists. An editor has room for the rest.
            first, *rest = docs[name].split("\n\n")
            schema["description"] = "\n\n".join([" ".join(first.split()), *rest])
        if "default" in schema and has_scale(default, hint):
            in_tens = scaled(default, hint, TENS)
            note = f"In a game in tens, the default is {json.dumps(to_table(in_tens))}."
            schema["description"] = f"{schema.get('description', '')}\n\n{note}".strip()
        keys[name] = schema
    return _table(keys)


def _allow_inherit(table: Schema) -> None:
    table["patternProperties"] = {f"^{INHERIT}$": {"type": "boolean"}}
    if "enum" in (names := table.get("propertyNames", {})):
        names["enum"] = [*names["enum"], INHERIT]


def _choices(meld_tables: list[str]) -> dict[str, Schema]:
    """The parts of the schema that depend on which meld tables are installed, by their key."""
    values = {name: {"type": "integer", "minimum": 0} for name in meld_names(meld_tables)}
    return {"meld.table": {"enum": meld_tables}, "meld.values": {"properties": values}}


def _inline(schema: Any, defined: Schema | None = None) -> Any:
    """A schema with its references written out, as they would clash with another plugin's."""
    if defined is None:
        defined = schema.pop("$defs", {})
    if isinstance(schema, list):
        return [_inline(each, defined) for each in schema]
    if not isinstance(schema, dict):
        return schema
    target = defined[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return {k: _inline(each, defined) for k, each in (target | schema).items() if k != "$ref"}


@lru_cache(maxsize=256)
def _field_docs(kind: type) -> Mapping[str, str]:
    """The text that stands under each field, which Python itself does not keep."""
    docs = {}
    for each in reversed(kind.__mro__):
        with suppress(OSError, TypeError, SyntaxError):  # It has no source file.
            (node,) = ast.parse(textwrap.dedent(inspect.getsource(each))).body
            for pair in pairwise(getattr(node, "body", ())):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        docs[name] = inspect.cleandoc(text)
    return docs
