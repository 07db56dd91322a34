"""`experiment`'s measure of who gets past a brain."""

from pathlib import Path

import pytest

from footpad.formats.experiments import load_experiment
from footpad.studies.experiments.experiment import WatchTrial
from footpad.studies.experiments.outcomes import Outcome, sneaks_overall

HALL = "map = '''\n@.....$.....>\n######.######\n######.######\n'''\n"


def results(footpad, level, more="measure = 'sneak'"):
    Path("hall.toml").write_text(level)
    Path("e.toml").write_text(f"levels = ['hall.toml']\nbrains = ['route']\nseeds = 2\n{more}")
    (row,) = footpad("experiment e.toml --jobs 1 --json")["results"]
    assert not row["failures"]
    return row


def test_both_sneaks_ghost_a_guard_who_is_walled_in(footpad):
    row = results(footpad, "map = '@..$..>#.'\nsentry = [{route = [[8, 0]]}]")
    assert (row["watchful_ghost"], row["watchful_escape"], row["perfect_ghost"]) == (1, 1, 1)
    assert row["perfect_ticks"] <= 6 and not row["perfect_unproved"] and row["coverage"] is None


def test_neither_ghosts_a_guard_who_stares_at_the_loot(footpad):
    row = results(footpad, HALL + "stones = 0\nsentry = [{route = [[6, 2]], facing = 'n'}]")
    assert (row["watchful_ghost"], row["perfect_ghost"], row["perfect_ticks"]) == (0, 0, None)


def test_a_guard_who_waits_for_the_alarm_looks_at_nothing(footpad):
    cast = "rung = [{}]\nsentry = [{route = [[6, 2]], facing = 's'}, {route = [[1, 0]], rung = 1}]"
    row = results(footpad, HALL + cast, "measure = 'all'\nticks = 30\nchases = 1")
    assert row["coverage"] == pytest.approx(1 / 15)  # Only the cell that the first stands on.


def test_every_brain_is_robbed_of_the_same_loot_from_the_same_start():
    plan = load_experiment("sneaks")
    level = next(iter(plan.levels.values()))
    trials = [WatchTrial(level, each, 2, plan.creature, 1, 1, 1) for each in plan.contenders]
    heists = [{(each.start, each.loot) for each in (t._to_rob(seed) for t in trials)} for seed in (0, 1)]
    assert [len(each) for each in heists] == [1, 1] and heists[0] != heists[1]


def test_the_ranking_pools_the_maps_and_puts_the_least_ghosted_first():
    def outcome(level, brain, *ghosts):
        rest = {"watchful_escape": 1, "perfect_ghost": 1, "perfect_ticks": 9, "perfect_proved": 1}
        return Outcome(level, brain, 2, {n: {"watchful_ghost": g} | rest for n, g in enumerate(ghosts)})

    outcomes = [outcome("a", "lax", 1, 1), outcome("a", "keen", 0, 0), outcome("b", "lax", 0, 1)]
    ranking = sneaks_overall([*outcomes, outcome("b", "keen", 0, 1)])
    assert [(o.brain, o.estimates["watchful_ghost"][0]) for o in ranking] == [("keen", 0.25), ("lax", 0.75)]
