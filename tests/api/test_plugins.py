"""How plugins are found and named, and what their authors are told of a mistake."""

import itertools
import os
import pickle
import subprocess
import sys
from dataclasses import make_dataclass
from pathlib import Path

import pytest

import pinochle_rules
from helpers import EXAMPLES, do, finish_deal, play, reach, rule, table
from pinochle_rules import (
    Game,
    Phase,
    Pile,
    PluginError,
    Rules,
    RulesError,
    catalogue,
    hookimpl,
    load_plugin,
    parse_cards,
)

NO_CLUBS = '''"""Clubs are never trump."""
from pinochle_rules import hookimpl

@hookimpl
def pinochle_forbid(action):
    return "no clubs" if action == "trump C" else None
'''
POINTS = """
from pinochle_rules import hookimpl

@hookimpl
def pinochle_card_points():
    return {}
"""
SIX_HANDED = (
    (EXAMPLES / "six_handed" / "six_handed.py").read_text()
    + """
from pinochle_rules import MeldTable, Preset

preset = Preset('name = "Short"\\nvariant = "six"\\nmeld.table = "rich"\\ngame.max_deals = 1')
melds = MeldTable('table = "double_deck"\\nvalues.marriage = 3')
"""
)


class Quiet:
    @hookimpl
    def pinochle_forbid(self):
        return None


def trumps(rules):
    return len(reach(Game(rules), "trump").legal_actions())


def test_an_installed_plugin_changes_nothing_until_a_file_names_it(install):
    install("family", NO_CLUBS, no_clubs="")
    assert (trumps(table()), "family" in sys.modules) == (4, False)
    rules = table(plugins={"no_clubs": {}})
    assert trumps(rules) == trumps(pickle.loads(pickle.dumps(rules))) == 3
    assert [(each.name, each.version, each.origin) for each in rules.plugins] == [
        ("no_clubs", "1.2", "family")
    ]


def test_the_files_order_decides_and_install_order_does_not(install):
    install("aaa", POINTS.format(1), a="")
    install("bbb", POINTS.format(2), b="")
    assert table(plugins={"a": {}, "b": {}}).count_points("9S") == 2
    assert table(plugins={"b": {}, "a": {}}).count_points("9S") == 1


def test_a_package_adds_a_variant_a_meld_table_and_a_preset(install):
    install("sixes", SIX_HANDED, six="", rich="melds", short="preset")
    rules = Rules.load("short")
    assert (rules.players, rules.hand_size, rules.meld_rows["marriage"].value) == (6, 20, 3)
    assert sum(play(Game(rules, seed=1)).sheet[0].tally.counters) == 75
    listed = {each.name: each.kind for each in catalogue() if each.origin == "sixes"}
    assert listed == {"six": "variant", "rich": "meld table", "short": "preset"}


def test_a_broken_or_doubled_entry_point_harms_only_rules_that_name_it(install):
    install("broken", "import no_such_module", bad="", standard="")
    install("one", NO_CLUBS, twice="")
    install("two", NO_CLUBS, twice="", fine="")
    assert trumps(table(plugins={"fine": {}})) == 3
    with pytest.raises(
        PluginError, match=r'"bad" failed in its import from broken .*broken.py, line 1.*no_such'
    ):
        table(plugins={"bad": {}})
    with pytest.raises(PluginError, match='one and two each install "twice"'):
        table(plugins={"twice": {}})
    assert {each.name for each in catalogue() if each.kind == "broken"} == {
        "bad",
        "standard",
        "twice",
    }


def test_a_package_does_not_displace_a_file_of_the_same_name(install, tmp_path):
    install("sixes", SIX_HANDED, six="", rich="melds", short="preset")
    (tmp_path / "short").write_text('variant = "two_player"')
    (tmp_path / "club.toml").write_text('extends = "short"')
    assert Rules.load(tmp_path / "club.toml").variant == "two_player"


def test_a_rules_file_never_imports_a_module_by_its_name(install):
    install("family", NO_CLUBS)
    with pytest.raises(RulesError):
        table(plugins={"family": {}})
    assert "family" not in sys.modules


def test_a_module_passed_in_has_its_own_name_and_its_distributions_version(install):
    install("family", NO_CLUBS)
    (plugin,) = table(house=[__import__("family")]).plugins
    assert (plugin.name, plugin.version, plugin.summary) == (
        "family",
        "1.2",
        "Clubs are never trump.",
    )


