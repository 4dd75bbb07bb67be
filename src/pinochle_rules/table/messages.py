"""What a page may send, and what it is told of an error."""

import logging
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pinochle_rules import Outcome, PinochleError, PluginError
from pinochle_rules.table import limits
from pinochle_rules.words import printable

Json: TypeAlias = dict[str, Any]
log = logging.getLogger(__name__)


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class AboutRules(_Strict):
    rules: str | Json
    """The text of a rules file, or the same as a table."""


class Player(_Strict):
    name: str
    bot: str | None = None


class NewTable(AboutRules):
    players: list[Player]
    kind: Literal["game", "sheet"] = "game"


class Join(_Strict):
    secret: str


class Request(_Strict, tag_field="type"):
    id: int = 0


class Act(Request, tag="act", kw_only=True):
    actions: Annotated[list[str], Meta(min_length=1, max_length=64)]
    revision: int


class Hint(Request, tag="hint"):
    pass


class Forfeit(Request, tag="forfeit"):
    pass


class Describe(Request, tag="rules"):
    pass


class Record(Request, tag="record"):
    pass


class Seat(Request, tag="seat", kw_only=True):
    seat: int
    bot: str | None


class Delete(Request, tag="delete"):
    pass


class Count(Request, tag="count", kw_only=True):
    cards: list[str]
    trump: str | None = None


class DealEntry(_Strict):
    outcome: Outcome = "played"
    bidder: int | None = None
    bid: int | None = None
    trump: str | None = None
    meld: list[int] | None = None
    counters: list[int] | None = None
    tricks: list[int] | None = None
    buried: int = 0
    declared: list[str] = []
    dealer: int | None = None
    melds: list[list[str]] | None = None
    facts: Json | None = None


class AdjustmentEntry(_Strict):
    side: int
    points: int
    reason: str


class Write(Request, tag="write", kw_only=True):
    """Adds a row to a score sheet. With a `number` it replaces that row, or removes it."""

    revision: int
    number: int | None = None
    deal: DealEntry | None = None
    adjustment: AdjustmentEntry | None = None


AnyRequest: TypeAlias = Act | Hint | Forfeit | Describe | Record | Seat | Delete | Count | Write


class _Numbered(Struct):
    id: int = 0


def read(data: str | bytes, kind: Any) -> Any:
    if len(data if isinstance(data, bytes) else data.encode()) > limits.MESSAGE_BYTES:
        raise limits.too_large()
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = printable(str(error)[:200]).replace("`$.", "`")
        raise PinochleError(f"That message cannot be read: {cause}.", "bad_message") from None


def number_of(data: str | bytes) -> int:
    """The id of a request, so that even one that is refused unread gets its reply."""
    try:
        return msgspec.json.decode(data, type=_Numbered).id
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return 0


def write(message: object) -> bytes:
    return msgspec.json.encode(message, enc_hook=str)


def not_for_this_link(what: str) -> PinochleError:
    return PinochleError(f"This link cannot {what}.", "wrong_link")


def told(error: Exception) -> Json:
    """What a page may hear of an error. A plugin's failure can name cards and files."""
    if isinstance(error, PinochleError) and not isinstance(error, PluginError):
        return error.to_dict() | {"key": error.values.get("key")}
    if isinstance(error, PluginError):
        log.error("%s", printable(str(error)))
        who = f'The house rule "{error.plugin}"' if error.plugin else "A house rule"
    else:
        log.error("A request has failed.", exc_info=error)
        who = "The server"
    message = f"{who} has failed, and nothing has changed. The server's log gives the cause."
    return told(PinochleError(message, getattr(error, "code", "server_failed")))
