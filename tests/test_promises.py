"""What every release must keep: old files open, and public names exist."""

import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import footpad
from footpad.cli.app import main
from footpad.formats.creature.creatures import load_creature
from footpad.formats.experiments import load_experiment
from footpad.formats.level.levels import load_level
from footpad.formats.replays import load_replay
from footpad.rules.core.registry import SHIPPED
from footpad.sim.replay.playback import play_back

ROOT = Path(__file__).parents[1]
FIRST = ROOT / "tests" / "samples" / "format-1"


def test_a_first_format_level_opens_whole_with_its_rules_and_creature():
    level = load_level(FIRST / "level.toml")
    nib, sleeper = level.sentries
    assert nib.creature == load_creature(FIRST / "imp.toml")
    assert (nib.creature.osr.hp, nib.creature.house["luck"], str(nib.creature.weapons[0].damage)) == (
        9,
        3,
        "1d4+1",
    )
    assert (level.rules.stealth.name, level.rules.takedown.let_it_ride, level.rules.world.round) == (
        "passive-perception",
        True,
        4,
    )
    assert (nib.name, nib.cone, nib.pocket, nib.brain.settings.search_ticks, sleeper.asleep) == (
        "Nib",
        60,
        "potion",
        20,
        True,
    )
    assert (level.allies[0].order, level.par.ticks, level.prompts[0].at, level.bells) == (
        "hold",
        30,
        (2, 1),
        ((9, 1),),
    )
    assert (level.space.doors_at_start, level.space.lamps[0].colour) == (0b10, (255, 173, 88))


def test_a_first_format_replay_plays_to_its_end():
    last = play_back(load_replay(FIRST / "run.replay")).games[-1]
    assert (last.result, last.state.player.at, last.state.sentries[0].down) == ("escaped", (9, 3), True)


def test_a_first_format_experiment_opens():
    assert load_experiment(str(FIRST / "experiment.toml")).name == "Sample"


def test_the_wheel_lists_every_package():
    # An editable install finds an unlisted package, so nothing else here would miss one.
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = [
        ".".join(file.parent.relative_to(ROOT / "game").parts)
        for file in ROOT.glob("game/footpad/**/__init__.py")
    ]
    assert set(listed) == {*found, "footpad.assets", "footpad.levels"}


def test_every_public_name_is_there():
    assert all(getattr(footpad, name).__name__ == name for name in footpad.__all__)


def test_the_example_brain_goes_to_its_nook(tmp_path):
    (tmp_path / "den.toml").write_text(
        'light = "dark"\nmap = "@>#....."\nsentry = [{route = [[5, 0]]}]\nlamp = [{at = [4, 0], radius = 1}]'
    )
    command = ["run", "den.toml", "--plugin", ROOT / "docs/examples/skulker.py", "--brain", "skulker+team"]
    done = subprocess.run(
        [sys.executable, "-m", "footpad", *command, "--moves", "wait wait", "--json"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert '"end": [7, 0]' in done.stdout, done.stderr


def test_check_points_out_a_prompts_misspelt_key(tmp_path, capsys):
    (tmp_path / "den.toml").write_text('map = "@>"\nprompt = [{text = "Press {crouch}, then {rewnd}."}]')
    with pytest.raises(SystemExit, match="0"):
        main(["check", str(tmp_path / "den.toml")])
    assert capsys.readouterr().out.splitlines()[1:] == [
        "  a prompt will show its braces: unknown action 'rewnd'. Did you mean 'rewind'?"
    ]


def test_the_engine_and_the_window_name_no_rule_system():
    # "stones" is also what the player throws.
    names = [spelling for name in SHIPPED if name != "stones" for spelling in (name, name.replace("-", "_"))]
    for package in ("sim", "ui"):
        for file in (ROOT / "game" / "footpad" / package).rglob("*.py"):
            assert not [name for name in (*names, "srd5", "murpg") if name in file.read_text("utf-8")], file


def test_a_notebook_shows_names_as_text(tmp_path):
    (tmp_path / "den.toml").write_text('name = "<b>den</b>"\nmap = "@.>"')
    level = footpad.load_level(tmp_path / "den.toml")
    page = footpad.playtest(level, bots="rusher", runs=2)._repr_html_()
    assert "&lt;b&gt;den" in page and "<b>" not in page
    assert level._repr_png_().startswith(b"\x89PNG")
    assert "55.0% (11/20)" in footpad.Odds("sneak", {"unnoticed": Fraction(11, 20)}, {})._repr_html_()
