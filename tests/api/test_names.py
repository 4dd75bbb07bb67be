"""A name that a later release ships displaces nothing of a user's. The package works from a zip."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pinochle_rules
from helpers import table
from pinochle_rules import Game, catalogue

PACKAGE = Path(pinochle_rules.__file__).parent
RULE = """from pinochle_rules import hookimpl
@hookimpl
def pinochle_last_trick_points():
    return {}
"""
VARIANT = RULE + "from pinochle_rules.variants.three_player.variant import *\n"
THEIRS = f"""{RULE.format(7)}
from pinochle_rules import MeldTable, Preset
preset = Preset('variant = "two_player"\\ntricks.last = 7')
melds = MeldTable('table = "standard"\\ncustom.newer = {{ kind = "x", value = 7, cards = "AS" }}')
"""
NEWER = {"kind": "x", "value": 7, "cards": "AS"}
# In a later release each of these is worth 1000, and each of the user's 7.
TABLES = {
    "plugin": {"variant": "two_player", "plugins": {"new_rule": {}}},
    "plugin, spelled otherwise": {"variant": "two_player", "plugins": {"other_rule": {}}},
    "variant": {"variant": "new_game"},
    "preset": {"extends": "new_preset"},
    "meld table": {"variant": "three_player", "meld": {"table": "new_table"}},
    "meld": {"variant": "three_player", "meld": {"custom": {"newer": NEWER}}},
}
WORTH = """
from pinochle_rules import *
def worth(rules):
    row = rules.meld_rows.get("newer")
    return row.value if row and row.value else rules.hooks.pinochle_last_trick_points()
"""


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """A later release, as a zip."""
    folder = tmp_path_factory.mktemp("later")
    package = folder / "pinochle_rules"
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__", "static"))
    (package / "variants/new_game").mkdir()
    for path, text in {
        "plugins/new_rule.py": RULE.format(1000),
        "plugins/other_rule.py": RULE.format(1000),
        "variants/new_game/__init__.py": "",
        "variants/new_game/variant.py": VARIANT.format(1000),
        "plugins/presets/new_preset.toml": 'variant = "two_player"\ntricks.last = 1000',
        "plugins/meld_tables/new_table.toml": 'table = "standard"\nvalues.newer = 1000',
    }.items():
        (package / path).write_text(text)
    with (package / "plugins/meld_tables/standard.toml").open("a") as file:
        file.write('newer = { kind = "y", value = 0, cards = "KS" }\n')
    return shutil.make_archive(folder / "later", "zip", folder, "pinochle_rules")


def run_in(release, folder, code):
    start = f"import sys; sys.path[:0] = [{release!r}, '.']\n{WORTH}"
    check = "assert '.zip' in sys.modules['pinochle_rules'].__file__"
    script = f"{start}\n{check}\n{code}"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True
    )
    assert not done.stderr
    return done.stdout.splitlines()


def test_what_is_shipped_later_is_found_and_the_package_works_from_a_zip(later, tmp_path):
    tables = [each for kind, each in TABLES.items() if kind != "meld"]
    code = f"""print(*[worth(Rules.from_dict(each)) for each in {tables}])
print(len(catalogue()), bool(Rules.json_schema()), Game(Rules.load("Double Deck")).phase)"""
    listed = len(catalogue()) + 5
    assert run_in(later, tmp_path, code) == ["1000 1000 1000 1000 1000", f"{listed} True auction"]


def test_a_users_own_keeps_winning_and_its_records_keep_opening(later, install, tmp_path):
    install("ours", THEIRS, new_rule="", new_preset="preset", new_table="melds", Other_Rule="")
    install("our_game", VARIANT.format(7), new_game="")
    records = []
    for each in TABLES.values():
        game = Game(pinochle_rules.Rules.from_dict(each), seed=1)
        while not game.sheet:
            game.apply(game.legal_actions()[0])
        records.append(game.dumps())
    code = f"""print(*[worth(Rules.from_dict(each)) for each in {[*TABLES.values()]}])
print(*[worth(Game.loads(each).rules) for each in {records}])
print(*[each.origin for each in catalogue() if each.name.startswith("new_")])"""
    sevens = " ".join("7" * len(TABLES))
    assert run_in(later, tmp_path, code) == [sevens, sevens, "our_game ours ours ours"]


def test_so_do_a_local_plugin_and_a_file_with_no_extension(later, tmp_path):
    (tmp_path / "new_rule.py").write_text(RULE.format(7))
    (tmp_path / "new_preset").write_text('variant = "two_player"\ntricks.last = 7')
    code = f"""own = [load_plugin("new_rule.py")]
print(worth(Rules.from_dict({TABLES["plugin"]}, available=own)), worth(Rules.load("new_preset")))"""
    assert run_in(later, tmp_path, code) == ["7 7"]


def test_a_record_of_a_local_plugin_asks_for_it_and_takes_no_shipped_one(later, tmp_path):
    (file := tmp_path / "new_rule.py").write_text(RULE.format(7))
    record = Game(table(house=[pinochle_rules.load_plugin(file)])).dumps()
    code = f"""print(worth(Game.loads({record!r}, plugins=[load_plugin("new_rule.py")]).rules))
try:
    Game.loads({record!r})
except RecordError as error:
    print(error.code, error.plugin)"""
    assert run_in(later, tmp_path, code) == ["7", "unknown_plugin new_rule"]


def test_a_name_of_another_kind_hides_nothing(later, install, tmp_path):
    install("ours", THEIRS, new_game="", New_Preset="melds")
    code = 'print(worth(Rules.load("new_game")), worth(Rules.load("new_preset")))'
    assert run_in(later, tmp_path, code) == ["1000 1000"]
