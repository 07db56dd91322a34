"""The researcher's tutorial and the learning examples, run on fewer seeds."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import footpad

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "tutorials" / "compare-brains.md").read_text("utf-8")


def test_the_tutorial_shows_the_files_that_it_runs():
    for language, name in (("python", "wary.py"), ("toml", "wary.toml")):
        (shown,) = re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)
        assert shown in (DOCS / "examples" / name).read_text("utf-8")


def test_the_tutorials_commands_run(tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    plan = shutil.copytree(DOCS / "examples", tmp_path / "docs" / "examples") / "wary.toml"
    plan.write_text(re.sub(r"seeds = \d+", "seeds = 1\nticks = 30\nchases = 1", plan.read_text()))
    for line in re.findall(r"^footpad .*", PAGE, re.MULTILINE):
        done = subprocess.run(
            [sys.executable, "-m", *line.split()], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
    ranking = done.stdout.partition("All together")[2]
    assert all(brain in ranking for brain in ("wary", "wander", "staleness"))
    assert (tmp_path / "wary.png").exists() and (tmp_path / "wary-results" / "plots.png").exists()


def test_the_learning_examples_baseline_follows_the_way_and_is_paid_for_it(tmp_path):
    example = runpy.run_path(str(DOCS / "examples" / "generalise.py"))
    (file := tmp_path / "bend.toml").write_text("map = '''\n@#>\n.#.\n$..\n'''")
    level = footpad.load_level(file)
    assert example["ghost_rate"](example["blindly"], level, runs=1) == 1
    env = example["Nearer"](example["make"](level))
    observation, info = env.reset(seed=0)
    # From 2 cells off to 1 on a map of 3 by 3, in two ticks.
    paid = env.step(example["blindly"](observation, info["action_mask"]))[1]
    assert paid == pytest.approx(5 * (2 / 8 - 1 / 7) - 2 * 0.002)
