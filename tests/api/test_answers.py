"""How a hook is asked, and which answers are taken."""

import pytest

from helpers import do, finish_deal, refused, rule, table
from pinochle_rules import (
    Game,
    Line,
    MeldRow,
    Phase,
    Phases,
    Pile,
    PluginError,
    Rules,
    RulesError,
    Tally,
    hookimpl,
)

ROW = MeldRow(kind="odd", value=1, cards="AS")


@pytest.mark.parametrize(
    ("hook", "answer", "words"),
    [
        ("sides", [[0, 1, 2, 3]], "two or more sides"),
        ("sides", [[0, 1, 2, 3], []], "two or more sides"),
        ("sides", [[0, 2], [1, 4]], "each seat from 0 up once"),
        ("set_aside", {Pile("a"): 8, Pile("b"): -4}, "counts from 0"),
        ("set_aside", [4], "Return a dict"),
        ("meld_rows", {"fine": ROW, "as": ROW}, "no card or suit"),
        ("legal_bids", [25, "26"], "type int"),
        ("legal_trumps", {"S", 1}, "A set of text"),
        ("bonus", Line("tip", 1.5), "a label and a whole number"),
        ("bonus", Line(None, 1), "a label and a whole number"),
        ("tally", Tally(meld=(0,), counters=(0, 0), tricks=(0, 0)), "one number for each side"),
        ("show", object(), "not plain JSON"),
    ],
)
def test_a_wrong_answer_names_its_plugin_and_what_was_wanted(hook, answer, words):
    def play_a_deal():
        game = Game(table(house=[rule("mine", **{hook: lambda: answer})]), seed=1)
        finish_deal(game)
        game.view(0)

    with pytest.raises(PluginError, match=words) as caught:
        play_a_deal()
    assert (caught.value.code, caught.value.plugin) == ("bad_answer", "mine")


def test_an_async_hook_is_refused():
    async def forbid():
        pass

    with pytest.raises(PluginError, match="is async"):
        table(house=[rule("mine", forbid=forbid)])


def test_a_hook_may_take_its_arguments_by_keyword_or_by_place():
    def forbid(action, /, *others, deal):
        return deal.bid is None and action == "pass" and "someone must open"

    assert "pass" not in Game(table(house=[rule("mine", forbid=forbid)])).legal_actions()


def test_a_wrapper_hears_of_a_failure_inside_it_and_may_answer_instead():
    @hookimpl(wrapper=True)
    def rescue():
        try:
            return (yield)
        except PluginError:
            return [77]

    house = [rule("broken", legal_bids=lambda: 1 / 0), rule("rescue", legal_bids=rescue)]
    assert Game(table(house=house)).legal_actions() == ("pass", "bid 77")


def test_what_a_wrapper_appends_to_a_list_of_answers_is_checked():
    @hookimpl(wrapper=True)
    def bonus():
        (lines := (yield)).append(5)
        return lines

    with pytest.raises(PluginError, match="type Line"):
        finish_deal(Game(table(house=[rule("mine", bonus=bonus)])))


def test_a_question_that_nothing_answers_is_named():
    rules = table("two_player")
    with pytest.raises(PluginError, match="Nothing answers pinochle_legal_bids"):
        rules.hooks.pinochle_legal_bids(None)

    @hookimpl(wrapper=True)
    def passing_on():
        return (yield)

    rules = table("two_player", [rule("mine", legal_bids=passing_on)])
    with pytest.raises(PluginError, match="Nothing answers pinochle_legal_bids"):
        rules.hooks.pinochle_legal_bids(None)


def test_the_rule_that_took_an_action_away_is_named_and_not_one_that_took_another():
    def without(amount):
        @hookimpl(wrapper=True)
        def legal_bids():
            return [each for each in (yield) if each != amount]

        return rule(f"no_{amount}", legal_bids=legal_bids)

    game = Game(table(house=[without(30), without(31)]))
    assert [game.why_not(f"bid {x}")[-7:-2] for x in (30, 31)] == ["no_30", "no_31"]


def test_two_rules_alone_cannot_share_an_action():
    house = [rule(name, all_actions=lambda: ["knock"]) for name in ("one", "other")]
    with pytest.raises(RulesError, match='both have the action "knock"'):
        table(house=house)


def test_a_listener_that_acts_hears_each_event_after_it_has_dealt_with_the_last():
    heard = []

    def listen(event, game):
        if event.type == "bid":
            game.apply("pass")
        heard.append(event.type)

    do(Game(table(house=[rule("mine", on_event=listen)])), "bid 25")
    assert heard[-2:] == ["bid", "pass"]


def test_points_that_depend_on_trump_are_the_same_for_its_text():
    rules = table(house=[rule("jass", card_points=lambda card, trump: 20 * (card.suit is trump))])
    assert (rules.card_points("S")["JS"], rules.count_points("JS JH", "spades")) == (20, 20)


def test_a_plugins_hooks_are_listed():
    rules = table(house=[rule("mine", forbid=lambda: None, show=lambda: None)])
    assert rules.hooks_of("mine") == ("pinochle_forbid", "pinochle_show")


def test_the_rule_that_narrows_a_question_of_the_rules_is_named_and_not_the_phase_that_asks():
    class Lead(Phase):
        name, verbs = "lead", ("play",)

        def legal_actions(self, deal):
            assert isinstance(deal.rules, Rules)
            return [f"play {card}" for card in deal.rules.legal_plays("AS KS", trump=None)]

        def apply(self, deal, action):
            deal.end_phase()

    narrow = rule("narrow", legal_plays=lambda hand: hand[:1])
    game = Game(table(house=[rule("mine", phases=lambda: Phases(Lead())), narrow]))
    assert refused(game, "play KS").plugin == "narrow"
