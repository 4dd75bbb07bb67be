import json
import re
from collections import Counter
from functools import partial
from html.parser import HTMLParser
from statistics import fmean

import pytest

from helpers import PRESETS, VARIANTS, Hasty, fitting, rule, table, with_rules
from pinochle_rules import Line, PinochleError, Rules, bots, lab

SHORT = {"game": {"max_deals": 2}}
simulate = partial(lab.simulate, workers=1)
compare = partial(lab.compare, workers=1)
match = partial(lab.match, workers=1)


def test_the_figures_are_those_of_the_deals_played():
    deals = []
    result = simulate(table(), deals=40, measures={"spy": deals.append})
    deals = deals[:40]
    rows, figures = [each.row for each in deals], result.measures

    def edge(row, side):
        return row.points[side] - row.points[1 - side]

    assert (result.deals, result.bids) == (40, Counter(row.tally.bid for row in rows))
    expected = {
        "winning_bid": [row.tally.bid for row in rows],
        "set_rate": [not row.made for row in rows],
        "bidder_edge": [edge(row, row.tally.bidder % 2) for row in rows],
        "dealer_edge": [edge(each.row, each.dealer % 2) for each in deals],
        "meld": [sum(row.tally.meld) / 4 for row in rows],
    }
    for key, values in expected.items():
        assert figures[key].low < figures[key].value == pytest.approx(fmean(values))
    assert "spy" not in figures


def test_a_games_seed_plays_it_again_in_the_demo(run):
    deals = []
    simulate(table(), deals=3, seed=5, measures={"spy": deals.append})
    sheet = json.loads(run("demo --seed 5/0 --json"))["sheet"]
    assert [row["points"] for row in sheet[:3]] == [list(each.row.points) for each in deals]


def test_forced_bids_and_deals_a_game_are_counted():
    figures = simulate(table(game={"max_deals": 3}), bot=Hasty, deals=18).measures
    assert (figures["stuck_rate"].value, figures["deals_per_game"].value) == (1, 3)
    assert "chosen_bids_made" not in figures


@pytest.mark.parametrize("name", [*VARIANTS, *PRESETS])
def test_every_table_is_measured(name):
    result = simulate(Rules.load(name), bot="random", deals=3)
    assert ("winning_bid" in result.measures) == ("auction" in Rules.load(name).phases)
    assert json.loads(json.dumps(result.to_dict()))["measures"]["points"]["low"] is None


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_house_rules_verbs_are_measured(variant):
    figures = simulate(table(variant, fitting(variant)), bot="random", deals=10).measures
    verb = {"two_player": "out", "four_turned_trump": "exchange"}.get(variant, "concede")
    assert f"verb.{verb}" in figures


def test_the_same_rules_differ_in_nothing():
    result = compare(table(**SHORT), table(**SHORT), deals=12)
    assert {(x.value, x.low + x.high) for x in result.differences.values()} == {(0, 0)}
    assert (result.changes, result.verdict[:19]) == ((), "No clear difference")


def test_the_order_of_house_rules_is_a_change():
    one, other = (table(house=["mercy", "concede"][::way], **SHORT) for way in (1, -1))
    assert compare(one, other, bot=Hasty, deals=2).changes == ("house rules in another order",)


def test_a_change_is_found_where_it_is_and_nowhere_else():
    tip = rule(
        "tip", bonus=lambda tally, side: Line("tip", 7) if side == tally.bidding_side else None
    )
    result = compare(table(**SHORT), table(house=[tip], **SHORT), bot=Hasty, deals=12)
    moved = {key: x.value for key, x in result.differences.items() if x.direction == "higher"}
    assert moved == {"bidder_edge": 7, "dealer_edge": 7, "points": 3.5}
    assert (result.changes, result.differences["meld"].value) == (("with tip",), 0)
    assert result.verdict.startswith("B clearly differs from A in 3 of")


def test_a_verb_or_meld_that_only_one_table_has_is_compared():
    pair = {"custom": {"pair": {"cards": "9S 9H", "value": 1, "kind": "pair"}}}
    b = with_rules(tables={**SHORT, "meld": pair}, concede={})
    differences = compare(table(**SHORT), b, bot=Hasty, deals=40).differences
    assert (differences["verb.concede"].value, differences["meld.pair"].value > 0) == (1, True)


