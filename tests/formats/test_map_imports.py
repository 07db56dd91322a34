import json
import struct
import zlib
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from footpad.errors import FootpadError
from footpad.formats.level.conversion import convert_map
from footpad.formats.level.levels import level_from_text, load_level
from footpad.space.features import Lamp, Wall

REAL = Path(__file__).parents[3] / "shared" / "maps"
needs_real_maps = pytest.mark.skipif(not REAL.is_dir(), reason="other people's maps are not here")


def encoded(kind="PNG", size=(40, 30)):
    buffer = BytesIO()
    Image.new("RGB", size, "blue").save(buffer, kind)
    return buffer.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def battle_map(folder, picture=None, size=(4, 3), **keys):
    """A crop whose corner is at 10,20 in the whole drawing."""
    resolution = {"map_origin": {"x": 10, "y": 20}, "map_size": points(size)[0]}
    path = folder / "crypt.dd2vtt"
    path.write_text(
        json.dumps({"resolution": resolution, "image": b64encode(picture or encoded()).decode()} | keys)
    )
    return path


def look_at(path):
    return load_level(path, playable=False)


def test_a_crop_keeps_its_walls_objects_and_doors_as_drawn(tmp_path):
    level = look_at(
        battle_map(
            tmp_path,
            line_of_sight=[points((12, 20), (12, 21.1)), points((50, 50), (51, 50), (51, 51))],
            objects_line_of_sight=[points((10, 22), (11, 22.25))],
            portals=[
                {"position": {"x": 12, "y": 22}, "bounds": points((12, 21.1), (12, 23)), "closed": False}
            ],
        )
    )
    assert level.space.walls == (
        Wall(((2, 0), (2, 1.1))),
        Wall(((0, 2), (1, 2.25))),
        Wall(((2, 1.1), (2, 3)), "window"),
    )
    assert "Left out 2 wall segments: outside the map." in level.notes


@pytest.mark.parametrize("suffix", [".uvtt", ".df2vtt", ".json"])
def test_a_portal_that_is_not_closed_is_an_open_door_except_from_dungeondraft(tmp_path, suffix):
    path = battle_map(tmp_path, portals=[{"bounds": points((12, 21), (12, 22)), "closed": False}])
    assert look_at(path.rename(path.with_suffix(suffix))).space.walls == (
        Wall(((2, 1), (2, 2)), "door", True),
    )


def test_a_torch_stays_on_its_own_side_of_the_wall_and_keeps_its_colour(tmp_path):
    torch = {"position": {"x": 12.1, "y": 21.5}, "range": 3, "color": "ff102030"}
    wall, night = points((12.2, 20), (12.2, 23)), {"ambient_light": "ff000020"}
    space = look_at(battle_map(tmp_path, lights=[torch], line_of_sight=[wall], environment=night)).space
    assert (space.lamps, space.ambient) == ((Lamp((1, 1), 1.5, (16, 32, 48)),), "dark")


def test_a_map_with_no_lights_is_not_blacked_out(tmp_path):
    assert look_at(battle_map(tmp_path, environment={"ambient_light": "ff000000"})).space.ambient == "dim"
    assert look_at(battle_map(tmp_path, environment=None)).space.ambient == "bright"


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", ".png"), ("JPEG", ".jpg"), ("WEBP", ".webp")])
def test_converting_writes_the_picture_untouched_beside_the_level(tmp_path, kind, suffix):
    source = battle_map(tmp_path, encoded(kind))
    convert_map(source, tmp_path / "mine.toml")
    source.unlink()
    assert (tmp_path / f"mine{suffix}").read_bytes() == encoded(kind)
    assert look_at(tmp_path / "mine.toml").picture().size == (40, 30)


def test_the_text_of_an_imported_map_keeps_its_picture(tmp_path):
    text = load_level(battle_map(tmp_path, size=(2.5, 3)), playable=False).source
    level = level_from_text(text, folder=tmp_path, playable=False)
    assert (level.space.width, level.picture().size) == (3, (48, 30))


