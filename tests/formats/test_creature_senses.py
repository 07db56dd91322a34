import math

import pytest

import footpad
from footpad.formats.creature.creatures import creature_from_table, creature_table
from footpad.formats.replays import load_replay


@pytest.mark.parametrize(
    ("keys", "darkvision", "blindsight"),
    [
        ({}, 0, 0),
        ({"traits": ["darkvision"]}, math.inf, 0),
        ({"senses": {"darkvision": 12, "blindsight": 2.5}}, 12, 2.5),
        ({"traits": ["darkvision", "blindsight"], "senses": {"blindsight": 2}}, math.inf, 2),
    ],
)
def test_a_range_limits_a_sense_and_the_bare_trait_does_not(keys, darkvision, blindsight):
    creature = creature_from_table({"name": "Bat", **keys})
    assert (creature.sense_range("darkvision"), creature.sense_range("blindsight")) == (
        darkvision,
        blindsight,
    )
    assert creature_from_table(creature_table(creature)) == creature


@pytest.mark.parametrize("bad", [0, -1, True, "far", math.inf, math.nan])
def test_a_range_is_a_positive_number(bad):
    with pytest.raises(footpad.FootpadError, match=r"senses\.darkvision"):
        creature_from_table({"name": "Bat", "senses": {"darkvision": bad}})


def test_a_misspelt_sense_is_refused_with_the_nearest():
    with pytest.raises(footpad.FootpadError, match="darkvision"):
        creature_from_table({"name": "Bat", "senses": {"darkvison": 3}})


def test_unset_senses_are_not_written():
    creature = creature_from_table({"name": "Bat", "senses": {}})
    assert "senses" not in creature_table(creature) | creature.model_dump()


def test_ranges_survive_a_replay(tmp_path):
    game = footpad.Game(footpad.load_level("barracks", settings={"target.senses.darkvision": 12}))
    game.save_replay(tmp_path / "run.replay")
    guard = load_replay(tmp_path / "run.replay").level.sentries[0].creature
    assert (guard.sense_range("darkvision"), guard.sense_range("blindsight")) == (12, 0)
