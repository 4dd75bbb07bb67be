"""What a plugin can keep and pay, and what it is told when it gets that wrong."""

import pickle

import pytest

from helpers import do, extended, finish_deal, rule, scored, table
from pinochle_rules import (
    Card,
    Fact,
    Game,
    IllegalAction,
    Ledger,
    Payment,
    PluginError,
    RecordError,
    RulesError,
    ScoreSheet,
    Suit,
    Team,
)
from pinochle_rules.testing import play_out, stack

CONCEDED = {"bidder": 0, "bid": 25, "outcome": "conceded"}


def keeping(kind, **hooks):
    return table(house=[rule("mine", all_facts=lambda: {"it": Fact(kind, "It")}, **hooks)])


def paying(*payments, ledger=None, hook="payments"):
    ledgers = {"chips": ledger or Ledger(accounts={"pot": 3})}
    return table(house=[rule("mine", ledgers=lambda: ledgers, **{hook: lambda: payments})])


@pytest.mark.parametrize(
    ("kind", "given", "kept", "wrong"),
    [
        ("seat", 3, 3, 4),
        ("side", 1, 1, 2),
        ("number", -7, -7, 1.5),
        ("by_side", [0, 2], (0, 2), [1]),
        ("flag", False, False, 0),
        ("suit", "hearts", Suit.HEARTS, "AS"),
        ("card", "10♠", Card("TS"), "7S"),
        (("high", "low"), "low", "low", "middle"),
    ],
)
def test_a_fact_is_held_to_its_type_on_a_sheet_and_in_play(kind, given, kept, wrong):
    def setting(value):
        return keeping(kind, after_action=lambda deal: setattr(deal, "facts", {"it": value}))

    rules = setting(given)
    sheet = ScoreSheet.loads(
        scored(rules, facts={"it": given}, **CONCEDED).dumps(), plugins=rules.plugins
    )
    for tally in (sheet.rows[0].tally, play_out(stack(rules)).tally):
        assert (tally.facts["it"], type(tally.facts["it"])) == (kept, type(kept))
    with pytest.raises(IllegalAction, match="the fact it must be"):
        sheet.add(facts={"it": wrong}, **CONCEDED)
    game = stack(setting(wrong))
    with pytest.raises(
        PluginError, match=r'"mine" failed in pinochle_after_action.*the fact it must be'
    ):
        game.apply("pass")
    assert game.revision == 0


def test_a_secret_fact_is_in_the_tally_and_in_no_view_before():
    rules = keeping(
        "number", after_action=lambda deal: setattr(deal, "secret_facts", {"it": 98765})
    )
    game = do(stack(rules), "pass")
    assert "98765" not in str(game.view(1).to_dict())
    assert finish_deal(game).tally.facts == {"it": 98765}


def test_a_tally_names_its_melds_and_equals_one_from_a_sheet_that_was_not_told_them():
    row = play_out(stack(table(passing={"cards": 0}), {1: "AS AH AD AC"}, dealer=2))
    assert ("aces" in row.tally.melds[1], row.tally.dealer) == (True, 2)
    bare = row.tally.replace(melds=(), dealer=None)
    assert (bare == row.tally, bare != row.tally, hash(bare) == hash(row.tally)) == (1, 0, 1)
    assert bare != row.tally.replace(facts={"it": 1})


@pytest.mark.parametrize(
    ("melds", "words"),
    [
        ([["rum"], []], 'no meld "rum". Did you mean "run"'),
        (["run", "aces"], "a list of names for each side"),
    ],
)
def test_a_sheet_takes_only_the_tables_melds(melds, words):
    with pytest.raises(IllegalAction, match=words):
        scored(melds=melds, **CONCEDED)


def test_made_and_failed_are_outcomes_only_where_a_rule_has_them():
    with pytest.raises(IllegalAction, match='there is no outcome "failed"'):
        scored(bidder=0, bid=25, outcome="failed")
    rules = table(house=[rule("mine", all_outcomes=lambda: ["failed"])])
    assert scored(rules, bidder=0, bid=25, meld=[9, 4], outcome="failed").scores == (-25, 4)


def test_a_side_is_in_one_team_at_most():
    rules = table(house=[rule("mine", teams=lambda: [Team([0, 1]), Team([1])])])
    with pytest.raises(PluginError, match=r"pinochle_teams answered .* Put no side in two teams"):
        scored(rules, **CONCEDED)


