"""The laws that every table keeps, whatever its variant, options and house rules.

Each takes rules and a seed, plays at random through the public API, and asserts.
"""

import json
import pickle
import random
from collections import Counter

import pytest

from pinochle_rules import Game, IllegalAction, Rules, ScoreSheet

# The events by which the rules put concealed cards on show.
SHOWINGS = ("meld", "show")


def turns(rules, seed, **setup):
    """Yield one game before each random action, and once more when it is over."""
    rng = random.Random(seed)
    game = Game(rules, seed=seed, **setup)
    most = rules.goal.max_deals * (3 * len(rules.deck) + 200)
    while not game.is_over:
        yield game
        assert game.revision < most, "the game does not end"
        game.apply(rng.choice(game.legal_actions()))
    yield game


def some_turns(rules, seed, one_in):
    rng = random.Random(f"{seed} sample")
    phase = None
    for game in turns(rules, seed):
        if game.phase != phase or rng.randrange(one_in) == 0:
            yield game
        phase = game.phase


def finished(rules, seed):
    *_, game = turns(rules, seed)
    return game


def picture(game):
    """All that anyone can see of a game, but for its revision."""
    views = [game.view(seat).to_dict() for seat in (None, *range(game.rules.players))]
    return [view | {"revision": None} for view in views]


def cards_are_conserved(rules, seed):
    for game in turns(rules, seed):
        deal = game.deal
        places = (*deal.hands, *deal.piles.values(), deal.trick, *(t.cards for t in deal.tricks))
        assert Counter(card for place in places for card in place) == Counter(rules.deck.cards)


def every_listed_action_applies(rules, seed):
    declared = set(rules.all_actions)
    for game in turns(rules, seed):
        legal = game.legal_actions()
        assert bool(legal) != game.is_over
        assert len(set(legal)) == len(legal)
        assert declared.issuperset(legal)
        for action in legal:
            assert game.why_not(str(action), seat=game.to_act) is None
            twin = game.copy()
            twin.apply(str(action))
            assert twin.revision == game.revision + 1


def every_other_action_is_refused_with_nothing_changed(rules, seed):
    rng = random.Random(seed)
    by_verb = {}
    for action in rules.all_actions:
        by_verb.setdefault(action.verb, []).append(action)
    for game in some_turns(rules, seed, one_in=12):
        before = picture(game), game.revision
        # All of them, but for the thousands of ways to write a two-handed meld.
        tried = [
            each for some in by_verb.values() for each in rng.sample(some, min(len(some), 100))
        ]
        for action in tried:
            if action not in game.legal_actions():
                with pytest.raises(IllegalAction) as caught:
                    game.apply(action)
                assert game.why_not(action) == str(caught.value)
                assert caught.value.code != "not_allowed" or caught.value.plugin
        for seat in set(range(rules.players)) - {game.to_act}:
            for action in game.legal_actions()[:1]:
                with pytest.raises(IllegalAction, match="not your turn"):
                    game.apply(action, seat=seat)
        assert (picture(game), game.revision) == before


def trick_points_add_up(rules, seed):
    game = finished(rules, seed)
    totals = (0,) * len(rules.sides)
    for row in game.sheet:
        if row.tally.outcome == "played":
            in_deck = rules.count_points(rules.deck.cards, row.tally.trump)
            last = rules.options["tricks.last"]
            assert sum(row.tally.counters) + row.tally.buried == in_deck + last
        assert row.points == tuple(sum(line.points for line in lines) for lines in row.lines)
        totals = tuple(map(sum, zip(totals, row.points, strict=True)))
        assert row.totals == totals
    assert game.scores == totals


def the_score_sheet_agrees(rules, seed):
    game, sheet = finished(rules, seed), ScoreSheet(rules)
    facts = (
        "bidder",
        "bid",
        "meld",
        "counters",
        "tricks",
        "buried",
        "trump",
        "declared",
        "outcome",
    )
    for row in game.sheet:
        assert sheet.add(**{name: getattr(row.tally, name) for name in facts}) == row
    assert (sheet.scores, sheet.winners) == (game.scores, game.winners)


def games_end(rules, seed):
    game = finished(rules, seed)
    assert game.winners
    assert game.end_reason
    assert len(game.sheet) <= rules.goal.max_deals
    assert (game.to_act, game.phase, game.legal_actions()) == (None, None, ())


