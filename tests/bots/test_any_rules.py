"""Bots at tables whose rules they were not written for."""

from dataclasses import dataclass

import pytest

from helpers import (
    EXAMPLES,
    PRESETS,
    VARIANTS,
    BiddersChoice,
    choice,
    do,
    fitting,
    play,
    rule,
    self_play,
    table,
    with_rules,
)
from pinochle_rules import (
    Game,
    Line,
    PluginError,
    Rules,
    bots,
    hookimpl,
    load_plugin,
)
from pinochle_rules.bots.seat_state import SeatState

BOTS = {"random": {}, "heuristic": {}, "search": {"effort": 60}}
ONE_DEAL = {"game": {"max_deals": 1}}


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seeded_bot_repeats_itself_under_every_house_rule(bot, variant):
    rules = table(variant, fitting(variant), **ONE_DEAL)
    first, second = (self_play(rules, bot, 1, **BOTS[bot]) for _ in range(2))
    assert first.dumps() == second.dumps()


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_search_plays_every_preset(preset):
    rules = Rules.from_dict({"extends": preset, **ONE_DEAL})
    assert len(self_play(rules, "search", 1, **BOTS["search"]).sheet) == 1


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("house_rules/*.py")), ids=lambda x: x.stem)
def test_search_plays_a_strangers_rule(file):
    plugin = load_plugin(file)
    variant = (
        "three_player" if "three_player" in getattr(plugin, "fits", ()) else "four_partnership"
    )
    rules = table(variant, [plugin], **ONE_DEAL)
    assert len(self_play(rules, "search", 1, **BOTS["search"]).sheet) == 1


def test_search_plays_a_strangers_variant():
    six = load_plugin(EXAMPLES / "six_handed" / "six_handed.py")
    rules = table("six_handed", [six], **ONE_DEAL)
    assert len(self_play(rules, "search", 1, **BOTS["search"]).sheet) == 1


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seat_in_a_play_out_sees_just_what_its_view_has(variant):
    def is_done(game):
        if not game.sheet:
            in_sample = SeatState.of_deal(game.deal, game.deal.to_act)
            assert in_sample == SeatState.of_view(game.view(game.to_act))
        return game.sheet

    play(Game(table(variant), seed=1), is_done)


@pytest.mark.parametrize("variant", VARIANTS)
def test_bots_play_where_every_card_counts_against_its_taker(variant):
    rules = table(variant, [rule("sour", card_points=lambda: -1)], **ONE_DEAL)
    assert len(self_play(rules, "search", 1, **BOTS["search"]).sheet) == 1


def test_an_auction_in_tiny_steps_does_not_drag_on():
    points = {"points": {"A": 1000, "T": 1000, "K": 1000}}
    rules = table(
        "three_player", tricks=points, auction={"minimum": 1, "maximum": 9000}, **ONE_DEAL
    )
    bids = [x.amount for x in self_play(rules, "heuristic", 1).all_events() if x.type == "bid"]
    assert len(bids) < 40
    assert max(bids) > 3000


class Asking(BiddersChoice):
    """The bidder may `give` a card of anyone's, or else `fidget` as long as they like."""

    name, verbs = "asking", ("give", "fidget", "ready")

    def apply(self, deal, action):
        if action != "fidget":
            deal.end_phase()


@pytest.mark.parametrize("actions", [("give 9S", "give 9H", "give 9D"), ("fidget", "ready")])
def test_heuristic_gets_through_a_strange_phase(actions):
    @hookimpl(wrapper=True)
    def phases():
        return (yield).insert_after("trump", Asking(*actions))

    asking = rule("asking", phases=phases)
    game = Game(table(house=[asking]), seed=1, deals=["AS AS TS TS KS KS QS QS JS JS AC AC"])
    do(game, "pass; pass; pass; bid 25; trump S")
    bot, phases = bots.get("heuristic", seed=1), []
    while game.phase == "asking" and len(phases) < 10:
        game.apply(bot.choose(game.view(0)))
        phases.append(game.phase)
    assert phases[-1] == "passing"


def knock(points):
    """Before the first lead the bidder may `knock`, for so many points."""

    def perform(action, deal):
        if action == "knock":
            deal.declared += ("knock",)
            return True
        return None

    def bonus(tally, side):
        return Line("knock", points) if tally.declared and side == tally.bidding_side else None

    return rule(
        "knock",
        all_actions=lambda: ["knock"],
        offer=lambda deal: ["knock"] if deal.is_first_lead and not deal.declared else None,
        perform=perform,
        bonus=bonus,
    )


@pytest.mark.parametrize("bot", ["heuristic", "search"])
@pytest.mark.parametrize("points", [50, -50])
def test_a_verb_never_met_is_taken_just_when_it_pays(bot, points):
    game = Game(table(house=[knock(points)], passing={"cards": 0}), seed=1)
    do(game, "pass; pass; pass; bid 25; trump S")
    options = {"effort": 1500} if bot == "search" else {}
    assert (choice(game, bot, **options) == "knock") == (points > 0)


@pytest.mark.parametrize(
    ("hand", "concedes"),
    [("9S 9S 9H 9H 9D 9D 9C 9C JS JS JH QC", True), ("AS AS TS TS KS KS QS QS JS JS AH AH", False)],
)
def test_heuristic_concedes_only_a_hopeless_hand(hand, concedes):
    rules = with_rules(tables={"passing": {"cards": 0}, "auction": {"minimum": 45}}, concede={})
    game = do(Game(rules, seed=1, deals=[hand]), "pass; pass; pass; bid 45; trump S")
    assert (choice(game) == "concede") == concedes


def test_heuristic_declares_out_when_it_has_won_and_never_before():
    rules = with_rules("two_player", {"game": {"target": 40}}, declare_out={})
    games = [self_play(rules, "heuristic", seed) for seed in range(3)]
    calls = [(game, x.seat) for game in games for x in game.all_events() if x.type == "out"]
    assert calls
    assert all(game.winners == (seat,) for game, seat in calls)


def test_heuristic_does_not_bid_on_a_trump_that_it_may_not_name():
    hand = "| AH AH TH TH KH KH JH JH AS AC AD AD"
    assert choice(Game(table(), seed=1, deals=[hand])).verb == "bid"
    assert choice(Game(with_rules(trump_marriage={}), seed=1, deals=[hand])) == "pass"


@dataclass(frozen=True)
class Secret:
    number: int = 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_search_goes_by_habit_where_a_rule_allows_no_sample(variant):
    hush = rule("hush", perform=lambda deal: deal.set_state(Secret(1)))
    rules = table(variant, [hush], **ONE_DEAL)
    game = play(Game(rules, seed=1), lambda game: len(game.deal.tricks) == 9)
    with pytest.raises(PluginError, match="secret state"):
        game.view(game.to_act).sample(1)
    assert choice(game, "search") == choice(game)
    assert len(self_play(rules, "search", 1).sheet) == 1
