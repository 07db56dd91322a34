import gzip
import json
import struct
import zlib
from base64 import b64encode
from math import hypot
from pathlib import Path

import pytest
import zstandard
from PIL import Image

from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.space.features import Lamp, Wall

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
RED, GREEN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 0)
TILESET = """<tileset {} name="t" tilewidth="8" tileheight="8" columns="4"><image source="tiles.png"/>
  <tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
  <tile id="2" type="Door"/>
  <tile id="3"><objectgroup><object x="0" y="0"><polyline points="0,0 8,0"/></object></objectgroup></tile>
</tileset>"""
INLINE = TILESET.format('firstgid="1"')


@pytest.fixture
def read(tmp_path):
    """Tile 1 has a red pixel near its top right; 2 is solid; 3 is a door; 4 has a wall along its top."""
    tiles = Image.new("RGB", (32, 8), GREEN)
    tiles.putpixel((6, 0), RED)
    tiles.save(tmp_path / "tiles.png")

    def read(body, *walls, head='width="3" height="2"', tileset=INLINE):
        text = f'<map {head} tilewidth="8" tileheight="8">{tileset}{body}</map>'
        (tmp_path / "a.tmx").write_text(text)
        return load_level(tmp_path / "a.tmx", Overrides(walls=walls), playable=False)

    return read


def layer(name, gids, extra=""):
    data = f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    return f'<layer name="{name}" width="3" height="2" {extra}>{data}</layer>'


def packed(compression, compress, raw=None):
    raw = raw or struct.pack("<6I", 1, 0, 0, 0, 1 | ACROSS, 0)
    return (
        f'<data encoding="base64" compression="{compression}">\n {b64encode(compress(raw)).decode()}\n</data>'
    )


@pytest.mark.parametrize(
    "data",
    [
        '<data><tile gid="1"/><tile/><tile/><tile/><tile gid="1"/><tile/></data>',
        '<data encoding="csv">1,0,0,\n0,2147483649,0</data>',
        packed("", bytes),
        packed("zlib", zlib.compress),
        packed("gzip", lambda raw: gzip.compress(raw, mtime=0)),
        packed("zstd", zstandard.compress),
    ],
    ids=["xml", "csv", "base64", "zlib", "gzip", "zstd"],
)
def test_every_layer_encoding_is_read(read, data):
    assert read(f'<layer name="Stone Walls 2" width="3" height="2">{data}</layer>').space.rows == (
        "#..",
        ".#.",
    )


def test_walls_come_from_groups_properties_and_the_flag(read):
    hidden = f'<group name="Collision" visible="0">{layer("x", [1, 0, 0, 0, 0, 0])}</group>'
    body = hidden + layer("Wall shadows", [0, 2, 3, 0, 0, 1]) + layer("Trees", [0, 0, 0, 1, 0, 0])
    assert read(body).space.rows == ("##+", "...")
    assert read(body, "trees").space.rows == (".#+", "#..")
    assert read(body).picture().getpixel((1, 1)) == BLACK
    with pytest.raises(FootpadError, match=r"--walls: unknown layer 'tree'\. Did you mean 'Trees'"):
        read(body, "tree")


def test_a_map_with_no_walls_lists_its_layers(read):
    assert "--walls: Grass." in read(layer("Grass", [1] * 6)).notes[0]


def test_collision_shapes_flip_with_their_tiles(read):
    walls = read(layer("x", [4, 4 | DOWN, 4 | DIAGONAL | ACROSS, 0, 0, 0])).space.walls
    assert walls == (Wall(((0, 0), (1, 0))), Wall(((1, 1), (2, 1))), Wall(((3, 0), (3, 1))))


def test_art_flips_with_its_tiles(read):
    picture = read(layer("x", [1, 1 | ACROSS, 1 | DOWN, 1 | DIAGONAL, 1 | DIAGONAL | ACROSS, 0])).picture()
    red = {(x, y) for x in range(24) for y in range(16) if picture.getpixel((x, y)) == RED}
    assert red == {(6, 0), (8 + 1, 0), (16 + 6, 7), (0, 8 + 6), (8 + 7, 8 + 6)}


