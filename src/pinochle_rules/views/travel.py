"""A view as JSON for another process, and back. It is a message, and no stored format."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar, get_type_hints

import msgspec

from pinochle_rules.arguments import need_rules
from pinochle_rules.config import limits
from pinochle_rules.core.errors import PinochleError, PluginError, RecordError
from pinochle_rules.core.frozen import EMPTY, freeze
from pinochle_rules.core.log import Move, PendingEvent
from pinochle_rules.core.view import KnownState, View, name_of
from pinochle_rules.drawing.html import Hand
from pinochle_rules.rules import Rules
from pinochle_rules.text.phrases import printable, quote
from pinochle_rules.views.tagged import Tagger

V = TypeVar("V", bound=View)
FORMAT = 1
# By its key, each field that may hold a sentence or a plugin's value. The rest are as in `to_dict`.
_TAGGED = {name: name for name in ("meld", "tricks", "facts", "ledgers", "sheet")}
_TAGGED |= {"prompt_sentence": "_prompt"}
_TAGGED |= {"log": "_seen", "pile_kinds": "_piles", "earlier_events": "_earlier_events"}
_PLAIN = [x for x in View.__struct_fields__ if x not in (*_TAGGED.values(), "rules", "_state")]
_NO_PART = ("names", "revision", "_seen", "_earlier_events")
_MEND = "Use the whole text of view.dumps(), unchanged."


def dumps(view: View, rules: Rules) -> str:
    tagger = Tagger(rules)
    data = {"format": FORMAT, "rules": rules._digest}
    data |= {name: getattr(view, name) for name in _PLAIN}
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
    data = _checked(text)
    if data["rules"] != rules._digest:
        words = (
            "was made under other rules. Give rules= the game's own, as rules.to_toml() has them."
        )
        raise RecordError(f"That view {words}", "wrong_rules")
    tagger, hints = Tagger(rules), _hints()
    try:
        fields = {x: msgspec.convert(data[x], hints[x], dec_hook=_from_text) for x in _PLAIN}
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
    known = [getattr(view, name) for name in (*_PLAIN, *_TAGGED.values()) if name not in _NO_PART]
    log = [*map(_essence, view._seen, (None, *view._seen))]
    parts = [known, log, _written_state(view, Tagger(view.rules))]
    return sha256(msgspec.json.encode(parts, enc_hook=str, order="sorted")).hexdigest()[:32]


def _essence(entry: object, previous: object) -> object:
    """Leaves out what a sample cannot know of another seat's past, where the rest tells it."""
    if type(entry) is PendingEvent and entry.to and entry.cards:
        is_of_a_move = type(previous) is Move and previous.cards == entry.cards
        if entry.type == "hand" or is_of_a_move:
            return entry.type, entry.seat, entry.cards
    return entry[0] if type(entry) is tuple and entry[1].verb in ("play", "meld") else entry


def _written_state(view: View, tagger: Tagger) -> list[Any]:
    """The public state of the deal and of the game, and the classes that JSON cannot hold.

    Whether a secret has been kept may itself be one, so nothing is said of those.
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


def _checked(text: str | bytes) -> dict[str, Any]:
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
    if missing := [x for x in ("rules", *_PLAIN, *_TAGGED, "state") if x not in data]:
        raise _damaged(f"has no {quote(missing[0])}")
    if not is_whole:
        raise _damaged("has been changed on the way, as its checksum does not fit")
    return data


def _checksum(data: Mapping[str, Any]) -> str:
    """A service on the way may put keys in another order, and write 1.0 as 1."""
    canonical = re.sub(rb"\.0(?=[,\]}])", b"", msgspec.json.encode(data, order="sorted"))
    return sha256(canonical).hexdigest()[:16]


@cache
def _hints() -> dict[str, Any]:
    return get_type_hints(View)


def _from_text(kind: type, text: object) -> object:
    return kind(text)


def _damaged(words: str, mend: str = _MEND) -> RecordError:
    return RecordError(printable(f"That view {words[:200]}. {mend}"), "bad_view")
