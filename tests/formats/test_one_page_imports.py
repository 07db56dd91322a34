import json
from pathlib import Path

import pytest

from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level

REAL = Path(__file__).parents[3] / "shared" / "maps" / "one-page-dungeon.json"


def room(x, y, w=1, h=1, **keys):
    return {"x": x, "y": y, "w": w, "h": h} | keys


def door(x, y, kind):
    return {"x": x, "y": y, "dir": {"x": -1, "y": 0}, "type": kind}


@pytest.fixture
def dungeon(tmp_path):
    """The entrance is at 0,0, and leads west through a hall to a round room."""

    def read(kind=1, **keys):
        rooms = [room(0, 0), room(-3, -1, 3, 3), room(-4, 0), room(-9, -2, 5, 5, rotunda=True, ending=True)]
        table = {
            "title": "Den",
            "story": "Damp.",
            "rects": rooms,
            "doors": [door(0, 0, 3), door(-4, 0, kind)],
        }
        (tmp_path / "a.json").write_text(json.dumps(table | keys))
        return load_level(tmp_path / "a.json")

    return read


def test_a_dungeon_is_ready_to_play(dungeon):
    notes = [{"text": "A well.", "ref": "1", "pos": {"x": -1.5, "y": 1.5}}]
    level = dungeon(water=[{"x": -3, "y": -1}, {"x": -4, "y": -1}, {"x": 99, "y": 0}], notes=notes)
    assert level.space.rows == (
        "############",
        "##...#######",
        "#.....#~..##",
        "#..$..+..@>#",
        "#.....#...##",
        "##...#######",
        "############",
    )
    assert (level.name, level.about) == ("Den", "Damp.")
    assert [(prompt.text, prompt.when, prompt.at) for prompt in level.prompts] == [
        ("A well.", "near", (8, 4))
    ]


def test_each_kind_of_doorway_has_its_terrain(dungeon):
    assert "".join(dungeon(kind).space.rows[3][6] for kind in range(11)) == ".+.>++++>.+"
    assert "secret door" in dungeon(6).notes[0]


def test_a_column_stands_on_a_corner_and_hides_what_is_behind_it(dungeon):
    space = dungeon(columns=[{"x": -2, "y": 0}]).space
    assert (space.cover((7, 2), (9, 4), 0), space.cover((7, 2), (9, 2), 0)) == ("total", "none")
    assert all(space.connected((9, 3), cell) for cell in [(7, 2), (8, 2), (7, 3), (8, 3)])


@pytest.mark.parametrize(
    ("rooms", "complaint"),
    [([], "at rects"), ([room(0, 0, 0)], "at rects.0.w"), ([room(0, 0), room(90_000, 0)], "limit is 1024")],
)
def test_a_dungeon_that_cannot_be_used_says_why(dungeon, rooms, complaint):
    with pytest.raises(FootpadError, match=complaint):
        dungeon(rects=rooms)


@pytest.mark.skipif(not REAL.exists(), reason="other people's maps are not here")
def test_every_cell_of_a_real_dungeon_can_be_reached():
    level = load_level(REAL)
    assert len(list(level.space.outwards(level.start))) == sum(
        len(r) - r.count("#") for r in level.space.rows
    )
