"""The same result from any workers: none, threads, processes, and a real Dask cluster."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli
from distributed import Client

from helpers import EXAMPLES, Hasty, rule, table
from pinochle_rules import PinochleError, lab, load_plugin
from pinochle_rules.lab.running import results_of
from pinochle_rules.lab.staleness import is_stale

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-P", "-m", "pinochle_rules"]
SHORT = {"game": {"max_deals": 2}}
TIP = """
from pinochle_rules import Line, hookimpl

@hookimpl
def pinochle_bonus(tally, side):
    return Line("tip", {} * tally.meld[side])
"""


def tipped(folder, amount):
    (file := folder / "tip.py").write_text(TIP.format(amount))
    return table(house=[load_plugin(file)], **SHORT)


def test_any_number_of_workers_gives_one_result(tmp_path):
    measures = {"thirds": lambda deal: deal.row.tally.bid / 3}
    study = partial(lab.compare, table(**SHORT), tipped(tmp_path, 9), deals=21, measures=measures)
    alone = study(workers=1)
    assert alone.differences["points"].direction == "higher"
    assert study(workers=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert study(executor=threads) == alone


class Flaky(ThreadPoolExecutor):
    """Loses the batches whose numbers it is given, and counts them all."""

    def __init__(self, lost=()):
        super().__init__(1)
        self.lost, self.sent = lost, 0

    def submit(self, *arguments):
        self.sent += 1
        if self.sent not in self.lost:
            return super().submit(*arguments)
        (future := Future()).set_exception(ConnectionError("gone"))
        return future


def test_a_lost_batch_is_played_again_but_not_for_ever():
    study = partial(lab.simulate, table(**SHORT), bot=Hasty, deals=20, workers=1)
    with Flaky({1, 2, 5}) as flaky:
        assert study(executor=flaky) == study()
    with Flaky(range(100)) as dead, pytest.raises(PinochleError, match="ConnectionError: gone"):
        study(executor=dead)


def killer(mark, is_once=True):
    """Kills the worker that calls it, if that is the first or if all are to die."""
    parent = os.getpid()

    def kill(_):
        if os.getpid() != parent and not (is_once and mark.exists()):
            mark.touch()
            os.kill(os.getpid(), 9)
        return 1

    return kill


def test_a_local_worker_that_is_killed_costs_only_time(tmp_path):
    measures = {"x": killer(mark := tmp_path / "killed")}
    study = partial(lab.simulate, table(**SHORT), bot="random", deals=30, measures=measures)
    assert study(workers=2) == study(workers=1)
    mark.unlink()
    assert [*results_of(killer(mark), 5, workers=2)] == [1] * 5
    assert mark.exists()


def test_local_workers_that_always_die_are_not_told_to_install_anything(tmp_path):
    measures = {"x": killer(tmp_path / "killed", is_once=False)}
    with pytest.raises(PinochleError, match=r"To see the cause, use one worker\.$"):
        lab.simulate(table(**SHORT), bot="random", deals=4, measures=measures, workers=2)


def test_a_huge_run_sends_only_a_few_batches_ahead():
    def stop(done, _):
        if done:
            raise KeyboardInterrupt

    with Flaky() as counting, pytest.raises(lab.Interrupted):
        lab.simulate(
            table(**SHORT), bot=Hasty, deals=10**12, executor=counting, workers=1, progress=stop
        )
    assert counting.sent <= 8


def test_a_fault_in_a_worker_names_the_plugin_its_line_and_the_seed(tmp_path):
    with pytest.raises(PinochleError, match=r'seed "0/0".*tip.py, line 6.*ZeroDivision') as caught:
        lab.simulate(tipped(tmp_path, "1 / 0"), deals=4, workers=2)
    assert caught.value.plugin == "tip"


@pytest.mark.parametrize("change", ["function", "constant", "attribute"])
def test_workers_never_play_a_file_that_is_not_as_it_was_loaded(tmp_path, change):
    (file := tmp_path / "tip.py").write_text(source := TIP.format("2 * RATE") + "RATE = 3\n")
    plugin = load_plugin(file)
    assert not is_stale(plugin, file.read_bytes())
    if change == "attribute":
        plugin.RATE = 4
    else:
        file.write_text(source.replace("2" if change == "function" else "3", "4"))
    with pytest.raises(PinochleError, match=r"tip\.py is not as it was loaded"):
        lab.simulate(table(house=[plugin]), deals=4, workers=2)


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("house_rules/*.py")), ids=lambda x: x.stem)
def test_an_unchanged_file_is_not_stale(file):
    assert not is_stale(load_plugin(file), file.read_bytes())


def test_a_plugin_with_no_file_cannot_be_sent():
    with pytest.raises(PinochleError, match="or else use one worker"):
        lab.simulate(table(house=[rule("ghost", bonus=lambda: None)]), deals=4, workers=2)


@pytest.fixture
def cluster(tmp_path_factory):
    """A scheduler and two workers on loopback, in a folder that has none of the user's files."""
    folder, processes = tmp_path_factory.mktemp("cluster"), []
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", "scheduler.json"]
    worker = ["worker", "--no-nanny", "--nthreads", "1", "--local-directory", "."]
    try:
        with (folder / "log").open("w") as log:
            for command in (["scheduler", "--port", "0"], worker, worker):
                line = [sys.executable, "-m", "dask", *command, *common]
                processes.append(subprocess.Popen(line, cwd=folder, stdout=log, stderr=log))
        for _ in range(600):
            if (file := folder / "scheduler.json").exists():
                break
            time.sleep(0.1)
        with Client(scheduler_file=str(file), timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield SimpleNamespace(client=client, scheduler=processes[0], workers=processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_dask_cluster_plays_local_plugins_and_outlives_a_worker(cluster, run, tmp_path):
    # The workers stay up, so they must take in an edit to the file.
    for amount in (1, 2):
        tipped(tmp_path, amount)
        line = "simulate --plugin tip.py --bot random --deals 12 --json"
        there = run(f"{line} --scheduler {cluster.client.scheduler.address}")
        assert json.loads(there) == json.loads(run(f"{line} --workers 1"))

    victim, killed = cluster.workers[0].pid, tmp_path / "killed"

    def sudden_death(deal):
        """It strikes while the worker has a batch in hand."""
        if os.getpid() == victim:
            killed.touch()
            os.kill(victim, 9)
        return deal.dealer

    study = partial(lab.simulate, tipped(tmp_path, 3), deals=30, measures={"x": sudden_death})
    assert study(executor=cluster.client.get_executor()) == study(workers=1)
    assert (killed.exists(), cluster.workers[0].wait(10)) == (True, -9)


def test_when_the_scheduler_dies_the_run_stops_and_gives_what_it_has(cluster, tmp_path):
    address, client = cluster.client.scheduler.address, cluster.client
    line = [*COMMAND, "simulate", "--deals", "9999999", "--json", "--scheduler", address]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as lab_run:
        try:
            for _ in range(600):
                if client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 40:
                    break
                time.sleep(0.1)
            client.close()
            cluster.scheduler.kill()
            out, err = lab_run.communicate(timeout=60)
        finally:
            lab_run.kill()
    assert (lab_run.returncode, json.loads(out)["interrupted"]) == (2, True)
    assert json.loads(out)["deals"] > 0
    assert err == f'The Dask scheduler at "{address}" is gone. Start it again.\n'


def test_no_logger_of_dasks_prints_a_traceback():
    """Which of them hears of a lost scheduler depends on the moment, so each is tried."""
    script = """
import atexit, logging
from pinochle_rules.cli import main

@atexit.register
def fail_in_each():
    for name in ("tornado.application", "distributed.gc", "distributed.client", "asyncio"):
        logging.getLogger(name).error("Traceback from %s", name)

main()
"""
    line = [sys.executable, "-P", "-c", script, "simulate", "--scheduler", " "]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.stderr.startswith("No Dask scheduler answers")
    assert "Traceback" not in done.stderr


def test_workers_import_what_the_command_would_and_need_no_pgrep(tmp_path):
    for name in ("random", "signal"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('not this one')")
    line = [*COMMAND, "simulate", "--deals", "8", "--workers", "2", "--json"]
    bare = os.environ | {"PATH": ""}
    done = subprocess.run(line, cwd=tmp_path, env=bare, capture_output=True, text=True)
    assert (done.stderr, json.loads(done.stdout)["deals"]) == ("", 8)


def test_the_extra_brings_what_loky_needs_to_stop_its_workers():
    project = tomli.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert any(each.startswith("psutil") for each in project["optional-dependencies"]["lab"])
