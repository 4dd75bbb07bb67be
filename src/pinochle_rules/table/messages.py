"""The messages between the table's server and its clients. All of them are JSON.

**Links.** Each table has secrets, which its links carry: one for the host, one for the onlookers
and, in a game, one for each seat. The host of a score sheet is its score keeper.

**Joining.** A client opens the WebSocket `/api/socket`, and sends `{"secret": ...}` within 10
seconds. It may then send requests. Each message from the server has a `type` of `state`, `reply` or
`refusal`. A `refusal` has an `error`, and the server then closes the socket: with the code 1008 if
it is no use to try again, and otherwise with 1013.

**Requests.** A request has a `type`, and a number of the client's choosing as its `id`. Its `reply`
has the same `id`, and either a `result` or an `error`. The result is null unless the request's
description says otherwise. A request with an unknown field is refused, but later versions may add
fields to what the server sends.

**Keys.** A request may have a `key` of up to 64 characters, which makes it safe to send again after
a lost connection. A table remembers the keys of the last 32 changes that had one. If the same link
sends one of those again, it gets the same reply and nothing changes.

**Errors.** An `error` has a `code`, a `message`, a `plugin` and `values`, as
`PinochleError.to_dict()` gives them. For a fault in rules, its `key` names the option. An HTTP
route that fails replies with `{"error": ...}` and a status of 400 or above. Going past one of the
server's limits gives `too_fast`, `too_many_pages`, `too_many_tables`, `too_slow` for a late secret,
`bad_name` for a long name, or else `too_large`. A message of four times the allowed size closes its
socket with the code 1009.

**States.** The server sends a `state` when a client joins and after each change, though a slow
client may get only the latest. Each has the id of the `table`, the link's `role` (`host`, `seat` or
`onlooker`), its `seat` or null, and a `kind`. If the kind is `closed`, the table cannot be opened,
and a `notice` says why, but its host can still ask for the `record`. The kinds
`game` and `sheet` both have these fields:

- `title` is the name of the rules, `names` has the players, and `sides` has the seats of each side.
- `look` has what a page needs to draw the table, such as its words and the direction of play.
- `game` is the number of the current game, from 1. `results` says how each earlier one ended.
- `outlook` is null until the meld is known. It then has the sides in the bidder's `team`, what that
  team `needs` to make the bid, and in `lost`, for each side, why its meld cannot count.
- `final_payments` has what the end of the game has moved in the ledgers.
- `links` has the secrets of the `seats` and the `onlooker`. Only the host is sent it.

The state of a `game` also has these:

- `view` is the view of the link's seat, or an onlooker's, and `events` has the events since the
  last state. A view's `revision` and an event's `seq` start again with each new game.
- `players` has each seat's `name`, its `bot` or null, and whether its link is `present`.
- `at_once` is how many cards may be passed or buried together.
- `notice` is null, or a sentence about a bot that has failed.

The state of a `sheet` also has these:

- `rows`, `scores`, `target`, `ledgers`, `winners` and `end_reason` are those of the score sheet.
  Each row also has the `entry` that it was written with, and its `seats`.
- `dealer_due` is the seat whose turn it is to deal, or null if the rows do not tell. Each row has
  its own too, which is null up to the first deal.
- `revision` rises with each `write`, and with each new game.
- `form` says what a score keeper must be asked under these rules.
- `in_play` is the deal that has been begun with `draft` and not yet scored, or null. `drafts`
  counts the changes to it, and `scored` the deals that have taken its place.
"""

import logging
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pinochle_rules import Outcome, PinochleError, PluginError
from pinochle_rules.table import limits
from pinochle_rules.words import printable

Json: TypeAlias = dict[str, Any]
Figure: TypeAlias = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
_Names: TypeAlias = Annotated[list[Annotated[str, Meta(max_length=60)]], Meta(max_length=32)]
log = logging.getLogger(__name__)


class _Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


def _check_rules(rules: str | Json | None) -> None:
    limits.check_rules_size(rules if isinstance(rules, str) else write(rules))


class AboutRules(_Strict):
    """The body of `POST /api/rules`: `rules` as the text of a rules file, or as an object."""

    rules: str | Json

    def __post_init__(self) -> None:
        _check_rules(self.rules)


class Change(_Strict):
    """One change to a rules file.

    `key` is the path of an option, as in `["game", "target"]`. The option is set to `value`, or
    taken out if that is null. With the key `["plugins", NAME]`, true or false switches that house
    rule on or off. With `remove`, an entry of a table goes even if the rules inherit it.

    The key `["rule", NAME]` is an own rule. An object adds it and a text renames it, unless that
    name is taken. True or false switches it on or off, and `remove` takes it out of the text.
    """

    key: Annotated[list[str], Meta(min_length=1, max_length=8)]
    value: Any = None
    remove: bool = False


