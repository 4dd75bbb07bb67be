"""A table whose cards are dealt and played on the screen."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from pinochle_rules import Event, Game, IllegalAction, PinochleError
from pinochle_rules.table import limits, links, messages, outlook, replays
from pinochle_rules.table.evening import Evening
from pinochle_rules.table.house import House
from pinochle_rules.table.links import Link
from pinochle_rules.table.messages import Json, not_for_this_link
from pinochle_rules.table.stored import Result, Saved
from pinochle_rules.table.tables import Page
from pinochle_rules.table.thinking import STAND_IN, Question

_SECONDS_TO_RETRY = 5


class _Turn(NamedTuple):
    """A bot's turn. While it thinks, the game or its seat may change."""

    game: int
    revision: int
    seat: int
    bot: str


class _Sight(NamedTuple):
    """What all of a seat's pages are sent, until the next change."""

    view: Json
    bots: list[str | None]
    shared: Json

    def follows_a_gap(self, page: Page) -> bool:
        number, told = page.told or (0, 0)
        return bool(number == self.shared["game"] and told + 1 < self.view["events"][0]["seq"])


def saved(name: str, game: Game, bots: Sequence[str | None]) -> Saved:
    return Saved(name, "game", game.revision, game.is_over, [*bots], game.dumps())


