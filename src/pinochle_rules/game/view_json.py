"""A view as JSON: plain for an app to read, or whole for another process to load."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from hashlib import sha256
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

import msgspec

from pinochle_rules.core.errors import PinochleError, PluginError, RecordError
from pinochle_rules.core.frozen import EMPTY, freeze
from pinochle_rules.core.log import Move, PendingEvent
from pinochle_rules.core.sight import KnownState, name_of
from pinochle_rules.core.starting import need_rules
from pinochle_rules.core.text.phrases import printable, quote
from pinochle_rules.core.to_json import json_schema, to_json
from pinochle_rules.fileio import limits
from pinochle_rules.game.tagged_json import Tagger
from pinochle_rules.game.viewing import Hand
from pinochle_rules.rules.rules import Rules

if TYPE_CHECKING:
    from pinochle_rules.game.game import View

V = TypeVar("V", bound="View")
FORMAT = 1
# The field of `View` for each key that is written with its values' types, by `Tagger`.
_TAGGED = {
    "meld": "meld",
    "tricks": "tricks",
    "facts": "facts",
    "ledgers": "ledgers",
    "sheet": "sheet",
    "prompt_sentence": "_prompt",
    "log": "_seen",
    "pile_kinds": "_piles",
    "earlier_events": "_earlier_events",
}
_NOT_IN_KEY = ("names", "revision", "_seen", "_earlier_events")
_MEND = "Use the whole text of view.dumps(), unchanged."


def to_dict(view: View) -> dict[str, Any]:
    return dict(to_json({name: getattr(view, name) for name in _attributes(type(view))}))


def schema(kind: type[View]) -> dict[str, Any]:
    whole = json_schema(msgspec.defstruct("View", list(_attributes(kind).items())))
    for each in whole["$defs"].values():
        if "properties" in each:  # A field with a default is sent like any other.
            each["required"] = [*each["properties"]]
    return whole


def dumps(view: View) -> str:
    tagger = Tagger(view.rules)
    data = {"format": FORMAT, "rules": view.rules._settings.digest}
    data |= {name: getattr(view, name) for name in _plain_fields(type(view))}
    try:
        data |= {key: tagger.write(getattr(view, name)) for key, name in _TAGGED.items()}
    except LookupError as error:
        message = f"A plugin has put a {error} in this deal. Use text, whole numbers and cards."
        raise PluginError(printable(message), "bad_answer") from None
    data["state"] = _written_state(view, tagger)
    data = msgspec.to_builtins(data, enc_hook=str)
    return msgspec.json.encode(data | {"checksum": _checksum(data)}).decode()


def loads(kind: type[V], text: str | bytes, rules: Rules) -> V:
    need_rules(rules)
    plain = _plain_fields(kind)
    data = _checked(text, plain)
    if data["rules"] != rules._settings.digest:
        words = (
            "was made under other rules. Give rules= the game's own, as rules.to_toml() has them."
        )
        raise RecordError(f"That view {words}", "wrong_rules")
    tagger = Tagger(rules)
    try:
        fields = {x: msgspec.convert(data[x], plain[x], dec_hook=_from_text) for x in plain}
        fields |= {name: tagger.read(data[key]) for key, name in _TAGGED.items()}
        fields |= {"hand": Hand(fields["hand"]), "shown": freeze(data["shown"]) or EMPTY}
        of_deal, of_game, left_out = tagger.read(data["state"])
        fields["_state"] = KnownState(_by_type(of_deal), _by_type(of_game), dict(left_out))
    except (PinochleError, LookupError, TypeError, ValueError, AttributeError) as error:
        words = f"does not fit the plugins here ({type(error).__name__}: {error})"
        raise _damaged(words, "Use the same version of each on both sides.") from None
    return kind(**fields, rules=rules)


def key(view: View) -> str:
    """A digest of all that the seat knows, without the names and the revision."""
    names = (*_plain_fields(type(view)), *_TAGGED.values())
    known = [getattr(view, name) for name in names if name not in _NOT_IN_KEY]
    log = [_for_key(entry, previous) for previous, entry in pairwise((None, *view._seen))]
    *state, left_out = _written_state(view, Tagger(view.rules))
    if left_out:  # State that JSON cannot hold must still tell two views apart.
        values = (*view._state.of_deal.values(), *view._state.of_game.values())
        state.append(sorted(map(repr, values)))
    parts = [known, log, state]
    return sha256(msgspec.json.encode(parts, enc_hook=str, order="sorted")).hexdigest()[:32]


def _for_key(entry: object, previous: object) -> object:
    """An entry of the log without the details that a sample makes up, which keys must ignore."""
    if type(entry) is PendingEvent and entry.to and entry.cards:
        is_of_a_move = type(previous) is Move and previous.cards == entry.cards
        if entry.type == "hand" or is_of_a_move:
            return entry.type, entry.seat, entry.cards
    if type(entry) is tuple:
        seat, action = entry
        if action.verb in ("play", "meld"):
            return seat  # The event that follows has the cards.
    return entry


def _written_state(view: View, tagger: Tagger) -> list[Any]:
    """Three lists: the deal's public state, the game's, and the classes that JSON cannot hold.

    Secret classes are not named, since even having one may be a secret.
    """
    state, left_out = view._state, {}
    written: list[Any] = [[], []]
    for values, kept in zip(written, (state.of_deal, state.of_game), strict=True):
        for kind in sorted(kept, key=lambda kind: (kind.__qualname__, kind.__module__)):
            try:
                values.append(tagger.write(kept[kind]))
            except LookupError:
                left_out[name_of(kind)] = kind in state.of_game
    return [*written, tagger.write([*left_out.items()])]


def _by_type(values: Iterable[object]) -> dict[type, object]:
    return {type(each): each for each in values}


def _checked(text: str | bytes, plain: Iterable[str]) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise _damaged(f"must be text, not {type(text).__name__}")
    if len(text) > limits.FILE_BYTES:
        raise _damaged(f"has over {limits.FILE_BYTES:,} characters")
    try:
        data = msgspec.json.decode(text, type=dict[str, Any])
        is_whole = data.pop("checksum", None) == _checksum(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise _damaged(f"cannot be read ({error})") from None
    if "format" not in data:
        raise _damaged("has no format, and may have come from view.to_dict()")
    if data["format"] != FORMAT:
        words = f"has format {quote(data['format'])}, and this version reads format {FORMAT}"
        raise _damaged(words, "Use the same version of pinochle-rules on both sides.")
    if missing := [x for x in ("rules", *plain, *_TAGGED, "state") if x not in data]:
        raise _damaged(f"has no {quote(missing[0])}")
    if not is_whole:
        raise _damaged("has been changed on the way, as its checksum does not fit")
    return data


def _checksum(data: Mapping[str, Any]) -> str:
    """It stays the same if a service on the way sorts the keys, or writes 1.0 as 1."""
    canonical = re.sub(rb"\.0(?=[,\]}])", b"", msgspec.json.encode(data, order="sorted"))
    return sha256(canonical).hexdigest()[:16]


@cache
def _attributes(kind: type[View]) -> dict[str, Any]:
    """The type of each public field and property but `rules`, by its name."""
    hints = get_type_hints(kind)
    members = {name: x for each in reversed(kind.__mro__) for name, x in vars(each).items()}
    for name, member in members.items():
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            hints[name] = getter.__annotations__["return"]
    return {name: hint for name, hint in hints.items() if name != "rules" and name[0] != "_"}


@cache
def _plain_fields(kind: type[View]) -> dict[str, Any]:
    """The type of each field that travels just as `to_dict` gives it."""
    fields = [name for name in kind.__struct_fields__ if name not in _TAGGED.values()]
    return {name: hint for name, hint in _attributes(kind).items() if name in fields}


def _from_text(kind: type, text: object) -> object:
    return kind(text)


def _damaged(words: str, mend: str = _MEND) -> RecordError:
    return RecordError(printable(f"That view {words[:200]}. {mend}"), "bad_view")
