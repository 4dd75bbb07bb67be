"""The host of a published site, without the browser: two tabs on one store, and stored tables."""

import asyncio
import json
from pathlib import Path

import pytest

from helpers import played_until, table
from pinochle_rules import Game, ScoreSheet
from pinochle_rules.table import limits, thinking
from sites import Shelves

STORED = Path(__file__).parents[1] / "stored" / "browser_1"
PENALTY = {"side": 0, "points": -5, "reason": "renege"}


class Page:
    """It is the line too."""

    def __init__(self, host, secret):
        self.heard, self.socket, self.state = asyncio.Queue(), host.connect(self), None
        self.socket.hear(json.dumps({"secret": secret}))

    async def send(self, text):
        self.heard.put_nowait(json.loads(text))

    async def close(self, code):
        self.heard.put_nowait({"type": "closed", "code": code})

    async def next(self, kind):
        while True:
            message = await asyncio.wait_for(self.heard.get(), 30)
            self.state = message if message["type"] == "state" else self.state
            if message["type"] == kind:
                return message

    async def ask(self, kind, **fields):
        self.socket.hear(json.dumps({"type": kind, **fields}))
        return await self.next("reply")


async def call(host, name, **body):
    return json.loads(await host.call(name, json.dumps(body).encode()))


def start(host, kind="game", bot=None):
    players = [{"name": "Ann"}, {"name": "Bo", "bot": bot}]
    return call(host, "tables", rules={"extends": "two_player"}, kind=kind, players=players)


def test_a_tab_that_has_heard_nothing_does_not_undo_anothers_row():
    async def scene():
        one, other = (shelves := Shelves()).tab(), shelves.tab()
        secret = (await start(one, "sheet"))["host"]
        first, second = Page(one, secret), Page(other, secret)
        await second.next("state")
        await first.ask("write", revision=0, adjustment=PENALTY)
        refused = await second.ask("write", revision=0, adjustment=PENALTY | {"points": -7})
        assert refused["error"]["code"] == "stale"
        await second.ask("write", revision=1, adjustment=PENALTY | {"points": -7})
        return await call(shelves.tab(), "summary", secret=secret)

    assert asyncio.run(scene())["scores"] == [-12, 0]


def test_two_tabs_take_turns_at_one_seat_though_both_have_the_bot_move():
    async def scene():
        hosts = [(shelves := Shelves()).tab(), shelves.tab()]
        made = await start(hosts[0], bot="random")
        pages, mine = [Page(host, made["seats"][0]) for host in hosts], []
        revision = 0
        for page in pages * 4:
            view = (await page.next("state"))["view"]
            while view["revision"] < revision or not view["legal_actions"]:
                view = (await page.next("state"))["view"]
            mine.append(action := view["legal_actions"][0])
            reply = await page.ask("act", actions=[action], revision=view["revision"])
            revision = reply["result"]["revision"]
            for host in hosts:
                await host.catch_up()
        return mine, (await Page(shelves.tab(), made["host"]).ask("record"))["result"]["toml"]

    mine, record = asyncio.run(scene())
    assert [turn.action for turn in Game.loads(record).history if turn.seat == 0] == mine


def test_a_table_that_one_tab_deletes_is_not_brought_back_by_another():
    async def scene():
        one, other = (shelves := Shelves()).tab(), shelves.tab()
        secret = (await start(one, "sheet"))["host"]
        late = Page(other, secret)
        await late.next("state")
        await Page(one, secret).ask("delete")
        refused = await late.ask("write", revision=0, adjustment=PENALTY)
        assert "Ann" not in "".join(shelves.texts.values())
        return refused, await call(shelves.tab(), "summary", secret=secret)

    assert [each["error"]["values"] for each in asyncio.run(scene())] == [{"deleted": True}] * 2


@pytest.mark.parametrize("harm", [('"format":1', '"format":2'), ("variant = ", "varnish = ")])
def test_a_table_that_cannot_be_read_is_shut_and_left_as_it_is(harm):
    async def scene():
        host = (shelves := Shelves()).tab()
        made, whole = await start(host, "sheet"), await start(host, "sheet")
        await (page := Page(host, made["host"])).next("state")
        harmed = shelves.texts[made["table"]] = shelves.texts[made["table"]].replace(*harm)
        assert "error" in await page.ask("write", revision=0, adjustment=PENALTY)
        assert shelves.texts[made["table"]] == harmed
        return [(await call(host, "summary", secret=x["host"]))["kind"] for x in (made, whole)]

    assert asyncio.run(scene()) == ["closed", "sheet"]


