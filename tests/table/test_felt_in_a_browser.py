"""What a player is shown, at positions that are laid for it."""

import pytest
from playwright.sync_api import expect

from browsing import CORNER, button, names_of
from helpers import EXAMPLES, do, extended, four_at_tricks, played_until, table, with_rules
from pinochle_rules import Game, Rules
from serving import NAMES

pytestmark = pytest.mark.slow
LONG = [f"Great-aunt Wilhelmina {number}" for number in range(8)]
OVERLAPS = """() => {
    const parts = ".plate, .trump, .deal, .won, .note, .pile, .laid .spread, .played, .contract";
    const all = [...document.querySelectorAll(`.felt :is(${parts}), .standings li`)];
    const boxes = all.map((node) => [node, node.getBoundingClientRect()]);
    const apart = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1 || !a.width;
    return boxes.flatMap(([one, a], place) => boxes.slice(0, place)
        .filter(([other]) => !(one.matches(".played") && other.matches(".played")))
        .filter(([, b]) => !apart(a, b) && !apart(b, a))
        .map(([other]) => `${one.textContent} | ${other.textContent}`));
}"""


def last_to_play(game):
    deal = game.deal
    return len(deal.tricks) > 2 and len(deal.trick) == len(deal.seats_in) - 1


def many(players, sides, copies):
    seats, off = {"players": players, "sides": sides}, {"enabled": False}
    plugins = {"minimum_meld": off, "trump_marriage": off}
    return extended("double_deck", seats=seats, deck={"copies": copies}, plugins=plugins)