class Edit(AboutRules):
    """The body of `POST /api/edit`: `rules` as text or as an object, and the `changes` to make.

    `start` is optionally the text that the rules began as, such as that of a real table. An option
    that is set to null then goes back to what that has.
    """

    changes: list[Change] = []
    start: str | None = None

    def __post_init__(self) -> None:
        _check_rules(self.rules)
        _check_rules(self.start)
        limits.check_size(write(self.changes), limits.MESSAGE_BYTES)


class Search(_Strict):
    """The body of `POST /api/search`: the `words`, and the `variant` whose rules to look in.

    With no variant, it looks among the recipes alone.
    """

    words: Annotated[str, Meta(max_length=200)]
    variant: str | None = None


class Share(_Strict):
    """The body of `POST /api/share`: either the `text` of rules, or a link's `packed` part."""

    text: str | None = None
    packed: str | None = None

    def __post_init__(self) -> None:
        if (self.text is None) == (self.packed is None):
            raise ValueError("Give either `text` or `packed`")


class Code(_Strict):
    """The body of `POST /api/qr`: a `link`."""

    link: str


class Player(_Strict):
    """A player at a new table: a `name`, and the name of a `bot` or null for a person."""

    name: str
    bot: str | None = None


class NewTable(_Strict):
    """The body of `POST /api/tables`. It has the `players` by seat, and `rules` or a `record`.

    `rules` is the text of a rules file, or the same as an object. `kind` then says whether the
    server deals a `game` or keeps a `sheet` for real cards. `record` is the text of a record or a
    score sheet to carry on, and the players must have the names that it has.

    `key` is optional, and has 32 to 64 characters. A second request with the same key gets the same
    table and secrets, so make the key at random and keep it secret.
    """

    players: list[Player]
    rules: str | Json | None = None
    record: str | None = None
    kind: Literal["game", "sheet"] = "game"
    key: Annotated[str, Meta(min_length=32, max_length=64)] | None = None

    def __post_init__(self) -> None:
        if (self.rules is None) == (self.record is None):
            raise ValueError("Give either `rules` or a `record`")
        _check_rules(self.rules)


class Join(_Strict):
    """The first message on a socket, and the body of `POST /api/summary`: a link's `secret`."""

    secret: str


class Request(_Strict, tag_field="type"):
    """What every request on a socket has."""

    id: int = 0
    key: Annotated[str, Meta(min_length=1, max_length=64)] | None = None


class Ping(Request, tag="ping"):
    """Checks that the connection is alive. Any link may send it, and it is answered at once."""


class Act(Request, tag="act", kw_only=True):
    """Takes one or more `actions`, given as text. Only a seat may send it.

    `revision` is that of the view in which they were chosen, and `game` is optionally the number of
    the game. If either is out of date, the error is `stale`. The result has the new `revision`, and
    comes once the move is stored.
    """

    actions: Annotated[list[str], Meta(min_length=1, max_length=64)]
    revision: int
    game: int | None = None


class Hint(Request, tag="hint"):
    """Asks what the bot `search` would do. Only the seat whose turn it is may send it.

    The result has the `actions` to take, the `revision` that they are for, and `reasons` as
    sentences. Its `worths` lists that choice and a few of the next best, each as an `action`
    with the fields of a `Worth`, and `verdict` is a sentence on how they compare. If there is
    nothing to compare, the list is empty and the verdict is null.
    """


class Forfeit(Request, tag="forfeit"):
    """Gives up the game for the sender's side. Only a seat may send it.

    If `game` is given and is not the number of the current game, the error is `stale`.
    """

    game: int | None = None


class Abandon(Request, tag="abandon", kw_only=True):
    """Ends the game with no winners. Only the host may send it.

    If `game` is not the number of the current game, the error is `stale`.
    """

    game: int


class Again(Request, tag="again", kw_only=True):
    """Starts the next game, with the same rules, players and links. A seat or the host may send it.

    `game` is the number of the game that is over. If someone else has already started the next one,
    nothing happens.
    """

    game: int


class Replay(Request, tag="replay", kw_only=True):
    """Asks for one `deal` of a finished `game`, with every hand open.

    A seat or the host may send it, and both numbers count from 1. The result has the `steps`, which
    are the position as dealt and after each action. It also has the deal's `row` of the score sheet
    or null, and the number of `deals` in the game.
    """

    game: int
    deal: int


class Review(Request, tag="review", kw_only=True):
    """Asks for the sender's mistakes in one `deal` of a finished `game`. Only a seat may send it.

    The result has how many `choices` were judged, how many were `skipped`, and the `mistakes`. Each
    mistake is as in `pinochle review --json`, but in place of `position` it has `where`, as in
    "Deal 2, trick 5". `is_swayed_by_score` is true if its `points` do not tell what it cost.
    """

    game: int
    deal: int


class Describe(Request, tag="rules"):
    """Asks for the table's rules. Any link may send it. The result is as for `POST /api/rules`."""


