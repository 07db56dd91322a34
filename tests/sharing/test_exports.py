"""Levels out to Universal VTT and Foundry, and back in."""

import json
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from footpad.cli.app import main
from footpad.formats.level.levels import load_level, shipped_levels
from footpad.ui.sharing.export import export
from scenes import level

MAPS = Path(__file__).parents[3] / "shared" / "maps"
SHARED = ["headmasters-quarters.dd2vtt", "one-page-dungeon.json", "arena.map"]
ROOMS = "#########\n#@.#.1..#\n#..+....#\n#..#....#\n#..=..$>#\n#########"
AJAR = [{"line": [[6, 1], [6, 3]], "kind": "door", "open": True}]


def there_and_back(original, path):
    notes = " ".join(export(original, path))
    return load_level(path, playable=False), notes


def floor_cells(space):
    return [(x, y) for y in range(space.height) for x in range(space.width) if space.can_stand((x, y))]


def steps(space, cells):
    """Where each step leads, and whether it needs a door open."""
    return {cell: {way: (s.to, bool(s.doors)) for way, s in space.steps(cell).items()} for cell in cells}


def views(space, cells, among, doors):
    return {cell: among.intersection(space.view(cell, 10, doors)) for cell in cells}


def differences(before, after):
    cells = floor_cells(before)
    among = set(cells).difference(*(door.blocks for door in before.doors))
    viewers = sorted(among)[:: max(1, len(among) // 25)]
    every = (1 << len(before.doors)) - 1, (1 << len(after.doors)) - 1
    same = {
        "steps": steps(before, cells) == steps(after, cells),
        "sight": all(
            views(before, viewers, among, then) == views(after, viewers, among, now)
            for then, now in ((before.doors_at_start, after.doors_at_start), every)
        ),
    }
    return {what for what, agrees in same.items() if not agrees}


@pytest.fixture
def quick_floors(monkeypatch):
    monkeypatch.setattr("footpad.ui.sharing.floor._LONGEST_SIDE", 256)


@pytest.mark.parametrize("name", [*shipped_levels(), *SHARED])
def test_walls_come_back_the_same_or_the_export_says_why_not(name, tmp_path, quick_floors):
    if name in SHARED and not (MAPS / name).exists():
        pytest.skip("the shared maps are absent")
    original = load_level(MAPS / name if name in SHARED else name, playable=False)
    for suffix in (".json", ".dd2vtt", ".uvtt"):
        back, notes = there_and_back(original, tmp_path / f"out{suffix}")
        excuses = {
            "steps": ("can be walked through", "do not stop steps", "no wall at one end"),
            "sight": ("no wall at one end", "as a .dd2vtt file has none"),
        }
        for what in differences(original.space, back.space):
            assert any(excuse in notes for excuse in excuses[what]), (suffix, what)


@pytest.mark.parametrize(("suffix", "lost"), [(".json", set()), (".dd2vtt", {"sight"}), (".uvtt", {"steps"})])
def test_each_format_loses_just_what_it_says(suffix, lost, tmp_path):
    original = level(ROOMS, "w", wall=AJAR)
    back, notes = there_and_back(original, tmp_path / f"out{suffix}")
    assert differences(original.space, back.space) == lost
    assert ("Shut 1 open door" in notes, "Windows became" in notes) == ("sight" in lost, "steps" in lost)


def test_a_door_that_stands_free_is_named(tmp_path):
    original = level(".....\n.@+..\n....>")
    back, notes = there_and_back(original, tmp_path / "out.json")
    assert differences(original.space, back.space) == {"sight"} and "at 2,1" in notes


def test_a_wall_at_any_angle_keeps_its_ends_to_the_256th(tmp_path):
    points = [(1 + 3 / 256, 0.25), (3.5, 2 + 101 / 256)]
    back, _ = there_and_back(level("@....\n.....\n....>", wall=[{"line": points}]), tmp_path / "out.json")
    assert [pytest.approx(point, abs=1e-6) for point in points] == list(back.space.walls[0].points)


def test_a_scene_has_tokens_with_their_cones_patrols_and_lights(tmp_path):
    walker = {"route": [[5, 1], [7, 1], [7, 2]], "cone": 60, "range": 6, "name": "<b>Ann</b>", "lantern": 1}
    lamp = {"at": [5, 3], "radius": 2, "colour": "#ff0000"}
    original = level(ROOMS, walker, light="dark", lamp=[lamp])
    back, _ = there_and_back(original, tmp_path / "my keep.json")
    scene = json.loads((tmp_path / "my keep.json").read_text())
    size, token, patrol = scene["grid"]["size"], scene["tokens"][1], scene["drawings"][0]
    # Foundry's unturned token faces south, and turns clockwise. This one sets off east.
    assert (token["name"], token["x"], token["y"], token["rotation"]) == ("<b>Ann</b>", 5 * size, size, 270)
    assert token["sight"] == {"enabled": True, "range": 30, "angle": 60}
    assert (patrol["x"], patrol["y"], patrol["hidden"]) == (5.5 * size, 1.5 * size, True)
    assert patrol["shape"]["points"][:6] == [0, 0, 2 * size, 0, 2 * size, size]
    assert scene["background"]["src"] == "my%20keep.webp" and back.picture().size == (9 * 70, 6 * 70)
    assert (back.start, back.space.ambient, back.space.lamps) == ((1, 1), "dark", original.space.lamps)
    assert [(s.cone, s.range, s.facing, s.lantern) for s in back.sentries] == [(60, 6, "e", 1)]


@pytest.mark.parametrize("light", ["dark", "dim", "bright"])
@pytest.mark.parametrize("suffix", [".json", ".uvtt"])
def test_the_light_comes_back(light, suffix, tmp_path):
    original = level("@..>", light=light, lamp=[{"at": [1, 0], "radius": 1.5, "colour": "#0080ff"}])
    back, _ = there_and_back(original, tmp_path / f"out{suffix}")
    assert (back.space.ambient, back.space.lamps) == (light, original.space.lamps)


def run(*words):
    with pytest.raises(SystemExit) as ending:
        main([str(word) for word in words])
    return ending.value.code


def test_a_levels_own_picture_goes_with_it(tmp_path):
    Image.new("RGB", (160, 40), (200, 30, 30)).save(tmp_path / "floor.png")
    (tmp_path / "a.toml").write_text('picture = "floor.png"\nmap = "@..>"')
    assert run("export", tmp_path / "a.toml", "-o", tmp_path / "a.UVTT") == 0
    table = json.loads((tmp_path / "a.UVTT").read_text())
    image = Image.open(BytesIO(b64decode(table["image"])))
    assert (image.size, table["resolution"]["pixels_per_grid"]) == ((160, 40), 40)
    assert image.getpixel((80, 20)) == pytest.approx((200, 30, 30), abs=6)


def test_it_replaces_its_own_export_but_never_its_input_or_another_programs_map(tmp_path, capsys):
    ours, theirs = tmp_path / "ours.dd2vtt", tmp_path / "theirs.dd2vtt"
    theirs.write_text('{"resolution": {"map_size": {"x": 2, "y": 2}}}')
    assert [run("export", "01-cones", "-o", ours) for _ in range(2)] == [0, 0]
    assert run("export", ours, "-o", ours, "--force") == run("export", "01-cones", "-o", theirs) == 2
    assert "one of the inputs" in (complaints := capsys.readouterr().err) and "--force" in complaints
    assert len(theirs.read_text()) < 50 and run("export", "01-cones", "-o", theirs, "--force") == 0


def test_an_unknown_ending_is_refused_with_the_known_ones(tmp_path, capsys):
    assert run("export", "01-cones", "-o", tmp_path / "a.docx") == 2
    assert ".dd2vtt" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_pdf_from_another_program_is_replaced_only_by_force(tmp_path):
    (book := tmp_path / "adventure.pdf").write_bytes(b"%PDF-1.4 a book")
    assert run("export", "01-cones", "-o", book) == 2 and book.read_bytes() == b"%PDF-1.4 a book"
    assert run("export", "01-cones", "-o", book, "--force") == run("export", "01-cones", "-o", book) == 0


def test_a_heist_keeps_its_locks_in_foundry_and_says_what_is_lost(tmp_path):
    late = {"lamp": [{"at": [1, 3], "rung": 1}], "rung": [{}], "lock": [{"at": [3, 2]}]}
    heist = level(ROOMS, {"rung": 1}, optional=[[2, 3]], **late)
    notes = " ".join(export(heist, tmp_path / "heist.json"))
    scene = json.loads((tmp_path / "heist.json").read_text())
    assert [wall["ds"] for wall in scene["walls"] if wall["door"]] == [2]  # Foundry's "locked"
    assert len(scene["tokens"]) == 1 and not scene["lights"] and "no alarm ladder" in notes
    assert [each["text"] for each in scene["drawings"]] == ["Loot", "Optional loot", "Exit"]
    assert "1 locked door can be opened" in " ".join(export(heist, tmp_path / "heist.uvtt"))