def test_a_game_that_would_go_on_for_ever_is_cut_off():
    rules = with_rules(tables={"game": {"target": 10**9, "max_deals": 10**8}}, concede={})
    assert simulate(rules, bot=Hasty, deals=201).games == 3


def test_a_large_measure_loses_no_digits():
    measures = {"small": lambda deal: deal.dealer, "large": lambda deal: 1e12 + deal.dealer}
    result = simulate(table(game={"max_deals": 3}), bot=Hasty, deals=16, measures=measures).measures
    widths = [result[key].high - result[key].low for key in measures]
    assert widths[0] == pytest.approx(widths[1], abs=0.001) != 0


def test_a_few_games_give_no_verdict():
    result = compare(table(), table(auction={"minimum": 40}), bot=Hasty, deals=2)
    assert result.changes == ("auction.minimum: 25 to 40",)
    assert str(result.differences["winning_bid"]) == "+15.00 (too few to tell)"
    assert result.verdict == "No clear difference: it takes at least 5 games to tell."


@pytest.mark.parametrize("variant", VARIANTS)
def test_mirrored_deals_cancel_the_luck_of_the_cards(variant):
    even = match(table(variant), "heuristic", "heuristic", deals=5)
    assert (even.gain.low, even.gain.high, even.gain.direction) == (0, 0, "unclear")


def test_a_match_names_the_better_bot_either_way_round():
    ahead = match(table(), "heuristic", "random", deals=10)
    behind = match(table(), "random", "heuristic", deals=10)
    assert (ahead.verdict, ahead.gain.value) == (
        "heuristic is ahead of random.",
        -behind.gain.value,
    )
    assert behind.verdict == "random is behind heuristic."


def test_ctrl_c_gives_the_result_of_a_shorter_run():
    def progress(done, _):
        if done >= 12:
            raise KeyboardInterrupt

    with pytest.raises(lab.Interrupted) as caught:
        simulate(table(**SHORT), bot=Hasty, deals=10**9, progress=progress)
    assert caught.value.partial == simulate(table(**SHORT), bot=Hasty, deals=12)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ({"deals": 0}, "bad_value", "deals must be a whole number"),
        ({"workers": 1.5}, "bad_value", "workers must be a whole number"),
        ({"bot": "serch"}, "unknown_bot", 'Did you mean "search"'),
        ({"bot": bots.get("random")}, "bad_value", "name or its class"),
        ({"bot": dict}, "bot_failed", "must be a subclass"),
        ({"measures": {"meld": len}}, "bad_value", "a name of its own"),
        ({"measures": {"x": lambda deal: 1e200}}, "measure_failed", "of usual size"),
        ({"measures": {"x": str}}, "measure_failed", "must return a number"),
        ({"measures": {"x": lambda deal: 1 / 0}}, "measure_failed", 'seed "0/0".*ZeroDiv'),
    ],
)
def test_a_mistake_is_named(arguments, code, words):
    with pytest.raises(PinochleError, match=words) as caught:
        simulate(table(**SHORT), **{"deals": 2, "bot": Hasty, **arguments})
    assert caught.value.code == code


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_keeps_names_as_text():
    name = "<script>alert(1)</script> $x^$ 北"
    a = with_rules(tables=SHORT, concede={})
    b = with_rules(tables={**SHORT, "name": name, "auction": {"minimum": 30}}, concede={})
    result = compare(a, b, bot=Hasty, deals=12, measures={name: lambda deal: deal.dealer})
    page = Page(result.to_html())
    assert (page.tags["svg"], page.tags["script"], page.tags["link"]) == (4, 0, 0)
    assert page.text.count(name) >= 4
    assert result.verdict in page.text
    links = [value for key, value in page.attributes if re.search("href|src", key)]
    ids = [value for key, value in page.attributes if key == "id"]
    assert len(ids) == len(set(ids))
    assert links
    assert set(links) <= {f"#{each}" for each in ids}
