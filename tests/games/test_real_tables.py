"""The twelve tables in examples/tables, with figures worked from their sheets."""

import pytest

from helpers import EXAMPLES, do, play, refused, scored
from pinochle_rules import Game, Rules, ScoreSheet
from pinochle_rules.table.limits import check_rules
from pinochle_rules.testing import play_out, play_to, stack

FILES = sorted(EXAMPLES.glob("tables/*.toml"))


def real(name):
    return Rules.load(EXAMPLES / "tables" / f"{name}.toml")


def bids(game):
    return [each.amount for each in game.legal_actions() if each.verb == "bid"]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_table_is_credited_listed_and_played_with_no_warning_or_ceiling(file):
    check_rules(rules := Rules.load(file))  # The browser's server takes it too.
    assert "\n# Source: http" in file.read_text()
    assert f"/{file.name})" in (EXAMPLES.parent / "docs" / "real-tables.md").read_text()
    assert (len(FILES), rules.warnings, rules.options["auction.maximum"]) == (12, (), "none")
    assert len(play(Game(rules, seed=1), lambda game: game.sheet).sheet) == 1


@pytest.mark.parametrize(
    ("name", "row", "points"),
    [
        (
            "binokel_sports",
            {"bid": 300, "meld": [0, 20, 40], "outcome": "conceded"},
            (-300, 170, 190),
        ),
        ("binokel_sports", {"bid": 300, "counters": [100, 80, 70]}, (-600, 80, 70)),
        (
            "binokel_sports",
            {"bid": 150, "declared": ["open_durch"], "outcome": "made"},
            (1500, 0, 0),
        ),
        ("binokel_sports", {"bid": 150, "declared": ["durch"], "outcome": "failed"}, (-1000, 0, 0)),
        (
            "binokel_tracker",
            {"dealer": 3, "bid": 300, "meld": [100, 20, 20, 0], "counters": [100, 80, 70, 0]},
            (-600, 130, 120, 0),
        ),
        ("family_double", {"bid": 50, "meld": [0, 24], "outcome": "set"}, (-50, 24)),
        ("family_double", {"bid": 66, "meld": [0, 19], "outcome": "set"}, (-66, 0)),
        (
            "scoreboard",
            {"bid": 300, "meld": [200, 60], "counters": [250, 0], "declared": ["moon"]}
            | {"tricks": [12, 0]},
            (1500, 0),
        ),
        (
            "scoreboard",
            {"bid": 300, "meld": [200, 60], "counters": [240, 10], "declared": ["moon"]},
            (-1500, 0),
        ),
        ("senior_games", {"bid": 300, "meld": [40, 60], "counters": [150, 100]}, (0, 460)),
        (
            "faculty_club",
            {"dealer": 3, "bid": 350, "trump": "H", "meld": [200, 0, 0, 0], "outcome": "made"},
            (20, -5, -5, -5),
        ),
        (
            "cutthroat_double",
            {
                "bid": 60,
                "trump": "S",
                "meld": [40, 0, 0],
                "counters": [30, 10, 10],
                "declared": ["challenge"],
            },
            (8, -4, -4),
        ),
    ],
)
def test_a_deal_scores_as_its_sheet_says(name, row, points):
    assert scored(real(name), bidder=0, **row).scores == points


def test_the_trackers_durch_earns_stars_and_no_points():
    sheet = ScoreSheet(real("binokel_tracker"))
    sheet.add(dealer=3, bidder=0, bid=150, declared=["durch"], outcome="made")
    sheet.add(dealer=0, bidder=1, bid=150, declared=["durch"], outcome="failed")
    sheet.add(dealer=1, bidder=0, bid=150, outcome="conceded")
    assert (sheet.scores, sheet.ledgers["stars"].sides) == ((-150, 0, 30, 30), (1, 0, 1, 1))


