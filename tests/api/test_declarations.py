"""A call or an ending is declared once, and play, the sheet and the form all follow."""

import pickle
import types
from dataclasses import dataclass, replace

import pytest

from helpers import choice, do, refused, rule, scored, table
from pinochle_rules import (
    DealEnding,
    Game,
    IllegalAction,
    Line,
    PlayerCall,
    PluginError,
    ScoreSheet,
)
from pinochle_rules.table.sheet_form import form
from pinochle_rules.testing import BrokenLaw, check, play_out, play_to, stack

SPADES = "AS TS KS QS JS 9S " * 2
PLAYED = {"bidder": 1, "bid": 25, "meld": [4, 20], "counters": [10, 15]}
UNPLAYED = {"bidder": 1, "bid": 25, "meld": [4, 20]}
SHEET_LAW = {"games": 18, "laws": ["the_score_sheet_agrees"]}


def declaring(*declarations, name="ours", **hooks):
    plugin = rule(name, **hooks)
    plugin.declared = list(declarations)
    return plugin


def rules_with(*house, variant="four_partnership"):
    return table(variant, house, **{"passing": {"cards": 0}} if variant[0] == "f" else {})


def at(phase, *house, bid=25):
    return play_to(stack(rules_with(*house), {1: SPADES}), phase, bid=bid, trump="S")


STAKES = PlayerCall("stakes", "raise the stakes", at="first_lead", by="bidder")


def test_one_declaration_gives_a_button_an_event_a_word_and_a_place_on_the_sheet():
    game = at("tricks", declaring(STAKES))
    assert game.view(1).choices[-1].label == "Raise the stakes"
    event = do(game, "stakes").events(0)[-1]
    assert (event.type, event.seat, event.text) == ("stakes", 1, "Seat 1 says stakes.")
    assert (game.to_act, game.view(0).declared) == (1, ("stakes",))
    assert form(game.rules)["declared_in_play"] == ["stakes"]
    assert scored(game.rules, **PLAYED, declared=["Stakes"]).rows[0].tally.declared == ("stakes",)
    assert [(x.plugin, x.action) for x in game.rules.all_calls] == [("ours", "stakes")]


def test_a_call_is_refused_with_the_reason():
    wave = PlayerCall(
        "wave", at="tricks", by="defender", unless=lambda deal: deal.tricks and "late"
    )
    plugin = declaring(STAKES, wave)
    early = Game(rules_with(plugin), seed=1)
    assert refused(early, "stakes").code == "wrong_phase"
    assert "It is said just before the first lead (house rule ours)" in early.why_not("stakes")
    assert "It is said in the phase tricks" in early.why_not("wave")
    game = at("tricks", plugin)
    assert "only a defender may" in game.why_not("wave")
    assert "already said stakes" in do(game, "stakes").why_not("stakes")
    do(game, "play AS")
    assert game.why_not("wave") is None
    while game.to_act != 2 or not game.deal.tricks:
        game.apply(game.legal_actions()[0])
    assert "You can't wave: late" in game.why_not("wave")


def test_the_bots_make_a_call_that_pays_and_no_other():
    def bonus_of(points):
        def bonus(tally, side):
            return Line("it", points) if tally.declared and side == tally.bidding_side else None

        return bonus

    said = [choice(at("tricks", declaring(STAKES, bonus=bonus_of(x)))) for x in (20, -20)]
    assert [each == "stakes" for each in said] == [True, False]


