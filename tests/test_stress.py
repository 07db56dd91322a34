"""A slice of benchmarks/stress.py: each kind of rules with each kind of party, on small heists."""

import pytest

from stress_cases import PARTIES, RULES, case
from stress_checks import check_plans, check_play

SEEDS = range(len(RULES) * len(PARTIES))


def small(seed):
    return case(seed, levels=("random",))


def test_the_slice_has_each_kind_of_rules_with_each_kind_of_party():
    assert len({small(seed).kinds for seed in SEEDS}) == len(SEEDS)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_keeps_the_invariants_and_replays_alike(seed, tmp_path):
    assert check_play(small(seed).level, seed, 60, tmp_path).ticks


@pytest.mark.parametrize("seed", [4, 8, 9, 10, 12])
def test_plans_win_as_often_as_they_say(seed):
    assert any(solution.chance for solution in check_plans(small(seed).level, seed, effort=0.1))