def test_a_game_with_a_plugin_from_a_file_reaches_another_process(tmp_path):
    (tmp_path / "random.py").write_text(NO_CLUBS)
    game = Game(table(house=[load_plugin(tmp_path / "random.py")]), seed=1)
    finish_deal(game)
    script = "import pickle, sys; g = pickle.load(sys.stdin.buffer); print(g.why_not('trump C'))"
    pickled = pickle.dumps(reach(game, "trump"))
    said = subprocess.check_output([sys.executable, "-c", script], input=pickled)
    assert b"no clubs (house rule random)" in said


def test_importing_and_loading_pull_in_no_command_line_library():
    script = "import sys, pinochle_rules as p; p.Rules.load('two_player'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pluggy" in modules
    assert not {"click", "rich", "hypothesis", "pytest", "numpy", "chardet"} & set(modules)


def unmarked():
    plugin = rule("mine")
    plugin.pinochle_forbid = lambda action: None
    return plugin


def generator():
    yield


class Mute(Phase):
    name = "mute"

    def apply(self, deal, action):
        deal.end_phase()


class Astray(Phase):
    name = "astray"

    def start(self, deal):
        deal.to_act = -1


class Unordered(Mute):
    verbs = ("nod", "wave")

    def legal_actions(self, deal):
        return set(self.verbs)


class Commaless(Mute):
    verbs = "nod"


class Misspelt(Unordered):
    def promt(self, deal):
        return "Nod or wave."


class Tongueless(Mute):
    verbs = ("nod",)

    def legal_actions(self, deal):
        return self.verbs

    def prompt(self, deal):
        return object()


def adding(phase):
    def phases():
        return (yield).insert_after("auction", phase)

    return rule("mine", phases=hookimpl(phases, wrapper=True))


def wrapping(hook, yields, answer=None):
    def wrapper():
        for _ in range(yields):
            yield
        return answer

    return rule("mine", **{hook: hookimpl(wrapper, wrapper=True)})


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (rule("mine"), '"mine" has no hooks'),
        (unmarked(), "pinochle_forbid is not marked. Put @hookimpl above it"),
        (rule("mine", forbod=lambda: None), 'Did you mean "pinochle_forbid"'),
        (
            rule("mine", forbid=lambda acton=None: None),
            'no argument "acton". Did you mean "action"',
        ),
        (rule("mine", forbid=lambda options: None), "Add a dataclass named Options"),
        (rule("mine", forbid=generator), r"wrapper=True"),
        (wrapping("deck", 1), "wrapper that returned nothing"),
        (wrapping("count_meld", 0), '"mine".*must yield exactly once'),
        (wrapping("legal_plays", 2), '"mine".*must yield exactly once'),
        (wrapping("multiplier", 1, ("double", 2)), '"mine".*Return a list'),
        (rule("mine", set_aside=lambda: {Pile("x"): -4}), "counts from 0"),
        (Quiet, r"is a class. Give an instance: Quiet\(\)"),
        (generator, "is not a plugin"),
        (
            rule("mine", forbid=lambda: True),
            '"mine": pinochle_forbid answered True. Return the reason',
        ),
        (rule("mine", legal_plays=lambda: "7S"), "only cards that are in the hand"),
        (rule("mine", legal_plays=lambda hand: hand[:0]), 'no legal action .* because of "mine"'),
        (rule("mine", trick_winner=lambda: 9), "answered 9. Return a place"),
        (rule("mine", next_dealer=lambda: 4), "a seat from 0 to 3"),
        (rule("mine", bonus=lambda: 5), "of type Line"),
        (rule("mine", multiplier=lambda: 2), "a label and a whole number"),
        (rule("mine", forbid=lambda deal: deal.end_phase()), "may only read the deal"),
        (rule("mine", after_action=lambda deal: setattr(deal, "to_act", 4)), '"mine".*no seat 4'),
        (rule("mine", after_action=lambda deal: deal.end("misdeal")), 'cannot end as "misdeal"'),
        (rule("mine", after_action=lambda deal: deal.set_state(([],))), "frozen dataclass"),
        (rule("mine", after_action=lambda deal: deal.set_state(Quiet())), "frozen dataclass"),
        (rule("mine", after_action=lambda deal: deal.announce("x", "{seat}", 9)), "no seat 9"),
        (rule("mine", phase_ended=lambda deal: deal.move(deal.hand(1), 1, 0)), 'because of "mine"'),
        (adding(Mute), "is not an instance of a Phase"),
        (adding(Mute()), "needs both a tuple of verbs and an apply"),
        (adding(Commaless()), r'with its comma: \("nod",\)'),
        (adding(Misspelt()), '"mine".*Nothing calls promt .* Did you mean "prompt"'),
        (adding(Unordered()), '"mine" failed in the phase "mute".*Return a list'),
        (rule("mine", after_action=lambda deal: deal.announce("x", "{player}")), "Nothing fills"),
        (rule("mine", after_action=lambda deal: deal.announce("x", "{amount}")), "Give it a value"),
        (
            rule(
                "mine",
                after_action=lambda deal: deal.whisper("x", "", 0, "AS", to=[0], others="{cards}"),
            ),
            "others has only",
        ),
        (
            rule(
                "mine",
                offer=lambda deal: None if deal.declared else ["wave"],
                perform=lambda action, deal: setattr(
                    deal, "declared", ("wave",) * (action == "wave")
                ),
            ),
            '"mine" offers "wave".*return True',
        ),
        (adding(Astray()), '"mine" failed in the phase "astray".*no seat -1'),
        (rule("mine", offer=lambda: {"wave", "nod"}), "another order in every process"),
        (rule("mine", legal_bids=lambda: itertools.count(25)), "at most 100,000"),
        (rule("mine", forbid=lambda deal: deal.shuffled({1}, "")), "sorted"),
        (rule("mine", offer=lambda: "concede"), "Return a list"),
        (rule("mine", offer=lambda: ["wave"]), '"mine" offers "wave", and nothing carries it out'),
    ],
)
def test_an_authors_mistake_names_the_plugin_the_hook_and_the_mend(plugin, words):
    with pytest.raises(PluginError, match=words):
        finish_deal(Game(table(house=[plugin]), seed=1))


