"""A table with real cards, for which the server only keeps the score."""

from anyio import to_thread
from msgspec.structs import asdict

from pinochle_rules import IllegalAction, PinochleError, Rules, ScoreSheet, Suit
from pinochle_rules.table import limits, links, messages
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json, not_for_this_link
from pinochle_rules.table.rulebook import described
from pinochle_rules.table.store import Saved
from pinochle_rules.table.tables import House, Page, Table


def saved(name: str, sheet: ScoreSheet, revision: int) -> Saved:
    return Saved(name, "sheet", revision, sheet.is_over, [], sheet.dumps())


class SheetTable(Table):
    def __init__(self, house: House, name: str, sheet: ScoreSheet, revision: int) -> None:
        super().__init__(house, name)
        self._sheet, self._revision = sheet, revision

    def state(self, page: Page) -> Json:
        sheet = self._sheet
        state = {
            "kind": "sheet",
            "title": sheet.rules.name,
            "revision": self._revision,
            "names": sheet.names,
            "sides": sheet.rules.sides,
            "rows": [row.to_dict() | {"entry": sheet.entry(row.number)} for row in sheet.rows],
            "scores": sheet.scores,
            "target": sheet.target,
            "ledgers": sheet.ledgers,
            "winners": sheet.winners,
            "end_reason": sheet.end_reason,
            "form": _form(sheet.rules),
        }
        if page.link.role == "host":
            state["links"] = links.to_send(page.secret, [])
        return state

    async def answer(self, link: Link, request: messages.Request) -> object:
        rules = self._sheet.rules
        match request:
            case messages.Write():
                if link.role != "host":
                    raise not_for_this_link("change the score. The score keeper's can")
                async with self.changing():
                    self._sheet = await to_thread.run_sync(self._written, request)
                    self._revision += 1
                    return {"revision": self._revision}
            case messages.Count(cards=cards, trump=trump):
                if len(cards) > (most := rules.hand_size):
                    raise IllegalAction(f"A hand has at most {most} cards here.", "bad_row")
                count = await to_thread.run_sync(rules.count_meld, cards, trump)
                return {"total": count.total, "melds": count.melds}
            case messages.Describe():
                return await to_thread.run_sync(described, rules)
            case messages.Record():
                return {"toml": await to_thread.run_sync(self._sheet.dumps)}
        return await super().answer(link, request)

    def _written(self, request: messages.Write) -> ScoreSheet:
        """A copy of the sheet with the change made, once that is stored."""
        if request.revision != self._revision:
            raise IllegalAction("The sheet has changed meanwhile. Look at it again.", "stale")
        sheet, number = self._sheet.copy(), request.number
        entry = request.deal or request.adjustment
        if (request.deal and request.adjustment) or (number is None and not entry):
            message = "Give a deal or an adjustment, or the number of a row to remove."
            raise PinochleError(message, "bad_message")
        if request.adjustment:
            limits.check_words("The reason", request.adjustment.reason)
        if number is not None and entry:
            sheet.replace(number, **asdict(entry))
        elif number is not None:
            sheet.remove(number)
        elif len(sheet.rows) >= limits.SHEET_ROWS:
            message = f"A sheet has at most {limits.SHEET_ROWS} rows here. Start another."
            raise PinochleError(message, "too_large")
        elif request.deal:
            sheet.add(**asdict(request.deal))
        elif request.adjustment:
            sheet.adjust(**asdict(request.adjustment))
        self.house.store.save(saved(self.id, sheet, self._revision + 1))
        return sheet


def _form(rules: Rules) -> Json:
    """What the score keeper is to be asked under these rules."""
    verbs = {verb for phase in rules.phases for verb in phase.verbs}
    last = rules.hooks.pinochle_last_trick_points()
    return {
        "has_auction": "bid" in verbs,
        "has_buried": "bury" in verbs and any(rules.set_aside.values()),
        "declarations": rules.all_declarations,
        "outcomes": rules.all_outcomes,
        "facts": rules.all_facts,
        "has_dealer": len(rules.seats_in(0)) < rules.players or rules.has_hook("pinochle_teams"),
        "has_melds": bool(rules.ledgers or rules.options.get("plugins.instant_win.melds")),
        "counters": {
            suit.value: rules.count_points(rules.deck.cards, suit) + last for suit in Suit
        },
        "cards": rules.deck.distinct,
        "copies": rules.deck.copies,
        "hand_size": rules.hand_size,
    }
