"""Each player's meld and the deal in play, which a sheet's file carries in its `meta`."""

from msgspec import Struct
from msgspec.structs import replace

from pinochle_rules import IllegalAction, PinochleError, Row, Rules, ScoreSheet
from pinochle_rules.table import limits, messages
from pinochle_rules.table.messages import InPlay, Laid, SeatMeld
from pinochle_rules.table.stored import Notes

_KEY = "pinochle_serve"


class _Carried(Struct):
    """It is kept as JSON, since TOML has no null for a box that is still empty."""

    seats: list[list[SeatMeld] | None]
    in_play: InPlay | None = None


def seats_by_row(sheet: ScoreSheet, notes: Notes) -> list[list[SeatMeld] | None]:
    return [*notes.seats, *[None] * len(sheet.rows)][: len(sheet.rows)]


def dumps(sheet: ScoreSheet, notes: Notes) -> str:
    whole = sheet.copy()
    if any(notes.seats) or notes.in_play:
        carried = _Carried(seats_by_row(sheet, notes), notes.in_play)
        whole.meta[_KEY] = messages.write(carried).decode()
    return whole.dumps()


def take(sheet: ScoreSheet) -> Notes:
    """Take the notes out of a sheet that was loaded. Some may be of rows that have been edited."""
    if (text := sheet.meta.pop(_KEY, None)) is None:
        return Notes()
    try:
        carried = messages.read(str(text), _Carried, limits.FILE_BYTES)
        for seats in filter(None, carried.seats):
            check_seats(sheet.rules, seats)
        if carried.in_play:
            limits.check_size(messages.write(carried.in_play), limits.MESSAGE_BYTES)
            check_in_play(sheet.rules, carried.in_play)
    except PinochleError as error:
        message = f"The file's {_KEY} is damaged. Take out that line, to open the scores alone."
        raise PinochleError(message, "bad_record") from error
    pairs = zip(sheet.rows, carried.seats, strict=False)
    fitting = [seats if _adds_up(sheet.rules, row, seats) else None for row, seats in pairs]
    return Notes(in_play=carried.in_play, seats=fitting)


def without_cards(notes: Notes) -> Notes:
    """The other players follow on their phones, and a hand that was tapped in is secret."""

    def hidden(seats: list[SeatMeld]) -> list[SeatMeld]:
        return [replace(seat, cards=[], laid=[]) for seat in seats]

    in_play = notes.in_play and replace(notes.in_play, seats=hidden(notes.in_play.seats))
    return replace(notes, in_play=in_play, seats=[x and hidden(x) for x in notes.seats])


def check_in_play(rules: Rules, deal: InPlay) -> None:
    check_seats(rules, deal.seats)
    for seat in (deal.dealer, deal.bidder):
        rules.side_of(seat or 0)


def check_seats(rules: Rules, seats: list[SeatMeld]) -> None:
    if len(seats) != rules.players:
        raise PinochleError(f"Give `seats` for {rules.players} players.", "bad_message")
    for seat in seats:
        holders: list[SeatMeld | Laid] = [seat, *seat.laid]
        for each in holders:
            check_hand(rules, each.cards)
            each.cards = [*map(str, rules.deck.read(each.cards))]


def check_hand(rules: Rules, cards: list[str]) -> None:
    if len(cards) > rules.full_hand:
        raise IllegalAction(f"A hand has at most {rules.full_hand} cards here.", "bad_row")


def _adds_up(rules: Rules, row: object, seats: list[SeatMeld] | None) -> bool:
    if not (seats and isinstance(row, Row)):
        return False
    return row.tally.meld == tuple(sum(seats[x].meld or 0 for x in side) for side in rules.sides)
