import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import table
from pinochle_rules import lab

QUICK = "--bot random --deals 6 --workers 1"
RULE = "from pinochle_rules import hookimpl\n@hookimpl\ndef pinochle_last_trick_points(): return 5"


def test_simulate_prints_what_the_api_gives(run):
    result = lab.simulate(table(), bot="random", deals=6, seed=4, workers=1)
    assert json.loads(run(f"simulate {QUICK} --seed 4 --json")) == {
        **result.to_dict(),
        "interrupted": False,
    }
    said = run(f"simulate {QUICK} --seed 4")
    assert all(each.label in said for each in result.measures.values())
    assert f"{result.measures['winning_bid'].value:.2f}" in said


def test_compare_gives_a_verdict_in_80_columns_and_writes_a_report(run):
    for name, minimum in (("a", 25), ("b", 60)):
        rules = f"variant = 'three_player'\ngame.max_deals = 1\nauction.minimum = {minimum}"
        Path(f"{name}.toml").write_text(rules)
    said = run("compare a.toml b.toml --deals 10 --workers 1 --report r.html")
    higher = said.split("Higher in B")[1].split("\n\n")[0]
    assert "Winning bid" in higher
    assert "B clearly differs from A" in said
    assert max(map(len, said.splitlines()[3:])) <= 80
    assert "<svg" in Path("r.html").read_text()


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("two_player two_player --plugin five.py", []),
        ("two_player two_player --plugin-b five.py", ["with five"]),
        ("two_player b.toml --plugin five.py", ["with five"]),
        ("b.toml two_player --plugin five.py", ["without five"]),
    ],
)
def test_a_local_rule_goes_to_the_table_that_is_meant(run, line, changes):
    Path("five.py").write_text(RULE)
    Path("b.toml").write_text("variant = 'two_player'\n[plugins.five]")
    assert json.loads(run(f"compare {line} {QUICK} --json"))["changes"] == changes


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate --deals 0", "--deals"),
        ("simulate --against nobody", 'There is no bot "nobody"'),
        ("simulate --scheduler tcp://127.0.0.1:1 --workers 2", "Leave out --workers"),
        ("compare two_player two_classic --report a.toml", "End it with .html"),
        ("compare two_player two_classic --report no/r.html", "a folder that exists"),
    ],
)
def test_bad_input_is_refused_before_the_run(run, line, words):
    assert words in run(line, status=2)


def test_a_scheduler_that_is_not_there_is_named(run, monkeypatch):
    monkeypatch.setattr("pinochle_rules.cli.studies._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert f'No Dask scheduler answers at "{address}"' in run(
            f"simulate --scheduler {address}", 2
        )


@pytest.mark.parametrize(
    ("library", "line", "extra"),
    [("loky", "simulate", "lab"), ("distributed", "simulate --scheduler 127.0.0.1:1", "cluster")],
)
def test_a_missing_extra_is_named(library, line, extra):
    code = (
        f"import sys; sys.modules['{library}'] = None; from pinochle_rules.cli import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, *line.split()], capture_output=True, text=True
    )
    assert (done.returncode, f".[{extra}]" in done.stderr) == (2, True)
    assert "Traceback" not in done.stderr


def test_a_run_that_leaves_batches_unplayed_ends_quietly():
    code = "from pinochle_rules.cli import main; main()"
    line = "compare four_partnership four_no_pass --deals 8 --workers 2 --bot random"
    done = subprocess.run(
        [sys.executable, "-c", code, *line.split()], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Too few games to tell" in done.stdout
    assert "hold together" not in done.stdout
