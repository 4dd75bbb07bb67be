"""Every total on screen equals the payments listed, at each shipped table with a ledger."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from browsing import button
from helpers import EXAMPLES, PRESETS
from pinochle_rules import Game, Rules, ScoreSheet, bots
from serving import NAMES

pytestmark = pytest.mark.slow
SHIPPED = {name: Rules.load(name) for name in PRESETS}
SHIPPED |= {file.stem: Rules.load(file) for file in sorted(EXAMPLES.glob("tables/*.toml"))}
each_table = pytest.mark.parametrize("name", [x for x, rules in SHIPPED.items() if rules.ledgers])
PAYMENT = re.compile(r"(.+?) (?:paid (.+?)|(earned|lost)) (\d+) in \w+: ")


def plain(text):
    return re.sub("[\u2066-\u2069]", "", text).replace("\N{MINUS SIGN}", "-").strip()


def who(text):
    return text.lower().removeprefix("the ")


def listed(node):
    """What the payments in a part of the page come to, for each side and account."""
    held = Counter()
    for text in node.locator(".payments li").all_text_contents():
        first, second, verb, amount = PAYMENT.match(plain(text)).groups()
        held[who(first)] += int(amount) if verb == "earned" else -int(amount)
        if second:
            held[who(second)] += int(amount)
    return {name: amount for name, amount in held.items() if amount}


def totals(page):
    """The ledger as the standings show it: beside the score, or as the score."""
    held = {}
    for item in page.locator(".standings li:not(.target)").all():
        figure = item.locator("small") if item.locator("small").count() else item.locator("b")
        amount = int(plain(figure.text_content()).split()[-1])
        held[who(plain(item.locator("bdi").first.text_content()))] = amount
    return {name: amount for name, amount in held.items() if amount}


def two_deals(name):
    """A game of two deals, in each of which somebody is paid."""
    given = SHIPPED[name].to_dict()
    given["game"]["max_deals"] = 2
    given.get("plugins", {}).pop("tie_break", None)
    rules, bot = Rules.from_dict(given), bots.get("heuristic", seed=1)
    for seed in range(50):
        game = Game(rules, seed=seed, names=NAMES[: rules.players])
        while not game.is_over:
            # Stars are for a Durch, and the kitty is for a bid of 350.
            eager = [x for x in game.legal_actions() if x in ("durch", "bid 350")]
            game.apply(eager[0] if eager else bot.choose(game.view(game.to_act)))
        if all(row.payments for row in game.sheet):
            return game
    pytest.fail("No seed gives two deals with payments.")


def finish(running, page, game, start, end):
    """Make the game's moves at the table, and go on to the panel that follows them."""
    clients = [running.join(secret) for secret in page.made["seats"]]
    for revision, turn in enumerate(game.history[start:end], start):
        clients[turn.seat].ask("act", actions=[turn.action], revision=revision)
    while not page.locator(".score-panel, .over-panel").count():
        if page.locator(".meld-panel").count():
            button(page, "Continue").tap()
        page.wait_for_timeout(20)


@each_table
def test_while_people_settle_up_after_a_deal_and_after_the_game(running, seated, name):
    game = two_deals(name)
    first, last = sum(turn.deal == 1 for turn in game.history), len(game.history)
    page = seated(game.at(first - 1))
    expect(page.locator(".standings")).to_be_visible()
    finish(running, page, game, first - 1, first)
    after_one = listed(page.locator(".score-panel"))
    assert totals(page) == after_one != {}

    page = seated(game.at(last - 1))
    expect(page.locator(".standings")).to_be_visible()
    while not page.locator(".turn.mine, .felt .seat").count():
        page.locator(".choices .main").tap()
    finish(running, page, game, last - 1, last)
    both = Counter(after_one)
    both.update(listed(page.locator(".over-panel")))
    assert totals(page) == {name: amount for name, amount in both.items() if amount}
    button(page, "More").tap()
    button(page, "Score sheet").tap()
    assert listed(page.locator("dialog")) == totals(page)


@each_table
def test_on_the_score_keepers_page(running, visit, name):
    game = two_deals(name)
    sheet = ScoreSheet(game.rules, names=game.names)
    fields = ["outcome", "bidder", "bid", "trump", "meld", "melds", "counters", "tricks"]
    fields += ["buried", "declared", "dealer"]
    for row in game.sheet:
        sheet.add(**{field: getattr(row.tally, field) for field in fields})
    page = visit(running.link(running.carry_on(sheet)["onlooker"]), "phone")
    expect(page.locator(".verdict")).to_be_visible()
    assert totals(page) == listed(page.locator(".score-sheet")) != {}


@pytest.mark.on_site
def test_a_forfeit_is_paid_for_on_screen(seated):
    (game := Game(SHIPPED["check_pinochle"], seed=1, names=NAMES[:4])).forfeit(1)
    page = seated(game)
    expect(page.locator(".over-panel .for-game")).to_be_in_viewport()
    assert (
        listed(page.locator(".over-panel")) == totals(page) == {"ann and cy": 10, "bo and di": -10}
    )