def test_the_trackers_tie_goes_to_the_last_deals_exact_counters():
    sheet = ScoreSheet(real("binokel_tracker"))
    for _ in range(11):
        sheet.add(outcome="thrown_in")
    sheet.add(bidder=0, bid=150, meld=[60, 60, 0, 0], counters=[96, 104, 50, 0])
    assert (sheet.scores, sheet.winners) == ((160, 160, 50, 0), (1,))


def test_the_village_bids_two_at_a_time_for_twelve_deals():
    game = do(stack(real("binokel_village")), "bid 150; bid 160")
    assert (game.to_act, do(game, "pass").to_act, game.target) == (1, 0, None)
    assert len(play(game).sheet) == 12


def test_the_cheat_sheet_lets_a_void_player_keep_a_trump():
    assert real("cheat_sheet").legal_plays("9S 9C", "KH", trump="S") == ("9S", "9C")


def test_the_cutthroat_tests_the_marriage_before_the_widow():
    hand = "AS AH AD AC TS TH " * 4 + "KS"
    row = play_out(stack(real("cutthroat_double"), {1: hand}, rest="QS"))
    assert (row.tally.outcome, row.points) == ("set", (1, -2, 1))


def test_the_faculty_club_passes_left_skips_bids_and_asks_the_defenders():
    game = stack(real("faculty_club"))
    assert game.phase == "pass_left"
    assert bids(play_to(game, "auction"))[:10] == [300, 310, 320, 330, 350, 360, 370, 380, 400, 410]
    do(play_to(game, "challenge", trump="H"), "pass; give_up; give_up")
    assert game.scores == (-3, 9, -3, -3)


def test_the_family_raises_by_five_from_sixty_with_no_ceiling():
    game = do(stack(real("family_double"), {1: "KS QS", 2: "KH QH", 3: "KD QD"}), "bid 59; bid 61")
    assert (bids(game)[:2], bids(game)[-1] > 900) == ([66, 67], True)
    assert "Bids run from 50 up in steps of 1." in game.rules.describe()


def test_the_resort_keeps_aces_and_trumps():
    game = play_to(stack(real("resort_three"), {1: "AH KS 9C"}), "widow", trump="S")
    assert [game.why_not(f"bury {card}") is None for card in ("AH", "KS", "9C")] == [
        False,
        False,
        True,
    ]


def test_the_scoreboard_sets_a_bid_out_of_reach():
    assert play_out(stack(real("scoreboard")), bid=900).tally.outcome == "set"


def test_the_scorers_tiers():
    game = do(stack(real("scorer_tiers")), "bid 58")
    assert bids(game)[:12] == [59, 60, 65, 70, 75, 80, 85, 90, 95, 100, 110, 120]
    assert "above 100, bids are multiples of 10" in str(refused(game, "bid 105"))


def test_the_senior_games_play_one_more_on_a_tie():
    sheet = ScoreSheet(real("senior_games"))
    for bidder in range(4):
        sheet.add(bidder=bidder, bid=100, counters=[(150, 100), (100, 150)][bidder % 2])
    assert not sheet.is_over
    sheet.add(bidder=0, bid=100, counters=[120, 130])
    assert sheet.winners == (1,)


@pytest.mark.parametrize(
    ("row", "stars"),
    [
        ({"bid": 240, "melds": [["run"], ["aces"]]}, (1, 1)),
        ({"bid": 250, "meld": [200, 0]}, (1, 0)),
        ({"bid": 350, "meld": [200, 0]}, (4, 0)),
        ({"bid": 300}, (0, 5)),
        ({"bid": 190}, (0, 1)),
    ],
)
def test_the_star_clubs_stars(row, stars):
    sheet = scored(real("star_club"), bidder=0, counters=[150, 100], **row)
    assert sheet.ledgers["stars"].sides == stars


def test_the_star_club_starts_on_the_right_and_sticks_the_dealer():
    game = stack(real("star_club"))
    assert game.to_act == 3
    assert (do(game, "pass; pass; pass; pass").to_act, game.legal_actions()) == (0, ("bid 190",))