def test_payments_are_told_kept_and_checked_when_a_file_opens():
    rules = paying(Payment("chips", "ante", 2, "pot", 0), Payment("chips", "nothing", 0, 0, 1))
    row = play_out(game := stack(rules))
    assert (len(row.payments), game.ledgers["chips"]) == (1, Ledger((-2, 0), {"pot": 5}))
    assert [(x.text, x.side, x.amount) for x in game.events(None) if x.type == "ledger"] == [
        ("Chips for Seat 0 and Seat 2: -2 (ante, -2), making -2.", 0, -2),
        ("Chips for the pot: 2 (ante, 2), making 5.", None, 2),
    ]
    assert game.view(0).sample(1).ledgers == game.ledgers
    assert "2 chips to pot by 0 for ante" in str(game.trace_score())
    for kind, kept in ((Game, game), (ScoreSheet, scored(rules, **CONCEDED))):
        assert kind.loads(kept.dumps(), plugins=rules.plugins).ledgers == game.ledgers
        with pytest.raises(RecordError, match=r"take out \[ledgers.chips\]"):
            kind.loads(kept.dumps().replace("pot = 5", "pot = 6"), plugins=rules.plugins)


def test_a_game_with_a_ledger_pickles():
    play_out(game := stack("auction_units"))
    assert pickle.loads(pickle.dumps(game)).view(0) == game.view(0)


@pytest.mark.parametrize(
    ("payment", "words"),
    [
        (Payment("chisp", "x", 1, 0, 1), 'Return "chisp" from pinochle_ledgers'),
        (Payment("chips", "x", 1, 2, 1), "two of these sides and accounts"),
        (Payment("chips", "x", 1, 0, "bank"), "two of these sides and accounts"),
        (Payment("chips", "x", 1, 0, 0), "two of these sides and accounts"),
        (Payment("chips", "x", 0.5, 0, 1), "Expected `int`, got `float` - at `amount`"),
    ],
)
def test_a_wrong_payment_is_blamed_on_its_plugin(payment, words):
    with pytest.raises(PluginError, match=words) as caught:
        scored(paying(payment), **CONCEDED)
    assert (caught.value.plugin, caught.value.code) == ("mine", "bad_answer")


def test_the_score_is_final_once_the_game_is_won():
    rules = paying(
        Payment("chips", "x", 1, 0, 1), ledger=Ledger(is_score=True), hook="final_payments"
    )
    with pytest.raises(PluginError, match="That ledger is the score"):
        Game(rules).forfeit(0)
    with pytest.raises(RulesError, match="units is the score, which decides the game"):
        extended("auction_units", plugins={"game_stakes": {"ledger": "units"}})


@pytest.mark.parametrize(
    ("plugins", "words"),
    [
        ({"bid_stakes": {"ledger": "hearts"}}, "ledger must be one word that is no card or suit"),
        ({"bid_stakes": {"account": "{pot}"}}, "account must be one word"),
        ({"meld_stakes": {"melds": {"rum": 1}}}, 'rum is not a meld. Did you mean "run"'),
    ],
)
def test_stakes_that_cannot_be(plugins, words):
    with pytest.raises(RulesError, match=words):
        table(plugins=plugins)


def test_a_hook_before_an_action_sees_the_deal_as_it_was_and_may_cut_the_action_off():
    def before(action, deal):
        deal.announce("note", "The bid is {amount}.", amount=deal.bid or 0)
        if action == "bid 99":
            deal.end("thrown_in")

    game = do(stack(table(house=[rule("mine", before_action=before)])), "bid 25; bid 99")
    told = [x.text for x in game.events(None) if x.type in ("note", "bid")]
    assert told == ["The bid is 0.", "Seat 1 bids 25.", "The bid is 25."]
    assert game.sheet[0].tally.outcome == "thrown_in"


def test_reused_phases_describe_themselves_once():
    told = table(house=["kitty"]).describe().split("## The kitty")[1].split("##")[0]
    assert "takes a kitty of 4, which everyone sees" in told
    assert "buries 4 cards, and then names trump" in told
    assert table("three_player").describe().count("The bidder takes a widow") == 1


def test_a_sheet_refuses_named_melds_that_score_nothing():
    with pytest.raises(IllegalAction, match="side 1 has melds by name, and a meld of 0"):
        scored(meld=[15, 0], melds=[["run"], ["aces"]], **CONCEDED)


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"all_facts": lambda: {"it": Fact(int, "It")}}, 'Give as the kind "seat", "side"'),
        ({"ledgers": lambda: {"chips": Ledger(accounts=["pot"])}}, "Give accounts as a dict"),
        ({"teams": lambda deal: None}, "It takes dealer, bidder, facts, rules and options"),
    ],
)
def test_a_wrong_declaration_says_what_is_right(hooks, words):
    with pytest.raises(PluginError, match=words):
        scored(table(house=[rule("mine", **hooks)]), **CONCEDED)
