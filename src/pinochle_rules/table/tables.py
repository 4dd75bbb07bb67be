"""What every table has: the pages that are open on it, and its jobs, which go one at a time."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from pinochle_rules import PinochleError
from pinochle_rules.table import limits
from pinochle_rules.table.house import House
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Delete, Json, Record, Request, not_for_this_link
from pinochle_rules.table.stored import Saved

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(eq=False)
class Page:
    """One that is open. It is sent the latest state, so a slow one builds up no queue."""

    link: Link
    secret: str = field(repr=False)
    is_behind: asyncio.Event = field(default_factory=asyncio.Event)
    told: tuple[int, int] | None = None
    """The number of the game, and the `seq` of the last event that it was sent."""


def no_table(*, deleted: bool) -> PinochleError:
    if deleted:
        return PinochleError("The host has deleted this table.", "no_table", deleted=True)
    return PinochleError(
        "This link leads to no table. The link may have been cut short, "
        "or the server started on another database. Ask the host.",
        "no_table",
    )


class Table:
    """A plugin may be slow, so its code runs only in `work`, where no other table waits for it."""

    def __init__(self, house: House, name: str) -> None:
        self.house, self.id = house, name
        self.pages: frozenset[Page] = frozenset()
        self.gone: PinochleError | None = None
        """Why it takes no more changes, such as that it is deleted."""
        self._one_at_a_time = asyncio.Lock()

    async def state(self, page: Page) -> Json:
        """All that a page draws."""
        raise NotImplementedError

    async def summary(self) -> Json:
        """What tells it from the other tables in a list."""
        raise NotImplementedError

    async def answer(self, link: Link, request: Request) -> object:
        if not isinstance(request, Delete):
            raise not_for_this_link("do that at this table")
        if link.role != "host":
            raise not_for_this_link("delete the table. The host's can")

        def delete() -> None:
            self.house.store.delete(self.id)
            self.gone = no_table(deleted=True)

        await self.change(delete)
        return None

    def reload(self, saved: Saved) -> None:
        """Take what is stored, which another has changed."""

    def wake(self) -> None:
        """Go on with whatever waits for nobody."""

    def changed(self) -> None:
        """Forget what was worked out before a change."""

    def enter(self, page: Page) -> None:
        if sum(each.link == page.link for each in self.pages) >= limits.PAGES_A_LINK:
            message = f"This link is already open in {limits.PAGES_A_LINK} pages. Close one."
            raise PinochleError(message, "too_many_pages")
        self.pages |= {page}
        self.tell()
        self.wake()

    def leave(self, page: Page) -> None:
        self.pages -= {page}
        page.is_behind.set()  # So that what waits to send it a state ends.
        self.tell()

    def tell(self) -> None:
        for page in self.pages:
            page.is_behind.set()

    async def work(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        async with self._one_at_a_time:
            return await self.house.run(job, *arguments)

    async def change(self, job: Callable[[], T]) -> T:
        """Do a job that stores something, and then tell the pages."""

        def checked() -> T:
            if self.gone:
                raise self.gone
            try:
                return job()
            finally:
                self.changed()

        result = await self.work(checked)
        self.tell()
        self.wake()
        return result


class ShutTable(Table):
    """One that is stored and cannot be opened. It is left as it is, for when it can be."""

    def __init__(self, house: House, name: str, error: Exception) -> None:
        super().__init__(house, name)
        # Other errors of a record may spell out the cards.
        if isinstance(error, PinochleError) and error.code in ("unknown_plugin", "unknown_variant"):
            missing = error.plugin or error.values.get("name")
            self._notice = (
                f'This table needs the plugin "{missing}" that it was started with, which is no '
                "longer here. Nothing is lost: it opens again once whoever runs this table "
                "installs the plugin, or gives it with --plugin."
            )
        else:
            self._notice = (
                "This table cannot be opened, as its record is damaged or a plugin has changed. "
                "It is kept as it is, and the log gives the cause."
            )

    async def state(self, page: Page) -> Json:
        return await self.summary()

    async def answer(self, link: Link, request: Request) -> object:
        if isinstance(request, Record) and link.role == "host":
            saved = await self.work(self.house.store.load, self.id)
            return {"toml": saved.record if saved else ""}
        return await super().answer(link, request)

    async def summary(self) -> Json:
        return {"kind": "closed", "notice": self._notice}
