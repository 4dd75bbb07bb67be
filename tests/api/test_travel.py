"""A view as JSON for another process, its key, and what other seats know in a sample."""

import json
import subprocess
import sys
from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum

import jsonschema
import pytest

from helpers import (
    EXAMPLES,
    GAMES,
    VARIANTS,
    do,
    extended,
    in_mid_trick,
    play,
    reach,
    rule,
    table,
)
from pinochle_rules import (
    Card,
    Game,
    PluginError,
    RecordError,
    Rules,
    View,
    bots,
    load_plugin,
)
from pinochle_rules.game import view_json

RULES = table()
MID_GAME = play(Game(RULES, seed=1), lambda game: game.sheet and in_mid_trick(game))
TEXT = MID_GAME.view(MID_GAME.to_act).dumps()


def positions(rules, every):
    game, bot = Game(rules, seed=5), bots.get("random", seed=1)
    while not game.is_over:
        if game.revision % every == 0:
            yield game
        game.apply(bot.choose(game.view(game.to_act)))
    yield game


@pytest.mark.parametrize("name", sorted({*VARIANTS, *GAMES}))
def test_a_view_that_has_travelled_is_equal_and_chooses_and_samples_alike(name):
    rules, theirs = (extended(name, game={"max_deals": 2}) for _ in range(2))
    for game in positions(rules, 29):
        for seat in {game.to_act, None}:
            view = game.view(seat)
            again = View.loads(view.dumps(), rules=theirs)
            assert (again, again.to_dict(), again.key()) == (view, view.to_dict(), view.key())
            assert again.dumps() == view.dumps()
            if view.legal_actions:
                assert again.sample(1).deal.hands == view.sample(1).deal.hands
                assert len({bots.get("heuristic", seed=1).choose(x) for x in (view, again)}) == 1


@pytest.mark.parametrize("name", ["five_called_partner", *VARIANTS])
def test_its_json_is_the_same_wherever_the_hidden_cards_lie(name):
    for game in positions(extended(name, game={"max_deals": 1}), 17):
        view = game.view(1)
        assert view.sample(2).view(1).dumps() == view.dumps()
        assert game.seed not in json.loads(view.dumps()).values()


def test_another_process_chooses_and_samples_from_it_with_a_plugins_state(tmp_path):
    file = tmp_path / "third_set.py"
    file.write_text((EXAMPLES / "house_rules" / file.name).read_text())
    rules = table(house=[load_plugin(EXAMPLES / "house_rules" / file.name)])
    game = play(Game(rules, seed=1), lambda game: game.sheet[1:] and in_mid_trick(game))
    view = game.view(game.to_act)
    script = """if True:
        import sys
        from pinochle_rules import Rules, View, bots, load_plugin
        rules = Rules.load("four_partnership", plugins=[load_plugin(sys.argv[1])])
        rules = Rules.from_toml(sys.argv[2], plugins=rules.plugins)
        View.json_schema()  # Imports the reader itself.
        text, before = sys.stdin.read(), {*sys.modules}
        view = View.loads(text, rules=rules)
        assert {*sys.modules} == before, {*sys.modules} - before
        sample = view.sample(1)
        while len(sample.sheet) < 3:
            sample.apply(sample.legal_actions()[0])
        print(bots.get("heuristic", seed=1).choose(view), sample.scores)"""
    command = [sys.executable, "-c", script, file, rules.to_toml()]
    said = subprocess.check_output(command, input=view.dumps(), text=True)
    sample = view.sample(1)
    while len(sample.sheet) < 3:
        sample.apply(sample.legal_actions()[0])
    assert said == f"{bots.get('heuristic', seed=1).choose(view)} {sample.scores}\n"


def test_a_service_on_the_way_may_write_the_json_again():
    text = json.dumps(json.loads(TEXT), indent=2, sort_keys=True).encode()
    assert View.loads(text, rules=RULES) == MID_GAME.view(MID_GAME.to_act)