def test_converting_never_writes_over_other_work(tmp_path):
    source, target = battle_map(tmp_path), tmp_path / "mine.toml"
    target.write_text("# edits")
    (tmp_path / "mine.png").write_text("another picture")
    with pytest.raises(FootpadError, match="--force"):
        convert_map(source, target)
    assert target.read_text() == "# edits"
    convert_map(source, target, force=True)
    assert (tmp_path / "mine.png").read_text() == "another picture"
    assert 'picture = "mine-2.png"' in target.read_text()


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    source = battle_map(tmp_path)
    (tmp_path / "mine.toml").mkdir()
    with pytest.raises(FootpadError, match="cannot be saved"):
        convert_map(source, tmp_path / "mine.toml", force=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["crypt.dd2vtt", "mine.toml"]


@pytest.mark.parametrize("side", [9_500, 60_000])
def test_a_huge_picture_is_left_out_unopened(tmp_path, side):
    header = b"IHDR" + struct.pack(">II", side, side) + encoded()[24:29]
    huge = encoded()[:12] + header + struct.pack(">I", zlib.crc32(header)) + encoded()[33:]
    level = look_at(battle_map(tmp_path, huge))
    assert level.picture is None
    assert "limit of 80 megapixels" in level.notes[0]


def test_a_picture_cut_short_is_named_when_it_is_needed(tmp_path):
    source = battle_map(tmp_path, encoded(size=(400, 300))[:200])
    with pytest.raises(FootpadError, match="cut short"):
        look_at(source).picture()
    assert "cut short" in convert_map(source, tmp_path / "mine.toml")[0]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.dd2vtt", b'{"resolution": {"map_si', "not a whole Universal VTT map"),
        ("a.uvtt", encoded(), "not a whole Universal VTT map"),
        ("a.df2vtt", b"[]", "not a usable Universal VTT map"),
        ("a.uvtt", b'{"resolution": {"map_size": {"x": 2000, "y": 5}}}', "limit is 1024×1024"),
        ("a.uvtt", b'{"resolution": {"map_size": {"x": NaN, "y": 5}}}', "resolution.map_size.x"),
        ("a.map", b"#@.>#", "not a Moving AI map"),
        ("a.map", b"type octile\nheight 2\nwidth 2\nmap\n..\n", "1 rows, but the height is 2"),
        ("a.map", b"type octile\nheight 2\nwidth 2\nmap\n..\n.", "line 6 has 1 cells"),
        ("a.map", b"type octile\nheight 1\nwidth 2\nmap\n.?\n", "line 5, column 2"),
        ("a.txt", b"\n###\n#x#\n", "line 3: map row 2, column 2"),
        ("a.txt", encoded(), "but a PNG picture"),
        ("a.txt", b"#\xe9#", "not UTF-8"),
        ("a.json", b'{"index": "goblin"}', "not a map that can be imported"),
        ("a.json", b'{"walls": [],\n"grid": 1', "not a whole JSON file .*line 2"),
        ("a.json", encoded("WEBP"), "but a WEBP picture. Rename it to end in .webp"),
        ("a.dd2vtt", b'{"walls": [], "grid": 100}', "but a Foundry VTT scene. Rename it to end in .json"),
        ("a.tmj", b'{"rects": []}', "but a One Page Dungeon"),
        ("a.png", b"%PDF-1.7", "but a PDF"),
        ("a.png", b"Not found", "not a whole PNG, WebP or JPEG"),
        ("a.dd2vtt", b"\n<!DOCTYPE html><html>", "but a web page. Download the file itself"),
        ("a.json", encoded("GIF"), "but a GIF picture. Save it as a PNG"),
        ("a.jpg", encoded(size=(400, 300))[:200], "damaged or cut short"),
        ("a.csv", b"1,2,3", "must end in .dd2vtt"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_truncated_or_mislabelled_file_is_named_once(tmp_path, name, content, complaint):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FootpadError, match=complaint) as caught:
        look_at(tmp_path / name)
    assert str(caught.value).count(str(tmp_path / name)) == 1


def test_moving_ai_and_drawn_maps_are_read_however_they_were_saved(tmp_path):
    (tmp_path / "a.MAP").write_bytes(
        b"\xef\xbb\xbfType octile\r\nwidth 4\r\nHeight 2\r\nmap\r\n.G@O\r\ntsw.\r\n\r\n"
    )
    (tmp_path / "b.txt").write_bytes(b"\xef\xbb\xbf\r\n  #@C>\r\n  #.\r\n")
    assert look_at(tmp_path / "a.MAP").space.rows == ("..##", "#~=.")
    assert load_level(tmp_path / "b.txt").space.rows == ("#@c>", "#.##")


@needs_real_maps
def test_all_the_published_path_lengths_match():
    space = look_at(REAL / "arena.map").space
    cases = [line.split()[4:] for line in (REAL / "arena.map.scen").read_text().splitlines()[1:]]
    assert len(cases) == 160
    for ax, ay, bx, by, length in cases:
        assert space.path((int(ax), int(ay)), (int(bx), int(by))).length == pytest.approx(
            float(length), abs=1e-3
        )


@needs_real_maps
@pytest.mark.parametrize(("name", "doors"), [("tomb", 5), ("red-tower", 4), ("headmasters-quarters", 6)])
def test_every_door_of_a_real_map_is_a_way_through(name, doors):
    space = look_at(REAL / f"{name}.dd2vtt").space
    assert len(space.doors) == doors
    for door in space.doors:
        ways_in = [
            c for c in door.handles for step in space.steps(c).values() if step.through >> door.index & 1
        ]
        (ax, ay), (bx, by) = door.points
        assert {(bx - ax) * (y + 0.5 - ay) > (by - ay) * (x + 0.5 - ax) for x, y in ways_in} == {True, False}