@pytest.mark.parametrize(
    ("options", "script", "asked", "words"),
    [
        ({"by": "defender"}, "pass; pass", [2, 0], ()),
        ({"by": "defender"}, "kontra", [2], ("kontra",)),
        ({"by": "defender", "declares": "k {seat}"}, "kontra; kontra", [2, 0], ("k 2", "k 0")),
        ({"by": "anyone"}, "pass; pass; pass; kontra", [2, 3, 0, 1], ("kontra",)),
        ({"by": "defender", "after": "stakes"}, "", [], ()),
    ],
)
@pytest.mark.parametrize("moment", ["meld", "first_lead"])
def test_seats_that_have_no_turn_are_asked_in_turn(moment, options, script, asked, words):
    plugin = declaring(PlayerCall("kontra", at=moment, **options), STAKES)
    game, seats = do(at("trump", plugin), "trump S"), []
    for action in filter(None, script.split(";")):
        assert game.view(game.to_act).prompt == "Play on, or kontra."
        seats.append(game.to_act)
        game.apply(action)
    assert (seats, game.phase, game.to_act, game.deal.declared) == (asked, "tricks", 1, words)


def test_a_seat_whose_hand_bars_a_call_is_asked_all_the_same():
    never = PlayerCall("kontra", at="meld", by="defender", unless=lambda deal: True)
    game = at("kontra", declaring(never))
    assert (game.to_act, game.legal_actions()) == (2, ("pass",))
    assert "the rules do not allow it now" in game.why_not("kontra")
    for_all_to_see = replace(never, unless=lambda tally: tally.bid < 30)
    assert do(at("trump", declaring(for_all_to_see)), "trump S").phase == "tricks"


def test_a_call_may_be_asked_for_ahead_of_a_phase_and_its_row_is_told_from_a_later_ending():
    fold = declaring(PlayerCall("fold", at="before take_widow", by="bidder", ends="conceded"))
    rules = table("three_player", [fold, "concede"])
    game = do(Game(rules, seed=1), "bid 20; pass; pass")
    assert (game.phase, game.to_act, game.legal_actions()) == ("fold", 1, ("pass", "fold"))
    assert "just before the phase take widow" in do(game.copy(), "pass").why_not("fold")
    assert do(game, "fold").scores == (0, -20, 0)
    rows = [{}, {"trump": "H"}, {"meld": [4, 0, 2]}]
    sheets = [scored(rules, bidder=1, bid=20, outcome="conceded", **row) for row in rows]
    assert [x.rows[0].tally.ended_by for x in sheets] == ["ours", "concede", "concede"]
    with pytest.raises(IllegalAction, match='Give the outcome "conceded" in its place'):
        scored(rules, bidder=1, bid=20, declared=["fold"])


def test_a_sheet_holds_a_row_to_a_calls_test_if_that_needs_no_deal():
    def unless(tally):
        return tally.bid > 25 and "the bid is too high"

    fold = PlayerCall("fold", at="before trump", by="bidder", ends="conceded", unless=unless)
    rules = rules_with(declaring(fold, replace(STAKES, unless=unless)))
    rows = [scored(rules, bidder=1, bid=bid, outcome="conceded").rows[0] for bid in (25, 26)]
    assert [row.tally.ended_by for row in rows] == ["ours", None]
    with pytest.raises(IllegalAction, match="stakes could not be said, as the bid is too high"):
        scored(rules, **PLAYED | {"bid": 26}, declared=["stakes"])
    assert check(rules, **SHEET_LAW).verbs["stakes"]


def test_an_ending_before_a_phase_that_runs_by_itself_comes_before_its_work():
    sizes = []
    early = DealEnding(
        "set", at="before take_widow", when=lambda deal: sizes.append(len(deal.hand(1)))
    )
    do(Game(table("three_player", [declaring(early)]), seed=1), "bid 20; pass; pass")
    assert sizes == [15]


def six_tricks():
    def has_six(tally):
        return tally.tricks[tally.bidding_side] >= 6

    return declaring(
        PlayerCall("six", at="first_lead", by="bidder", played_out=True),
        DealEnding("made", "six were taken", at="trick", after="six", when=has_six),
    )


