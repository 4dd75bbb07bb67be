import json

import pytest

from helpers import table
from pinochle_rules import Game, PinochleError, PluginError, bots

TIMID = '''
from pinochle_rules import bots

class Timid(bots.Bot):
    """Passes when it may."""

    def decide(self, view):
        return {}
'''
PASSES = TIMID.format('"pass" if "pass" in view.legal_actions else view.legal_actions[0]')
GROUP = "pinochle_rules.bots"


def test_an_installed_bot_is_listed_and_plays(install, run):
    install("shy", PASSES, GROUP, timid="Timid")
    assert bots.available()["timid"] == "Passes when it may."
    assert bots.get("timid", seed=1).choose(Game(table()).view(1)) == "pass"
    assert "Passes when it may." in run("list")
    result = json.loads(run("simulate --bot timid --deals 3 --workers 1 --json"))
    assert (result["bot"], result["measures"]["stuck_rate"]["value"]) == ("timid", 1)


def test_a_bot_in_a_local_file_reaches_the_workers(run, tmp_path):
    (tmp_path / "shy.py").write_text(PASSES)
    said = run("simulate --bot heuristic --against shy.py --deals 12 --workers 2")
    assert said.endswith("heuristic is ahead of Timid.\n")


def test_a_broken_bot_harms_no_other(install):
    install("bust", "import no_such_module", GROUP, bust="Bot", heuristic="Bot")
    assert "no_such_module" in bots.available()["bust"]
    assert bots.get("heuristic").choose(Game(table()).view(1)).verb in ("bid", "pass")
    with pytest.raises(PluginError, match=r'"bust" failed \(.*bust.py, line 1\)'):
        bots.get("bust")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ('"play AS"', 'The bot Timid chose "play AS", which is not legal now.'),
        ("1 / 0", "shy.py, line 8): ZeroDivisionError"),
        ("None", "The bot Timid failed"),
    ],
)
def test_a_bots_mistake_is_told_without_a_traceback(run, tmp_path, answer, words):
    (tmp_path / "shy.py").write_text(TIMID.format(answer))
    assert words in run("demo --bot shy.py --json", status=2)


def test_a_bot_needs_a_known_name_and_the_view_of_the_seat_to_act():
    with pytest.raises(PinochleError, match='Did you mean "random"'):
        bots.get("randon")
    with pytest.raises(PinochleError, match='has no option "effort"'):
        bots.get("heuristic", effort=5)
    with pytest.raises(PinochleError, match="seat to act"):
        bots.get("random").choose(Game(table()).view(0))
