"""Files with the keys that format 1 has gained open whole, and every sample survives being saved again."""

from pathlib import Path

import pytest

from footpad.formats.experiments import load_experiment
from footpad.formats.level.levels import level_from_text, load_level
from footpad.formats.level.writer import self_contained
from footpad.formats.replays import load_replay, save_replay
from footpad.sim.replay.playback import play_back
from footpad.sim.setup.ladder import Ladder, Rung
from footpad.sim.setup.locks import Lock

SAMPLES = Path(__file__).parents[1] / "samples"
ADDED = SAMPLES / "format-1-additions"


def test_a_heist_opens_whole():
    level = load_level(ADDED / "level.toml")
    rungs = Rung("Gate shut", shut=frozenset({(1, 3)}), lamps=1), Rung("Relief", wake=True)
    assert level.ladder == Ladder(rungs, sighting=2, every=4)
    assert (level.locks, level.optional) == ((Lock((6, 2), "brass", 3, 0),), {(3, 2)})
    assert [(each.key, each.rung) for each in level.sentries] == [("brass", 0), ("", 2)]
    assert (level.par.quiet, level.par.all_loot, level.allies[0].creature.name) == (True, True, "Lad")
    assert (level.rules.stealth.name, level.rules.world.party) == ("nerve", "half")
    assert (level.player.senses.blindsight, level.player.osr.hp, level.player.house["prowl"]) == (2, 6, 3)


def test_a_heists_replay_plays_to_its_end():
    last = play_back(load_replay(ADDED / "run.replay")).games[-1]
    # The alarm rises a rung every four ticks, and the second brings a guard.
    assert (last.result, last.state.sentries[1].at) == ("escaped", (1, 1))


def test_an_experiment_on_sneaks_opens():
    measures = [each.measures for each in load_experiment(ADDED / "experiment.toml").contenders]
    assert measures == [("sneak",), ("patrol", "recapture", "sneak")]


@pytest.mark.parametrize("folder", ["format-1", "format-1-additions"])
def test_a_level_and_a_replay_lose_nothing_by_being_saved_in_todays_form(folder, tmp_path):
    level = load_level(SAMPLES / folder / "level.toml")
    again = level_from_text(self_contained(level, tmp_path))
    kept = ("player", "allies", "sentries", "ladder", "locks", "optional", "loot", "exits", "par", "prompts")
    assert [key for key in kept if getattr(again, key) != getattr(level, key)] == []
    assert again.rules.as_table() == level.rules.as_table()
    replay = load_replay(SAMPLES / folder / "run.replay")
    save_replay(replay, tmp_path / "again.replay")
    assert load_replay(tmp_path / "again.replay").turns == replay.turns
