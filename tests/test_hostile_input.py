"""Seeded damage to each thing that we parse gives a FootpadError or a value, and never a crash."""

import os
import random
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text, load_level
from footpad.formats.replays import load_replay
from footpad.sim.game import Game
from footpad.sim.moves import parse_moves
from footpad.sim.replay.playback import play_back

SAMPLES = Path(__file__).parent / "samples" / "format-1"
TRIES = int(os.environ.get("FOOTPAD_FUZZ", "100"))
SCRAPS = [*"#.@>$+=c*~,:/[]{}\"'\n\t -0159éß\x00\x1b", "999999999", "-1", "1e9", "true", "[]", "=", "nan"]


FOREIGN = {
    "a.map": "type octile\nheight 2\nwidth 3\nmap\n..T\n.@.\n",
    "a.txt": "@..#\n.+.>\n",
    "a.uvtt": """{"format": 0.3, "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 4, "y": 3}},
        "line_of_sight": [[{"x": 3, "y": 1}, {"x": 3, "y": 2.5}]],
        "portals": [{"bounds": [{"x": 3, "y": 2.5}, {"x": 3, "y": 3}], "closed": true}],
        "lights": [{"position": {"x": 2, "y": 2}, "range": 2, "color": "ffffad58"}]}""",
    "a.tmx": """<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
        <layer name="walls" width="3" height="2"><data encoding="csv">0,0,1,0,0,0</data></layer>
        <objectgroup><object type="sentry" x="4" y="12"><polyline points="0,0 16,0"/></object>
        </objectgroup></map>""",
    "a.tmj": """{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8}],
        "layers": [{"type": "tilelayer", "name": "walls", "width": 3, "height": 2, "data": [0,0,1,0,0,0]},
        {"type": "objectgroup", "objects": [{"type": "lamp", "x": 4, "y": 12, "rotation": 90}]}]}""",
}


def damaged(text, pick):
    for _ in range(pick.randint(1, 3)):
        at = pick.randrange(len(text))
        text = text[:at] + pick.choice(["", *SCRAPS]) + text[at + pick.choice((0, 1, 1, 5)) :]
    return text


def test_damaged_moves():
    level, pick, played = (
        level_from_text((SAMPLES / "level.toml").read_text(), folder=SAMPLES),
        random.Random(1),
        0,
    )
    words = "e/force=15 e knockout:1/weapon=dagger strike/ride=1/answers=yn throw:5,1 peek:ne e/reroll=3"
    for _ in range(TRIES):
        with suppress(FootpadError):
            game = Game(level)
            played += len([game.play(move) for move in parse_moves(damaged(words, pick))])
    assert played


def test_damaged_levels():
    text, pick, opened = (SAMPLES / "level.toml").read_text(), random.Random(2), 0
    for _ in range(TRIES):
        with suppress(FootpadError):
            game = Game(level_from_text(damaged(text, pick), folder=SAMPLES))
            opened += bool([game.play(word) for word in ("e", "e", "strike", "wait")])
    assert opened


@pytest.mark.parametrize("name", FOREIGN)
def test_damaged_maps_from_other_programs(name, tmp_path):
    pick, opened = random.Random(name), 0
    for _ in range(TRIES):
        (tmp_path / name).write_text(damaged(FOREIGN[name], pick), "utf-8")
        with suppress(FootpadError):
            space = load_level(tmp_path / name, playable=False).space
            opened += len(space.view((0, 0), 3, 0)) > 0
    assert opened


def test_damaged_replays(tmp_path):
    text, pick, opened = (SAMPLES / "run.replay").read_text(), random.Random(3), 0
    for _ in range(TRIES):
        (tmp_path / "run.replay").write_text(damaged(text, pick), "utf-8")
        with suppress(FootpadError):
            opened += bool(play_back(load_replay(tmp_path / "run.replay")).games)
    assert opened


def test_a_file_of_too_many_values_is_refused_unparsed():
    with pytest.raises(FootpadError, match="past the limit of 2,000,000 values"):
        level_from_text("bells = [" + "1," * 2_000_001)


def test_a_strangers_names_put_no_control_codes_in_the_terminal(tmp_path):
    name = '"\\u001b[2J\\u202e[bold]x"'
    creature = f"{{name = {name}, srd5 = {{hp = 5, ac = 9}}, weapon = [{{name = {name}, damage = '1'}}]}}"
    (tmp_path / "den.toml").write_text(
        f'name = {name}\nmap = "@..>"\nsentry = [{{route = [[2, 0]], creature = {creature}}}]'
    )
    for words in (["run", "--moves", "e strike wait"], ["solve"], ["check"], ["sight", "0,0"]):
        command = [sys.executable, "-m", "footpad", words[0], tmp_path / "den.toml", *words[1:]]
        shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        assert shown and "\x1b" not in shown and "\u202e" not in shown


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_process_killed_in_mid_save_leaves_the_old_file(tmp_path):
    (file := tmp_path / "run.replay").write_text("the old file")
    script = "import os, sys, footpad; os.fsync = lambda _: os.kill(os.getpid(), 9)"
    script += "; footpad.Game('gatehouse').save_replay(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == -signal.SIGKILL
    assert file.read_text() == "the old file"