def test_a_prompt_must_be_text():
    game = reach(Game(table(house=[adding(Tongueless())])), "mute")
    with pytest.raises(PluginError, match=r'"mine".*prompt must return text'):
        game.view(game.to_act)


def test_what_is_passed_in_is_never_dropped_without_a_word():
    with pytest.raises(PluginError, match="Options go in the rules"):
        Rules.load("three_player", plugins={"concede": {"bonus": 3}})
    with pytest.raises(RulesError, match="Give six_handed as the rules too"):
        table(house=[load_plugin(EXAMPLES / "six_handed" / "six_handed.py")])


def test_two_plugins_of_one_name_are_refused():
    with pytest.raises(PluginError, match='Two plugins are called "Quiet"'):
        table(house=[Quiet(), Quiet()])


def test_an_exception_in_a_hook_is_a_plugin_error_with_the_game_unchanged():
    def spoil(deal):
        deal.move(deal.hand(0), 0, 1)
        return 1 / 0

    game = Game(table(house=[rule("mine", after_action=spoil), "concede"]), seed=1)
    before = game.dumps(), game.view(0)
    with pytest.raises(
        PluginError, match=r"pinochle_after_action \(.*test_plugins.py, line"
    ) as caught:
        game.apply("pass")
    assert (caught.value.plugin, type(caught.value.__cause__)) == ("mine", ZeroDivisionError)
    assert (game.dumps(), game.view(0)) == before


@pytest.mark.parametrize("kind", [SystemExit, KeyboardInterrupt])
def test_a_request_to_stop_passes_through_a_hook_with_the_game_unchanged(kind):
    def stop():
        raise kind

    game = Game(table(house=[rule("stopper", after_action=stop)]), seed=1)
    before = game.dumps()
    with pytest.raises(kind):
        game.apply("bid 25")
    assert game.dumps() == before


def test_an_exception_in_a_phase_names_the_plugin_that_added_it():
    class Broken(Phase):
        name = "broken"

        def start(self, deal):
            raise KeyError("oops")

    game = Game(table(house=[adding(Broken()), "concede"]))
    with pytest.raises(PluginError, match='"mine" failed in the phase "broken"'):
        do(game, "pass; pass; pass; bid 25")


def test_an_observer_that_fails_cannot_take_an_action_back():
    game = Game(table(house=[rule("mine", on_event=lambda event: 1 / (event.type != "pass"))]))
    with pytest.raises(PluginError, match="the game has moved on") as caught:
        game.apply("pass")
    assert (caught.value.code, caught.value.plugin, game.revision) == ("observer_failed", "mine", 1)