def forged(**changes):
    """With a checksum that fits."""
    data = json.loads(TEXT) | changes
    del data["checksum"]
    return json.dumps(data | {"checksum": view_json._checksum(data)})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TEXT[:-9], "cannot be read"),
        ("", "cannot be read"),
        ("[]", "cannot be read"),
        (b"\xff", "cannot be read"),
        ("\ud800", "cannot be read"),
        ('{"a":' * 100_000, "cannot be read"),
        (json.loads(TEXT), "must be text, not dict"),
        (json.dumps(MID_GAME.view(0).to_dict()), "view.to_dict"),
        (TEXT.replace('"deal_number":2', '"deal_number":3'), "changed on the way"),
        (TEXT.replace('"hand":', '"hnad":'), 'has no "hand"'),
        (forged(format=2), "has format 2"),
        (forged(hand=["XX"]), "does not fit"),
        (forged(seat="one"), "does not fit"),
        (forged(state=[[{"this:Zen": {}}], [], []]), "this:Zen"),
        (forged(state=[[{"subprocess:Popen": {"args": "true"}}], [], []]), "subprocess:Popen"),
        (forged(state=[[{"pinochle_rules.lab:Match": {}}], [], []]), "lab:Match"),
    ],
    ids=lambda each: str(each)[:20].encode(errors="replace").decode(),
)
def test_a_damaged_view_is_a_clear_error_and_imports_nothing(text, words):
    with pytest.raises(RecordError, match=words) as caught:
        View.loads(text, rules=RULES)
    assert (caught.value.code, "this" in sys.modules) == ("bad_view", False)


def test_a_view_needs_the_rules_that_it_was_made_under():
    for other in (table(auction={"minimum": 20}), table(house=["concede"]), table("two_player")):
        with pytest.raises(RecordError, match="other rules") as caught:
            View.loads(TEXT, rules=other)
        assert caught.value.code == "wrong_rules"


class Mood(Enum):
    CALM = "calm"


@dataclass(frozen=True)
class Kept:
    value: object = None


def keeping(value, **how):
    def phase_started(deal):
        deal.set_state(Kept(value), **how)

    return Game(table(house=[rule("keeps", phase_started=phase_started)]), seed=1)


def test_public_state_travels_with_its_types():
    value = (Mood.CALM, frozenset({Card("AS"), Card("9H")}), Kept(1.5), "AS", None, True)
    game = keeping(value, public=True, for_game=True)
    kept = View.loads(game.view(1).dumps(), rules=game.rules).sample(1).deal.state(Kept).value
    assert (kept, [*map(type, kept)]) == (value, [*map(type, value)])
    assert {*map(type, kept[1])} == {Card}


def test_secret_state_does_not_travel_and_nor_does_a_sign_of_it():
    text = keeping("the ace of spades").view(1).dumps()
    assert [word for word in ("ace of", "Kept") if word in text] == []


def test_state_that_json_cannot_hold_leaves_a_view_to_choose_from_but_not_to_sample():
    game = keeping(deque, public=True)
    view = View.loads(game.view(1).dumps(), rules=game.rules)
    assert bots.get("search", seed=1).choose(view) in game.legal_actions()
    with pytest.raises(PluginError, match="a dataclass of plain values"):
        view.sample(1)


def test_state_of_a_class_that_is_made_in_a_function_travels_too():
    @dataclass(frozen=True)
    class Local:
        count: int = 0

    keeps = rule("keeps", phase_started=lambda deal: deal.set_state(Local(1), public=True))
    view = Game(table(house=[keeps]), seed=1).view(1)
    assert View.loads(view.dumps(), rules=view.rules).sample(1).deal.state(Local) == Local(1)


def test_a_key_tells_apart_public_state_that_json_cannot_hold():
    keys = [keeping(value, public=True).view(1).key() for value in (deque, deque, range(2))]
    assert keys[0] == keys[1] != keys[2]