def test_the_bidder_makes_one_promise_and_a_challenge_does_not_lift_its_endings():
    game = at("tricks", six_tricks(), "shoot_the_moon")
    assert "already said six" in do(game, "six").why_not("moon")
    with pytest.raises(IllegalAction, match="already said"):
        scored(game.rules, **PLAYED, declared=["six", "moon"])
    challenge = {"challenge": {"give_up": False, "times": 2}}
    rules = table(house=[six_tricks()], passing={"cards": 0}, plugins=challenge)
    game = do(play_to(stack(rules, {1: SPADES}), "challenge", trump="S"), "challenge; six")
    row = play_out(game)
    assert (row.tally.outcome, row.tally.ended_by) == ("made", "ours")
    assert scored(rules, **UNPLAYED, outcome="made", declared=row.tally.declared).rows[0].made


def test_a_row_with_no_tricks_is_refused_only_if_an_ending_was_due_however_they_fell():
    rules, row = rules_with(six_tricks()), UNPLAYED | {"declared": ["six"]}
    assert scored(rules, **row, counters=[20, 5]).scores == (24, 25)
    with pytest.raises(IllegalAction, match="six were taken"):
        scored(rules, **row, counters=[0, 25])


def test_two_rules_may_each_ask_in_turn_and_a_failure_names_the_right_one():
    one = declaring(PlayerCall("kontra", at="meld", by="defender"), name="one")
    other = declaring(PlayerCall("boast", at="meld", by="bidder", then=lambda: 1 / 0), name="other")
    with pytest.raises(PluginError, match=r'"other" failed.*ZeroDivisionError'):
        at("boast", one, other).apply("boast")


def test_a_call_sees_no_secret_in_its_tally():
    seen = []
    spy = declaring(PlayerCall("spy", at="tricks", unless=lambda tally: seen.append(tally)))
    rules = table("three_player", [spy], plugins={"called_partner": {"secret": True}})
    game = play_to(Game(rules, seed=3), "tricks")
    assert (len(game.deal.tally().facts), len(game.deal.tally().teams)) == (1, 2)
    assert {(len(x.facts), x.teams, x.buried) for x in seen} == {(0, (), 0)}


def test_a_call_that_ends_the_deal_is_held_back_by_a_promise_and_asked_before_a_challenge():
    fold = declaring(PlayerCall("fold", at="first_lead", by="bidder", ends="conceded"))
    (row,) = do(at("tricks", fold), "fold").sheet
    assert (row.tally.ended_by, row.tally.declared, row.points[1]) == ("ours", (), -25)
    assert (
        refused(do(at("tricks", fold, "shoot_the_moon"), "moon"), "fold").plugin == "shoot_the_moon"
    )
    assert at("challenge", fold, "challenge").legal_actions() == ("pass", "fold")


LUCKY = DealEnding("made", "the meld is even", at="meld", when=lambda tally: tally.meld[1] % 2 == 0)


def test_the_referee_the_sheet_and_the_form_go_by_one_test():
    rules = rules_with(declaring(LUCKY))
    game = stack(rules, {1: SPADES}, seed=1)
    rows = [play_out(game.copy(), trump=suit) for suit in "SHDC"]
    assert {x.tally.outcome for x in rows} == {"made", "played"}
    for row in rows:
        is_even = row.tally.meld[1] % 2 == 0
        assert row.tally.ended_by == ("ours" if is_even else None)
    assert scored(rules, **UNPLAYED, outcome="made").rows[0].tally.ended_by == "ours"
    with pytest.raises(IllegalAction, match=r'the meld is even\. Give the outcome "made"'):
        scored(rules, **PLAYED)
    with pytest.raises(IllegalAction, match="do not show that the meld is even"):
        scored(rules, **UNPLAYED | {"meld": [4, 21]}, outcome="made")
    assert [(x["outcome"], [*x["rules"]]) for x in form(rules)["endings"]][1:] == [
        ("made", ["ours"])
    ]


