"""How things show themselves in a notebook and a chat, and go into a DataFrame."""

import pickle
import re
from html.parser import HTMLParser

import pandas as pd
import pytest

from helpers import GAMES, VARIANTS, do, extended, finish_deal, in_mid_trick, play, rule, table
from pinochle_rules import Game, Line, Rules, ScoreSheet

HOSTILE = '<img src=x onerror="a()">\x1b[2J\n[b](c)'
NAMES = ["Ann", "Bo", "Cy", "Di"]


class Page(HTMLParser):
    def __init__(self, thing):
        super().__init__()
        self.tags, self.cards, self.text, self.open = set(), [], "", []
        self.feed(thing._repr_html_())
        assert self.open == []

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.open += [tag] * (tag != "br")
        self.cards += [value for name, value in attrs if name == "title"]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


def test_a_view_draws_only_its_own_cards_and_a_game_draws_all():
    game = Game(table(), seed=7)
    view = game.view(1)
    assert Page(view.hand).cards == Page(view).cards == [*view.hand]
    assert Page(game.view(None)).cards == []
    assert sorted(Page(game).cards) == sorted(game.rules.deck.cards)
    assert re.findall(r"[♠♥♦♣]", str(game)) == []


def test_a_hand_is_still_a_tuple():
    hand = (game := Game(table(), seed=7)).view(1).hand
    assert (hand, hash(hand), repr(hand)) == (x := game.deal.hands[1], hash(x), repr(x))
    assert pickle.loads(pickle.dumps(hand)) == hand


def test_a_view_as_text():
    game = do(Game(table(), seed=7, names=NAMES), "bid 26")
    assert str(game.view(2)).splitlines() == [
        "Deal 1, auction: Cy to act.",
        "Score: 0 for Ann and Cy, 0 for Bo and Di, game is 150",
        "Bid: 26 by Bo",
        "Hand: 10♠ Q♠ J♠ 9♠  A♥ K♥ J♥  10♦ Q♦ 9♦  K♣ Q♣",
        "Bid or pass.",
        "[1] Pass  [2] Bid 27 or up to 99",
    ]


def test_a_sheet_as_text_html_and_rows():
    sheet = ScoreSheet(table(), names=NAMES)
    sheet.add(bidder=0, bid=28, meld=[12, 6], counters=[17, 8], trump="H")
    sheet.adjust(side=1, points=-10, reason="renege")
    assert str(sheet).splitlines() == [
        "1. Ann bid 28, hearts, made: +29 for Ann and Cy, +14 for Bo and Di",
        "2. renege: -10 for Bo and Di",
        "Score: 29 for Ann and Cy, 4 for Bo and Di",
    ]
    assert "meld: 12counters: 17+29, making 29" in Page(sheet).text
    frame = pd.DataFrame(sheet.to_rows())
    assert frame.groupby("side").points.sum().tolist() == [29, 4]
    assert frame.outcome.tolist() == ["played", "played", "adjustment", "adjustment"]


@pytest.mark.parametrize("name", sorted({*VARIANTS, *GAMES}))
def test_any_table_draws_itself_from_start_to_end(name):
    game = Game(extended(name, game={"max_deals": 1}), seed=1)
    for until in (lambda _: True, in_mid_trick, lambda _: False):
        view = play(game, until).view(game.to_act)
        assert Page(view).cards[len(Page(view).cards) - len(view.hand) :] == [*view.hand]
        assert str(view).splitlines()[0] in Page(game).text
    assert {"h1", "h2", "li", "table"} <= Page(game.rules).tags


def test_users_text_stays_text():
    plugin = rule(
        "odd",
        bonus=lambda: Line(HOSTILE, 1),
        show=lambda: HOSTILE,
        describe=lambda: {HOSTILE: [HOSTILE]},
    )
    given = {"variant": "two_player", "name": HOSTILE}
    rules, names = Rules.from_dict(given, plugins=[plugin]), [HOSTILE, "<script>"]
    finish_deal(game := Game(rules, seed=1, names=names))
    (sheet := ScoreSheet(rules, names=names)).adjust(side=0, points=1, reason=HOSTILE)
    assert '\nodd: "<img' in str(game.view(0))
    for thing in (game, game.view(0), game.view(game.to_act), sheet, rules):
        page = Page(thing)
        assert not page.tags & {"img", "a", "script"}
        assert ('<img src=x onerror="a()">' in page.text, "\x1b" in page.text) == (True, False)
        assert not re.search(r"\x1b|\n\[b\]", str(thing))


def test_deals_and_actions_go_into_dataframes():
    game = play(Game(table(game={"max_deals": 3}), seed=1))
    actions, deals = pd.DataFrame(game.history), pd.DataFrame(game.to_rows())
    assert ([*actions], len(actions)) == (["deal", "seat", "action"], game.revision)
    assert actions.action.str.startswith("play").sum() == 3 * 48
    assert tuple(deals.groupby("side").points.sum()) == game.scores
    assert deals.groupby("deal").counters.sum().tolist() == [25] * 3
    assert deals.groupby("deal").is_bidding.sum().tolist() == [1] * 3
