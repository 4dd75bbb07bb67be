"""What a page may send, and what it is told of an error."""

import logging
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pinochle_rules import Outcome, PinochleError, PluginError
from pinochle_rules.table import limits
from pinochle_rules.words import printable

Json: TypeAlias = dict[str, Any]
Figure: TypeAlias = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
log = logging.getLogger(__name__)


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class AboutRules(_Strict):
    rules: str | Json
    """The text of a rules file, or the same as a table."""


class Change(_Strict):
    """Sets one key of a rules file, or with no value takes it out."""

    key: Annotated[list[str], Meta(min_length=1, max_length=8)]
    value: Any = None


class Edit(AboutRules):
    changes: list[Change] = []


class Player(_Strict):
    name: str
    bot: str | None = None


class NewTable(_Strict):
    players: list[Player]
    rules: str | Json | None = None
    record: str | None = None
    """The text of a record or a score sheet to carry on, in place of `rules` and `kind`."""
    kind: Literal["game", "sheet"] = "game"
    key: Annotated[str, Meta(min_length=32, max_length=64)] | None = None
    """The host's secret follows from it, so it is as hard to guess."""

    def __post_init__(self) -> None:
        if (self.rules is None) == (self.record is None):
            raise ValueError("Give either `rules` or a `record`")


class Join(_Strict):
    secret: str


class Request(_Strict, tag_field="type"):
    id: int = 0
    key: Annotated[str, Meta(min_length=1, max_length=64)] | None = None
    """A change that is sent again with the same key is not made again."""


class Ping(Request, tag="ping"):
    pass


class Act(Request, tag="act", kw_only=True):
    actions: Annotated[list[str], Meta(min_length=1, max_length=64)]
    revision: int
    game: int | None = None


class Hint(Request, tag="hint"):
    pass


class Forfeit(Request, tag="forfeit"):
    game: int | None = None


class Again(Request, tag="again", kw_only=True):
    game: int
    """The number of the game that is over."""


class Replay(Request, tag="replay", kw_only=True):
    game: int
    deal: int


class Review(Request, tag="review", kw_only=True):
    game: int
    deal: int


class Describe(Request, tag="rules"):
    pass


class Record(Request, tag="record"):
    game: int | None = None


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


class SeatMeld(_Strict, omit_defaults=True):
    """One player's meld: its total, its melds by name, and the cards if they were tapped in."""

    meld: Figure | None = None
    melds: Annotated[list[Annotated[str, Meta(max_length=60)]], Meta(max_length=32)] = []
    cards: list[str] = []


class InPlay(_Strict):
    """What has been entered of a deal that is not yet scored."""

    seats: list[SeatMeld]
    step: Literal["bid", "meld", "counters"] = "bid"
    outcome: Outcome = "played"
    dealer: int | None = None
    bidder: int | None = None
    bid: Figure | None = None
    trump: Literal["S", "H", "D", "C"] | None = None
    declared: list[str] = []
    facts: Json = {}
    counters: list[Figure | None] = []
    tricks: list[Figure | None] = []
    buried: Figure | None = None


class Draft(Request, tag="draft", kw_only=True):
    """Stores the deal in play, or with none drops it. The revision does not rise."""

    revision: int
    in_play: InPlay | None


class Write(Request, tag="write", kw_only=True):
    """Adds a row to a score sheet. With a `number` it replaces that row, or removes it."""

    revision: int
    number: int | None = None
    deal: DealEntry | None = None
    adjustment: AdjustmentEntry | None = None
    insert: bool = False
    """The row takes that `number`, and later ones move down."""
    seats: list[SeatMeld] | None = None


AnyRequest: TypeAlias = (
    (Ping | Describe | Record | Again | Delete)
    | (Act | Hint | Forfeit | Seat | Replay | Review)
    | (Count | Draft | Write)
)


class _Numbered(Struct):
    id: int = 0


def read(data: str | bytes, kind: Any, most: int = limits.MESSAGE_BYTES) -> Any:
    limits.check_size(data, most)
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
