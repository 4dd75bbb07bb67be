"""A score keeper at a browser."""

from playwright.sync_api import expect

from browsing import button


def bid(page, bidder, amount, trump="Spades"):
    page.get_by_role("radio", name=bidder, exact=True).check()
    page.get_by_label("The bid", exact=True).fill(str(amount))
    page.get_by_role("radio", name=trump).check()


def fill(page, what, **figures):
    button(page, what, exact=True).click()
    for who, figure in figures.items():
        page.get_by_label(f"{what} for {who}").fill(str(figure))


def expect_scores(page, *scores):
    texts = [str(each).replace("-", "\N{MINUS SIGN}") for each in scores]
    expect(page.locator(".totals .standings li:not(.target) b")).to_have_text(texts)


def tap_in(page, *cards):
    for card in cards:
        button(page, card).tap()
    button(page, "Use this meld").tap()
