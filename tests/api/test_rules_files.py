import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import tomli

from helpers import VARIANTS, play, rule, table
from pinochle_rules import Game, Rules, RulesError

FOUR, THREE, TWO = (f'variant = "{name}"\n' for name in reversed(VARIANTS[:3]))
CUSTOM = f'{FOUR}[meld.custom.odd]\nkind = "x"\nvalue = 1\n'


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    return write


def test_a_file_extends_another_by_a_path_relative_to_itself(write):
    write("club.toml", f'name = "Club"\n{FOUR}[auction]\nminimum = 20\nstep = 2')
    child = write("tuesday/rules.toml", 'extends = "../club.toml"\n[auction]\nstep = 5')
    rules = Rules.load(child)
    assert (rules.name, rules.options["auction.minimum"], rules.options["auction.step"]) == (
        "Club",
        20,
        5,
    )
    assert Rules.load(str(child)) == rules


def test_meld_values_and_points_add_to_those_that_are_extended(write):
    write("a.toml", f"{FOUR}meld.values.dix = 2\ntricks.points = {{ A = 11, T = 10 }}")
    rules = Rules.load(
        write("b.toml", 'extends = "a.toml"\nmeld.values.run = 25\ntricks.points.K = 4')
    )
    assert rules.count_meld("AS TS KS QS JS 9S", trump="S").total == 27
    assert rules.count_points("AS TS KS") == 25


def test_text_may_extend_a_preset_but_never_reads_a_file(write, monkeypatch):
    assert Rules.from_toml('extends = "four_no_pass"').options["passing.cards"] == 0
    path = write("club", FOUR)
    monkeypatch.chdir(path.parent)
    for name in (path, "club", "./club"):
        with pytest.raises(RulesError):
            Rules.from_toml(f"extends = '{name}'")
    assert Rules.load("club") == table()


def test_plugins_come_in_the_files_order_after_inherited_ones(write):
    write("a.toml", f"{FOUR}[plugins.mercy]\n[plugins.kitty]\ncards = 8")
    child = write("b.toml", 'extends = "a.toml"\n[plugins.concede]\n[plugins.kitty]')
    rules = Rules.load(child)
    assert [each.name for each in rules.plugins] == ["mercy", "kitty", "concede"]
    assert rules.options["plugins.kitty.cards"] == 8


def test_an_inherited_plugin_can_be_switched_off(write):
    write("a.toml", f"{FOUR}[plugins.mercy]")
    child = write("b.toml", 'extends = "a.toml"\n[plugins.mercy]\nenabled = false')
    assert Rules.load(child).plugins == Rules.load(child, plugins=["mercy"]).plugins == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "club.toml"
    path.write_text(f'name = "Café"\n{FOUR}', encoding=encoding, newline=newline)
    assert Rules.load(path).name == "Café"


def test_to_toml_spells_out_every_option():
    written = tomli.loads(table("three_player").to_toml())
    assert written == {
        "name": "three_player",
        "variant": "three_player",
        "deck": {"ranks": "A T K Q J 9", "copies": 2, "hand": "all"},
        "seats": {"players": 3, "sides": "alone", "dealt_in": "all", "direction": "clockwise"},
        "auction": {
            "minimum": 20,
            "step": 1,
            "maximum": 99,
            "skip": [],
            "first_call": "left",
            "turns": "round",
            "hold": False,
            "bids_each": "any",
            "second_round": False,
            "all_pass": "stick_dealer",
            "stuck_bid": "minimum",
            "no_trump": False,
        },
        "widow": {"cards": 3, "shown": True, "order": "bury_then_trump"},
        "meld": {
            "table": "standard",
            "values": {},
            "custom": {},
            "dix": "nine",
            "marriage_in_run": False,
        },
        "tricks": {
            "must_beat": "always",
            "must_trump": True,
            "beat_partner": True,
            "points": {"A": 1, "T": 1, "K": 1},
            "last": 1,
        },
        "scoring": {"save_meld": "trick", "when_made": "all", "when_set": "minus_bid"},
        "game": {"target": 150, "max_deals": 100, "both_out": "bidder"},
    }


def test_rules_are_immutable_values():
    rules = table(auction={"minimum": 20})
    assert rules != table()
    assert {pickle.loads(pickle.dumps(rules))} == {rules}
    with pytest.raises(AttributeError):
        rules.players = 5
    with pytest.raises(AttributeError):
        rules.deck.copies = 3
    with pytest.raises(TypeError):
        rules.options["auction.minimum"] = 1
    rules.to_dict()["auction"]["minimum"] = 1
    assert rules == table(auction={"minimum": 20})


