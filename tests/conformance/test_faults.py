"""Each law catches the plugins that break it, and a failure can be acted on."""

import pickle
import re
from dataclasses import replace

import pytest
import tomli

from conformance import faulty
from helpers import rule, table
from pinochle_rules import Game, PluginError, RecordError, Rules, hookimpl
from pinochle_rules.sampling.knowledge import Knowledge
from pinochle_rules.testing import LAWS, BrokenLaw, check, check_record, judge, stack
from pinochle_rules.testing.plan import Plan
from pinochle_rules.testing.trial import Script, Trial

pytestmark = pytest.mark.slow

FAULTS = [(law, make) for law, makers in faulty.BY_LAW.items() for make in makers]


@pytest.fixture(autouse=True)
def little_patience(monkeypatch, request):
    if "loops_for_ever" in request.node.name:
        monkeypatch.setattr(judge, "PATIENCE", 0.5)


def broken(*house, variant="four_partnership", **options):
    with pytest.raises(BrokenLaw) as caught:
        check(table(variant, house), **options)
    return caught.value


def test_each_law_has_a_faulty_plugin():
    assert list(faulty.BY_LAW) == list(LAWS)


@pytest.mark.parametrize(("law", "make"), FAULTS, ids=[make.__name__ for _, make in FAULTS])
def test_a_law_alone_catches_its_fault_and_the_record_shows_it_again(law, make):
    failure = broken(make(), laws=[law], games=72)
    assert (failure.law, failure.plugins) == (law, ("faulty",))
    assert f'Plugin "faulty" breaks the law {law}.' in str(failure)
    assert str(failure).endswith(failure.record)
    assert make is not faulty.loops_for_ever or "phase_started (" in failure.reason
    _, again = check_record(failure.record, plugins=[make()])
    assert (again.law, again.plugins) == (law, ("faulty",))


@pytest.mark.parametrize(
    ("make", "law"),
    [
        (faulty.loses_a_card, "cards_are_conserved"),
        (faulty.keeps_state_in_its_module_once, "plugins_keep_no_state"),
        (faulty.uses_unseeded_randomness, "one_seed_gives_one_game"),
        (faulty.shares_state_between_copies, "copies_and_undo_agree"),
    ],
)
def test_with_every_law_asked_the_cause_is_named_and_not_a_symptom(make, law):
    assert broken(make()).law == law


@pytest.mark.parametrize("seed", range(3))
def test_chance_is_not_taken_for_a_leak_or_for_an_observers_state(seed):
    log = rule("log", on_event=lambda event: log.heard.append(event))
    log.heard = []
    failure = broken(log, faulty.forbids_by_chance(), seed=seed, games=18)
    assert (failure.law, failure.plugins) == ("one_seed_gives_one_game", ("faulty",))


def test_a_plugin_that_is_only_required_is_not_blamed():
    plugin = faulty.loses_a_card()
    plugin.requires = ["concede"]
    assert broken("concede", plugin).plugins == ("faulty",)


