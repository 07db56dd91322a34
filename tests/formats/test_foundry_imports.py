import json

import pytest
from PIL import Image

from footpad.errors import FootpadError
from footpad.formats.level.conversion import convert_map
from footpad.formats.level.levels import load_level
from footpad.space.features import Lamp, Wall

NEW = {
    "width": 900,
    "height": 500,
    "padding": 0,
    "grid": {"type": 1, "size": 100, "distance": 5},
    "walls": [],
}
OLD = NEW | {"grid": 100, "gridDistance": 5, "img": None}
TORCH = {"x": 250, "y": 150, "config": {"bright": 10, "dim": 20, "color": "#102030"}}


@pytest.fixture
def scene(tmp_path):
    def read(base=NEW, **keys):
        (tmp_path / "cellar.json").write_text(json.dumps(base | keys))
        return load_level(tmp_path / "cellar.json", playable=False)

    return read


@pytest.mark.parametrize(
    ("keys", "corner"),
    [
        ({"padding": 0.25}, (300, 200)),  # 225 and 125 pixels, rounded up to cells
        ({"padding": None}, (300, 200)),
        ({"padding": 0.2, "width": 1000}, (200, 100)),
        # 0.1 × 3000 × (1 / 100) is 3 in floating point, and 0.14 × 5000 × (1 / 100) is just over 7.
        ({"padding": 0.1, "width": 3000}, (300, 100)),
        ({"padding": 0.14, "width": 5000}, (800, 100)),
    ],
)
def test_the_padding_is_rounded_up_to_whole_cells(scene, keys, corner):
    x, y = corner
    level = scene(walls=[{"c": [x + 100, y, x + 100, y + 250]}], **keys)
    assert level.space.walls == (Wall(((1, 0), (1, 2.5))),)


@pytest.mark.parametrize(
    ("wall", "kind", "note"),
    [
        ({"move": 20, "sight": 20}, "wall", ""),
        ({"move": 1, "sense": 1}, "wall", ""),
        ({"move": 20, "sight": 0}, "window", ""),
        ({"move": 1, "sense": 0}, "window", ""),
        ({"move": 20, "sight": 30}, "window", "proximity wall"),
        ({"move": 20, "sight": 10}, "wall", "terrain wall"),
        ({"move": 1, "sense": 2}, "wall", "terrain wall"),
        ({"move": 0, "sight": 20}, None, "Left out 1 wall"),
        ({"dir": 2}, "wall", "one-way"),
        ({"door": 1}, "door", ""),
        ({"door": 2}, "door", "secret door"),
        ({"door": 1, "ds": 2}, "door", "locked door"),
        ({"door": 1, "sight": 0}, "door", "see-through door"),
    ],
)
def test_walls_are_taken_by_what_they_stop(scene, wall, kind, note):
    level = scene(walls=[{"c": [100, 0, 100, 100]} | wall])
    assert level.space.walls == ((Wall(((1, 0), (1, 1)), kind),) if kind else ())
    assert [note in each for each in level.notes if "picture" not in each] == [True] * bool(note)


def test_walls_that_follow_on_are_joined_and_doors_stay_apart(scene):
    ends = [0, 0, 100, 0], [100, 0, 100, 100], [100, 100, 100, 200], [100, 200, 100, 300], [100, 300, 0, 300]
    kinds = {}, {}, {"door": 1, "ds": 1}, {"door": 1}, {"sight": 0}
    assert set(scene(walls=[{"c": c} | kind for c, kind in zip(ends, kinds, strict=True)]).space.walls) == {
        Wall(((0, 0), (1, 0), (1, 1))),
        Wall(((1, 1), (1, 2)), "door", True),
        Wall(((1, 2), (1, 3)), "door"),
        Wall(((1, 3), (0, 3)), "window"),
    }


def test_old_and_new_lights_are_the_same_lamp(scene):
    old = {"x": 250, "y": 150, "bright": 10, "dim": 20, "tintColor": "#102030"}
    unlit = [
        TORCH | {"hidden": True},
        TORCH | {"x": 5000},
        TORCH | {"config": {"dim": 20, "negative": True}},
        TORCH | {"config": {"dim": 20, "darkness": {"min": 0.5, "max": 1}}},
    ]
    lamps = (Lamp((2, 1), 2, (16, 32, 48)),)
    assert scene(lights=[TORCH, *unlit]).space.lamps == scene(OLD, lights=[old]).space.lamps == lamps
    assert scene(OLD, lights=[old], gridDistance=10).space.lamps[0].radius == 1


@pytest.mark.parametrize(
    ("keys", "light"),
    [
        ({}, "bright"),
        ({"darkness": 0.5}, "dim"),
        ({"environment": {"darknessLevel": 1}}, "dark"),
        ({"environment": {"darknessLevel": 1}, "lights": []}, "dim"),
        ({"darkness": 0, "globalLight": False}, "dark"),
        ({"darkness": 0, "globalLight": False, "tokenVision": False}, "bright"),
        ({"environment": {"darknessLevel": 1, "globalLight": {"enabled": True}}}, "dim"),
        ({"darkness": 0.6, "globalLight": True, "globalLightThreshold": 0.5}, "dark"),
    ],
)
def test_darkness_and_global_light_set_the_levels_light(scene, keys, light):
    assert scene(**{"lights": [TORCH]} | keys).space.ambient == light