class GameTable(Evening[Game]):
    def __init__(self, house: House, stored: Saved, game: Game, results: list[Result]) -> None:
        if len(stored.bots) != game.rules.players:
            raise ValueError("its list of bots does not fit its seats")
        # A copy tells no observer of a move. They are told here, once it is stored.
        super().__init__(house, stored, game.copy(), results)
        self._thinker = house.thinker(game.rules)
        self._moved_at = monotonic()
        self._notice: str | None = None
        self._sights: dict[int | None, _Sight] = {}
        self._question: tuple[_Turn, Question] | None = None
        self._outlook = outlook.OfGame()
        self._advising, self._reviewing = asyncio.Lock(), asyncio.Lock()
        self._hint: tuple[tuple[int, int] | None, Json] = (None, {})
        self._reviews: dict[tuple[int, int, int], object] = {}
        self._is_awake = False
        self._turn = self._bots_turn()

    async def state(self, page: Page) -> Json:
        if (sight := self._sights.get(page.link.seat)) and not sight.follows_a_gap(page):
            events = sight.view["events"]
        else:
            sight, events = await self.work(self._caught_up, page)
        number, present = sight.shared["game"], {each.link.seat for each in self.pages}
        told = page.told[1] if page.told and page.told[0] == number else 0
        page.told = (number, events[-1]["seq"])
        state = sight.shared | {
            "players": [
                {"name": name, "bot": bot, "present": seat in present}
                for seat, (name, bot) in enumerate(zip(self.game.names, sight.bots, strict=True))
            ],
            "view": sight.view,
            "events": [event for event in events if event["seq"] > told],
            "notice": self._notice,
        }
        if page.link.role == "host":
            state["links"] = links.to_send(page.secret, sight.bots)
        return state

    async def answer(self, link: Link, request: messages.Request) -> object:
        match request:
            case messages.Act(actions=actions, revision=revision, game=number):

                def act() -> None:
                    seat = self._seat_of(link, number)
                    self._make(lambda game: game.apply(*actions, seat=seat, revision=revision))

                return await self.once(link, request, act)
            case messages.Forfeit(game=number):
                await self.once(
                    link,
                    request,
                    lambda: self._make(lambda game: game.forfeit(self._seat_of(link, number))),
                )
            case messages.Seat(seat=seat, bot=bot):
                await self.once(link, request, lambda: self._reseat(link, seat, bot))
            case messages.Rename(seat=seat, name=name):
                await self.once(link, request, lambda: self._rename(link, seat, name))
            case messages.Abandon(game=current):
                await self.once(link, request, lambda: self._abandon(link, current))
            case messages.Hint():
                async with self._advising:
                    return await self._advise(link)
            case messages.Replay():
                return await self.work(self._replay, link, request.game, request.deal)
            case messages.Review(game=number, deal=deal):
                return await self._review(link, number, deal)
            case _:
                return await super().answer(link, request)
        return None

    def wake(self) -> None:
        if not self._is_awake and self._turn and not self.gone:
            self._is_awake = True
            self.house.start(self._play_bots)

    def next_game(self) -> tuple[Game, Saved]:
        old = self.game
        game = Game(old.rules, names=old.names, dealer=(old.deal.dealer + 1) % len(old.names))
        return game.copy(), saved(self.id, game, self.saved.bots)

    def loaded(self, record: str) -> Game:
        self._moved_at = monotonic()
        return Game.loads(record, rules=self.game.rules).copy()

    def record(self, link: Link, number: int) -> str:
        """The host can open every seat anyway, so may have the record of a game that is in play."""
        if link.role == "host":
            return super().record(link, number)
        return self._finished_record(link, number)

    def changed(self) -> None:
        self._sights, self._question, self._turn = {}, None, self._bots_turn()
        # To go from thread to thread costs as much as a view does, so these are made at once.
        with suppress(Exception):  # Whoever needs one meets the error again.
            for seat in {page.link.seat for page in self.pages}:
                self._sight(seat)
            self._ask()

    def _finished_record(self, link: Link, number: int) -> str:
        if link.role == "onlooker":
            raise not_for_this_link("see the record, which shows every hand")
        if number == self.number and not self.game.is_over:
            message = "The record shows every hand, so it must wait until the game is over."
            raise PinochleError(message, "not_over")
        return super().record(link, number)

    def _sight(self, seat: int | None) -> _Sight:
        if seat not in self._sights:
            view = self.game.view(seat)
            shared = self.heading() | {"at_once": view.at_once, "outlook": self._outlook.of(view)}
            self._sights[seat] = _Sight(view.to_dict(), self.saved.bots, shared)
        return self._sights[seat]

    def _caught_up(self, page: Page) -> tuple[_Sight, list[Json]]:
        """With the events of earlier deals that the page has not been sent."""
        sight = self._sight(seat := page.link.seat)
        if not page.told or not sight.follows_a_gap(page):
            return sight, sight.view["events"]
        return sight, [event.to_dict() for event in self.game.events(seat, since=page.told[1])]

    def _ask(self) -> tuple[_Turn, Question] | None:
        if self._turn and not self._question:
            self._question = self._turn, self._thinker.question(self.game.view(self._turn.seat))
        return self._question

    def _seat_of(self, link: Link, number: int | None = None) -> int:
        if link.seat is None:
            raise not_for_this_link("play: it is for no seat")
        if self.saved.bots[link.seat]:
            raise not_for_this_link("play while a bot has its seat. Ask the host for it back")
        self._check_game(number)
        return link.seat

    def _check_game(self, number: int | None) -> None:
        if number not in (None, self.number):
            raise IllegalAction("Another game has begun. Look at it first.", "stale")

    def _make(self, move: Callable[[Game], None]) -> None:
        """Make a move once and store it. Only then do observers hear of it, and they may move."""
        game = self.game
        is_observed = game.rules.has_hook("pinochle_on_event")
        told = game.all_events()[-1].seq if is_observed else 0
        self._store(move)
        self._notice = None
        while is_observed and (events := game.all_events(since=told)):
            told = events[-1].seq
            for event in events:
                try:
                    self._store(partial(_observe, event))
                except PinochleError:
                    return  # Its own move could not be stored. The first one stands.

    def _store(self, move: Callable[[Game], None]) -> None:
        game, before = self.game, self.game.copy()
        move(game)
        if game.revision != before.revision:
            try:
                self.store(saved(self.id, game, self.saved.bots))
            except BaseException:
                self.game = before
                raise
            self._moved_at = monotonic()

    def _reseat(self, link: Link, seat: int, bot: str | None) -> None:
        if link.role != "host":
            raise not_for_this_link("give out the seats. The host's can")
        self.game.rules.side_of(seat)
        self.house.rulebook.check_bot(bot)
        bots = self.saved.bots
        self.store(replace(self.saved, bots=[*bots[:seat], bot, *bots[seat + 1 :]]))

    def _rename(self, link: Link, seat: int, name: str) -> None:
        if link.role != "host" and link.seat != seat:
            raise not_for_this_link("rename another player. The host's can")
        self.game.rules.side_of(seat)
        old = self.game.names
        names = limits.read_names(self.game.rules, [*old[:seat], name, *old[seat + 1 :]])
        self._store(lambda game: game.rename(seat, names[seat]))

    def _abandon(self, link: Link, number: int) -> None:
        if link.role != "host":
            raise not_for_this_link("abandon the game. The host's can")
        self._check_game(number)
        self._make(Game.abandon)

    def _replay(self, link: Link, number: int, deal: int) -> Json:
        record, latest = self._finished_record(link, number), self.game
        game = latest if number == self.number else Game.loads(record, rules=latest.rules)
        return replays.steps(game, deal)

    async def _advise(self, link: Link) -> Json:
        def position() -> tuple[tuple[int, int], object]:
            seat = self._seat_of(link)
            if self.game.to_act != seat:
                raise IllegalAction("A hint has to wait for your turn.", "out_of_turn")
            seen = self._thinker.pack_for_hint(self.game.view(seat))
            return (self.number, self.game.revision), seen

        moment, seen = await self.work(position)
        if self._hint[0] != moment:
            self._hint = (moment, await self._thinker.hint(seen))
        return self._hint[1] | {"revision": moment[1]}

    async def _review(self, link: Link, number: int, deal: int) -> object:
        if link.seat is None:
            raise not_for_this_link("ask for a review: it is for no seat")

        def checked_record() -> str:
            record = self._finished_record(link, number)
            result = [*self.results, self.result()][number - 1]
            last = result.deals + (result.end_reason in ("forfeit", "abandoned"))
            if not 1 <= deal <= last:
                raise PinochleError(f"Give a deal from 1 to {last}, not {deal}.", "no_deal")
            return record

        async with self._reviewing:  # So one table takes only one of the workers.
            if (key := (number, deal, link.seat)) not in self._reviews:
                record = await self.work(checked_record)
                self._reviews[key] = await self._thinker.review(record, link.seat, deal)
            return self._reviews[key]

    def _bots_turn(self) -> _Turn | None:
        if (seat := self.game.to_act) is None or not (bot := self.saved.bots[seat]):
            return None
        return _Turn(self.number, self.game.revision, seat, bot)

    async def _play_bots(self) -> None:
        while (turn := self._turn) and not self.gone:
            try:
                await self._play_bot()
            except Exception as error:
                told = messages.told(error)
                self._notice = f"{self.game.names[turn.seat]} cannot move. {told['message']}"
                self.tell()
                if told["code"] != "cannot_save":
                    break  # A disk may recover, but a rule will only fail again.
                await asyncio.sleep(_SECONDS_TO_RETRY)
        self._is_awake = False

    async def _play_bot(self) -> None:
        asked = self._question or await self.work(self._ask)
        if not asked:
            return
        turn, question = asked
        action, is_its_own = await self._thinker.choose(turn.bot, question)
        await asyncio.sleep(max(self._moved_at + self.house.pause - monotonic(), 0))

        def move() -> None:
            if self._turn == turn:
                self._make(lambda game: game.apply(action))
                if not is_its_own:
                    mend = ", so another stood in" if turn.bot != STAND_IN else ""
                    self._notice = f'The bot "{turn.bot}" has failed or is gone{mend}.'

        async with self._thinker.in_turn():
            await self.change(move)


def _observe(event: Event, game: Game) -> None:
    try:
        game.rules.hooks.pinochle_on_event(event, game)
    except PinochleError as error:  # An observer cannot refuse a move.
        messages.told(error)