@pytest.mark.parametrize(
    ("moment", "phase", "tricks", "has_meld"),
    [
        ("auction", "auction", 0, False),
        ("before trump", "trump", 0, False),
        ("meld", "meld", 0, True),
        ("first_lead", "tricks", 0, True),
        ("trick", "tricks", 1, True),
        ("tricks", "tricks", 12, True),
    ],
)
def test_an_ending_is_tested_at_its_moment(moment, phase, tricks, has_meld):
    seen = []

    def when(tally, deal):
        seen.append((deal.phase, sum(tally.tricks), any(tally.meld)))
        return "That is all."

    game = stack(rules_with(declaring(DealEnding("set", at=moment, when=when))), {1: SPADES})
    assert play_out(game, trump="S").tally.outcome == "set"
    assert seen[0] == (phase, tricks, has_meld)
    assert next(x.text for x in game.all_events() if x.type == "set") == "That is all."


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_endings_at_one_moment_the_graver_stands_in_either_order(order):
    house = [declaring(DealEnding(x, at="meld"), name=f"always_{x}") for x in ("made", "set")]
    rules = rules_with(*house[::order])
    assert play_out(Game(rules, seed=1)).tally.ended_by == "always_set"
    with pytest.raises(IllegalAction, match='Give the outcome "set"'):
        scored(rules, **UNPLAYED, outcome="made")


def test_a_test_may_go_by_the_score_and_sees_no_word_that_is_said_later():
    def when(tally, standing):
        return standing.scores[tally.bidding_side] < 0 or "stakes" in tally.declared

    rules = rules_with(
        declaring(DealEnding("set", "it is in the hole", at="meld", when=when), STAKES)
    )
    assert scored(rules, **PLAYED, declared=["stakes"]).scores == (14, 35)
    with pytest.raises(IllegalAction, match="it is in the hole"):
        scored(rules, (0, -1), **PLAYED)
    with pytest.raises(IllegalAction, match="ended before stakes could be said"):
        scored(rules, (0, -1), **UNPLAYED, outcome="set", declared=["stakes"])
    assert check(rules, **SHEET_LAW).deals
    tally = scored(rules, **PLAYED).rows[0].tally
    assert (
        rules.hooks.pinochle_check_tally(tally)
        == rules.hooks.pinochle_check_tally(tally=tally)
        == []
    )


def test_check_says_when_an_ending_and_its_sheet_disagree():
    def after_action(deal):
        if deal.tricks:
            deal.trump = "H"

    hearts = DealEnding("set", "hearts are trump", at="meld", when=lambda tally: tally.trump == "H")
    with pytest.raises(BrokenLaw, match="it was played, so an ending and its sheet disagree"):
        check(rules_with(declaring(hearts, after_action=after_action)), **SHEET_LAW)


def test_check_names_an_ending_that_never_came_and_one_that_is_not_declared():
    def phase_ended(deal):
        deal.end("thrown_in")

    never = declaring(DealEnding("set", at="meld", when=lambda: False), phase_ended=phase_ended)
    report = check(rules_with(never), games=2)
    assert (report.unreached_endings, report.unlisted_endings) == (
        {"ours": ("set",)},
        {"ours": ("thrown_in",)},
    )
    assert "Not declared: ours ends deals as thrown_in" in str(report)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (PLAYED | {"ended_by": "ours"}, "played out was ended by no rule"),
        (UNPLAYED | {"outcome": "made", "ended_by": "our"}, 'Did you mean "ours"'),
        (
            UNPLAYED | {"outcome": "set", "ended_by": "ours"},
            'no rule "ours" can end a deal as "set"',
        ),
        (UNPLAYED | {"outcome": "made", "ended_by": ["ours"]}, "no rule"),
    ],
)
def test_a_wrong_owner_is_refused(row, words):
    with pytest.raises(IllegalAction, match=words):
        scored(rules_with(declaring(LUCKY)), **row)