def test_an_infinite_map_is_cropped_to_its_tiles(read):
    chunks = '<chunk x="-2" y="-1" width="2" height="1">0,2</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="1">1,0</chunk>'
    start = '<objectgroup><object name="start" x="4" y="4"><point/></object></objectgroup>'
    body = f'<layer name="x" width="9" height="9"><data encoding="csv">{chunks}</data></layer>{start}'
    assert read(body, head='width="9" height="9" infinite="1"').space.rows == ("#.", ".@")


def test_objects_become_sentries_lamps_walls_and_marks(read, tmp_path):
    (tmp_path / "torch.tx").write_text(
        '<template><object type="Torch"><properties><property name="radius" type="int" value="3"/>'
        "</properties></object></template>"
    )
    level = read(
        """<objectgroup offsetx="8">
        <object id="1" name="guard" x="4" y="4"><polyline points="0,0 24,0 24,8"/>
          <properties><property name="creature" value="hound"/></properties></object>
        <object id="2" class="Sentry" x="4" y="28">
          <properties><property name="route" type="object" value="3"/></properties></object>
        <object id="3" x="4" y="28"><polygon points="0,0 8,0 8,8"/></object>
        <object id="4" template="torch.tx" x="20" y="20"/>
        <object id="5" name="player-start" x="-8" y="0" width="8" height="8"/>
        <object id="6" type="exit" gid="1" x="32" y="48" width="8" height="8"/>
        <object id="7" type="wall" x="-8" y="40" width="16" height="8"/>
        <object id="8" type="door" x="31" y="16" width="2" height="8"/>
        <object id="9" name="maggots" x="0" y="0"/></objectgroup>""",
        head='width="6" height="6"',
    )
    assert [([stop.at for stop in s.route], s.mode, s.creature.name.lower()) for s in level.sentries] == [
        ([(1, 0), (4, 0), (4, 1)], "back-and-forth", "hound"),
        ([(1, 3), (2, 3), (2, 4)], "loop", "guard"),
    ]
    assert (level.start, level.exits, level.space.rows[5]) == ((0, 0), {(5, 5)}, "##...>")
    assert (level.space.lamps, level.space.walls) == ((Lamp((3, 2), 3),), (Wall(((5, 2), (5, 3)), "door"),))
    assert level.notes == ("Left out 1 object: no known name or class (maggots).",)


@pytest.mark.usefixtures("read")
def test_a_json_map_finds_an_xml_tileset_and_its_art_in_another_folder(tmp_path):
    (tmp_path / "set.tsx").write_text(TILESET.format(""))
    (tmp_path / "maps").mkdir()
    tiles = {"type": "tilelayer", "name": "x", "width": 2, "height": 1, "data": [5, 6]}
    table = {
        "width": 2,
        "height": 1,
        "tilewidth": 8,
        "tileheight": 8,
        "layers": [{"type": "group", "layers": [tiles]}],
    }
    for name in "a.tmj", "a.json":
        (tmp_path / "maps" / name).write_text(
            json.dumps(table | {"tilesets": [{"firstgid": 5, "source": "../set.tsx"}]})
        )
        level = load_level(tmp_path / "maps" / name, playable=False)
        assert (level.space.rows, level.picture().getpixel((6, 0))) == ((".#",), RED)


def test_missing_art_is_only_noted(read, tmp_path):
    (tmp_path / "tiles.png").unlink()
    level = read(layer("x", [2] * 6))
    assert (level.space.rows, level.picture) == (("###", "###"), None)
    assert "tiles.png" in level.notes[0]