class Record(Request, tag="record"):
    """Asks for the record or the score sheet of the current game, or of an earlier `game`.

    Any link may ask for a score sheet. A record shows every hand, so a seat may ask for it only
    once that game is over, and an onlooker never. The result has the text as `toml`.
    """

    game: int | None = None


class Seat(Request, tag="seat", kw_only=True):
    """Gives a `seat` of a game to a `bot`, or with null to a person. Only the host may send it."""

    seat: int
    bot: str | None


class Rename(Request, tag="rename", kw_only=True):
    """Gives a `seat` of a game another `name`. That seat or the host may send it."""

    seat: int
    name: str


class Delete(Request, tag="delete"):
    """Deletes the table and all its games for good. Only the host may send it.

    Every client at the table then gets a `refusal`.
    """


class Count(Request, tag="count", kw_only=True):
    """Counts the meld in a hand of `cards`, with `trump` if given. Any link of a sheet may send it.

    The result has the `total` and the `melds`, and `needs_trump` if no trump was given and some
    trump would change the total. With the names of `melds` in place of cards, the result has only
    the `total` that they come to in one hand.
    """

    cards: list[str] = []
    trump: str | None = None
    melds: _Names | None = None


class Appraise(Request, tag="appraise", kw_only=True):
    """Says what a hand of `cards` is worth before the auction. Any link of a sheet may send it.

    The result's `trumps` has each `trump`, with the hand's `meld` and its `chances` from 0 to 1, as
    `bots.appraise` gives them. There is one chance for each of the result's `bids`, or none at all.
    """

    cards: list[str]


class DealEntry(_Strict):
    """A deal for a score sheet. Its fields are the arguments of `ScoreSheet.add`."""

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
    ended_by: str | None = None


class Trial(AboutRules):
    """The body of `POST /api/score`: `rules`, a `deal`, and optionally the `scores` before it."""

    deal: DealEntry
    scores: list[int] | None = None


class AdjustmentEntry(_Strict):
    """A penalty or a bonus. Its fields are the arguments of `ScoreSheet.adjust`."""

    side: int
    points: int
    reason: str


class Laid(_Strict):
    """`cards` that were laid together in a game with a stock, and their `meld` and `melds`."""

    cards: list[str]
    meld: Figure
    melds: _Names


class SeatMeld(_Strict, omit_defaults=True):
    """One player's meld: its total as `meld`, the names of its `melds`, and the hand's `cards`.

    All are optional. Only the host is sent the cards again. In a game with a stock, `laid` has a
    `Laid` for each part of the total that was counted, so that it can be counted again.
    """

    meld: Figure | None = None
    melds: _Names = []
    cards: list[str] = []
    laid: Annotated[list[Laid], Meta(max_length=32)] = []


class InPlay(_Strict):
    """What a score keeper has entered so far of a deal that is not yet scored.

    `seats` has a `SeatMeld` for each player. `step` is the part of the form that has been reached:
    `bid`, `meld` or `counters`. The other fields are as in `DealEntry`, with null for a figure that
    is not yet known.
    """

    seats: list[SeatMeld]
    step: Literal["bid", "meld", "counters"] = "bid"
    outcome: Outcome = "played"
    ended_by: Annotated[str, Meta(max_length=200)] | None = None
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
    """Stores the deal `in_play`, or drops it if that is null. Only a sheet's host may send it.

    `revision` must be the sheet's current one, or the error is `stale`. The result has the same
    `revision`, since a draft does not raise it. Give the state's `drafts` too, and a deal in play
    that another client has changed since then is not replaced: the error is `stale`.
    """

    revision: int
    in_play: InPlay | None
    drafts: int | None = None


class Write(Request, tag="write", kw_only=True):
    """Adds, replaces, inserts or removes a row of a score sheet. Only its host may send it.

    - A `deal` or an `adjustment` alone is added at the end. Adding a deal drops the deal in play.
    - With a `number`, it replaces that row. If `insert` is true, it goes before that row instead.
    - A `number` with neither removes that row.

    `seats` optionally has a `SeatMeld` for each player, to keep with the row. `revision` must be
    the sheet's current one, or the error is `stale`. So must `drafts`, if it is given. The result
    has the new `revision`.
    """

    revision: int
    drafts: int | None = None
    number: int | None = None
    deal: DealEntry | None = None
    adjustment: AdjustmentEntry | None = None
    insert: bool = False
    seats: list[SeatMeld] | None = None


AnyRequest: TypeAlias = (
    (Ping | Describe | Record | Again | Delete)
    | (Act | Hint | Forfeit | Abandon | Seat | Rename | Replay | Review)
    | (Count | Appraise | Draft | Write)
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
        who = "The table"
    message = f"{who} has failed, and nothing has changed. The log gives the cause."
    return told(PinochleError(message, getattr(error, "code", "server_failed")))
