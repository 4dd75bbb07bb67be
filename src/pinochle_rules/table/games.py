"""A table at which the server deals the cards."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import TypeAlias

import anyio
from anyio import to_thread

from pinochle_rules import Action, Game, IllegalAction, PinochleError
from pinochle_rules.table import links, messages
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json, not_for_this_link
from pinochle_rules.table.rulebook import described
from pinochle_rules.table.store import Saved
from pinochle_rules.table.tables import House, Page, Table
from pinochle_rules.table.thinking import STAND_IN

Move: TypeAlias = Callable[[Game], None]
_ADVISER = "search"
_SECONDS_TO_RETRY = 5


def saved(name: str, game: Game, bots: Sequence[str | None]) -> Saved:
    return Saved(name, "game", game.revision, game.is_over, [*bots], game.dumps())


class GameTable(Table):
    def __init__(self, house: House, name: str, game: Game, bots: Sequence[str | None]) -> None:
        super().__init__(house, name)
        self._observed, self._bots = game, tuple(bots)
        # Moves are made in a thread, so pages are drawn from a copy that is only ever replaced.
        self._game = game.copy()
        self._moved_at = monotonic()
        self._notice: str | None = None
        self._hint: tuple[Game | None, list[str]] = (None, [])
        self._advising = anyio.Lock()
        self._is_awake = False

    def state(self, page: Page) -> Json:
        game, seat = self._game, page.link.seat
        view = game.view(seat)
        events = view.events if page.told is None else game.events(seat, since=page.told)
        page.told = events[-1].seq if events else page.told
        present = {each.link.seat for each in self.pages}
        state = {
            "kind": "game",
            "title": game.rules.name,
            "players": [
                {"name": name, "bot": bot, "present": number in present}
                for number, (name, bot) in enumerate(zip(game.names, self._bots, strict=True))
            ],
            "view": view.to_dict(),
            "events": [event.to_dict() for event in events],
            "at_once": view.at_once,
            "notice": self._notice,
        }
        if page.link.role == "host":
            state["links"] = links.to_send(page.secret, self._bots)
        return state

    async def answer(self, link: Link, request: messages.Request) -> object:
        match request:
            case messages.Act(actions=actions, revision=revision):
                async with self.changing():
                    seat = self._seat_of(link)
                    await self._make(lambda x: x.apply(*actions, seat=seat, revision=revision))
                    return {"revision": self._game.revision}
            case messages.Forfeit():
                async with self.changing():
                    seat = self._seat_of(link)
                    await self._make(lambda game: game.forfeit(seat))
            case messages.Hint():
                async with self._advising:
                    return await self._advise(self._seat_of(link))
            case messages.Describe():
                return await to_thread.run_sync(described, self._game.rules)
            case messages.Record():
                return {"toml": await self._record(link)}
            case messages.Seat(seat=seat, bot=bot):
                await self._reseat(link, seat, bot)
            case _:
                return await super().answer(link, request)
        return None

    def wake(self) -> None:
        if not self._is_awake and self._bot_to_act():
            self._is_awake = True
            self.house.tasks.start_soon(self._play_bots)

    def _seat_of(self, link: Link) -> int:
        if link.seat is None:
            raise not_for_this_link("play: it is for no seat")
        if self._bots[link.seat]:
            raise not_for_this_link("play while a bot has its seat. Ask the host for it back")
        return link.seat

    async def _make(self, move: Move) -> None:
        await to_thread.run_sync(self._store_and_make, move)
        self._moved_at = monotonic()

    def _store_and_make(self, move: Move) -> None:
        """A copy goes first, so that no page or observer hears of a move that was not stored."""
        move(trial := self._game.copy())
        self.house.store.save(saved(self.id, trial, self._bots))
        self._game, self._notice = trial, None
        try:
            move(self._observed)
        except PinochleError as error:  # An observer's, which undoes nothing.
            messages.told(error)
        if self._observed.revision > trial.revision:  # An observer has made a move of its own.
            self._game = self._observed.copy()
            self.house.store.save(saved(self.id, self._game, self._bots))

    async def _reseat(self, link: Link, seat: int, bot: str | None) -> None:
        if link.role != "host":
            raise not_for_this_link("give out the seats. The host's can")
        self._game.rules.side_of(seat)
        self.house.rulebook.check_bot(bot)
        async with self.changing():
            bots = (*self._bots[:seat], bot, *self._bots[seat + 1 :])
            await to_thread.run_sync(self.house.store.save, saved(self.id, self._game, bots))
            self._bots = bots

    async def _record(self, link: Link) -> str:
        if link.role == "onlooker":
            raise not_for_this_link("fetch the record, which shows every hand")
        if not self._game.is_over:
            message = "The record shows every hand, so it must wait until the game is over."
            raise PinochleError(message, "not_over")
        return await to_thread.run_sync(self._game.dumps)

    async def _advise(self, seat: int) -> Json:
        if (game := self._game).to_act != seat:
            raise IllegalAction("A hint has to wait for your turn.", "out_of_turn")
        if self._hint[0] is not game:
            trial, actions = game.copy(), list[str]()
            while True:
                view = trial.view(seat)
                action, _ = await self.house.thinkers.choose(_ADVISER, view, lane="?")
                actions.append(action)
                if view.at_once < 2 or not Action(action).cards:
                    break
                trial.apply(action)
            self._hint = (game, actions)
        return {"actions": self._hint[1], "revision": game.revision}

    def _bot_to_act(self) -> tuple[Game, int, str] | None:
        game = self._game
        if self.is_deleted or (seat := game.to_act) is None or not (bot := self._bots[seat]):
            return None
        return game, seat, bot

    async def _play_bots(self) -> None:
        while turn := self._bot_to_act():
            try:
                await self._play_bot(*turn)
            except Exception as error:
                told = messages.told(error)
                self._notice = f"{turn[0].names[turn[1]]} cannot move. {told['message']}"
                self.tell()
                if told["code"] != "cannot_save":
                    break  # A disk may recover, but a rule will only fail again.
                await anyio.sleep(_SECONDS_TO_RETRY)
        self._is_awake = False

    async def _play_bot(self, game: Game, seat: int, bot: str) -> None:
        action, is_its_own = await self.house.thinkers.choose(bot, game.view(seat))
        await anyio.sleep(max(self._moved_at + self.house.pause - monotonic(), 0))
        async with self.changing():
            if self._bot_to_act() == (game, seat, bot):
                await self._make(lambda game: game.apply(action))
                if not is_its_own:
                    mend = f", so {STAND_IN} stood in" * (bot != STAND_IN)
                    self._notice = f'The bot "{bot}" has failed or is gone{mend}.'
