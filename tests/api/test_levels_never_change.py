import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import footpad
from footpad.envs import FootpadEnv
from spread_level import write_files


def behaviour(level, rules, folder):
    tuned = footpad.load_level(level, settings={"rules.passive-perception.dim_penalty": 1}, brain="wander")
    game = footpad.Game(tuned)
    events = game.step("e e e e")
    game.save_replay(folder / "run.replay")
    return [
        events,
        (folder / "run.replay").read_text(),
        tuned.render(8),
        footpad.playtest(level, bots="rusher", runs=4, vary={"attacker.srd5.stealth": [0, 9]}).rows,
        footpad.odds("sneak", rules=rules),
        footpad.solve(footpad.load_level(level, rules=rules)),
        FootpadEnv(level, stealth="ac-check").reset(seed=0),
    ]


def edit(folder):
    for file in folder.iterdir():
        file.write_text("spoilt")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_files(tmp_path / "files")
    monkeypatch.chdir(tmp_path / "files")
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "files"


@pytest.mark.parametrize("change", [edit, shutil.rmtree, Path.exists])
def test_nothing_done_to_the_files_or_the_working_directory_changes_a_level(change, folder, monkeypatch):
    before = behaviour(footpad.load_level("level.toml"), footpad.load_rules("rules.toml"), folder.parent)
    level, rules = footpad.load_level("level.toml"), footpad.load_rules("rules.toml")
    monkeypatch.chdir(folder.parent)
    change(folder)
    np.testing.assert_equal(behaviour(level, rules, folder.parent), before)


@pytest.mark.parametrize("name", ["map.tmx", "tiled.toml"])
def test_a_tiled_maps_art_is_kept_too(name, folder):
    before, level = footpad.load_level(name).render(), footpad.load_level(name)
    Image.new("RGB", (4, 4), "blue").save("tiles.png")
    assert not np.array_equal(footpad.load_level(name).render(), before)
    assert np.array_equal(pickle.loads(pickle.dumps(level)).render(), before)


def test_options_on_a_level_give_what_they_would_on_its_file(folder):
    first = {"stealth": "surprise-check", "settings": {"weapon.damage": "2d6", "target.osr.hp": 7}}
    second = {"rules": "sentry-removal", "brain": "staleness+team"}
    stacked = footpad.load_level(footpad.load_level("level.toml", **first), **second)
    footpad.Game(stacked).save_replay("stacked.replay")
    footpad.Game(footpad.load_level("level.toml", **first, **second)).save_replay("direct.replay")
    assert Path("stacked.replay").read_text() == Path("direct.replay").read_text()


def test_a_ruleset_file_that_is_named_again_is_read_again(folder):
    level = footpad.load_level("level.toml")
    Path("rules.toml").write_text('extends = "sentry-removal"')
    assert footpad.load_level(level, rules="rules.toml")._level.rules.takedown.name == "sentry-removal"


def test_a_level_with_no_exit_is_not_playtested(folder):
    Path("open.toml").write_text('map = "@.."')
    with pytest.raises(footpad.FootpadError, match="no exit"):
        footpad.playtest("open.toml")
