"""A rollout comes out as the referee would have it, however it is played."""

import pytest

from helpers import EXAMPLES, GAMES, choice, do, extended, finish_deal, rule, table
from pinochle_rules import DealEnding, Game, Line, Rules, bots, hookimpl, load_plugin
from pinochle_rules.bots import rollouts
from pinochle_rules.bots.quick_tricks import needs_no_referee
from pinochle_rules.core.questions import standing_after

SCORING = {"spades_double": {}, "minimum_counters": {"points": 5}, "mercy": {}}
TABLES = [
    table(),
    table("three_player"),
    table("three_player", tricks={"beat_partner": False}),
    table("four_turned_trump"),
    table(tricks={"beat_partner": False, "must_beat": "trump"}, plugins=SCORING),
    table(house=[rule("low", legal_plays=lambda hand, trick: None if trick else hand[-2:][:1])]),
    *map(extended, ["check_pinochle", "double_deck", "four_classic", "four_cutthroat"]),
    extended("three_classic", seats={"players": 4, "dealt_in": 3}),
]


@pytest.mark.parametrize("rules", TABLES, ids=range(len(TABLES)))
def test_with_no_referee_the_outcomes_are_the_same(rules, monkeypatch):
    near_the_end = [rules.goal.target * 9 // 10] * len(rules.sides)
    game, bot, views = Game(rules, seed=3, scores=near_the_end), bots.get("heuristic", seed=1), []
    while not game.sheet:
        views.append(game.view(game.to_act))
        game.apply(bot.choose(views[-1]))

    def outcomes():
        for view in views[::11]:
            tried = rollouts.Rollouts(view, "1", view.legal_actions)
            yield [tried.outcomes((each,), 2) for each in view.legal_actions[:2]]

    assert needs_no_referee(rules)
    quick = [*outcomes()]
    monkeypatch.setattr(rollouts, "needs_no_referee", lambda _: False)
    assert quick == [*outcomes()]


def test_a_plan_is_worth_the_same_whatever_was_tried_before_it():
    game = Game(extended("five_called_partner"), seed=1)
    while game.legal_actions()[0].verb != "call":
        game.apply(choice(game))
    view, plans = game.view(game.to_act), [(each,) for each in game.legal_actions()[:3]]
    together = rollouts.Rollouts(view, "1", view.legal_actions)
    alone = [rollouts.Rollouts(view, "1", view.legal_actions).worths(each, 3) for each in plans]
    assert [together.worths(each, 3) for each in plans] == alone


def test_a_strangers_variant_gets_the_referee():
    six = load_plugin(EXAMPLES / "six_handed" / "six_handed.py")
    assert not needs_no_referee(table("six_handed", [six]))


def mark(deal):
    if deal.tricks:
        deal.declared = ("seen",)


@hookimpl(wrapper=True)
def marked_tally(deal):
    tally = yield
    plays = [action for _, action in deal.actions if action.verb == "play"]
    return tally.replace(declared=("seen",)) if len(plays) == 48 else tally


def with_ending(at):
    house = rule("ending", bonus=prize)
    house.end = DealEnding("made", "at once", at=at, then=mark)
    return house


def prize(tally, side):
    return Line("prize", 500) if tally.declared and side == 0 else None


@pytest.mark.parametrize(
    "house",
    [
        *(
            rule(hook, bonus=prize, **{hook: mark})
            for hook in ("before_action", "perform", "after_action", "phase_ended", "deal_ended")
        ),
        rule("tally", bonus=prize, tally=marked_tally),
        with_ending("trick"),
        with_ending("tricks"),
    ],
    ids=["before", "perform", "after", "phase", "deal", "tally", "trick", "tricks"],
)
def test_a_rule_that_steps_into_the_play_has_its_say(house):
    rules = table(house=[house], passing={"cards": 0}, game={"target": 5000})
    view = do(Game(rules, seed=1), "pass; pass; pass; bid 25; trump S").view(0)
    worths = bots.get("search", seed=1, effort=1).evaluate(view)
    assert min(each.points for each in worths.values()) > 400


@pytest.mark.parametrize("name", GAMES[::3])
def test_standing_after_is_where_the_game_comes_to(name):
    game = Game(Rules.from_dict({"extends": name, "game": {"max_deals": 1}}), seed=1)
    before = game.deal.standing
    finish_deal(game)
    assert standing_after(game.rules, game.sheet[0].tally, before) == game.deal.standing
