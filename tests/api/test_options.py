"""A plugin's own options and defaults: what is saved, what is shown, and who is blamed."""

import pickle
from dataclasses import dataclass, field, make_dataclass
from enum import Enum
from fractions import Fraction
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, Struct

from helpers import finish_deal, play, rule, scored, table
from pinochle_rules import (
    Action,
    Card,
    Game,
    Line,
    MeldRow,
    Name,
    Phases,
    Rules,
    RulesError,
    ScoreSheet,
)
from pinochle_rules.testing import BrokenLaw, check, check_record
from pinochle_rules.variants import common

DIX = MeldRow(kind="nines", value=3, ranks="9", suit="plain")
LONE_ACE = {"kind": "lone", "value": 1, "cards": "AS"}


@dataclass(frozen=True)
class Cap:
    most: int | None = 3


class Mood(Enum):
    CALM = "calm"


class Caps(Struct, frozen=True):
    most: int | None = 3


def with_option(kind, default):
    plugin = rule("mine", bonus=lambda options: Line(repr(options.it), 0))
    plugin.Options = make_dataclass("Options", [("it", kind, default)], frozen=True)
    return plugin


def variant(*own, **tables):
    """Three players with no widow. `own` are further fields of its options."""
    usual = {
        "deck": common.Dealing(),
        "auction": common.Auction(),
        "meld": common.Melding(),
        "tricks": common.Tricks(),
        "scoring": common.BiddingScoring(),
        "game": common.BiddingEnding(max_deals=1),
    }
    plugin = rule(
        "ours",
        sides=lambda: [[0], [1], [2]],
        phases=lambda options: Phases(
            options.auction, common.NameTrump(), options.meld, options.tricks
        ),
    )
    listed = [(name, type(each), each) for name, each in (usual | tables).items()]
    plugin.Options = make_dataclass("Options", [*own, *listed], frozen=True)
    plugin.is_variant = True
    return plugin


@pytest.mark.parametrize(
    ("kind", "default", "given"),
    [
        (Card, Card("QS"), {}),
        (Card, Card("QS"), {"it": "j♦"}),
        (tuple[Card, ...], (), {"it": ["AS", "10h"]}),
        (dict[Card, int], field(default_factory=dict), {"it": {"QS": 5}}),
        (Action, Action("pass"), {"it": "bid 30"}),
        (int | None, 30, {"it": None}),
        (int | None, None, {}),
        (Literal["up"] | None, "up", {"it": None}),
        (tuple[int | None, ...], (), {"it": [1, None]}),
        (Literal["none", "all"] | None, None, {"it": "none"}),
        (str | None, None, {"it": "none"}),
        (Cap | None, Cap(None), {}),
        (Caps, Caps(), {"it": {"most": None}}),
        (list[int], field(default_factory=lambda: [1]), {"it": [2]}),
        (dict[str, int | None], field(default_factory=dict), {"it": {"cap": None}}),
        (Annotated[int, Meta(ge=1)], 0, {}),
        (PurePosixPath, PurePosixPath("a/b"), {}),
        (int, None, {}),
        (dict[Mood, int], field(default_factory=dict), {"it": {"calm": 1}}),
    ],
)
def test_all_that_saves_loads_again(kind, default, given):
    plugin = with_option(kind, default)
    rules = table(house=[plugin], plugins={"mine": given})
    row = finish_deal(game := Game(rules, seed=1))
    sheet = scored(rules, outcome="thrown_in")
    assert Game.loads(game.dumps(), plugins=[plugin]).sheet == (row,)
    assert ScoreSheet.loads(sheet.dumps(), plugins=[plugin]).rows == sheet.rows
    assert Rules.from_toml(rules.to_toml(), plugins=[plugin]) == rules


@pytest.mark.parametrize(
    ("kind", "default", "value"),
    [
        (str | None, "Al", None),
        (Literal["none", "all"] | None, "all", None),
        (Any, 1, Fraction(1, 3)),
        (tuple[str | None, ...], (), ["Al", None]),
        (PurePosixPath, PurePosixPath("a"), PurePosixPath("b")),
    ],
)
def test_what_would_not_load_again_is_refused_as_the_rules_load(kind, default, value):
    with pytest.raises(RulesError, match=r"\[plugins.mine\] it .* would not give back") as caught:
        table(house=[with_option(kind, default)], plugins={"mine": {"it": value}})
    assert caught.value.plugin == "mine"


@pytest.mark.parametrize("kind", [str | None, Literal["none", "all"] | None])
def test_none_stays_text_for_an_option_that_takes_that_text(kind):
    rules = table(house=[with_option(kind, None)], plugins={"mine": {"it": "none"}})
    assert rules.options["plugins.mine.it"] == "none"


@pytest.mark.parametrize(
    ("kind", "default"),
    [(float, 1), (float, float("nan")), (list[int], (1,)), (Name, "Big Deal"), (int, "5")],
)
def test_a_default_that_is_loosely_typed_is_not_refused(kind, default):
    plugin = with_option(kind, default)
    assert Game.loads(Game(table(house=[plugin])).dumps(), plugins=[plugin]).phase == "auction"