def test_an_ending_that_needs_a_bidder_is_none_where_nobody_bids():
    rules = table("two_player", [declaring(DealEnding("set", at="meld"))])
    assert (rules.all_endings, play_out(Game(rules, seed=1)).tally.outcome) == ((), "played")


@dataclass(frozen=True)
class Limit:
    most: int = 30


class InAClass:
    Options = Limit
    too_high = DealEnding("set", at="auction", when=lambda tally, options: tally.bid > options.most)

    def calls_and_endings(self, options):
        return [PlayerCall("wave")] if options.most > 30 else []


def test_an_object_may_declare_and_follow_its_options():
    rules = table(house=[InAClass()], plugins={"InAClass": {"most": 40}})
    again = pickle.loads(pickle.dumps(rules))
    assert ("wave" in again.all_actions, table(house=[InAClass()]).all_calls) == (True, ())
    assert [play_out(Game(again, seed=1), bid=x).tally.outcome for x in (40, 41)] == [
        "played",
        "set",
    ]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: PlayerCall("x", by="defenders"), '"defender" for by, not "defenders"'),
        (lambda: PlayerCall("x", ends="played"), "for ends"),
        (lambda: PlayerCall("x", unless=lambda dael: None), 'Did you mean "deal"'),
        (lambda: PlayerCall("x", unless="no"), "Give a function for unless"),
        (lambda: PlayerCall("x", at=["auction"]), "Give text for at"),
        (lambda: PlayerCall("x", told="{player} knocks."), "Nothing fills {player} in told"),
        (lambda: PlayerCall("x", declares="x {side}"), "It may have {seat}"),
        (lambda: DealEnding("lost"), "for the outcome"),
        (lambda: DealEnding("set", when=lambda: True), "needs a moment"),
        (
            lambda: DealEnding("set", at="meld", when=lambda action: True),
            'cannot be given "action"',
        ),
    ],
)
def test_a_wrong_declaration_says_what_is_right(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ({"x": PlayerCall("x", at="first lead")}, 'Did you mean "first_lead"'),
        ({"x": PlayerCall("x", at="trick")}, 'Did you mean "tricks"'),
        ({"x": DealEnding("set", at="melds")}, 'Did you mean "meld"'),
        ({"x": DealEnding("set", at="meld", when=lambda options: 1)}, "Add a dataclass"),
        ({"x": DealEnding("set", at="after meld")}, 'Did you mean "meld"'),
        ({"x": DealEnding("set", at="before auction")}, "where nobody has bid"),
        ({"x": PlayerCall("double"), "y": PlayerCall("y", after="duble")}, 'mean "double"'),
        ({"calls_and_endings": lambda options: ["x"]}, "Return a list of PlayerCall"),
        ({"calls_and_endings": lambda options: 1 / 0}, "failed in calls_and_endings"),
    ],
)
def test_a_declaration_that_the_table_cannot_use_is_refused_as_the_rules_load(attributes, words):
    plugin = types.ModuleType("ours")
    vars(plugin).update(attributes)
    with pytest.raises(PluginError, match=words):
        table(house=[plugin])


@pytest.mark.parametrize(("by", "allowed"), [("bidder", [1]), ("defender", [0, 2])])
def test_a_sheet_holds_a_word_that_names_its_seat_to_who_may_say_it(by, allowed):
    plugin = rule("brag")
    plugin.brag = PlayerCall("brag", at="meld", by=by, declares="brag {seat}")
    sheet, row = ScoreSheet(table(house=[plugin])), {"bidder": 1, "bid": 30, "counters": [15, 10]}
    for seat in range(4):
        if seat in allowed:
            sheet.add(**row, declared=[f"brag {seat}"])
        else:
            with pytest.raises(IllegalAction, match=f"could not be said, as only .* {by} may"):
                sheet.add(**row, declared=[f"brag {seat}"])
    assert len(sheet.rows) == len(allowed)
