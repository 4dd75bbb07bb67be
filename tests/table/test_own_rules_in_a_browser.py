"""A table's own rules, in real Chromium: written on the first page, tried, played and scored."""

import re

import pytest
import tomli
from playwright.sync_api import expect

from browsing import CORNER, button
from keeping import bid, expect_scores, fill
from pinochle_rules import Game, Rules, ScoreSheet
from serving import NAMES

pytestmark = pytest.mark.slow
RECIPES = Rules.json_schema()["properties"]["rule"]["x-recipes"]


@pytest.fixture
def first_page(running, visit):
    def first_page(text, size="phone"):
        page = visit(running.url, size)
        expect(page.locator(".player")).to_have_count(4)
        for fold in ("Rules of your own", "The rules as text"):
            page.locator("summary", has_text=fold).click()
        page.locator("#text").fill(text)
        return page

    return first_page


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def add(page, recipe):
    button(page, "Add a rule").click()
    page.get_by_label("Search the recipes").fill(RECIPES[recipe]["title"])
    page.locator("dialog .recipe").first.click()


def written(page):
    return tomli.loads(page.locator("#text").input_value())


def points(page, title="With your rules"):
    return card(page, title).locator(".points")


@pytest.mark.on_site
def test_a_recipe_is_found_changed_and_tried_on_a_deal(first_page):
    page = first_page('extends = "four_partnership"  # ours\n')
    page.get_by_text("Change the rules").tap()
    page.get_by_label("Search the rules").fill("half the bid")
    button(page, "Recipe: The defenders gain half the bid").tap()
    page.locator("dialog .recipe").tap()
    expect(page.locator("#trial")).to_contain_text("make no difference")
    button(page, "Try a set").tap()
    expect(points(page).last).to_have_text("+47")
    expect(points(page, "Without them").last).to_have_text("+27")
    expect(page.locator("#trial")).to_contain_text("gained 20, by the rule “When the bidder is set")

    rule = card(page, "Half the bid")
    rule.get_by_label("What it does").select_option("pay")
    expect(rule.locator(".problem")).to_have_text("Fill this in.")
    rule.get_by_label("Amount").fill("-all_countrs")
    expect(rule.locator(".problem")).to_contain_text('"-»all_countrs«": There is no such name.')
    rule.get_by_label("Amount").fill("-3")
    rule.get_by_label("Paid in").fill("chips")
    expect(page.locator("#trial")).to_contain_text("South and North paid West and East 3 in chips")
    assert [*written(page)["rule"]["half_the_bid"]] == ["says", "when", "pay", "ledger"]

    page.get_by_label("Total of West and East").fill("140")
    expect(card(page, "With your rules")).to_contain_text("West and East win the game.")
    page.get_by_label("Counters for South and North").fill("99")
    expect(card(page, "With your rules").locator(".warning")).to_contain_text("25")
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    button(page, "Remove Half the bid").tap()
    button(page, "Remove", exact=True).tap()
    expect(page.locator("#text")).to_have_value(re.compile(r"^extends.*# ours\s*$"))


def test_a_recipe_clashes_with_nothing_that_the_family_has(first_page):
    ours = RECIPES["stakes"]["text"].replace('"first_lead"', '"meld"')
    ours += '[rule.reneged]\nsays = "Who reneged?"\nask = "seat"\n[plugins.concede]\n'
    page = first_page(ours, "desktop")
    for recipe, title in (("stakes", "Stakes 2"), ("flat_renege", "Reneged 2"), ("concede",) * 2):
        add(page, recipe)
        expect(card(page, title.capitalize())).to_be_focused()
    button(page, "Rename Reneged 2").click()
    page.keyboard.type("Revoked\n")
    expect(card(page, "Renege costs").get_by_label("Condition")).to_have_value("revoked")

    rules = Rules.from_dict(written(page)).to_dict()
    assert rules["rule"].items() >= tomli.loads(ours)["rule"].items()
    assert rules["rule"]["stakes_double_2"]["when"] == "bidder and said('stakes_2')"
    assert "plugins" not in rules
    button(page, "Add a rule").click()
    expect(button(page, "The bidder may concede In place")).to_be_disabled()


