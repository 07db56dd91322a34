"""Every command in the manual runs, page by page and in order. Batches are cut down to a run or so."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from docs.pages import DOCS, PAGES, blocks, commands
from footpad.cli.app import main
from footpad.formats import experiments
from footpad.ui.app import App

SMALLER = {
    "playtest": "--runs 1 --jobs 1 --ticks 20",
    "assess": "--runs 1 --jobs 1",
    "experiment": "--jobs 1",
    "import": "--force",  # The manual shows several ways to make one file.
}


def monster(name):
    scores = dict.fromkeys(
        ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"], 10
    )
    body = {"size": "Medium", "type": "humanoid", "armor_class": 12, "hit_points": 9, "hit_dice": "2d8"}
    return {"index": name, "name": name.title(), **body, **scores}


def write_what_the_reader_brings():
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 15, "y": 15}, "pixels_per_grid": 10}
    Path("crypt.dd2vtt").write_text(json.dumps({"resolution": resolution, "line_of_sight": []}))
    picture = Image.new("RGB", (600, 400), "tan")
    for at in range(0, 600, 40):
        ImageDraw.Draw(picture).line([(at, 0), (at, 400)], "black", 2)
        ImageDraw.Draw(picture).line([(0, at), (600, at)], "black", 2)
    picture.save("crypt.jpg")
    Path("monsters.json").write_text(json.dumps([monster("hill-giant"), monster("goblin")]))
    Path("orc.toml").write_text(blocks(PAGES["docs/creatures.md"], "toml")[0])
    Path("nerve.toml").write_text(blocks(PAGES["docs/first-rule.md"], "toml")[0])
    Path("level.toml").write_text(blocks(PAGES["docs/levels.md"], "toml")[0])
    Path("study.toml").write_text('levels = ["cloister"]\nbrains = ["wander"]\nsentries = [2]')
    run(["run", "barracks", "--moves", "wait " * 30, "--save", "heist.replay"])


def run(words):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 0, words


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Runs a page's commands in a folder of their own, and gives what they print."""

    def one_seed(name, load=experiments.load_experiment):
        plan = load(name)
        levels = dict([*plan.levels.items()][:1])
        return replace(plan, levels=levels, counts=plan.counts[:1], seeds=range(1), ticks=20, chases=1)

    def follow(page):
        for words in commands(PAGES[page]):
            command = words[0] if words else ""
            while command == "playtest" and not words[2].startswith("--"):
                run(["check", words.pop(2)])  # Only the first of several levels is played.
            run([*words, *SMALLER.get(command, "").split()])
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(App, "run", lambda app: app.frame(0.05))
    monkeypatch.setattr(experiments, "load_experiment", one_seed)
    shutil.copytree(DOCS / "examples", "docs/examples")
    write_what_the_reader_brings()
    capsys.readouterr()
    return follow


QUOTING = ("README.md", "docs/first-rule.md", "docs/tutorials/test-a-rule.md")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(PAGES[page]) and page not in QUOTING])
def test_a_pages_commands_run(follow, page):
    follow(page)


@pytest.mark.parametrize("page", QUOTING)
def test_the_exact_chances_that_a_tutorial_quotes_are_printed(follow, page):
    printed, quoted = follow(page), re.findall(r"\d+\.\d%", PAGES[page])
    assert quoted and [each for each in quoted if not re.search(rf"\b{each}", printed)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(PAGES[page], "python")])
def test_a_pages_python_examples_run(page, tmp_path):
    for example in blocks(PAGES[page], "python"):
        done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", ["levels", "heists", "house-rules", "creatures"])
def test_a_pages_first_file_is_valid(page, tmp_path):
    (file := tmp_path / "mine.toml").write_text(blocks(PAGES[f"docs/{page}.md"], "toml")[0])
    run(["check", str(file)])