def test_a_subclass_of_view_has_the_same_json():
    class Mine(View, frozen=True):
        pass

    view = Game(table(), seed=1).view(1)
    assert Mine.loads(view.dumps(), rules=view.rules).to_dict() == view.to_dict()


def test_a_key_is_the_same_just_where_the_seat_knows_the_same():
    def key(script, seat=0, **more):
        return do(Game(RULES, **{"seed": 1} | more), script).view(seat).key()

    assert key("bid 25; bid 30") == key("bid 25; bid 30", names=[*"ABCD"])
    others = [key("bid 26; bid 30"), key("bid 25; bid 30", 1), key("bid 25; bid 30", seed=2)]
    assert len({key("bid 25; bid 30"), *others}) == 4
    game = reach(Game(RULES, seed=1), "passing")
    keys = []
    for action in game.legal_actions()[:2]:
        game.apply(action)
        keys.append([game.view(seat).key() for seat in (1, 2)])
        game.undo()
    assert [one == other for one, other in zip(*keys, strict=True)] == [True, False]


def test_a_key_follows_the_words_of_a_whisper_and_not_the_order_of_a_dict():
    def view(word):
        def phase_started(deal):
            deal.whisper("tip", f"Play {{cards}} {word}.", 0, "AS", to=[0], others="A tip.")

        plugin = rule("tips", phase_started=phase_started, show=lambda: {"b": 1, "a": 2})
        return Game(table(house=[plugin]), seed=1).view(0)

    early = view("early")
    text = json.dumps(json.loads(early.dumps()), sort_keys=True)
    assert View.loads(text, rules=early.rules).key() == early.key() != view("late").key()


def hand_from_events(view):
    """A seat's hand as its own events tell it."""
    hand = Counter()
    for event in view.events:
        is_taken = event.type in ("hand", "receive", "take", "draw") or event.code == "take_shown"
        if event.seat == view.seat and is_taken:
            hand.update(event.cards)
        elif event.seat == view.seat and event.type in ("give", "bury", "play"):
            hand.subtract(event.cards)
        assert min(hand.values(), default=0) >= 0, event
    return sorted((hand - Counter(view.pile("table", view.seat))).elements())


@pytest.mark.parametrize("name", ["four_partnership", "three_player", "two_player", "binokel"])
def test_in_a_sample_each_seats_events_fit_its_hand(name):
    for game in positions(extended(name, game={"max_deals": 1}), 11):
        samples = [game.view(0).sample(seed) for seed in (1, 2)]
        for sample in samples:
            for seat in range(game.rules.players):
                view = sample.view(seat)
                assert hand_from_events(view) == sorted(view.hand)
                assert sample.events(seat) == [*view.events]
                assert [x.type for x in view.events] == [x.type for x in game.view(seat).events]
        is_alike = len({x.deal.hands[1] for x in samples}) == 1
        assert is_alike or len({x.view(1).key() for x in samples}) == 2


def test_a_sample_does_not_tell_a_seat_what_it_would_not_have_seen():
    sample = play(Game(RULES, seed=1), in_mid_trick).view(None).sample(1)
    bidder = sample.deal.bidder
    hidden = [x for x in sample.events((bidder + 1) % 4) if x.type in ("give", "receive")]
    assert (len(hidden), {x.cards for x in hidden}) == (8, {()})


def test_the_schema_requires_every_field_that_is_sent():
    schema, data = View.json_schema(), MID_GAME.view(MID_GAME.to_act).to_dict()
    shapes = [each for each in schema["$defs"].values() if "properties" in each]
    assert [x["title"] for x in shapes if x["required"] != [*x["properties"]]] == []
    jsonschema.validate(data, schema)
    stakes = play(Game(Rules.load("check_pinochle"), seed=1)).view(0).to_dict()
    assert any(row["payments"] for row in stakes["sheet"])
    jsonschema.validate(stakes, schema)
