"""A table with real cards, for which only the score is kept."""

from contextlib import suppress

from msgspec.structs import asdict, replace

from pinochle_rules import IllegalAction, PinochleError, Row, ScoreSheet, Suit, bots
from pinochle_rules.table import limits, links, messages, outlook, sheet_form, sheet_notes
from pinochle_rules.table.evening import Evening
from pinochle_rules.table.house import House
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import InPlay, Json, not_for_this_link
from pinochle_rules.table.stored import Notes, Result, Saved
from pinochle_rules.table.tables import Page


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
            case messages.Count():
                return await self.work(self._count, request)
            case messages.Appraise(cards=cards):
                return await self.work(self._appraise, cards)
        return await super().answer(link, request)

    def next_game(self) -> tuple[ScoreSheet, Saved]:
        sheet = ScoreSheet(self.game.rules, names=self.game.names)
        return sheet, saved(self.id, sheet, self.saved.revision + 1)

    def loaded(self, record: str) -> ScoreSheet:
        return ScoreSheet.loads(record, plugins=self.house.rulebook.plugins)

    def latest_record(self) -> str:
        return sheet_notes.dumps(self.game, self.saved.notes)

    def record(self, link: Link, number: int) -> str:
        whole = super().record(link, number)
        if link.role == "host":
            return whole
        sheet = ScoreSheet.loads(whole, plugins=self.game.rules.all_plugins)
        notes = sheet_notes.without_cards(sheet_notes.take(sheet))
        return sheet_notes.dumps(sheet, notes)

    def _state(self, page: Page) -> Json:
        sheet, notes = self.game, self.saved.notes
        if page.link.role != "host":
            notes = sheet_notes.without_cards(notes)
        state = self.heading() | {
            "revision": self.saved.revision,
            "rows": self._rows(notes),
            "scores": sheet.scores,
            "target": sheet.target,
            "ledgers": sheet.ledgers,
            "winners": sheet.winners,
            "end_reason": sheet.end_reason,
            "dealer_due": sheet.dealer_due(),
            "form": self._form,
            "in_play": notes.in_play,
            "drafts": notes.drafts,
            "scored": notes.scored,
            "outlook": notes.in_play and self._outlook(notes.in_play),
        }
        if page.link.role == "host":
            state["links"] = links.to_send(page.secret, [])
        return state

    def _rows(self, notes: Notes) -> list[Json]:
        sheet, rows, is_begun = self.game, [], False
        for row, seats in zip(sheet.rows, sheet_notes.seats_by_row(sheet, notes), strict=True):
            due = sheet.dealer_due(row.number) if is_begun else None  # Anyone may deal first.
            more = {"entry": sheet.entry(row.number), "seats": seats, "dealer_due": due}
            rows.append(row.to_dict() | more)
            is_begun |= isinstance(row, Row)
        return rows

    def _count(self, request: messages.Count) -> Json:
        rules, cards = self.game.rules, request.cards
        if request.melds is not None:
            return {"total": rules.count_named(request.melds)}
        sheet_notes.check_hand(rules, cards)
        count = rules.count_meld(cards, request.trump)
        totals = (rules.count_meld(cards, suit).total for suit in Suit)
        needs_trump = request.trump is None and any(total != count.total for total in totals)
        return {"total": count.total, "melds": count.melds, "needs_trump": needs_trump}

    def _appraise(self, cards: list[str]) -> Json:
        appraisals = bots.appraise(self.game.rules, cards)
        trumps = [
            {"trump": x.trump, "meld": x.meld, "chances": [round(y, 3) for y in x.chances.values()]}
            for x in appraisals
        ]
        return {"bids": max(([*x.chances] for x in appraisals), key=len), "trumps": trumps}

    def _outlook(self, deal: InPlay) -> Json | None:
        rules = self.game.rules
        if deal.bidder is None or deal.bid is None or deal.outcome != "played":
            return None
        own, melders = rules.sides[rules.side_of(deal.bidder)], self._form["melders"][deal.bidder]
        meld = [each.meld if seat in melders else 0 for seat, each in enumerate(deal.seats)]
        if deal.step != "counters" and any(meld[seat] is None for seat in own):
            return None
        entry = {name: getattr(deal, name) for name in ("bidder", "bid", "trump", "facts")}
        dealer = self.game.dealer_due() or 0
        entry |= {
            "dealer": dealer if deal.dealer is None else deal.dealer,
            "declared": tuple(deal.declared),
            "meld": tuple(sum(meld[x] or 0 for x in seats) for seats in rules.sides),
        }
        with suppress(PinochleError):  # What is half entered may be anything.
            return outlook.of_deal(self.game, entry)
        return None

    def _draft(self, request: messages.Draft) -> None:
        self._check_is_current(request)
        if request.in_play:
            sheet_notes.check_in_play(self.game.rules, request.in_play)
        notes = self.saved.notes
        notes = replace(notes, in_play=request.in_play, drafts=notes.drafts + 1)
        self.store(replace(self.saved, notes=notes))

    def _write(self, request: messages.Write) -> None:
        self._check_is_current(request)
        sheet, number = self.game.copy(), request.number
        entry = request.deal or request.adjustment
        is_whole = (number is not None and entry) if request.insert else entry or number is not None
        if (request.deal and request.adjustment) or not is_whole:
            message = "Give a deal or an adjustment, or the number of a row to remove."
            raise PinochleError(message, "bad_message")
        if request.adjustment:
            limits.check_words("The reason", request.adjustment.reason)
        if request.seats is not None:
            sheet_notes.check_seats(sheet.rules, request.seats)
        notes = self.saved.notes
        seats = sheet_notes.seats_by_row(sheet, notes)
        if number is None or request.insert:
            limits.check_rows(len(sheet.rows) + 1)
        given = asdict(entry) if entry else {}
        if number is None:
            (sheet.add if request.deal else sheet.adjust)(**given)
            seats.append(request.seats)
            if request.deal:
                notes = replace(notes, in_play=None, scored=notes.scored + 1)
        elif entry is None:
            sheet.remove(number)
            del seats[number - 1]
        elif request.insert:
            sheet.insert(number, **given)
            seats.insert(number - 1, request.seats)
        else:
            sheet.replace(number, **given)
            seats[number - 1] = request.seats
        notes = replace(notes, seats=seats)
        self.store(saved(self.id, sheet, self.saved.revision + 1, notes))
        self.game = sheet

    def _check_is_current(self, request: messages.Draft | messages.Write) -> None:
        if request.revision != self.saved.revision:
            raise IllegalAction("The sheet has changed meanwhile. Look at it again.", "stale")
        if request.drafts not in (None, self.saved.notes.drafts):
            message = "Another phone has changed this deal meanwhile. Look at it again."
            raise IllegalAction(message, "stale")
