import json
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import footpad
from footpad.cli.app import main
from footpad.errors import FootpadError
from footpad.formats.files.framing import Grid
from footpad.formats.importers.plain_picture.lines import find_grid
from footpad.formats.importers.plain_picture.suggest import suggest_grid
from footpad.formats.level.levels import level_from_text, load_level

REAL = Path(__file__).parents[3] / "shared" / "maps"
RED = (255, 0, 0)


def meadow(size=(600, 400)):
    """Blotches, with no lines."""
    blotches = np.random.default_rng(1).integers(40, 220, (37, 53, 3), dtype=np.uint8)
    return Image.fromarray(blotches).resize(size, Image.Resampling.BICUBIC)


def ruled(image, size, offset=(0, 0), ink=(0, 0, 0, 70), width=2):
    pen = ImageDraw.Draw(image, "RGBA")
    for line in range(int(max(image.size) / size) + 1):
        x, y = (round(start + line * size - width / 2) for start in offset)
        pen.rectangle((x, 0, x + width - 1, image.height), ink)
        pen.rectangle((0, y, image.width, y + width - 1), ink)
    return image


def as_jpeg(image, quality):
    image.save(buffer := BytesIO(), "JPEG", quality=quality)
    return Image.open(buffer)


def run(capsys, *words):
    with pytest.raises(SystemExit) as ended:
        main([*map(str, words)])
    printed = capsys.readouterr()
    return ended.value.code, printed.out + printed.err


@pytest.mark.parametrize(
    ("size", "offset", "ink", "width"),
    [
        (50, (0, 0), (0, 0, 0, 70), 2),
        (37.3, (11, 30), (0, 0, 0, 70), 2),
        (64, (20, 5), (255, 255, 255, 90), 2),
        (90, (30, 30), (0, 0, 0, 255), 8),
    ],
)
def test_a_drawn_grid_is_found_with_its_offset(size, offset, ink, width):
    found = find_grid(as_jpeg(ruled(meadow(), size, offset, ink, width), 80))
    assert found.size == pytest.approx(size, abs=0.1)
    assert found.offset == pytest.approx(offset, abs=1)


def test_paving_at_half_a_cell_is_not_taken_for_the_grid():
    image = Image.new("RGB", (800, 600), "tan")
    image.paste(ruled(Image.new("RGB", (500, 300), "grey"), 25, ink=(0, 0, 0, 255)), (100, 100))
    assert find_grid(ruled(image, 50, ink=(0, 0, 0, 30))) == Grid(50)


def test_a_picture_with_no_grid_has_none():
    planks, room = meadow(), meadow()
    for x in range(0, 600, 40):
        ImageDraw.Draw(planks).line((x, 0, x, 400), "black", 2)
    ImageDraw.Draw(room).rectangle((100, 100, 500, 300), outline="black", width=3)
    plain = [meadow(), as_jpeg(meadow(), 15), planks, room, Image.new("RGB", (500, 500)), meadow((9, 900))]
    assert [find_grid(image) for image in plain] == [None] * 6


@pytest.mark.skipif(not REAL.is_dir(), reason="other people's maps are not here")
@pytest.mark.parametrize("name", ["tomb", "red-tower", "headmasters-quarters"])
def test_the_grid_of_a_real_battle_map_is_found_unaided(name):
    file = json.loads((REAL / f"{name}.dd2vtt").read_text())
    picture = Image.open(BytesIO(b64decode(file["image"])))
    assert find_grid(picture) == Grid(file["resolution"]["pixels_per_grid"])


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("crypt_30x20", 20),
        ("Crypt [20 X 30] night", 20),
        ("crypt_600x400_12×8", 50),
        ("crypt-70ppi", 70),
        ("Crypt 140 DPI", 140),
        ("crypt_600x400px", None),
        ("crypt_10x10", None),
        ("crypt 2", None),
    ],
)
def test_the_files_name_suggests_a_grid(name, size):
    found = suggest_grid(Image.new("RGB", (600, 400)), name)
    assert (found and found.grid.size) == size


def test_lines_beat_a_stale_size_in_the_name_but_not_a_count_of_cells():
    stale, counted = (suggest_grid(ruled(meadow(), 50), name) for name in ("a_100ppi", "a_6x4"))
    assert (stale.grid.size, counted.grid.size) == (50, 100)
    assert "name suggests 100" in stale.reason
    assert "lines suggest 50" in counted.reason


