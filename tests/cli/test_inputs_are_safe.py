"""No command writes over a file that it read."""

import os
from pathlib import Path

import pytest

import footpad
from footpad.cli.app import main
from spread_level import write_files

LEVEL_FILES = ("level.toml", "rules.toml", "base.toml", "hero.toml", "rat.json", "floor.png")
TILED_FILES = ("map.tmx", "set.tsx", "tiles.png")
PLAYTEST = "playtest level.toml --runs 1 --jobs 1"
# Each command, the name under which it writes, and what it reads.
COMMANDS = [
    ("run level.toml --moves e --plugin extra.py --save out", "out", (*LEVEL_FILES, "extra.py")),
    ("run tiled.toml --save out", "out", TILED_FILES),
    ("render level.toml -o out.png", "out.png", LEVEL_FILES),
    ("render map.tmx -o out.gif", "out.gif", TILED_FILES),
    ("render run.replay --rules rules.toml -o out.png", "out.png", ("run.replay", "base.toml")),
    ("solve level.toml --png out.png", "out.png", LEVEL_FILES),
    ("odds sneak --rules rules.toml --attacker hero.toml --chart out.png", "out.png", LEVEL_FILES[1:4]),
    (f"{PLAYTEST} --csv out", "out", LEVEL_FILES),
    (f"{PLAYTEST} --report out", "out", LEVEL_FILES),
    ("assess level.toml --runs 1 --jobs 1 --report out", "out", LEVEL_FILES),
    ("experiment trial.toml --jobs 1 -o .", "runs.csv", ("trial.toml", *LEVEL_FILES)),
    ("import map.tmx --force -o out.toml", "out.toml", TILED_FILES),
    ("import rat.json --force -o out.toml", "out.toml", ("rat.json",)),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    Path("extra.py").write_text("# A plug-in.")
    footpad.Game("level.toml").save_replay("run.replay")


def contents():
    """All but the `__pycache__` that Python makes beside a plug-in."""
    files = set(Path().iterdir()) - {Path("__pycache__")}
    return {file: file.is_file() and file.read_bytes() for file in files}


def refusal(line, capsys):
    before = contents()
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert contents() == before
    (message,) = capsys.readouterr().err.splitlines()  # so no batch has shown any progress
    return message


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(("line", "output", "inputs"), COMMANDS)
def test_a_link_to_an_input_is_refused(line, output, inputs, link, capsys):
    for name in inputs:
        link(name, output)
        assert "one of the inputs" in refusal(line, capsys), name
        Path(output).unlink()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run level.toml --moves e --save level.toml", "one of the inputs"),
        ("render level.toml -o floor.png", "one of the inputs"),
        ("solve level.toml --png ./floor.png", "one of the inputs"),
        ("solve level.toml --png route.txt", ".png"),
        ("run level.toml --save .", "not a file"),
        ("generate -o nowhere/new.toml", "no folder"),
        (f"{PLAYTEST} --csv same --report ./same", "two outputs"),
        ("experiment trial.toml -o hero.toml", "no folder"),
    ],
)
def test_a_bad_output_is_refused(line, words, capsys):
    assert words in refusal(line, capsys)


@pytest.mark.parametrize("line", ["run level.toml --save run.replay", "import rat.json --force -o hero.toml"])
def test_a_file_that_was_not_read_may_be_replaced(line):
    with pytest.raises(SystemExit, match="0"):
        main(line.split())


@pytest.mark.parametrize("name", LEVEL_FILES)
def test_a_replay_is_not_saved_over_a_file_of_its_level(name, tmp_path, monkeypatch):
    level = footpad.load_level("level.toml", rules=footpad.load_rules("rules.toml"))
    game = footpad.Game(footpad.load_level(level, brain="wander"))
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(footpad.FootpadError, match="one of the inputs"):
        game.copy().save_replay(tmp_path / name)
