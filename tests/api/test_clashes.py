"""What a plugin declares: the variants that it fits, what it requires, and its conflicts."""

from dataclasses import dataclass

import pytest

from helpers import EXAMPLES, fitting, rule, table
from pinochle_rules import Phase, PluginError, Rules, RulesError, catalogue, hookimpl, load_plugin

PICKY = """
from pinochle_rules import hookimpl

conflicts = ["concede"]

@hookimpl
def pinochle_forbid(): ...
"""


def declaring(name="mine", **declarations):
    plugin = rule(name, forbid=lambda: None)
    vars(plugin).update(declarations)
    return plugin


def clash(load, *args, **options):
    with pytest.raises(RulesError) as caught:
        load(*args, **options)
    return caught.value


def test_a_rule_that_does_not_fit_names_both_sides_their_files_and_the_mend(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.toml").write_text('extends = "two_classic"\n[plugins.concede]')
    error = clash(Rules.load, "club.toml")
    assert str(error) == (
        'The house rule "concede" (named in club.toml) does not fit the variant "two_player" '
        "(named in preset two_classic). It fits four_partnership and three_player. "
        "Change the variant, or set enabled = false under [plugins.concede]."
    )
    assert (error.code, error.plugin, error.values["other"]) == (
        "does_not_fit",
        "concede",
        "two_player",
    )


def test_a_misspelt_variant_in_fits_gets_a_hint():
    error = clash(table, house=[declaring(fits="four_partners")])
    assert 'Did you mean "four_partnership"? Change the variant, or leave mine out.' in str(error)


def test_a_rule_fits_a_strangers_variant_by_its_traits():
    six = load_plugin(EXAMPLES / "six_handed" / "six_handed.py")
    suited = set(fitting("four_partnership")) - {"kitty", "simultaneous_pass"}
    assert len(Rules.load("six_handed", plugins=[six, *suited]).plugins) == len(suited) > 30
    assert clash(Rules.load, "six_handed", plugins=[six, "pooled_defence"]).code == "does_not_fit"


def test_a_conflict_names_where_each_came_from_and_its_mend_works(install, tmp_path, monkeypatch):
    install("family", PICKY, picky="")
    monkeypatch.chdir(tmp_path)
    text = 'extends = "four_classic"\n[plugins.picky]\n'
    (tmp_path / "club.toml").write_text(text)
    assert str(clash(Rules.load, "club.toml")) == (
        'The house rule "picky" (named in club.toml, from family) cannot stand beside the house '
        'rule "concede" (named in preset four_classic). Either set enabled = false under '
        "[plugins.concede], or set enabled = false under [plugins.picky]."
    )
    assert len(Rules.from_toml(f"{text}[plugins.concede]\nenabled = false").plugins) == 1


@pytest.mark.parametrize("order", [1, -1])
def test_either_side_may_declare_a_conflict(order):
    house = [declaring("one", conflicts=["two"]), declaring("two")][::order]
    assert clash(table, house=house).code == "conflict"


class Showdown(Phase):
    name, verbs = "showdown", ("concede", "pass")

    def all_actions(self, rules):
        return self.verbs

    def apply(self, deal, action):
        deal.end_phase()


class Rematch(Showdown):
    name = "rematch"


def with_phase(phase):
    def phases():
        return (yield).insert_before("tricks", phase)

    return rule(phase.name, phases=hookimpl(phases, wrapper=True))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "other", [rule("showdown", all_actions=lambda: ["Concede"]), with_phase(Showdown())]
)
def test_two_rules_with_one_action_clash(other, order):
    error = clash(table, house=[other, "mercy", "concede"][::order])
    assert (error.code, {error.plugin, error.values["other"]}) == (
        "conflict",
        {"showdown", "concede"},
    )
    assert 'both have the action "concede". Rename it in one of them, or leave' in str(error)


def test_an_action_may_be_shared_by_two_phases_or_with_a_rule_that_is_required():
    phases = [with_phase(Showdown()), with_phase(Rematch()), "pass_with_help"]
    assert table(house=phases).all_actions.count("concede") == 1
    early = rule("early", all_actions=lambda: ["concede"])
    early.requires = ["concede"]
    assert len(table(house=[early, "concede"]).plugins) == 2
    assert len(table(house=["concede", early]).plugins) == 2


def test_what_a_rule_requires_must_be_on_before_it_or_after():
    needy = declaring(requires=["concede"])
    error = clash(table, house=[needy])
    assert (error.code, "Add [plugins.concede]" in str(error)) == ("missing_plugin", True)
    assert len(table(house=[needy, "concede"]).plugins) == 2
    off = {"plugins": {"concede": {"enabled": False}}, "extends": "four_classic"}
    assert clash(Rules.from_dict, off, plugins=[needy]).code == "missing_plugin"


@pytest.mark.parametrize(
    ("declarations", "words"),
    [
        ({"fits": 4}, "must give fits as a list of names"),
        ({"requires": [declaring()]}, "must give requires as a list of names"),
        ({"conflicts_with": ["concede"]}, "Name it conflicts"),
        ({"FITS": ["two_player"]}, "Name it fits"),
    ],
)
def test_a_declaration_that_cannot_be_read_is_refused(declarations, words):
    with pytest.raises(PluginError, match=f'"mine".*{words}'):
        table(house=[declaring(**declarations)])


def test_an_installed_plugin_that_is_badly_declared_harms_no_listing(install):
    install("family", PICKY + "fits = 4", picky="")
    assert [each.kind for each in catalogue() if each.name == "picky"] == ["broken"]


def test_a_rule_that_does_not_describe_itself_is_told_with_its_options():
    @dataclass(frozen=True)
    class Options:
        fine: int = 3

    rules = table(house=[declaring(Options=Options, __doc__="No talk.")])
    assert "- `mine`: No talk. Here fine is 3." in rules.describe()
