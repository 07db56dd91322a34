"""Runs that raise, die or never end, and batches that are killed."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from footpad import playtest
from footpad.extensions.loader import load_plugin

HALL = "map = '@..>#..'\n[[sentry]]\nroute = [[6, 0]]\nfacing = 'e'"
PLUGIN = """
import os, time
from footpad.plugin import Bot, Brain

def spin(caught=Exception):
    while True:
        try:
            while True: pass
        except caught:
            pass

def dawdle():
    time.sleep(0.1)

class Eastward(Bot):
    needs_route = False

    def move(self, game):
        if fault := self.faults.get(game.seed):
            fault()
        return "e"

class Faulty(Eastward):
    name, faults = "faulty", {1: lambda: 1 / 0, 2: lambda: os._exit(1)}

class Stuck(Eastward):
    name, faults = "stuck", {0: dawdle, 1: spin, 2: lambda: time.sleep(1000)}

class Stubborn(Eastward):
    name, faults = "stubborn", {1: lambda: spin(BaseException)}

class Mixed(Eastward):
    name, faults = "mixed", {1: spin, 2: lambda: os._exit(1)}

class Telling(Eastward):
    name, faults = "telling", {0: lambda: (print("busy", flush=True), spin())}

class Brooding(Brain):
    name = "brooding"

    def act(self, senses):
        spin()
"""
PLAY = "playtest hall.toml --plugin faults.py --timeout 0.25"


@pytest.fixture(autouse=True)
def files(footpad):
    Path("hall.toml").write_text(HALL)
    Path("faults.py").write_text(PLUGIN)


def failures(answer):
    (result,) = answer["results"]
    return result["runs"], {each["seed"]: each["error"] for each in result["failures"]}


def test_a_raising_bot_and_a_dying_worker_cost_one_run_each(footpad):
    runs, failed = failures(footpad(f"{PLAY} --bot faulty --runs 4 --jobs 2 --json"))
    assert (runs, list(failed)) == (2, [1, 2])
    assert "faults.py, line 24" in failed[1] and "died" in failed[2]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_loops_or_sleeps_is_timed_out_but_a_long_run_is_not(footpad, jobs):
    runs, failed = failures(footpad(f"{PLAY} --bot stuck --runs 4 --jobs {jobs} --json"))
    assert (runs, list(failed)) == (2, [1, 2])
    assert all("faults.py, line" in error and "--timeout" in error for error in failed.values())


def test_a_loop_that_catches_everything_loses_its_worker(footpad):
    answer = footpad(f"{PLAY} --bot stubborn --seed 1 --runs 1 --jobs 2 --json")
    assert list(failures(answer)[1]) == [1]


def test_a_batch_on_a_thread_times_out_too():
    load_plugin("faults.py")
    batch = ThreadPoolExecutor().submit(playtest, "hall.toml", bots="mixed", runs=2, timeout=0.1)
    assert batch.result().rows[0]["runs"] == 1


def test_a_brain_that_loops_is_timed_out(footpad):
    Path("e.toml").write_text("levels = 'hall.toml'\nbrains = ['brooding']\nseeds = 1\nfirst_seed = 7")
    code, _, error = footpad("experiment e.toml --plugin faults.py --timeout 0.1 --jobs 1")
    assert "seed 7" in error and "'brooding'" in error and not code
    code, _, error = footpad("assess hall.toml --brain brooding --plugin faults.py --timeout 0.1 --jobs 1")
    assert (code, "--timeout" in error) == (2, True)


@pytest.mark.parametrize("seconds", ["0", "nan", "soon"])
def test_a_timeout_must_be_some_seconds(footpad, seconds):
    code, _, error = footpad(f"playtest hall.toml --timeout {seconds}")
    assert (code, "--timeout" in error) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")
@pytest.mark.parametrize(("name", "code"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_killing_a_batch_ends_its_workers(name, code):
    line = "playtest hall.toml --plugin faults.py --bot telling --jobs 2 --timeout 100"
    batch = subprocess.Popen([sys.executable, "-m", "footpad", *line.split()], stdout=subprocess.PIPE)
    assert batch.stdout.readline() == b"busy\n"
    batch.send_signal(getattr(signal, name))
    batch.communicate(timeout=60)  # The workers share its output, which ends only when they all have.
    assert batch.returncode == code


def test_a_dask_cluster_gives_the_same_results_and_a_run_that_kills_its_worker_costs_that_run(footpad):
    distributed, config = pytest.importorskip("distributed"), pytest.importorskip("dask.config")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        config.set({"distributed.scheduler.allowed-failures": 0}),  # Else Dask tries each four times.
        distributed.LocalCluster(n_workers=1, **options) as cluster,
    ):
        there = f"--dask {cluster.scheduler_address} --json"
        line = f"{PLAY} --bot mixed --bot solver --seed 3 --runs 60"
        assert footpad(f"{line} {there}") == footpad(f"{line} --jobs 1 --json")
        runs, failed = failures(footpad(f"{PLAY} --bot mixed --runs 4 {there}"))
    assert (runs, list(failed)) == (2, [1, 2])
    assert "--timeout" in failed[1] and "died" in failed[2]


def test_without_dask_it_says_what_to_install(footpad, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, error = footpad("playtest hall.toml --dask unused")
    assert (code, ".[dask]" in error) == (2, True)
