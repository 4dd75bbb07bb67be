"""An app that PyInstaller has built, with no flags, does what its script does."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

APP = """
from pinochle_rules import Game, Rules, ScoreSheet, View, bots, catalogue

print([(each.kind, each.name, each.summary) for each in catalogue()], sorted(bots.available()))
for name in ("double_deck", "binokel", "club.toml"):
    rules = Rules.load(name)
    game, bot = Game(rules, seed=1), bots.get("heuristic", seed=1)
    while not game.sheet:
        view = View.loads(game.view(game.to_act).dumps(), rules=rules)
        game.apply(bot.choose(view))
    print(ascii(rules._repr_html_()), ascii(Game.loads(game.dumps()).sheet))
print(bots.get("search", seed=1, effort=1).choose(game.view(game.to_act)), Rules.json_schema())
print(ScoreSheet(game.rules), game.trace())
"""
PLUGIN = """
"A gift for each side."
from pinochle_rules import Line, hookimpl

@hookimpl
def pinochle_bonus():
    return Line("gift", 7)
"""
CLUB = 'name = "Müller\'s Café"\nextends = "three_classic"\n[plugins.concede]\n[plugins.gift]\n'


def test_a_build_has_all_that_is_shipped_and_installed(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    (tmp_path / "club.toml").write_text(CLUB, encoding="cp1252")
    (info := tmp_path / "site" / "gift-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: gift\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pinochle_rules]\ngift = gift_rule\n")
    (info.parent / "gift_rule.py").write_text(PLUGIN)

    def run(*command, **more):
        env = os.environ | {"PYINSTALLER_CONFIG_DIR": str(tmp_path / "cache")} | more
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    right = run(sys.executable, "app.py", PYTHONPATH=str(info.parent))
    run(sys.executable, "-m", "PyInstaller", "app.py", PYTHONPATH=str(info.parent))
    (info.parent / "gift_rule.py").unlink()
    assert "label='gift'" in right
    assert run(tmp_path / "dist" / "app" / "app") == right