@pytest.mark.parametrize(
    "rules",
    [
        lambda: table("two_player"),
        lambda: extended("binokel"),
        lambda: extended("check_pinochle"),
        lambda: extended("five_called_partner"),
        lambda: many(6, 2, 3),
        lambda: many(8, "alone", 4),
    ],
    ids=["2", "3", "4", "5", "6", "8"],
)
def test_nothing_on_the_felt_covers_anything_else(seated, rules):
    game = played_until(rules := rules(), last_to_play, names=LONG[: rules.players])
    page = seated(game, seat=game.to_act)
    expect(page.locator(".seat")).to_have_count(rules.players)
    expect(page.locator(".played")).to_have_count(len(game.deal.trick))
    for width, height in ((375, 553), (320, 568), (667, 375), (375, 667), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OVERLAPS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
        expect(page.locator(".held:last-child .card")).to_be_in_viewport(ratio=0.99)
        trump, turn = (page.locator(each).bounding_box() for each in (".felt .trump", ".turn"))
        assert trump["y"] + trump["height"] <= turn["y"] or trump["x"] < turn["x"]
    won = [trick.points for trick in game.deal.tricks if trick.winner == game.deal.tricks[0].winner]
    plate = page.get_by_role("group", name=LONG[game.deal.tricks[0].winner]).locator(".tally")
    expect(plate).to_contain_text(f"tricks {len(won)}counters {sum(won)}")


def test_melds_that_read_alike_show_their_points_and_the_cards_on_the_table(seated):
    hands = "AH TH KH KH QH QH JH AS AS AD AC AC | 9S 9S 9D 9D 9C 9C JS JS JD JD JC JC | 9H"
    game = Game(table("two_player"), seed=1, dealer=1, deals=[hands])
    page = seated(do(game, "play AS; play 9S; meld royal_marriage KH QH; play AS; play 9S"))
    button(page, "Meld…").tap()
    runs = page.locator(".menu .meld", has_text="Run")
    expect(runs).to_have_count(4)
    assert sorted(
        " ".join(each.split()) for each in runs.locator(".what, small").all_inner_texts()
    ) == [
        "All from your hand",
        "Already on the table: king of hearts",
        "Already on the table: king of hearts and queen of hearts",
        "Already on the table: queen of hearts",
        *["Run 11 points"] * 3,
        "Run 15 points",
    ]


def test_the_meld_is_shown_with_the_terms_the_totals_and_the_hand(seated):
    hands = "AS TS KS QS JS 9S AH AD AC 9H 9D 9C | KH QH TH TH TD TD TC TC JH JH JC JC"
    hands += " | AS TS AH AD 9H 9D 9C JD JD QD QD JS"
    rules = with_rules(tables={"passing": {"cards": 0}}, minimum_meld={"points": 25})
    game = Game(rules, seed=1, dealer=3, deals=[hands], names=NAMES[:4])
    page = seated(do(game, "bid 40; pass; pass; pass; trump S"))
    terms = page.locator(".terms")
    expect(terms).to_contain_text("Spades trumpAnn bid 40. Ann and Cy need 14 in counters.")
    expect(terms.locator("li")).to_have_text(
        ["Ann and Cy: meld 26", "Bo and Di: meld 21. It does not count, as it is under 25."]
    )
    for part in (terms, page.locator(".held:last-child .card")):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.on_site
def test_a_hint_says_why(seated):
    page = seated(four_at_tricks("AS AS TS TS KS KS QS QS JS JS 9S 9S"))
    button(page, "Continue").tap()
    button(page, "Hint").tap()
    expect(page.locator(".advice")).to_contain_text(
        "No card of this suit that is still out can beat it."
    )
    button(page, "Why?").tap()
    expect(page.locator(".worths tbody tr")).to_have_count(3)
    expect(page.locator(".worths thead th")).to_have_text(["Choice", "Win", "Points", "Range"])
    expect(page.locator(".worths td").first).to_contain_text("%")
    expect(page.get_by_role("dialog")).to_contain_text("Another choice comes out just as well.")


def test_a_false_claim_is_told_as_it_happened(seated):
    game = Game(with_rules("two_player", declare_out={}), seed=1, dealer=1, names=NAMES[:2])
    page = seated(game)
    button(page, "Declare out").tap()
    button(page, "Yes").tap()
    verdict = "Ann declared out and fell short, so Bo wins the game."
    expect(page.locator(".verdict")).to_have_text(verdict)
    expect(page.locator(".over")).to_contain_text("Ann declared out with 0, and it takes 150.")


def test_binokel_has_its_own_words_signs_and_direction(seated):
    game = Game(extended("binokel"), seed=1, dealer=2, deals=["QS JD AC"], names=NAMES[:3])
    page = seated(do(game, "bid 150; pass; pass"))
    expect(page.locator(".middle figcaption")).to_have_text("Dabb")
    assert {"Schippen-Ober", "Schellen-Unter", "Eichel-Ass"} <= {*names_of(page, ".held .card")}
    for name, sign, index in (("Schippen-Ober", "leaf", "O"), ("Schellen-Unter", "bell", "U")):
        card = page.locator(f'.held .suit-{sign}[aria-label="{name}"]').first
        expect(card.locator("text").first).to_have_text(index)
    assert names_of(page, ".flank .seat") == ["Cy", "Bo"]
    button(page, "Concede…").tap()
    button(page, "Concede in Eichel").tap()
    expect(page.locator(".meld-panel .trump")).to_have_text("Eichel trump")


def test_a_seat_that_sits_out_a_partner_and_a_ledger_are_shown(seated):
    page = seated(Game(extended("auction_units"), seed=1, names=NAMES[:4]), seat=1)
    expect(page.get_by_role("group", name="Ann")).to_contain_text("sits out")
    expect(page.locator(".standings .pot")).to_have_text("Kitty 0")

    rules = extended("five_called_partner")
    game = played_until(rules, lambda game: game.phase == "call", names=NAMES[:5])
    page = seated(game, seat=game.to_act)
    button(page, "Call…").tap()
    page.locator(".menu button").first.tap()
    game.apply(game.legal_actions()[0])
    button(page, "Continue").tap()
    partner = NAMES[game.deal.facts["partner"]]
    expect(page.get_by_role("group", name=partner).locator(".role")).to_have_text("partner")


def test_cards_that_are_buried_only_when_forced_can_be_picked_when_they_are(seated):
    hand = "AS AS AH AH AD AD TS TS KS KS QS QS JS JS 9H | | | AC AC 9D"
    game = Game(Rules.load(EXAMPLES / "tables/resort_three.toml"), seed=1, dealer=2, deals=[hand])
    page = seated(do(game, "bid 26; pass; pass; trump S"))
    for name in ("ace of hearts", "9 of hearts", "9 of diamonds"):
        expect(page.locator("[data-key=send]")).to_be_disabled()
        button(page, name).first.tap(position=CORNER)
    button(page, "Bury 3 cards").tap()
    expect(page.locator(".meld-panel")).to_be_visible()