@pytest.mark.parametrize(
    ("body", "options", "complaint"),
    [
        ("", {"head": 'orientation="isometric"'}, "is isometric"),
        ("", {"head": 'orientation="hexagonal"'}, "is hexagonal"),
        ("", {"head": 'width="5000" height="2"'}, "limit is 1024"),
        (
            "",
            {"tileset": '<tileset firstgid="1" source="gone.tsx"/>'},
            "tileset .*gone.tsx: there is no such",
        ),
        ("", {"head": 'width="-1" height="2"'}, "at width"),
        *(
            (
                '<objectgroup><object id="7" name="guard" x="4" y="4"><properties>'
                f'<property name="route" value="{value}"/></properties></object></objectgroup>',
                {},
                "object 7: its property 'route' must be a number",
            )
            for value in ("nan", "inf")
        ),
        ("<layer", {}, "not a whole Tiled map"),
        (layer("x", [1, 1]), {}, "layer 'x' is damaged"),
        (layer("x", [1] * 6), {"tileset": ""}, "tile 1 is in no tileset"),
        (
            f'<layer width="3" height="2">{packed("zlib", zlib.compress, bytes(10**7))}</layer>',
            {},
            "3×2 tiles",
        ),
        (f'<layer width="60000" height="60000">{packed("zlib", zlib.compress)}</layer>', {}, "200 MB"),
        (f'<layer width="3" height="2">{packed("zstd", bytes)}</layer>', {}, "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_map_that_cannot_be_used_says_why(read, body, options, complaint):
    with pytest.raises(FootpadError, match=f"a.tmx: .*{complaint}"):
        read(body, **options)


def test_tileds_own_example_has_its_guards_and_start():
    path = Path(__file__).parents[3] / "shared" / "maps" / "orthogonal-outside.tmx"
    if not path.exists():
        pytest.skip("other people's maps are not here")
    level = load_level(path, playable=False)
    assert (level.start, [len(sentry.route) for sentry in level.sentries]) == ((12, 10), [5, 5])
    assert level.picture().size == (45 * 16, 31 * 16)
    assert len(load_level(path, Overrides(walls=("Fringe",)), playable=False).sentries) == 2


def objects(name, *things, extra=""):
    return f'<objectgroup name="{name}" {extra}>{"".join(things)}</objectgroup>'


def big_tileset(tmp_path, shape, extra="", size=(32, 32)):
    """One red tile, larger than a cell, with a collision shape."""
    Image.new("RGB", size, RED).save(tmp_path / "big.png")
    head = f'firstgid="1" tilewidth="{size[0]}" tileheight="{size[1]}" columns="1" {extra}'
    return f'<tileset {head}><image source="big.png"/><tile id="0">{objects("", shape)}</tile></tileset>'


@pytest.mark.parametrize(
    ("thing", "line"),
    [
        ('gid="4" x="8" y="16"', ((1, 1), (2, 1))),
        ('gid="4" x="0" y="16" width="24" height="4"', ((0, 1.5), (3, 1.5))),
        (f'gid="{4 | DOWN}" x="8" y="12"', ((1, 1.5), (2, 1.5))),
        ('gid="4" x="8" y="0" width="16" height="8" rotation="90"', ((2, 0), (2, 2))),
    ],
)
def test_a_tile_placed_as_an_object_brings_its_collision_shapes(read, thing, line):
    for name in "Props", "Walls":
        space = read(objects(name, f"<object {thing}/>")).space
        assert (space.walls, space.rows) == ((Wall(line),), ("...", "..."))


def test_a_tile_object_whose_shape_covers_cells_fills_them(read, tmp_path):
    tileset = big_tileset(tmp_path, '<object width="32" height="32"/>', 'objectalignment="topleft"')
    thing = '<object gid="1" x="8" y="0" width="16" height="8"/>'
    space = read(objects("Props", thing), tileset=tileset).space
    assert (space.walls, space.rows) == ((), (".##", "..."))


def test_tiles_drawn_at_the_grids_size_fit_their_art_and_walls_to_one_cell(read, tmp_path):
    tileset = big_tileset(tmp_path, '<object width="32" height="32"/>', 'tilerendersize="grid"')
    level = read(layer("Ground", [0, 0, 0, 0, 1, 0]), tileset=tileset)
    assert (level.space.walls, level.space.rows) == ((), ("...", ".#."))
    assert level.picture().getbbox() == (8, 8, 16, 16)


def test_a_fit_that_keeps_its_aspect_is_centred_in_the_cell(read, tmp_path):
    extra, top = 'tilerendersize="grid" fillmode="preserve-aspect-fit"', '<polyline points="0,0 32,0"/>'
    tileset = big_tileset(tmp_path, f"<object>{top}</object>", extra, (32, 16))
    level = read(layer("Ground", [0, 0, 0, 0, 1, 0]), tileset=tileset)
    assert (level.space.walls, level.picture().getbbox()) == (
        (Wall(((1, 1.25), (2, 1.25))),),
        (8, 10, 16, 14),
    )


@pytest.mark.parametrize(("order", "colour"), [("index", RED), ("topdown", GREEN)])
def test_objects_are_drawn_in_the_layers_order(read, order, colour):
    things = '<object gid="2" x="0" y="16" width="16" height="16"/>', '<object gid="1" x="0" y="8"/>'
    assert read(objects("Art", *things, extra=f'draworder="{order}"')).picture().getpixel((6, 0)) == colour


@pytest.mark.parametrize(
    ("mode", "colour"),
    [("multiply", BLACK), ("add", (255, 255, 0)), ("exclusion", (255, 255, 0)), ("color-burn", RED)],
)
def test_a_blend_mode_is_followed_or_noted(read, mode, colour):
    level = read(layer("Ground", [2] * 6) + layer("Shade", [1, 0, 0, 0, 0, 0], f'mode="{mode}"'))
    assert (level.picture().getpixel((6, 0)), level.picture().getpixel((14, 0))) == (colour, GREEN)
    assert any(mode in note for note in level.notes) == (mode == "color-burn")


def test_a_text_label_is_never_a_wall_or_a_sentry(read):
    label = '<object name="{}" x="0" y="0" width="16" height="8"><text>Kitchen</text></object>'
    level = read(objects("Walls", label.format(""), label.format("guard")))
    assert (level.space.rows, level.space.walls, level.sentries) == (("...", "..."), (), ())
    assert "Left out 2 text labels: text is not shown." in level.notes


@pytest.mark.parametrize(
    ("shape", "stops"),
    [
        ("", [(0, 0), (2, 0)]),
        ('<polygon points="0,0 8,0 8,8"/>', [(0, 0), (1, 0), (1, 1)]),
        ("<point/>", [(0, 0)]),
    ],
)
def test_an_objects_own_shape_beats_its_templates(read, tmp_path, shape, stops):
    beat = '<template><object name="guard" width="30"><polyline points="0,0 16,0"/></object></template>'
    (tmp_path / "beat.tx").write_text(beat)
    level = read(objects("Things", f'<object template="beat.tx" x="4" y="4">{shape}</object>'))
    assert [stop.at for stop in level.sentries[0].route] == stops


def test_a_capsule_has_round_ends(read):
    space = read(objects("Walls", '<object x="0" y="0" width="24" height="16"><capsule/></object>')).space
    (wall,) = space.walls
    # Every point is one radius from the line between the centres of its ends, at 1,1 and 2,1.
    assert [hypot(x - min(max(x, 1), 2), y - 1) for x, y in wall.points] == pytest.approx(
        [1] * len(wall.points)
    )
    assert {(0, 1), (3, 1), (1, 0), (2, 2)} <= set(wall.points)


def test_a_collection_of_images_needs_no_tile_size(read, tmp_path):
    Image.new("RGB", (8, 8), RED).save(tmp_path / "one.png")
    tile = '<tile id="0"><image source="one.png" width="8" height="8"/></tile>'
    tileset = f'<tileset firstgid="1" tilewidth="0" tileheight="0" columns="0">{tile}</tileset>'
    level = read(layer("Walls", [0, 1, 0, 0, 0, 2]), tileset=tileset)
    assert (level.space.rows, level.picture().getbbox()) == ((".#.", "..#"), (8, 0, 16, 8))
