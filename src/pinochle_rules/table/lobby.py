"""Starts tables, finds them by their links, and opens those that are stored."""

import asyncio
import logging
from secrets import token_hex
from weakref import WeakValueDictionary

import anyio
from anyio import to_thread
from msgspec.structs import replace

from pinochle_rules import Game, PinochleError, ScoreSheet
from pinochle_rules.table import games, limits, links, messages, sheet_notes, sheets, uploads
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json
from pinochle_rules.table.tables import House, ShutTable, Table, no_table
from pinochle_rules.words import printable

_RESUMED_AT_ONCE = 4
log = logging.getLogger(__name__)


class Lobby:
    """A table stays in memory only while a page is open on it, or a bot is playing."""

    def __init__(self, house: House, most: int) -> None:
        self.house, self._most = house, most
        self._tables = WeakValueDictionary[str, Table]()
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def start(self, wanted: messages.NewTable, in_turn: anyio.CapacityLimiter) -> Json:
        """A new table's id, and its secrets."""
        host = links.new_host(wanted.key)
        async with self._lock(hashed := links.hashed(host)):
            link = await to_thread.run_sync(self._link, hashed)
            name = link.table if link else token_hex(8)
            if not link:
                await to_thread.run_sync(self._make, name, wanted, host, limiter=in_turn)
        saved = await to_thread.run_sync(self.house.store.load, name)
        bots = saved.bots if saved else []
        if any(bots):
            (await self._open(name)).wake()
        return {"table": name, "host": host, **links.to_send(host, bots)}

    async def find(self, secret: str) -> tuple[Table, Link]:
        if (link := await to_thread.run_sync(self._link, links.hashed(secret))) is None:
            raise no_table(deleted=False)
        return await self._open(link.table), link

    async def resume(self) -> None:
        """Have the bots play on, whether or not anyone comes to look."""

        async def some() -> None:
            while names:
                try:
                    (await self._open(names.pop(0))).wake()
                except Exception as error:
                    messages.told(error)

        try:
            names = await to_thread.run_sync(self.house.store.games_with_bots)
        except Exception as error:  # Each then plays on when a page is opened on it.
            messages.told(error)
            return
        for _ in range(_RESUMED_AT_ONCE):
            self.house.tasks.start_soon(some)

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    def _link(self, hashed: str) -> Link | None:
        if (link := self.house.store.link(hashed)) is None and self.house.store.was_deleted(hashed):
            raise no_table(deleted=True)
        return link

    async def _open(self, name: str) -> Table:
        async with self._lock(name):
            if (table := self._tables.get(name)) is None:
                own_thread = anyio.CapacityLimiter(1)
                table = await to_thread.run_sync(self._load, name, limiter=own_thread)
                self._tables[name] = table
            return table

    def _load(self, name: str) -> Table:
        house, plugins = self.house, self.house.rulebook.plugins
        try:
            saved, results = house.store.load(name), house.store.results(name)
            if saved and saved.kind == "sheet":
                sheet = ScoreSheet.loads(saved.record, plugins=plugins)
                return sheets.SheetTable(house, saved, sheet, results)
            if saved:
                return games.GameTable(
                    house, saved, Game.loads(saved.record, plugins=plugins), results
                )
        except (PinochleError, ValueError) as error:
            log.warning("Table %s cannot be opened: %s", name, printable(str(error)))
            return ShutTable(house, name, error)
        raise no_table(deleted=True)

    def _make(self, name: str, wanted: messages.NewTable, host: str) -> None:
        book, game = self.house.rulebook, self._first_game(wanted)
        if isinstance(game, ScoreSheet):
            notes = sheet_notes.take(game)
            saved = sheets.saved(name, game, 0, notes)
        else:
            saved = games.saved(name, game, [each.bot for each in wanted.players])
        saved = replace(saved, notes=replace(saved.notes, rules=wanted.rules))
        for bot in saved.bots:
            book.check_bot(bot)
        self.house.store.add(saved, links.of_table(name, host, len(saved.bots)), self._most)

    def _first_game(self, wanted: messages.NewTable) -> Game | ScoreSheet:
        typed = [each.name for each in wanted.players]
        if wanted.rules is None:
            game = uploads.carried_on(self.house.rulebook, wanted.record or "")
            if limits.read_names(game.rules, game.names) != limits.read_names(game.rules, typed):
                raise PinochleError("Give the players by their names in the record.", "bad_names")
            return game
        rules = self.house.rulebook.read(wanted.rules)
        names = limits.read_names(rules, typed)
        if wanted.kind == "sheet":
            return ScoreSheet(rules, names=names)
        # The last seat deals, so that the first, who is most often the host, speaks first.
        return Game(rules, names=names, dealer=rules.players - 1)