def one_seed_gives_one_game(rules, seed):
    one, other = finished(rules, seed), finished(pickle.loads(pickle.dumps(rules)), seed)
    assert one.dumps() == other.dumps()
    assert one.all_events() == other.all_events()


def rules_read_back_equal(rules, seed):
    again = Rules.from_toml(rules.to_toml(), plugins=rules.plugins)
    assert again == rules
    assert again.all_actions == rules.all_actions
    assert finished(again, seed).sheet == finished(rules, seed).sheet


def copy_undo_and_records_agree(rules, seed):
    for game in some_turns(rules, seed, one_in=40):
        before = picture(game)
        loaded = Game.loads(game.dumps(), plugins=rules.plugins)
        assert loaded.dumps() == game.dumps()
        twins = [game.copy(), loaded, pickle.loads(pickle.dumps(game))]
        assert all(picture(twin) == before for twin in twins)
        for action in game.legal_actions()[-1:]:
            for twin in twins:
                twin.apply(action)
            assert picture(twins[0]) == picture(twins[1]) == picture(twins[2])
            twins[0].undo()
            assert picture(twins[0]) == picture(game) == before


def undo_walks_back_through_the_whole_game(rules, seed):
    seen = [game.view(game.to_act) for game in turns(rules, seed)]
    game = finished(rules, seed)
    for place, view in reversed(list(enumerate(seen[:-1]))):
        game.undo()
        assert (game.to_act, game.legal_actions()) == (view.to_act, view.legal_actions)
        if place % 10 == 0:
            assert game.view(game.to_act).to_dict() | {"revision": place} == view.to_dict()


def a_view_does_not_change_when_hidden_cards_are_swapped(rules, seed):
    """Play two deals alike that differ in two cards, until the rules show the difference."""
    rng = random.Random(seed)
    for seat in (None, *range(rules.players)):
        one, other = _swapped_games(rules, seed, seat, rng)
        while not one.sheet and not one.is_over and _same_in_sight(one, other, seat):
            assert json.dumps(one.view(seat).to_dict()) == json.dumps(other.view(seat).to_dict())
            assert one.events(seat) == other.events(seat)
            # The twin may do something else in secret: any card that is given or buried.
            both = [each for each in one.legal_actions() if each in other.legal_actions()]
            if not both:
                break
            action = rng.choice(both)
            alike = [each for each in other.legal_actions() if each.verb == action.verb]
            secret = action.verb in ("give", "bury") and not _knows_of(one, seat)
            other.apply(rng.choice(alike) if secret else action)
            one.apply(action)


def _knows_of(game, seat):
    return seat is not None and game.rules.side_of(seat) == game.rules.side_of(game.to_act)


def _swapped_games(rules, seed, seat, rng):
    cards = rng.sample(rules.deck.cards, len(rules.deck))
    owners = [each for each in range(rules.players) for _ in range(rules.hand_size)]
    owners += [pile for pile, count in rules.set_aside.items() for _ in range(count)]
    hidden = [
        place
        for place, owner in enumerate(owners)
        if owner != seat and getattr(owner, "seen_by", None) != "all"
    ]
    pairs = [(a, b) for a in hidden for b in hidden if owners[a] != owners[b]]
    a, b = rng.choice([(a, b) for a, b in pairs if cards[a] != cards[b]])
    games = []
    for _ in range(2):
        cuts = [each * rules.hand_size for each in range(rules.players + 1)]
        piles = [cards[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]
        games.append(Game(rules, seed=seed, deals=["|".join(map(" ".join, piles))]))
        cards[a], cards[b] = cards[b], cards[a]
    return games


def _same_in_sight(one, other, seat):
    """Whether the seat has had the same cards before its eyes, judged without its view."""

    def in_sight(game):
        deal = game.deal
        shown = [each for each in game.all_events() if each.type in SHOWINGS and not each.private]
        own = [each for each in game.all_events() if each.private and each.seat == seat]
        return (deal.number, () if seat is None else deal.hand(seat), shown, own)

    return in_sight(one) == in_sight(other)


LAWS = (
    cards_are_conserved,
    every_listed_action_applies,
    every_other_action_is_refused_with_nothing_changed,
    trick_points_add_up,
    the_score_sheet_agrees,
    games_end,
    one_seed_gives_one_game,
    rules_read_back_equal,
    copy_undo_and_records_agree,
    undo_walks_back_through_the_whole_game,
    a_view_does_not_change_when_hidden_cards_are_swapped,
)