def test_names_are_offered_to_the_keyboard_and_to_a_finger(first_page):
    page = first_page(RECIPES["stakes"]["text"] + '[rule.lucky]\nsays = "Luck?"\nask = "flag"\n')
    button(page, "Add a rule").tap()
    page.get_by_text("Or start from a blank rule").tap()
    page.get_by_label("A short name for it").fill("Big meld")
    button(page, "Add it").tap()
    rule = card(page, "Big meld")
    expect(rule.locator(".warning")).to_contain_text("“Points” is 0, so the rule does nothing")
    when, offered = rule.get_by_label("Condition"), rule.get_by_role("listbox").locator("b")
    when.press_sequentially("ha")
    expect(offered).to_have_text(["has('run')"])
    for key in ("ArrowDown", "Enter", "r", "o", "ArrowDown", "Enter"):
        when.press(key)
    for typed, name in ((" ", "and"), ("said(", "stakes"), (" or lu", "lucky")):
        when.press_sequentially(typed)
        offered.get_by_text(name, exact=True).tap()
    expect(when).to_have_value("has('royal_marriage') and said('stakes') or lucky")
    expect(when).to_be_focused()

    rule.get_by_label("Points", exact=True).fill("7")
    page.get_by_label("Name a meld of West and East").select_option("royal_marriage")
    page.get_by_role("checkbox", name="Stakes").check()
    expect(points(page)).to_have_text(["+60", "+27"])

    rule.get_by_label("What it does").select_option("forbid")
    expect(rule).to_contain_text("A score cannot show which moves it forbids.")
    rule.get_by_label("Moment").select_option(label="At the first lead")
    when.fill("ra")
    expect(offered).to_have_text(["rank"])


def test_a_sentence_stays_text_in_a_refusal_a_words_help_and_the_printed_rules(seated):
    says = "No <b>T 10</b> or *ace* may be led!"
    text = f'[rule.lead]\nsays = "{says}"\nwhen = "rank == \'A\'"\nforbid = "play"'
    game = Game(Rules.from_toml(RECIPES["stakes"]["text"] + text), seed=3)
    while "stakes" not in game.legal_actions():
        game.apply(game.legal_actions()[0])
    page = seated(game, seat=game.to_act)
    page.locator(".choices .main").tap()
    page.locator(".held[aria-label^=ace]").first.tap(position=CORNER)
    expect(page.locator(".message")).to_have_text(f"You can't play A. {says}")
    button(page, "Stakes").tap()
    sentences = [rule["says"] for rule in RECIPES["stakes"]["rules"]["rule"].values()]
    expect(page.locator("dialog p")).to_have_text(sentences)
    button(page, "No", exact=True).tap()
    button(page, "Rules", exact=True).tap()
    expect(page.locator("dialog li").last).to_have_text(f"Lead: {says}")


def test_a_score_keeper_is_asked_what_the_rules_need(running, visit):
    text = RECIPES["overbid"]["text"]
    text += '[rule.reneged]\nsays = "Who reneged?"\nask = "seat"\ncounted = false\n'
    text += '[rule.fair]\nsays = "A renege gives Bo the game."\nwhen = "anyone(reneged) and dealer"'
    sheet = ScoreSheet(Rules.from_toml(text + "\nwin = true"), names=NAMES[:3])
    page = visit(running.link(running.carry_on(sheet)["host"]), "phone")
    button(page, "Enter a deal").tap()
    bid(page, "Ann", 400, "Herz")
    page.get_by_label("How it ended").select_option(label="The bidder conceded")
    fill(page, "Meld", Bo=20)
    button(page, "Save").tap()
    expect(page.locator("dialog .problem")).to_contain_text("Fill in “Meld held and not shown”.")
    expect(page.get_by_label("Meld held and not shown: Ann")).to_be_focused()
    page.keyboard.type("40\n")
    expect_scores(page, -800, 20, 0)

    button(page, "Enter a deal").tap()
    bid(page, "Cy", 150, "Herz")
    page.get_by_label("Reneged").select_option(label="Cy")
    fill(page, "Meld", Cy=40)
    button(page, "Save").tap()
    verdict = "Bo wins the game, by the rule “A renege gives Bo the game”."
    expect(page.locator(".verdict")).to_have_text(verdict)
    expect(page.locator(".score-sheet")).to_contain_text("and was set. Reneged: Cy")


def test_a_result_that_a_rule_settles_is_put_down_to_it(first_page):
    text = 'extends = "four_classic"\n[rule.kind]\nsays = "Nobody is set."\nresult = "made"'
    page = first_page(text)
    button(page, "Try a set").tap()
    expect(page.locator("#trial")).to_contain_text("The bid is made, by the rule “Nobody is set”.")
    expect(page.locator("#trial")).not_to_contain_text("scored nothing")
