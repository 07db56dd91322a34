"""The parts of the PPO example that need no network."""

import runpy

import pytest

import footpad
from docs.pages import DOCS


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
