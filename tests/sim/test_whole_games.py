import json
import os
import subprocess
import sys
from itertools import product

import pytest

from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.rules.core.registry import SHIPPED, stealth_names, takedown_names
from invariants import play_at_random

PAIRINGS = [pair for pair in product(stealth_names(), takedown_names()) if set(pair) <= set(SHIPPED)]


def test_there_are_twenty_pairings():
    assert len(PAIRINGS) == 20


@pytest.mark.parametrize(("stealth", "takedown"), PAIRINGS)
def test_random_games_run_to_their_end_with_every_invariant_kept(stealth, takedown):
    for name, brain in (("barrow", None), ("gatehouse", "staleness+team"), ("cellars", None)):
        level = load_level(name, Overrides(stealth=stealth, takedown=takedown, brain=brain))
        assert play_at_random(level, seed=1, most_ticks=20_000).result != "playing"


def test_one_seed_gives_the_same_events_in_two_processes():
    def run(hash_seed, seed):
        moves = "ne e e e e e e e e e e " + "strike wait e " * 8
        command = ["run", "gatehouse", "--brain", "wander+team", "--moves", moves, "--seed", seed, "--json"]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        done = subprocess.run(
            [sys.executable, "-m", "footpad", *command], env=environment, capture_output=True, check=True
        )
        return json.loads(done.stdout)["events"]

    first = run("1", "7")
    assert any(event["type"] == "rolled" for event in first)
    assert first == run("2", "7") != run("1", "8")
