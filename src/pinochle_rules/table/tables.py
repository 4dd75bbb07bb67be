"""What every table has: the pages that are open on it, and one change at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from anyio import to_thread
from anyio.abc import TaskGroup

from pinochle_rules import PinochleError
from pinochle_rules.table import limits
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json, Request, not_for_this_link
from pinochle_rules.table.rulebook import Rulebook
from pinochle_rules.table.store import Store
from pinochle_rules.table.thinking import Thinkers


class House(NamedTuple):
    """What all the tables share."""

    store: Store
    rulebook: Rulebook
    thinkers: Thinkers
    tasks: TaskGroup
    pause: float
    """The seconds from one move to a bot's next."""


@dataclass(eq=False)
class Page:
    """One open socket. It is sent the latest state, so a slow one builds up no queue."""

    link: Link
    secret: str = field(repr=False)
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)
    told: int | None = None
    """The `seq` of the last event that it was sent."""


def no_table() -> PinochleError:
    return PinochleError(
        "This link leads to no table. The table may have been deleted, the link cut short, "
        "or the server started on another database. Ask the host.",
        "no_table",
    )


class Table:
    def __init__(self, house: House, name: str) -> None:
        self.house, self.id = house, name
        self.pages: set[Page] = set()
        self.is_deleted = False
        self._lock = asyncio.Lock()

    def state(self, page: Page) -> Json:
        """All that a page draws."""
        raise NotImplementedError

    async def answer(self, link: Link, request: Request) -> object:
        raise not_for_this_link("do that at this table")

    def wake(self) -> None:
        """Go on with whatever waits for nobody."""

    def enter(self, page: Page) -> None:
        if sum(each.link == page.link for each in self.pages) >= limits.PAGES_A_LINK:
            message = f"This link is already open in {limits.PAGES_A_LINK} pages. Close one."
            raise PinochleError(message, "too_many_pages")
        self.pages.add(page)
        self.tell()
        self.wake()

    def leave(self, page: Page) -> None:
        self.pages.discard(page)
        self.tell()

    def tell(self) -> None:
        for page in self.pages:
            page.is_behind.set()

    async def delete(self) -> None:
        async with self.changing():
            await to_thread.run_sync(self.house.store.delete, self.id)
            self.is_deleted = True

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.is_deleted:
                raise no_table()
            yield
        self.tell()
        self.wake()


class ShutTable(Table):
    """One that is stored and cannot be opened. It is left as it is, for when it can be."""

    def __init__(self, house: House, name: str, error: PinochleError) -> None:
        super().__init__(house, name)
        missing = error.plugin or error.values.get("name")
        # Other errors of a record may spell out the cards.
        if error.code in ("unknown_plugin", "unknown_variant"):
            self._notice = (
                f'This table needs the plugin "{missing}", which the server no longer has. '
                "Nothing is lost: install it or give it with --plugin, and start the server again."
            )
        else:
            self._notice = (
                "This table cannot be opened, perhaps because a plugin has changed or gone. "
                "Nothing is lost, and the server's log gives the cause."
            )

    def state(self, page: Page) -> Json:
        return {"kind": "closed", "notice": self._notice}
