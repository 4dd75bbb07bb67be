"""A table where the same people play one game after another, on the screen or with real cards."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec.structs import asdict, replace

from pinochle_rules import Game, IllegalAction, PinochleError, Row, ScoreSheet
from pinochle_rules.table import limits, messages
from pinochle_rules.table.house import House
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json, not_for_this_link
from pinochle_rules.table.rulebook import described, look
from pinochle_rules.table.stored import Result, Saved
from pinochle_rules.table.tables import Table

G = TypeVar("G", bound=Game | ScoreSheet)
_KEYS = 32
"""How many of the latest requests are known again."""


class Evening(Table, Generic[G]):
    """`game` and `saved` are what is stored. Methods that are not async run in `work`."""

    def __init__(self, house: House, saved: Saved, game: G, results: list[Result]) -> None:
        super().__init__(house, saved.id)
        self.saved: Saved = saved
        self.results: list[Result] = results
        self.game: G = game
        self._key: str | None = None
        self._look = look(game.rules)

    @property
    def number(self) -> int:
        """That of the latest game."""
        return len(self.results) + 1

    def next_game(self) -> tuple[G, Saved]:
        raise NotImplementedError

    def reload(self, saved: Saved) -> None:
        if saved.record != self.saved.record:
            self.game = self.loaded(saved.record)
        self.saved, self.results = saved, self.house.store.results(self.id)

    def loaded(self, record: str) -> G:
        raise NotImplementedError

    def latest_record(self) -> str:
        return self.saved.record

    def record(self, link: Link, number: int) -> str:
        if not 1 <= number <= self.number:
            message = f"This table has no game {number}. Give a number from 1 to {self.number}."
            raise PinochleError(message, "bad_value")
        if number == self.number:
            return self.latest_record()
        return self.house.store.earlier_record(self.id, number)

    async def summary(self) -> Json:
        return await self.work(lambda: self.heading() | asdict(self.result()))

    async def answer(self, link: Link, request: messages.Request) -> object:
        match request:
            case messages.Describe():
                return await self.work(self._described)
            case messages.Record(game=number):
                number = self.number if number is None else number
                return {"toml": await self.work(self.record, link, number)}
            case messages.Again(game=number):
                if link.role == "onlooker":
                    raise not_for_this_link("start a game")
                await self.once(link, request, lambda: self._again(number))
                return None
        return await super().answer(link, request)

    def heading(self) -> Json:
        """What every state has."""
        return {
            "kind": self.saved.kind,
            "title": self.game.rules.name,
            "names": self.game.names,
            "sides": self.game.rules.sides,
            "look": self._look,
            "game": self.number,
            "results": self.results,
            "final_payments": self.game.final_payments,
        }

    async def once(self, link: Link, request: messages.Request, job: Callable[[], None]) -> Json:
        """Make a change, unless this very request has made it before."""
        key = request.key and f"{link.role} {link.seat} {request.key}"

        def unless_done() -> int:
            if key in self.saved.notes.done:
                return self.saved.notes.done[key]
            self._key = key
            try:
                job()
            finally:
                self._key = None
            return self.saved.revision

        return {"revision": await self.change(unless_done)}

    def store(self, saved: Saved, after: Result | None = None) -> None:
        """The key of the request goes into the same transaction as its change."""
        done = self.saved.notes.done | ({self._key: saved.revision} if self._key else {})
        latest = dict([*done.items()][-_KEYS:])
        saved = replace(
            saved, notes=replace(saved.notes, done=latest, rules=self.saved.notes.rules)
        )
        self.house.store.save(saved, (self.number, after, self.latest_record()) if after else None)
        self.saved = saved

    def _described(self) -> Json:
        """Changes are marked as on the first page, or not at all if what was changed is unknown."""
        given = self.saved.notes.rules
        with suppress(PinochleError):
            if given and (rules := self.house.rulebook.read(given)) == self.game.rules:
                return described(rules) | ({"text": given} if isinstance(given, str) else {})
        return described(self.game.rules, marks_changes=False)

    def _again(self, number: int) -> None:
        if number < self.number:
            return  # Someone else has pressed first.
        if not self.game.is_over or number > self.number:
            raise IllegalAction("The next game must wait until this one is over.", "not_over")
        if self.number >= limits.GAMES_A_TABLE:
            message = f"A table has at most {limits.GAMES_A_TABLE} games here. Start another."
            raise PinochleError(message, "too_large")
        result, (game, saved) = self.result(), self.next_game()
        self.store(saved, after=result)
        self.game, self.results = game, [*self.results, result]

    def result(self) -> Result:
        game: Game | ScoreSheet = self.game
        rows = game.sheet if isinstance(game, Game) else game.rows
        deals = sum(isinstance(row, Row) and row.is_counted for row in rows)
        ledgers = {name: [*x.sides] for name, x in game.ledgers.items() if not x.is_score}
        return Result(
            [*game.scores], [*game.winners], game.end_reason, deals, ledgers, [*game.names]
        )