def test_a_hook_that_writes_while_a_view_is_made_does_not_change_the_game():
    game = Game(table(house=[rule("mine", show=lambda deal: setattr(deal, "trump", "H"))]))
    with pytest.raises(PluginError, match="may only read"):
        game.view(0)
    assert game.deal.trump is None


def test_a_plugin_that_misleads_a_shipped_phase_is_named():
    game = reach(Game(table(house=[rule("mine", offer=lambda: ["give 7S"])])), "passing")
    with pytest.raises(PluginError, match='perhaps misled by "mine"'):
        game.apply("give 7S")


def test_a_file_that_is_rewritten_within_a_second_is_loaded_as_it_now_is(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    file = tmp_path / "tip.py"
    for amount in (1, 2):
        file.write_text(f"TIP = {amount}\n")
        os.utime(file, (10**9, 10**9))
        assert vars(load_plugin(file))["TIP"] == amount
    assert [*tmp_path.iterdir()] == [file]


def test_an_available_plugin_is_off_until_the_rules_name_it():
    available = [load_plugin(EXAMPLES / "house_rules" / "forecast.py")]
    text = 'variant = "three_player"\n'
    assert Rules.from_toml(text, available=available).plugins == ()
    assert Rules.load("three_player", available=available).plugins == ()
    rules = Rules.from_toml(text + "[plugins.forecast]\nbonus = 3", available=available)
    assert rules.options["plugins.forecast.bonus"] == 3


def test_the_catalogue_lists_what_is_passed_in_with_the_variants_that_it_fits():
    own = [EXAMPLES / "house_rules" / "forecast.py", EXAMPLES / "six_handed" / "six_handed.py"]
    listed = catalogue(plugins=[*map(load_plugin, own), "concede"])
    (forecast,) = [each for each in listed if each.name == "forecast"]
    assert forecast.fits == ("four_partnership", "three_player", "six_handed")
    assert len(listed) == len(catalogue()) + 2


def test_a_list_of_options_is_described_as_a_rules_file_has_it():
    plugin = rule("choosy", forbid=lambda action: None)
    plugin.Options = make_dataclass("Options", [("suits", tuple[str, ...], ("S", "H"))])
    assert 'Here suits is \\["S", "H"\\].' in table(house=[plugin]).describe()


class Helped(Tongueless):
    def prompt(self, deal):
        return "Nod."

    def restart(self, deal): ...
    def state(self, deal): ...
    def stat(self): ...
    def labels(self): ...
    def legal_options(self): ...


def test_a_helper_or_an_extra_argument_with_a_default_loads_as_under_pluggy():
    def forbid(action, limit=30, actions=(), *, deal, rule=None):
        return (action.amount or 0) > limit and deal.bid is None and "that is too high to open"

    mine = rule("limit", forbid=forbid, bonus=lambda side, deal=None: deal)
    mine.pinochle_value = lambda hand: 4
    game = Game(table(house=[mine, adding(Helped())]), seed=1)
    assert (game.legal_actions()[-1], finish_deal(game).number) == ("bid 30", 1)


@pytest.mark.parametrize("package", ["pinochle_rules_lucky", "lucky"])
def test_a_failure_has_its_file_and_line_whatever_its_package_is_called(install, package):
    install(package, POINTS.format("1 / 0"), lucky="")
    rules = table(plugins={"lucky": {}})
    code = sys.modules[package].pinochle_card_points.__code__
    # As if it lay beside this package, whose path is then the start of its own.
    beside = f"{Path(pinochle_rules.__file__).parents[1] / package}.py"
    sys.modules[package].pinochle_card_points.__code__ = code.replace(co_filename=beside)
    with pytest.raises(PluginError, match=rf"{package}\.py, line 6\): ZeroDivisionError"):
        Rules.from_dict(rules.to_dict()).count_points("AS")


def test_a_hook_may_be_called_with_its_arguments_by_name():
    mine = rule("mine", legal_plays=lambda hand: hand[:1])
    hand = parse_cards("AS KS")
    for house, plays in (([], hand), ([mine], hand[:1])):
        hooks = table(house=house).hooks
        assert tuple(hooks.pinochle_legal_plays(hand, trump=None, trick=())) == plays