@pytest.mark.parametrize("variant", VARIANTS)
def test_threads_share_one_rules(variant):
    def record(rules, seed):
        return play(Game(rules, seed=seed), seed=seed).dumps()

    shared, alone = (table(variant, game={"max_deals": 4}) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(record, [shared] * 8, range(8))) == [
            record(alone, n) for n in range(8)
        ]


def test_describe_marks_what_differs_and_keeps_a_name_as_text():
    assert "(changed)" not in table().describe()
    rules = table(
        house=["concede"], name="<b>*x*\n# y", auction={"minimum": 20}, meld={"values": {"dix": 2}}
    )
    text = rules.describe()
    assert text.startswith(r"# \<b\>\*x\*\\n\# y" + "\n")
    *marked, house_rule = [line for line in text.splitlines() if "(changed)" in line]
    assert house_rule.startswith("- `concede`")
    assert marked == [
        "- Bids run from 20 to 99 in steps of 1. Jumps are allowed. **(changed)**",
        "- If everyone else passes, the dealer must bid 20. **(changed)**",
        "| dix | 9 of trump | dix | 2 **(changed)** |",
    ]
    assert "- `concede`: In place of the first lead the bidder may `concede`" in text


def test_a_plugin_may_describe_itself():
    plugin = rule("quiet", describe=lambda rules: f"No talk among the {rules.players}.")
    assert "- `quiet`: No talk among the 4." in table(house=[plugin]).describe()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            f"{FOUR}[auction]\nminimun = 20",
            '[auction] has no key "minimun". Did you mean "minimum"?',
        ),
        (f"{FOUR}[auctoin]", 'no key or table "auctoin". Did you mean "auction"?'),
        (f"{FOUR}minimum = 20", "Put it under [auction]."),
        (
            'variant = "two_players"',
            'variant "two_players" is not a variant. Did you mean "two_player"?',
        ),
        ('variant = "four_no_pass"', 'It is a preset: write extends = "four_no_pass".'),
        ('varient = "two_player"', 'Did you mean "variant"?'),
        ('[auction]\nvariant = "two_player"', "Move it above all the tables."),
        ("", "needs a variant"),
        ("variant = 4", "variant must be text in quotes, not 4."),
        ('extends = "four_nopass"', 'Did you mean "four_no_pass"?'),
        ('extends = "gone.toml"', "gone.toml: cannot be read"),
        ('extends = "club.toml"', "makes a loop"),
        (f'{TWO}extends = "four_no_pass"', "Keep only one of them."),
        (
            f'{FOUR}meld.table = "clasic"',
            '[meld] table "clasic" is not a meld table. Did you mean "classic"?',
        ),
        (
            f"{FOUR}meld.values.dubble_run = 1",
            '[meld.values] dubble_run is not a meld. Did you mean "double_run"?',
        ),
        (f"{FOUR}meld.values.run = -1", "[meld.values] run must be a whole number from 0, not -1."),
        (f"{FOUR}[plugins.nope]", "[plugins] nope is not a known house rule. Install its package"),
        (f"{FOUR}[plugins.conceed]", 'Did you mean "concede"?'),
        (f"{FOUR}[plugins.conceed]\nenabled = false", 'Did you mean "concede"?'),
        (
            f"{FOUR}[plugins.concede]\nbonsu = 1",
            '[plugins.concede] has no key "bonsu". Did you mean "bonus"?',
        ),
        (f'{FOUR}[plugins.concede]\nenabled = "no"', "must be true or false"),
        (f'{FOUR}plugins = ["concede"]', "plugins is a list"),
        (f"{FOUR}[plugins.'os.path']", "is not a known house rule"),
        (f"{FOUR}auction = 3", "auction must be a table"),
        (f"{FOUR}auction.minimum = true", "must be a whole number from 0, not true."),
        (f'{FOUR}tricks.must_beat = "allways"', 'Did you mean "always"?'),
        (f"{FOUR}tricks.points = {{ X = 1 }}", '[tricks.points] X must be "A", "T"'),
        (f"{FOUR}tricks.points = {{ T = 1, 10 = 2 }}", '"T" and "10" are the same key'),
        (f"{FOUR}[widow]", 'no key or table "widow" in four_partnership'),
        (f"{FOUR}[stock]", 'no key or table "stock"'),
        (f"{THREE}[passing]", 'no key or table "passing"'),
        (f"{TWO}[auction]", 'no key or table "auction"'),
        (f"{TWO}[scoring]", 'no key or table "scoring"'),
        (f'{TWO}game.both_out = "higher"', '[game] has no key "both_out"'),
        (f"{TWO}deck.copies = 1", "[deck] copies: 24 cards leave no stock"),
        (
            f"{THREE}widow.cards = 4",
            "[widow] cards: 48 cards, less 4 set aside, do not make 3 equal hands",
        ),
        (f"{THREE}widow.cards = 48", "do not make 3 equal hands"),
        (f'{THREE}deck.ranks = "A T K Q J"', "[deck] ranks: 40 cards"),
        (f'{FOUR}deck.ranks = "A A K"', "[deck] ranks: A deck lists each of its ranks once"),
        (f'{FOUR}deck.ranks = "A 2"', '"2" is not a rank'),
        (f'{FOUR}deck.ranks = "A"', "a pass of 3 is more than the 2 cards in a hand"),
        (f"{FOUR}passing.cards = 7", "from 0 up to 6"),
        (
            f"{FOUR}auction.minimum = 100",
            "[auction] minimum: the minimum, 100, is above the maximum",
        ),
        (f"{FOUR}auction.maximum = 24", "[auction] maximum: the minimum, 25, is above"),
        (f"{FOUR}auction.maximum = 10025", "over 10,000 possible bids"),
        (f"{FOUR}auction.step = 0", "from 1"),
        (f"{FOUR}auction.stuck_bid = -1", 'a whole number from 0 or "minimum"'),
        (f"{FOUR}game.target = 0", "from 1"),
        (f"{FOUR}game.max_deals = 0", "from 1"),
        (f'{CUSTOM}cards = ""', "[meld.custom] odd: A meld needs cards."),
        (f'{CUSTOM}cards = "KS"'.replace('"x"', '"<b>|"'), "A kind is a plain word"),
        (f'{CUSTOM}cards = "KS QX"', '"QX" is not a card'),
        (f'{CUSTOM}ranks = "K K"', "Ranks need a suit"),
        (f'{CUSTOM}ranks = "K K"\ncards = "KS"', "not both"),
        (f'{FOUR}[meld.custom.odd]\ncards = "KS"\nkind = "x"', "value is missing"),
        (f'{CUSTOM}cards = "KS"'.replace("odd", "hearts"), "needs another name"),
        (f"{FOUR}name = “x”", "line 2: not valid TOML"),
        (f"{FOUR}name = Club", "in `name = Club`. Put text in quotes."),
        (f"{THREE}widow.shown = False", "in lower case"),
        (f"{FOUR}meld.values.roundhouse = 24", "under [meld.custom]"),
        ("format = 1\n[[deals]]", "is a saved game"),
        (f"{FOUR}x = {'[' * 5000}", "nested more than 32 deep"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", value)[-40:],
)
def test_a_mistake_names_the_file_the_key_and_the_mend(write, text, words):
    path = write("club.toml", text)
    with pytest.raises(RulesError) as caught:
        Rules.load(path)
    assert str(caught.value).startswith(str(path))
    assert words in str(caught.value)