@pytest.mark.parametrize("name", ["two_classic", "three_classic", "four_classic"])
def test_the_closer_look_of_shrinking_and_replay_finds_no_fault_in_sound_rules(name):
    rules = Rules.load(name)
    for number in range(4):
        script, choose = Plan(rules, 1).game(number)
        (played := Trial(rules, script)).play(choose)
        script = played.script(len(played.actions) * (number + 4) // 8)
        assert judge.judge(Trial(rules, script, focused=True), script.chooser(), LAWS) is None


def test_the_record_is_shrunk_to_the_plugin_at_fault_and_the_fewest_actions():
    plugin = faulty.loses_a_card()
    failure = broken("misdeal", plugin, "bid_steps", seed=3)
    game = Game.loads(failure.record, plugins=[plugin])
    assert [each.name for each in game.rules.plugins] == ["faulty"]
    assert (game.deal.number, game.scores, len(game.deal.actions)) == (1, (0, 0), 5)
    assert pickle.loads(pickle.dumps(failure)).record == failure.record


def test_a_record_keeps_the_rule_that_brings_an_exception_out_and_no_bystander():
    plugin = rule("faulty", deal_ended=lambda deal: deal.tricks[0] and None)
    failure = broken("bid_steps", "concede", plugin, "spades_double")
    game, again = check_record(failure.record, plugins=[plugin])
    assert failure.plugins == again.plugins == ("faulty",)
    assert {each.name for each in game.rules.plugins} == {"concede", "faulty"}


@pytest.mark.parametrize("seed", [1, 5])
def test_a_leak_of_one_card_is_shrunk_to_where_it_starts(seed):
    def show(deal, seat):
        peeks = seat == deal.dealer and deal.phase == "tricks"
        return deal.hand(deal.left_of(seat))[:1] if peeks else None

    plugin = rule("faulty", show=show)
    record = broken(plugin, seed=seed, laws=["hidden_cards_stay_hidden"]).record
    deal = Game.loads(record, plugins=[plugin]).deal
    assert (deal.number, deal.phase, deal.tricks) == (1, "tricks", ())


def test_a_record_that_ends_on_an_exception_raises_it_as_it_loads():
    plugin = faulty.raises_on_a_sweep()
    failure = broken(plugin)
    assert isinstance(failure.__cause__.__cause__, ZeroDivisionError)
    with pytest.raises(PluginError, match="ZeroDivisionError"):
        Game.loads(failure.record, plugins=[plugin])


def test_two_plugins_that_break_a_law_only_together_are_both_named():
    no_red = rule("no_red", forbid=lambda action: action in ("trump H", "trump D") and "no")
    no_black = rule("no_black", forbid=lambda action: action in ("trump S", "trump C") and "no")
    failure = broken(no_red, "concede", no_black, games=9)
    assert failure.headline == 'Together, "no_red" and "no_black" break the law someone_can_act.'


def test_a_mended_plugin_passes_its_record_and_a_damaged_record_is_refused():
    record = broken(faulty.loses_a_card()).record
    mended = [rule("faulty", after_action=lambda: None)]
    game, failure = check_record(record, plugins=[*mended, "concede"])
    assert (game.phase, len(game.rules.plugins), failure) == ("passing", 1, None)
    for damage in (
        record[:90],
        record.replace("# law: c", "# law: x"),
        record.partition("\n")[2],
        record + "[x",
        record.replace("format = 1", "format = 7"),
    ):
        with pytest.raises(RecordError):
            check_record(damage, plugins=mended)
    with pytest.raises(RecordError, match=r"no longer allow this game.*action 5"):
        check_record(record.replace('"trump H"', '"pass"'), plugins=mended)


def test_a_cache_an_observer_and_a_showing_break_no_law():
    class Sound:
        def __init__(self):
            self.known, self.heard = {}, []

        @hookimpl
        def pinochle_legal_plays(self, hand, trick):
            return None if trick else self.known.setdefault(hand, hand)

        @hookimpl
        def pinochle_on_event(self, event):
            self.heard.append(event)

        @hookimpl
        def pinochle_phase_started(self, deal):
            if deal.phase == "trump":
                deal.announce("reveal", "{seat} shows {cards}.", 0, deal.hand(0)[:1])
                deal.whisper("peek", "{cards}", 1, deal.hand(2), to=[1], others="{seat} peeks.")

    assert check(table(house=[Sound()]), games=18).silent_hooks == {}


def test_the_law_of_samples_catches_an_engine_that_loses_track_of_cards(monkeypatch):
    monkeypatch.setattr(Knowledge, "_follow", lambda self, move: None)
    game = stack(table("two_player"), {1: "KH QH"})
    while game.phase == "stock":
        game.apply(game.legal_actions()[-1 if "draw" in game.legal_actions() else 0])
    script = Script("0", 0, (0, 0), (tomli.loads(game.dumps())["deals"][0]["cards"],))
    script = replace(script, actions=tuple(action for _, action in game.deal.actions))
    trial = Trial(game.rules, script, focused=True)
    failure = judge.judge(trial, script.chooser(), ["samples_fit_the_play"])
    assert re.search(r"picks up .* showed otherwise", failure.words)