@pytest.mark.parametrize(
    ("options", "cells", "red_at"),
    [
        (["--cells", "30X20"], (30, 20), (6, 9)),
        (["--pixels-per-cell", "60"], (10, 7), (2, 3)),
        # 20 pixels are too few for a column at the left, and 40 are enough for a row at the top.
        (["--pixels-per-cell", "50", "--offset", "20,40"], (12, 8), (2, 3.8)),
    ],
)
def test_import_lays_the_picture_under_the_grid_that_is_given(tmp_path, capsys, options, cells, red_at):
    picture = meadow()
    picture.putpixel((120, 180), RED)
    picture.save(tmp_path / "crypt.PNG")
    assert run(capsys, "import", tmp_path / "crypt.PNG", "-o", tmp_path / "a.toml", *options)[0] == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.toml", "crypt.PNG"]
    level = load_level(tmp_path / "a.toml", playable=False)
    floor = level.picture()
    assert (level.space.width, level.space.height) == cells
    assert floor.getpixel([round(red_at[n] * floor.size[n] / cells[n]) for n in (0, 1)]) == RED


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ([], "no grid was found"),
        (["--cells", "thirty"], "such as 30x20"),
        (["--cells", "0x5"], "at least one cell"),
        (["--cells", "99999x99999"], "limit is 1024×1024"),
        (["--cells", "3x2", "--pixels-per-cell", "50"], "takes no size"),
        (["--pixels-per-cell", "nan"], "from 1 to"),
        (["--pixels-per-cell", "50", "--offset", "4"], "such as 12,30"),
    ],
)
def test_import_writes_nothing_without_a_sound_grid(tmp_path, capsys, options, complaint):
    meadow().save(tmp_path / "crypt.jpg")
    code, printed = run(capsys, "import", tmp_path / "crypt.jpg", "-o", tmp_path / "a.toml", *options)
    assert code and complaint in " ".join(printed.split())
    assert not (tmp_path / "a.toml").exists()


def test_json_that_is_none_of_ours_is_told_what_is_read(tmp_path, capsys):
    (tmp_path / "a.json").write_text('{"name": "map_size", "about": {"tilewidth": 3}}')
    code, printed = run(capsys, "import", tmp_path / "a.json", "-o", tmp_path / "a.toml")
    assert code and all(word in printed for word in ("Foundry", "Dungeon", "Universal", "Tiled", "monsters"))


def test_import_takes_a_map_that_is_called_json(tmp_path, capsys):
    (tmp_path / "a.json").write_text('{"rects": [{"x": 0, "y": 0, "w": 2, "h": 1}]}')
    assert run(capsys, "import", tmp_path / "a.json", "-o", tmp_path / "a.toml")[0] == 0
    assert load_level(tmp_path / "a.toml", playable=False).space.rows == ("####", "#..#", "####")


def test_the_api_takes_a_picture_and_its_grid(tmp_path):
    ruled(meadow(), 40).save(path := tmp_path / "a.webp")
    found, given = footpad.load_level(path), footpad.load_level(path, cells=(6, 4))
    assert (found.width, found.height, given.width, given.height) == (15, 10, 6, 4)
    assert "own lines" in found.notes[0]
    for level, grid in (path, {"cells": 6}), (path, {"offset": (1, "a")}), ("gatehouse", {"cells": (6, 4)}):
        with pytest.raises(FootpadError, match=next(iter(grid))):
            footpad.load_level(level, **grid)


def test_a_photograph_is_turned_upright_and_deep_greys_are_kept(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown turned a quarter clockwise
    meadow().save(tmp_path / "photo_100ppi.jpg", exif=exif)
    Image.new("I;16", (200, 200), 100 * 257).save(tmp_path / "scan_100ppi.png")
    photo, scan = (load_level(file, playable=False) for file in sorted(tmp_path.iterdir()))
    assert (photo.space.width, photo.space.height, photo.picture().size) == (4, 6, (400, 600))
    assert scan.picture().getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("tags", [b"not tags", b"MM\0*\0\0\0\x08\0\x05\x01\x12"])
def test_damaged_camera_tags_do_not_spoil_a_picture(tmp_path, tags):
    meadow().save(tmp_path / "a_100ppi.webp", exif=tags)
    assert load_level(tmp_path / "a_100ppi.webp", playable=False).picture().size == (600, 400)


def test_a_picture_box_must_be_a_box_and_costs_no_more_than_a_picture(tmp_path):
    meadow().save(tmp_path / "a.png")
    text = f'map = "@>{"." * 1000}"\npicture = "a.png"\npicture_box = '
    with pytest.raises(FootpadError, match="line 3, picture_box"):
        level_from_text(text + "[2, 0, 1, 1]", folder=tmp_path)
    width, height = level_from_text(text + "[0, 0, 0.01, 0.01]", folder=tmp_path).picture().size
    assert width * height < 26_000_000