def test_a_variants_own_meld_may_have_a_letter_with_two_spellings():
    rules = table("ours", [variant(meld=common.Melding(custom={"\u0e17\u0e33": DIX}))])
    assert rules.count_meld("9C", "S").total == 3


def test_freezing_leaves_a_plugins_own_defaults_alone():
    default = make_dataclass("Inner", [("steps", list[int])], frozen=True, eq=False)([2, 1])
    outer = make_dataclass("Outer", [("inner", type(default), default)], frozen=True)
    table(house=[with_option(outer, outer())])
    default.steps.sort()
    assert default.steps == [1, 2]


def test_a_file_says_none_for_no_value_and_a_wrong_card_is_refused():
    rules = table(house=[with_option(int | None, 30)], plugins={"mine": {"it": "None"}})
    assert rules.options["plugins.mine.it"] is None
    assert 'it = "none"' in rules.to_toml()
    with pytest.raises(RulesError, match='it must be a card, not "XS"'):
        table(house=[with_option(Card, Card("QS"))], plugins={"mine": {"it": "XS"}})


def test_a_variants_own_option_is_among_the_options_and_may_be_required():
    ours = variant(("stake", int))
    rules = table("ours", [ours], stake=5, auction={"minimum": 30})
    assert rules.options["stake"] == 5
    assert "auction.minimum is 30, not 25" in rules.describe()
    assert "stake is 7, not 1" in table("ours", [variant(("stake", int, 1))], stake=7).describe()


def test_a_broken_law_is_recorded_with_a_variants_required_option():
    def lose(deal):
        deal.hands = (deal.hands[0][1:], *deal.hands[1:])

    plugins = [variant(("stake", int)), rule("loser", phase_started=lose)]
    with pytest.raises(BrokenLaw) as caught:
        check(table("ours", plugins, stake=0), games=1, laws=["cards_are_conserved"])
    assert check_record(caught.value.record, plugins=plugins)[1].law == caught.value.law


def test_a_files_melds_and_values_add_to_those_of_its_variant():
    ours = variant(meld=common.Melding(custom={"nine": DIX}, values={"dix": 2}))
    rules = table("ours", [ours], meld={"custom": {"ace": LONE_ACE}, "values": {"run": 16}})
    values = {name: rules.meld_rows[name].value for name in ("nine", "ace", "dix", "run")}
    assert values == {"nine": 3, "ace": 1, "dix": 2, "run": 16}
    game = play(Game(rules, seed=1))
    assert Game.loads(game.dumps(), plugins=[ours]).rules == rules


def test_a_record_that_was_played_without_its_variants_melds_still_opens():
    # The first release dropped them, and so saved what a variant with none would.
    rules = table("ours", [variant()], meld={"custom": {"ace": LONE_ACE}})
    game = play(Game(rules, seed=1))
    loaded = Game.loads(game.dumps(), plugins=[variant(meld=common.Melding(custom={"nine": DIX}))])
    assert (loaded.sheet, "nine" in loaded.rules.meld_rows) == (game.sheet, False)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"meld": common.Melding(custom={"as": DIX})}, "no card or suit"),
        ({"meld": common.Melding(custom={"Big Nine": DIX})}, "lower-case letters"),
        ({"meld": common.Melding(table="standart")}, 'Did you mean "standard"'),
        ({"auction": common.Auction(minimum=200)}, "above the maximum"),
        ({"deck": common.Dealing(ranks="A T K Q J")}, "3 equal hands"),
    ],
)
def test_a_variants_bad_default_names_the_variant_and_not_the_file(tmp_path, tables, cause):
    (file := tmp_path / "club.toml").write_text(
        'variant = "ours"\nmeld.custom.ace = {kind = "a", value = 1, cards = "AS"}'
    )
    with pytest.raises(RulesError, match=f"^variant ours: .*{cause}") as caught:
        Rules.load(file, plugins=[variant(**tables)])
    assert caught.value.plugin == "ours"


def test_a_files_own_mistake_is_still_the_files():
    with pytest.raises(RulesError, match=r"^rules: \[auction\] minimum"):
        table("ours", [variant()], auction={"minimum": 200})


@pytest.mark.parametrize("name", ["diß", "könig_ober", "марьяж", "結婚", "विवाह", "شاه\u200cبی"])
def test_a_meld_may_be_named_in_any_script(name):
    row = {"kind": name, "value": 7, "ranks": "A", "suit": "any"}
    rules = table("two_player", meld={"custom": {name: row}})
    game = play(Game(rules, seed=1), lambda game: f"meld {name} AS" in game.legal_actions())
    game.apply(f"Meld {name.title()} a♠")
    assert Game.loads(game.dumps()).deal.meld == game.deal.meld
    assert pickle.loads(pickle.dumps(rules)) == rules


@dataclass(frozen=True)
class Cached:
    _seen: dict[str, int] = field(default_factory=dict)


def test_a_private_field_of_a_table_may_still_be_its_cache():
    plugin = rule("mine", card_points=lambda card, options: options._seen.setdefault(card, 1))
    plugin.Options = Cached
    assert table(house=[plugin]).count_points("9S 9H") == 2