def test_ten_thousand_bids_are_allowed():
    assert len(Game(table(auction={"maximum": 10024})).legal_actions()) == 10_001


def test_a_mistake_in_a_parent_names_the_parent(write):
    parent = write("a.toml", f"{FOUR}auction.minimum = 200")
    with pytest.raises(RulesError) as caught:
        Rules.load(write("b.toml", 'extends = "a.toml"\ngame.target = 5'))
    assert caught.value.values == {"file": str(parent), "key": "auction.minimum"}


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(RulesError, match='Did you mean "three_player"'):
        Rules.load("three-players")


def test_a_rule_that_a_child_switches_on_and_a_grandchild_off_need_not_be_at_hand(tmp_path):
    (tmp_path / "a.toml").write_text('variant = "two_player"\n[plugins.gone]')
    (tmp_path / "b.toml").write_text('extends = "a.toml"\nplugins.gone.enabled = false')
    assert Rules.load(tmp_path / "b.toml").plugins == ()


def test_installed_meld_tables_are_held_to_the_limits(install):
    pairs = [
        f"{a}{x} {b}{y}" for a, b in ("AT", "KQ", "J9", "TK", "QJ") for x in "SHDC" for y in "SHDC"
    ]
    rows = [f'custom.m{n} = {{kind = "k", value = 1, cards = "{x}"}}' for n, x in enumerate(pairs)]
    source = "from pinochle_rules import MeldTable\n"
    source += f"LOOP = MeldTable('table = \"loop\"')\nKNOT = MeldTable({chr(10).join(rows)!r})"
    install("tables", source, loop="LOOP", knot="KNOT")
    with pytest.raises(RulesError, match='leads back to "loop"'):
        table(meld={"table": "loop"})
    with pytest.raises(RulesError, match=r"\[meld\] table: the melds of the kind k share"):
        table(meld={"table": "knot"})
    with pytest.raises(RulesError, match="It is a meld table"):
        Rules.load("knot")