def test_the_longest_rules_can_be_edited_and_played_and_longer_ones_cannot():
    text = 'extends = "two_player"\n'.ljust(limits.MESSAGE_BYTES, "\n")
    players, host = [{"name": "Ann"}, {"name": "Bo"}], Shelves().tab()

    async def codes(rules):
        replies = [
            await call(host, "edit", rules=rules, start=text),
            await call(host, "tables", rules=rules, players=players),
        ]
        return [reply.get("error", {}).get("code") for reply in replies]

    text = text.replace("\n" * 40, "#" * 39 + "\n")
    assert asyncio.run(codes(text)) == [None, None]
    assert asyncio.run(codes(text + "#")) == ["too_large", "too_large"]


def test_the_reviews_of_a_page_that_has_left_are_dropped(monkeypatch):
    done = []
    monkeypatch.setattr(thinking, "review", lambda rules, record, seat, deal: done.append(seat))
    game = played_until(table("two_player", game={"max_deals": 4}), lambda game: game.is_over)

    async def scene():
        host, players = Shelves().tab(), [{"name": name} for name in game.names]
        made = await call(host, "tables", record=game.dumps(), players=players)
        leaver, other = (Page(host, secret) for secret in made["seats"])
        await leaver.ask("review", game=1, deal=1)
        for deal in (2, 3, 4):
            leaver.socket.hear(json.dumps({"type": "review", "game": 1, "deal": deal}))
        await asyncio.sleep(0.001)
        leaver.socket.hear()
        for deal in (1, 2):
            await other.ask("review", game=1, deal=deal)

    asyncio.run(scene())
    assert (done.count(0) <= 2, done.count(1)) == (True, 2)


@pytest.mark.parametrize("failing", [[False], [False, True]])
def test_a_hint_that_fails_goes_by_rules_of_thumb_or_says_that_there_is_none(monkeypatch, failing):
    def hint(view, quick, real=thinking.hint):
        if quick in failing:
            raise ValueError(f"I hold {view.hand}")
        return real(view, quick)

    async def scene():
        host = Shelves().tab()
        pages = [Page(host, secret) for secret in (await start(host))["seats"]]
        to_act = (await pages[0].next("state"))["view"]["to_act"]
        return await pages[to_act].ask("hint")

    monkeypatch.setattr(thinking, "hint", hint)
    reply = asyncio.run(scene())
    if True in failing:
        assert reply["error"]["message"].startswith("There is no hint for this turn.")
    else:
        assert (len(reply["result"]["actions"]), reply["result"]["worths"]) == (1, [])
    assert "I hold" not in str(reply)


def test_the_tables_of_format_1_open_whole():
    texts, kept = (json.loads((STORED / x).read_bytes()) for x in ("tables.json", "expected.json"))

    async def scene():
        host = Shelves(texts).tab(pause=60)
        seat, keeper = Page(host, kept["seat"]), Page(host, kept["keeper"])
        game, sheet = await seat.next("state"), await keeper.next("state")
        assert kept["view"].items() <= game["view"].items()
        assert kept["sheet"].items() <= sheet.items()
        assert Game.loads((await seat.ask("record", game=1))["result"]["toml"]).winners == (1,)
        move = {"actions": game["view"]["legal_actions"][:1], "revision": game["view"]["revision"]}
        assert "result" in await seat.ask("act", **move)
        assert ScoreSheet.loads((await keeper.ask("record"))["result"]["toml"]).scores == (-5, 0)
        assert (await call(host, "summary", secret=kept["deleted"]))["error"]["values"]["deleted"]
        assert (await call(host, "share", packed=kept["packed"]))["text"] == kept["rules"]

    asyncio.run(scene())


@pytest.mark.parametrize("name", ["abandoned", "own_payments"])
def test_the_tables_of_0_3_open_whole(name):
    folder = STORED.with_name("release_0_3")
    stored, kept = (
        json.loads((folder / x).read_bytes()) for x in ("browser.json", "expected.json")
    )

    async def scene():
        return await Page(Shelves(stored["tables"]).tab(), stored["hosts"][name]).next("state")

    view, kept = asyncio.run(scene())["view"], kept[f"records/{name}.toml"]
    assert [row["points"] for row in view["sheet"]] == kept["points"]
    assert view["end_reason"] == kept["end_reason"]
    ledgers = {x: [*y["sides"], *y["accounts"].values()] for x, y in view["ledgers"].items()}
    assert ledgers == kept["ledgers"]
