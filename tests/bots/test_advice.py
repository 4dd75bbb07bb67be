"""A rule's author advises the bots, and `pinochle check` advises the author."""

import json

import pytest

from helpers import BiddersChoice, choice, do, extended, play, rule, table, with_rules
from pinochle_rules import Game, PluginError, bots, hookimpl
from pinochle_rules.bots.survey import concerns

BOTS = pytest.mark.parametrize("bot", ["heuristic", "search"])


def advising(advise, name="adviser"):
    plugin = rule(name, describe=lambda: "It has advice for the bots.")
    plugin.advice_for_bots = advise
    return plugin


@BOTS
@pytest.mark.parametrize(("aces", "said"), [("AS AH AD", "pass help"), ("AS JC QD", "pass")])
def test_a_signal_is_given_just_with_the_hand_for_it(bot, aces, said):
    hand = f"| | {aces} 9S 9S 9H 9H 9D 9D JS JS JH"
    game = do(Game(with_rules(pass_with_help={}), seed=1, deals=[hand]), "bid 60")
    assert choice(game, bot) == said


def test_no_signal_is_given_to_a_partner_who_has_passed():
    hand = "| | | AS AH AD 9S 9S 9H 9H 9D 9D JS JS JH"
    game = do(Game(with_rules(pass_with_help={}), seed=1, deals=[hand]), "pass; bid 60")
    assert choice(game) == "pass"


@BOTS
def test_the_highest_trump_that_is_out_is_called(bot):
    game = Game(extended("five_called_partner"), seed=1, deals=["AH AH AH AH KH"])
    assert choice(do(game, "pass; pass; pass; pass; bid 35; trump H"), bot) == "call TH"


@BOTS
def test_the_dix_is_exchanged(bot):
    rules = with_rules("two_player", dix_exchange={})
    games = (play(Game(rules, seed=x), lambda y: "exchange" in y.legal_actions()) for x in range(9))
    assert choice(next(each for each in games if not each.is_over), bot) == "exchange"


def test_the_latest_plugin_that_answers_is_followed():
    first, second = advising(lambda view, action: "bid 30"), advising(lambda *_: "Bid 31", "later")
    silent = advising(lambda view, action: None, "silent")
    assert choice(Game(table(house=[first, second, silent]), seed=1)) == "bid 31"


@BOTS
@pytest.mark.parametrize(
    ("advise", "words"),
    [
        (lambda view, action: "play AS", "returned 'play AS'. Return one of view.legal_actions"),
        (lambda view, action: "?", "returned '\\?'"),
        (lambda view, action: 1 / 0, r"failed \(.*test_advice.py, line \d+\): ZeroDivisionError"),
        (lambda view: None, "TypeError"),
    ],
)
def test_bad_advice_names_its_plugin(bot, advise, words):
    with pytest.raises(
        PluginError, match=f'advice_for_bots of the plugin "adviser".*{words}'
    ) as caught:
        bots.get(bot).choose(Game(table(house=[advising(advise)]), seed=1).view(1))
    assert (caught.value.code, caught.value.plugin) == ("bad_advice", "adviser")


def test_a_sound_table_gets_no_advice():
    assert concerns(table("three_player"), "0") == []


@pytest.mark.parametrize(
    ("auction", "words"),
    [({}, "to a stuck dealer"), ({"all_pass": "redeal"}, "threw in")],
)
def test_a_minimum_that_no_hand_reaches_is_told_of(auction, words):
    (said,) = concerns(table("three_player", auction={"minimum": 70, **auction}), "0")
    assert words in said


def test_bids_that_run_to_the_maximum_are_told_of():
    rules = table(
        "three_player",
        [
            advising(
                lambda view, _: (
                    max(view.legal_actions, key=lambda x: x.amount or 0)
                    if view.phase == "auction"
                    else None
                )
            )
        ],
    )
    said = " ".join(concerns(rules, "0"))
    assert "were set in" in said
    assert "bid the maximum in 40 of 40 deals" in said


@pytest.mark.slow
def test_a_contract_that_is_mostly_lost_is_told_of():
    reckless = advising(lambda view, action: "durch" if action.verb == "trump" else None)
    rules = table("three_player", [reckless], plugins={"durch": {"points": 10}})
    assert 'The bots said "durch" 40 times, and lost 40 of those deals.' in concerns(rules, "0")


@pytest.mark.slow
def test_check_gives_advice_and_still_passes(run, tmp_path):
    (tmp_path / "steep.toml").write_text('variant = "three_player"\n[auction]\nminimum = 70\n')
    result = json.loads(run("check steep.toml --games 1 --json"))
    assert result["passed"]
    assert "stuck dealer" in result["advice"][0]
    said = run("check steep.toml --games 1")
    assert "Advice: The bots left" in said
    assert said.endswith("laws hold.\n")


class Sorting(BiddersChoice):
    """The bidder says `keep` or `reject` eight times, to no effect."""

    name, verbs = "sorting", ("keep", "reject")

    def apply(self, deal, action):
        if sum(each.verb in self.verbs for _, each in deal.actions) == 8:
            deal.end_phase()


@pytest.mark.parametrize("is_advised", [False, True])
def test_a_phase_of_many_small_choices_asks_for_advice(is_advised, monkeypatch):
    @hookimpl(wrapper=True)
    def phases():
        return (yield).insert_before("meld", Sorting("keep", "reject"))

    house = rule("sorting", phases=phases)
    if is_advised:
        house.advice_for_bots = lambda view, action: "keep" if action == "reject" else None
    monkeypatch.setattr("pinochle_rules.bots.survey._MOST_WEIGHED", 16)
    said = " ".join(concerns(table(house=[house]), "0"))
    assert ('no rule of thumb for the phase "sorting"' in said) != is_advised