def test_tokens_become_sentries_the_start_and_allies(scene):
    new = {"sight": {"enabled": True, "angle": 120, "range": 30}, "light": {"bright": 10, "dim": 20}}
    old = {"vision": True, "sightAngle": 120, "dimSight": 30, "dimLight": 20}
    tokens = [
        {"name": 'Ogg "]]\n', "x": 400, "y": 100, "width": 3, "height": 3, "rotation": 90} | new,
        {"x": 800, "y": 0, "rotation": 225, "disposition": -2} | old,
        {"x": 0, "y": 0, "sight": {"enabled": False, "angle": 360, "range": None}},
        {"x": 0, "y": 0, "disposition": 1},
        {"x": 0, "y": 400, "disposition": 1},
        {"x": 300, "y": 400, "disposition": 0},
        {"x": -300, "y": 0},
    ]
    level = scene(tokens=tokens)
    assert [(s.route[0].at, s.facing, s.cone, s.range, s.lantern) for s in level.sentries] == [
        ((5, 2), "w", 120, 6, 2),
        ((8, 0), "ne", 120, 6, 2),
        ((1, 0), "s", 90, 8, 0),
    ]
    assert (level.start, [ally.at for ally in level.allies]) == ((0, 0), [(0, 4)])
    assert level.sentries[0].name.startswith('Ogg "]]')
    assert "Left out 1 token: neutral." in level.notes


def test_a_token_does_not_start_inside_a_shut_door(scene):
    level = scene(walls=[{"c": [150, 100, 150, 200], "door": 1}], tokens=[{"x": 100, "y": 100}])
    assert level.sentries[0].route[0].at != (1, 1)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Old Cellar.png", {"background": {"src": "worlds/a/old%20cellar.PNG?v=2", "offsetX": 30}}),
        ("cellar.png", OLD | {"shiftX": 30}),
        ("a.png", {"shiftX": 30, "levels": [{"_id": "x", "background": {"src": "../a.webm"}}]}),
    ],
)
def test_the_background_beside_the_file_is_laid_under_its_grid(scene, tmp_path, name, keys):
    picture = Image.new("RGB", (90, 50), "blue")  # Foundry stretches it to the scene's size.
    picture.putpixel((13, 10), (255, 0, 0))  # the corner of cell 1,1, when the grid starts 30 pixels in
    picture.save(tmp_path / name)
    level = scene(**keys | {"walls": [{"c": [100, 0, 100, 100]}]})
    convert_map(tmp_path / "cellar.json", tmp_path / "mine.toml")
    for each in level, load_level(tmp_path / "mine.toml", playable=False):
        assert each.space.walls == (Wall(((1, 0), (1, 1))),)
        assert (each.picture().size, each.picture().getpixel((10, 10))) == ((90, 50), (255, 0, 0))


def test_a_missing_background_is_asked_for_by_name(scene):
    level = scene(background={"src": "maps/deep.webp"})
    assert level.picture is None
    assert "put deep.webp beside" in level.notes[0]


def test_only_the_first_of_several_floors_is_read(scene):
    walls = [{"c": [x * 100, 0, x * 100, 100], "levels": on} for x, on in enumerate([[], ["a"], ["b"]])]
    level = scene(levels=[{"_id": "a"}, {"_id": "b", "name": "Attic"}], initialLevel="b", walls=walls)
    assert [wall.points[0][0] for wall in level.space.walls] == [0, 2]
    assert "'Attic'" in level.notes[0]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"grid": {"type": 2, "size": 100}}, "hexagonal"),
        ({"grid": 0}, "at grid.size"),
        ({"width": 900_000}, "limit is 1024×1024"),
        ({"walls": [{"c": [1, 2, 3]}]}, "at walls.0.c"),
        ({"walls": [0] * 50_001}, "50,000 wall segments"),
        ({"tokens": [{}] * 1001}, "1,000 sentries"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_scene_that_cannot_be_used_says_why(scene, keys, complaint):
    with pytest.raises(FootpadError, match=f"cellar.json: .*{complaint}"):
        scene(**keys)


def label(text, x, y, hidden=True):
    return {"x": x, "y": y, "shape": {"width": 100, "height": 100}, "text": text, "hidden": hidden}


def test_hidden_labels_are_exits_loot_and_bells(scene):
    labels = [label("Exit", 800, 0), label(" loot", 300, 200), label("Bell", 0, 400)]
    scenery = [label("Exit", 0, 0, hidden=False), label("Exit", 5000, 0), label("Trap", 0, 0), {"x": "?"}, 7]
    level = scene(drawings=labels + scenery)
    assert (list(level.exits), list(level.loot), list(level.bells)) == ([(8, 0)], [(3, 2)], [(0, 4)])
    assert "Left out 5 drawings" in " ".join(level.notes)


@pytest.mark.parametrize(
    ("points", "walk"),
    [
        ([0, 0, 200, 0, 200, 200, 0, 0], [(2, 1), (3, 1), (3, 2), (3, 3), (2, 2), (1, 1)]),
        ([0, 0, 100, 0, 100, 100], [(2, 1), (2, 2), (2, 1), (1, 1)]),
        ([0, 0, 100, 0, 9000, 0], [(2, 1), (1, 1)]),
        ([100, 0, 200, 0], [(1, 1)]),
    ],
    ids=["loop", "open", "off the map", "from nobody"],
)
def test_a_hidden_line_from_a_sentry_is_its_patrol(scene, points, walk):
    line = {"x": 150, "y": 150, "shape": {"points": points}, "hidden": True}
    level = scene(tokens=[{"x": 100, "y": 100}], drawings=[line])
    assert [pose.at for pose in level.survey.beats[0].poses] == walk
