"""A table with real cards, for which the server only keeps the score."""

from contextlib import suppress

from msgspec.structs import asdict, replace

from pinochle_rules import IllegalAction, PinochleError, Row, ScoreSheet
from pinochle_rules.table import limits, links, messages, outlook, sheet_form
from pinochle_rules.table.evening import Evening
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import InPlay, Json, SeatMeld, not_for_this_link
from pinochle_rules.table.store import Notes, Result, Saved
from pinochle_rules.table.tables import House, Page


def saved(name: str, sheet: ScoreSheet, revision: int, notes: Notes | None = None) -> Saved:
    return Saved(name, "sheet", revision, sheet.is_over, [], sheet.dumps(), notes or Notes())


class SheetTable(Evening[ScoreSheet]):
    def __init__(
        self, house: House, stored: Saved, sheet: ScoreSheet, results: list[Result]
    ) -> None:
        super().__init__(house, stored, sheet, results)
        self._form = sheet_form.form(sheet.rules)

    async def state(self, page: Page) -> Json:
        return await self.work(self._state, page)

    async def answer(self, link: Link, request: messages.Request) -> object:
        match request:
            case messages.Write() | messages.Draft() if link.role != "host":
                raise not_for_this_link("change the score. The score keeper's can")
            case messages.Write():
                return await self.once(link, request, lambda: self._write(request))
            case messages.Draft():
                return await self.once(link, request, lambda: self._draft(request))
            case messages.Count(cards=cards, trump=trump):
                self._check_hand(cards)
                count = await self.work(self.game.rules.count_meld, cards, trump)
                return {"total": count.total, "melds": count.melds}
        return await super().answer(link, request)

    def next_game(self) -> tuple[ScoreSheet, Saved]:
        sheet = ScoreSheet(self.game.rules, names=self.game.names)
        return sheet, saved(self.id, sheet, self.saved.revision + 1)

    def _state(self, page: Page) -> Json:
        sheet, in_play = self.game, self.saved.notes.in_play

        def shown(seats: list[SeatMeld] | None) -> list[SeatMeld] | None:
            """The other players follow on their phones, and a hand that was tapped in is secret."""
            is_keeper = page.link.role == "host"
            return seats if is_keeper or not seats else [replace(x, cards=[]) for x in seats]

        state = self.heading() | {
            "revision": self.saved.revision,
            "rows": [
                row.to_dict() | {"entry": sheet.entry(row.number), "seats": shown(seats)}
                for row, seats in zip(sheet.rows, self._seats_by_row(), strict=True)
            ],
            "scores": sheet.scores,
            "target": sheet.target,
            "ledgers": sheet.ledgers,
            "winners": sheet.winners,
            "end_reason": sheet.end_reason,
            "form": self._form,
            "in_play": in_play and replace(in_play, seats=shown(in_play.seats)),
            "outlook": in_play and self._outlook(in_play),
        }
        if page.link.role == "host":
            state["links"] = links.to_send(page.secret, [])
        return state

    def _seats_by_row(self) -> list[list[SeatMeld] | None]:
        rows = len(self.game.rows)
        return [*self.saved.notes.seats, *[None] * rows][:rows]

    def _outlook(self, deal: InPlay) -> Json | None:
        rules = self.game.rules
        if deal.bidder is None or deal.bid is None or deal.outcome != "played":
            return None
        own = rules.sides[rules.side_of(deal.bidder)]
        if deal.step != "counters" and any(deal.seats[seat].meld is None for seat in own):
            return None
        entry = {name: getattr(deal, name) for name in ("bidder", "bid", "trump", "facts")}
        dealers = [row.tally.dealer or 0 for row in self.game.rows if isinstance(row, Row)]
        dealer = (dealers[-1] + 1) % rules.players if dealers else 0
        entry |= {
            "dealer": dealer if deal.dealer is None else deal.dealer,
            "declared": tuple(deal.declared),
            "meld": tuple(sum(deal.seats[x].meld or 0 for x in seats) for seats in rules.sides),
        }
        with suppress(PinochleError):  # What is half entered may be anything.
            return outlook.of_deal(self.game, entry)
        return None

    def _draft(self, request: messages.Draft) -> None:
        self._check_revision(request.revision)
        if deal := request.in_play:
            self._check_seats(deal.seats)
            for seat in (deal.dealer, deal.bidder):
                self.game.rules.side_of(seat or 0)
        self.store(replace(self.saved, notes=replace(self.saved.notes, in_play=deal)))

    def _write(self, request: messages.Write) -> None:
        self._check_revision(request.revision)
        sheet, number = self.game.copy(), request.number
        entry = request.deal or request.adjustment
        is_whole = (number is not None and entry) if request.insert else entry or number is not None
        if (request.deal and request.adjustment) or not is_whole:
            message = "Give a deal or an adjustment, or the number of a row to remove."
            raise PinochleError(message, "bad_message")
        if request.adjustment:
            limits.check_words("The reason", request.adjustment.reason)
        if request.seats is not None:
            self._check_seats(request.seats)
        seats, in_play = self._seats_by_row(), self.saved.notes.in_play
        if number is None or request.insert:
            limits.check_rows(len(sheet.rows) + 1)
        given = asdict(entry) if entry else {}
        if number is None:
            (sheet.add if request.deal else sheet.adjust)(**given)
            seats, in_play = [*seats, request.seats], None if request.deal else in_play
        elif entry is None:
            sheet.remove(number)
            del seats[number - 1]
        elif request.insert:
            sheet.insert(number, **given)
            seats.insert(number - 1, request.seats)
        else:
            sheet.replace(number, **given)
            seats[number - 1] = request.seats
        notes = Notes(in_play=in_play, seats=seats)
        self.store(saved(self.id, sheet, self.saved.revision + 1, notes))
        self.game = sheet

    def _check_revision(self, revision: int) -> None:
        if revision != self.saved.revision:
            raise IllegalAction("The sheet has changed meanwhile. Look at it again.", "stale")

    def _check_seats(self, seats: list[SeatMeld]) -> None:
        if len(seats) != (players := self.game.rules.players):
            raise PinochleError(f"Give `seats` for {players} players.", "bad_message")
        for seat in seats:
            self._check_hand(seat.cards)
            seat.cards = [*map(str, self.game.rules.deck.read(seat.cards))]

    def _check_hand(self, cards: list[str]) -> None:
        if len(cards) > (most := self.game.rules.hand_size):
            raise IllegalAction(f"A hand has at most {most} cards here.", "bad_row")
