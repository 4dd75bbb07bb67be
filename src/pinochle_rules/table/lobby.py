"""Starts tables, finds them by their links, and opens those that are stored."""

import asyncio
import logging
from collections import defaultdict
from secrets import token_hex

from anyio import to_thread

from pinochle_rules import Game, PinochleError, ScoreSheet
from pinochle_rules.table import games, limits, links, messages, sheets
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json
from pinochle_rules.table.store import Saved
from pinochle_rules.table.tables import House, ShutTable, Table, no_table
from pinochle_rules.words import printable

log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, house: House, most: int) -> None:
        self.house, self._most = house, most
        self._tables: dict[str, Table] = {}
        self._opening = defaultdict[str, asyncio.Lock](asyncio.Lock)

    async def start(self, wanted: messages.NewTable) -> Json:
        """A new table's id, and its secrets."""
        host = links.new_host()
        in_turn = self.house.rulebook.one_at_a_time
        table = await to_thread.run_sync(self._make, wanted, host, limiter=in_turn)
        self._tables.setdefault(table.id, table).wake()
        bots = [each.bot for each in wanted.players] if wanted.kind == "game" else []
        return {"table": table.id, "host": host, **links.to_send(host, bots)}

    async def find(self, secret: str) -> tuple[Table, Link]:
        link = await to_thread.run_sync(self.house.store.link, links.hashed(secret))
        if link is None:
            raise no_table()
        return await self._open(link.table), link

    async def delete(self, table: Table, link: Link) -> None:
        if link.role != "host":
            raise messages.not_for_this_link("delete the table. The host's can")
        await table.delete()
        del self._tables[table.id]
        self._opening.pop(table.id, None)

    async def resume(self) -> None:
        """Have the bots play on, whether or not anyone comes to look."""
        for name in await to_thread.run_sync(self.house.store.games_in_play):
            try:
                (await self._open(name)).wake()
            except Exception as error:
                messages.told(error)

    async def _open(self, name: str) -> Table:
        async with self._opening[name]:
            if name not in self._tables:
                if (saved := await to_thread.run_sync(self.house.store.load, name)) is None:
                    raise no_table()
                self._tables.setdefault(name, await to_thread.run_sync(self._load, saved))
            return self._tables[name]

    def _load(self, saved: Saved) -> Table:
        house, plugins = self.house, self.house.rulebook.plugins
        try:
            if saved.kind == "sheet":
                sheet = ScoreSheet.loads(saved.record, plugins=plugins)
                return sheets.SheetTable(house, saved.id, sheet, saved.revision)
            game = Game.loads(saved.record, plugins=plugins)
            return games.GameTable(house, saved.id, game, saved.bots)
        except PinochleError as error:
            log.warning("Table %s cannot be opened: %s", saved.id, printable(str(error)))
            return ShutTable(house, saved.id, error)

    def _make(self, wanted: messages.NewTable, host: str) -> Table:
        house, name = self.house, token_hex(8)
        rules = house.rulebook.read(wanted.rules)
        names = limits.read_names(rules, [each.name for each in wanted.players])
        if wanted.kind == "sheet":
            sheet = ScoreSheet(rules, names=names)
            house.store.add(sheets.saved(name, sheet, 0), links.of_table(name, host, 0), self._most)
            return sheets.SheetTable(house, name, sheet, 0)
        bots = [each.bot for each in wanted.players]
        for bot in bots:
            house.rulebook.check_bot(bot)
        # The last seat deals, so that the first, who is most often the host, speaks first.
        game = Game(rules, names=names, dealer=rules.players - 1)
        own = links.of_table(name, host, rules.players)
        house.store.add(games.saved(name, game, bots), own, self._most)
        return games.GameTable(house, name, game, bots)
