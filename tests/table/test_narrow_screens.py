"""On a phone of 320 pixels with the longest names, no word is broken or pushed out of sight."""

import re

import pytest
from playwright.sync_api import expect

from browsing import button
from helpers import extended, played_until
from keeping import bid
from pinochle_rules import Game, ScoreSheet

# These screens are laid out alike at both hosts.
pytestmark = [pytest.mark.slow, pytest.mark.needs_server]
LONG = [
    "Wolfeschlegelsteinhausen",
    "Great-aunt Wilhelmina II",
    "Maximiliane Brandenburgs",
    "Bartholomew Featherstone",
    "Konstantinos Papadopoulo",
]
TABLES = ["two_player", "binokel", "check_pinochle", "auction_units", "five_called_partner"]
# Text that ends in an ellipsis is cut on purpose.
UNREADABLE = r"""() => {
    const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const [walker, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
    const edge = root.getBoundingClientRect().right;
    if (root.scrollWidth > root.clientWidth) found.push("too wide");
    while (walker.nextNode()) {
        const [text, box] = [walker.currentNode, walker.currentNode.parentElement];
        if (box.closest(".unseen, svg, select") || !box.checkVisibility()) continue;
        const isCut = getComputedStyle(box).textOverflow === "ellipsis";
        for (const word of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const parts = [...range.getClientRects()].filter((part) => part.width);
            const isBroken = parts.some((part) => part.top !== parts[0].top);
            const seen = isCut ? box.getBoundingClientRect() : parts[0];
            if (isBroken || seen?.left < 0 || seen?.right > edge)
                found.push(`${word[0]} in ${box.closest("[class]").className}`);
        }
    }
    return [...new Set(found)];
}"""

LIGHTNESS = r"""(sign) => {
    const found = [];
    for (let x = -50; x < 50; x += 5) for (let y = -50; y < 50; y += 5) {
        const part = [...sign.children].findLast((each) => each.isPointInFill(new DOMPoint(x, y)));
        const [r, g, b] = part ? getComputedStyle(part).fill.match(/\d+/g) : [];
        if (part) found.push(0.3 * r + 0.59 * g + 0.11 * b);
    }
    return found.reduce((sum, each) => sum + each) / found.length;
}"""


def narrow(page):
    page.set_viewport_size({"width": 320, "height": 568})
    return page


def check(page, shown):
    expect(page.locator(shown).first).to_be_visible()
    assert page.evaluate(UNREADABLE) == []


def is_in_play(game):
    return not game.sheet and len(game.deal.tricks) > 1 and len(game.deal.trick) == 1


def finished(name):
    """A game of two deals, the last of which is played out."""
    rules = extended(name, game={"max_deals": 2})
    return played_until(
        rules,
        lambda game: game.is_over and game.sheet[-1].tally.outcome == "played",
        names=LONG[: rules.players],
    )


@pytest.mark.parametrize("name", TABLES)
def test_a_deal(seated, name):
    rules = extended(name)
    names = LONG[: rules.players]
    game = played_until(rules, is_in_play, names=names)
    starts = {game.at(at).phase: at for at in reversed(range(game.revision))}
    for at in sorted({1, *starts.values()}):
        check(narrow(seated(game.at(at), seat=game.at(at).to_act)), ".seat, .meld-panel")

    page = narrow(seated(game, seat=(game.to_act + 1) % rules.players))
    check(page, ".played")
    for item in ("The meld", "The last trick"):
        button(page, "More").tap()
        if button(page, item).count():
            button(page, item).tap()
            check(page, "dialog .card")
        button(page, "Close").last.tap()


def test_the_last_meld_can_be_scrolled_clear_of_the_terms(seated):
    game = played_until(extended("check_pinochle"), lambda x: x.phase == "tricks", names=LONG[:4])
    last = narrow(seated(game)).locator(".melder").last
    last.evaluate("(node) => node.scrollIntoView({ block: 'end' })")
    box, terms = last.bounding_box(), last.page.locator(".terms").bounding_box()
    assert terms["y"] + terms["height"] <= box["y"]


def test_an_acorn_is_much_darker_than_a_bell(seated):
    page = narrow(seated(Game(extended("binokel"), seed=1, dealer=2, deals=["AC AD"])))

    def lightness(sign):
        """The mean over the sign in the middle of an ace."""
        ace = page.locator(f'.held .suit-{sign}[aria-label$="Ass"] svg > g').first
        return ace.evaluate(LIGHTNESS)

    assert lightness("bell") > 2.5 * lightness("acorn")


@pytest.mark.parametrize("name", TABLES)
def test_the_end_of_a_game_and_its_replay(seated, name):
    game = finished(name)
    first = sum(turn.deal == 1 for turn in game.history)
    check(narrow(seated(game.at(first))), ".score-panel")

    page = narrow(seated(game))
    check(page, ".over-panel")
    button(page, "More").tap()
    button(page, "Score sheet").tap()
    page.locator("dialog summary").last.tap()
    check(page, "dialog .accounts:visible")
    button(page, "Close").tap()
    button(page, "Step through").tap()
    check(page, ".open-hand")
    slider = page.get_by_label("Step", exact=True)
    for part in (2, 1):
        slider.fill(str(int(slider.get_attribute("max")) // part))
        check(page, ".open-hand")
    button(page, "Close").tap()
    button(page, "More").tap()
    button(page, "The games so far").tap()
    check(page, "dialog .games")


@pytest.mark.parametrize("name", TABLES)
def test_the_score_keeper(running, visit, name):
    game = finished(name)
    sheet = ScoreSheet(rules := extended(name), names=game.names)
    fields = "outcome bidder bid trump meld melds counters tricks buried declared dealer facts"
    sheet.add(**{field: getattr(game.sheet[-1].tally, field) for field in fields.split()})
    sheet.adjust(side=0, points=-10, reason="Renege")
    page = narrow(visit(running.link(running.carry_on(sheet)["host"]), "phone"))
    page.locator(".score-sheet summary").first.tap()
    check(page, ".accounts")
    button(page, "Penalty or bonus").tap()
    check(page, "dialog")
    button(page, "Close").tap()

    button(page, "Enter a deal").tap()
    if "auction" in rules.phases:
        lowest = next(each.amount for each in rules.all_actions if each.verb == "bid")
        bid(
            page,
            page.locator(".auction .chip:visible").first.inner_text(),
            lowest,
            re.compile("^He"),
        )
    check(page, "dialog")
    button(page, "Meld", exact=True).tap()
    for box in page.locator(".melder-row input:visible").all():
        box.fill("20")
    check(page, ".melder-row:visible")
    button(page, "Count the hand of").first.tap()
    check(page, ".keys")
    button(page, "Close").last.tap()
    button(page, "Counters", exact=True).tap()
    check(page, ".shares")
    button(page, "Close").tap()
    check(page, ".in-play .side-totals")
