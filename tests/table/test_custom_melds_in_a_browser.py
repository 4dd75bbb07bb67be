"""A custom meld is made on the first page by tapping its cards."""

import pytest
from playwright.sync_api import expect

from browsing import button, downloaded
from pinochle_rules import Rules

pytestmark = pytest.mark.slow
OURS = """variant = "four_partnership"

[meld.custom.triangle]
kind = "pinochle"
value = 8  # Grandma's
cards = "KS QS JD"
"""


@pytest.fixture
def opened(running, visit):
    """The first page at its custom melds, with the rules of a text."""

    def opened(text=None):
        page = visit(running.url, "phone")
        expect(page.locator(".player")).to_have_count(4)
        if text:
            page.get_by_text("The rules as text").tap()
            page.locator("#text").fill(text)
            expect(page.locator(".custom-meld").first).to_be_attached()
        page.get_by_text("Change the rules").tap()
        page.locator("[data-option=meld] > summary").tap()
        page.locator('[data-option="meld.custom"] > summary').tap()
        return page

    return opened


def add(page, name, value, *cards):
    button(page, "Add a meld").tap()
    for card in cards:
        button(page.get_by_role("dialog"), card).tap()
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    page.get_by_role("dialog").get_by_label("Value").fill(str(value))


def rules_of(page):
    return Rules.load(downloaded(page, "Download"))


def test_its_cards_and_its_value_are_enough(opened):
    page = opened()
    add(page, "Grand pair", 9, "queen of spades", "jack of diamonds", "king of spades")
    expect(page.get_by_label("It is made of")).to_be_hidden()
    button(page, "Add the meld").tap()
    expect(page.locator(".custom-meld p")).to_have_text("Grand pair 9 points")
    expect(page.locator(".custom-meld .card")).to_have_count(3)
    expect(button(page, "Add a meld")).to_be_focused()
    assert rules_of(page).count_meld("KS QS JD", "H").total == 9 + 4 + 2


def test_ranks_in_a_suit_that_take_the_place_of_other_melds(opened):
    page = opened()
    add(page, "Double marriage", 30, *["king of hearts", "queen of hearts"] * 2)
    page.get_by_label("It is made of").select_option("trump")
    page.get_by_label("Beside other melds").select_option("sequence")
    expect(page.get_by_role("dialog")).to_contain_text("Royal marriage")
    button(page, "Add the meld").tap()
    expect(page.locator(".custom-meld p")).to_have_text("Double marriage 30 points, in trump")
    rules = rules_of(page)
    assert [rules.count_meld("KC KC QC QC", trump).total for trump in "CS"] == [30, 4]


def test_what_is_missing_is_asked_for_and_a_bad_name_can_be_changed(opened):
    page = opened(OURS)
    add(page, "Triangle", "")
    form = page.get_by_role("dialog")
    for told, mend in (
        ("Tap the cards", button(form, "9 of clubs").tap),
        ("That name is taken", lambda: form.get_by_label("Name").fill("1 nine")),
        ("Give its value", lambda: form.get_by_label("Value").fill("2")),
    ):
        button(page, "Add the meld").tap()
        expect(form.get_by_role("alert")).to_contain_text(told)
        mend()
    button(page, "Add the meld").tap()
    expect(page.locator(".custom-meld .problem")).to_contain_text("needs another name")
    button(page, "Change 1 nine").tap()
    form.get_by_label("Name").fill("One nine")
    button(page, "Change the meld").tap()
    assert [*rules_of(page).to_dict()["meld"]["custom"]] == ["triangle", "one_nine"]


def test_a_change_keeps_the_rest_and_a_meld_can_be_removed(opened):
    page = opened(OURS)
    button(page, "Change triangle").tap()
    page.get_by_role("dialog").get_by_label("Value").fill("12")
    button(page, "Change the meld").tap()
    expect(page.locator("#text")).to_have_value(OURS.replace("8", "12"))
    button(page, "Remove triangle").tap()
    expect(page.locator(".custom-meld")).to_have_count(0)
    assert "triangle" not in rules_of(page).meld_rows
