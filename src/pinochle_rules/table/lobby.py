"""Starts tables, finds them by their links, and opens those that are stored.

Tables are held weakly: one lives while a page or a bot needs it, and is read again after that.
"""

import asyncio
import logging
from secrets import token_hex
from weakref import WeakValueDictionary

from msgspec.structs import replace

from pinochle_rules import Game, PinochleError, ScoreSheet
from pinochle_rules.table import games, limits, links, messages, sheet_notes, sheets, uploads
from pinochle_rules.table.house import House
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json
from pinochle_rules.table.tables import ShutTable, Table, no_table
from pinochle_rules.words import printable

log = logging.getLogger(__name__)


class Lobby:
    """A table stays in memory only while a page is open on it, or a bot is playing."""

    def __init__(self, house: House) -> None:
        self.house = house
        self._tables = WeakValueDictionary[str, Table]()
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def start(self, wanted: messages.NewTable) -> Json:
        """A new table's id, and its secrets."""
        host = links.new_host(wanted.key)
        async with self._lock(hashed := links.hashed(host)):
            link = await self.house.run(self.house.store.link, hashed)
            name = link.table if link else token_hex(8)
            if not link:
                await self.house.run(self._make, name, wanted, host)
        saved = await self.house.run(self.house.store.load, name)
        if saved is None:
            raise no_table(deleted=True)
        if any(saved.bots):
            await self.wake(name)
        return {"table": name, "host": host, **links.to_send(host, saved.bots)}

    async def find(self, secret: str) -> tuple[Table, Link]:
        if (link := await self.house.run(self.house.store.link, links.hashed(secret))) is None:
            raise no_table(deleted=False)
        return await self._open(link.table), link

    async def wake(self, name: str) -> None:
        """Have a table's bots play on, whether or not anyone comes to look."""
        (await self._open(name)).wake()

    def reload(self, name: str) -> None:
        """Another has changed a table in the store, as a second tab of a browser may."""
        if (table := self._tables.get(name)) is None:
            return
        try:
            if saved := self.house.store.load(name):
                table.reload(saved)
            else:
                table.gone = no_table(deleted=True)
        except (PinochleError, ValueError):
            table.gone = PinochleError("This table has changed in another tab.", "stale")
            del self._tables[name]  # Its pages come again, and are told why it is shut.
        table.changed()
        table.tell()
        table.wake()

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    async def _open(self, name: str) -> Table:
        def load() -> Table:
            # It is listed within the job, so that `reload` misses no change that comes after it.
            table = self._tables[name] = self._load(name)
            return table

        async with self._lock(name):
            if (table := self._tables.get(name)) is None:
                table = await self.house.run(load)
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
        self.house.store.add(saved, links.of_table(name, host, len(saved.bots)))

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
