"""Editing a level's text, and keeping its file safe."""

import base64
import io
import json
import random
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from footpad.editing import level_edits as edits
from footpad.editing.document import Document
from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.editing.reframing import resize
from footpad.editing.sketch import sketch
from footpad.editing.wall_edits import WallFinder, cut, draw_wall
from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text, load_level, shipped_levels
from footpad.formats.options.overrides import Overrides

YARD = """\
# The yard.
Name = "Yard"  # as the players know it
map = '''
    ########
    #@....>#
    #......#
    #..$...#
    ########
    '''  # north is up
light = "dim"

# He never sleeps.
[[sentry]]
ROUTE = [
    [5, 3],  # the gate
    {at = [2, 2], wait = 2},
]

# [[sentry]] in a comment
[[lamp]]
at = [1, 3]
"""
MAP = 'map = "########\\n#@....>#\\n#......#\\n#..$...#\\n########"\n'
SHAPES = {
    "commented": YARD,
    "inline lists": MAP + "sentry = [{route = [[5, 3]]}, {route = [[4, 2]]}]\nlamp = []\nbells = [[1, 2]]",
    "tables within tables": MAP + '[rules]\nextends = "sentry-removal"\n[[sentry]]\n[[sentry.route]]\n'
    'at = [5, 3]\n[sentry.brain]\nname = "route"\n[rules.sentry-removal]\nlet_it_ride = true\n',
    "parted tables": MAP
    + '[[sentry]]\nroute = [[5, 3]]\n[[lamp]]\nat = [1, 2]\n[sentry.brain]\nname = "route"\n',
    "brackets in text": f"about = '''\n[[wall]]\nmap = 3 '''\nname = \"a # [ \\\" b\"\n{MAP}",
}
DRESSINGS = {
    "plain": lambda data: data,
    "crlf and bom": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "mixed line ends": lambda data: data.replace(b"\n", b"\r\n", 3).rstrip(),
}


def opened(folder, content, name="level.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Document(folder / name)


def battle_map(folder):
    Image.new("RGB", (60, 40), "red").save(picture := io.BytesIO(), "png")
    table = {
        "resolution": {"map_size": {"x": 6, "y": 4}, "pixels_per_grid": 10},
        "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 4}]],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return opened(folder, json.dumps(table), "cave.dd2vtt")


def any_edit(source, rng):
    def cell():
        return rng.randrange(source.size[0]), rng.randrange(source.size[1])

    things = [thing for thing, _ in edits.placed(source)]
    options = [
        lambda: edits.paint(source, [cell(), cell()], rng.choice("#.c*~,+=$>")),
        lambda: edits.put(source, rng.choice(["sentry", "ally", "lamp", "bells", "start"]), cell()),
        lambda: draw_wall(source, cell(), cell(), rng.choice(["wall", "door", "window"])),
        lambda: resize(source, *(max(3, side + rng.randint(-2, 2)) for side in source.size)),
        lambda: source.set(("name",), rng.choice([None, "'''\"\\ é # [x]"])),
        lambda: source.set(("rules",), "sneak-attack"),
    ]
    if things:
        options += [lambda: edits.move(source, rng.choice(things), cell())]
        options += [lambda: edits.remove(source, rng.choice(things))]
    if stops := [thing for thing in things if thing.kind == "sentry"]:
        stop = rng.choice(stops)
        options += [
            lambda: edits.add_waypoint(source, stop, cell()),
            lambda: edits.change_waypoint(source, stop, "wait", rng.choice([None, 3])),
            lambda: source.set(("sentry", stop.number, "brain"), "wander"),
            lambda: source.set(("sentry", stop.number, "cone"), rng.choice([None, 45])),
        ]
    return rng.choice(options)()


@pytest.mark.parametrize("dressing", DRESSINGS)
def test_opening_and_saving_a_shipped_level_changes_no_byte(tmp_path, dressing):
    for path in shipped_levels().values():
        content = DRESSINGS[dressing](path.read_bytes())
        document = opened(tmp_path, content)
        document.save(tmp_path / "copy.toml")
        assert (tmp_path / "copy.toml").read_bytes() == content
        assert document.source.text.rstrip() == path.read_text(encoding="utf-8").rstrip()


@pytest.mark.parametrize("name", [*SHAPES, *shipped_levels()])
def test_edits_then_undos_change_no_byte(tmp_path, name, edit_count=20, seed=0):
    rng = random.Random(f"{name}{seed}")
    content = SHAPES[name].encode() if name in SHAPES else shipped_levels()[name].read_bytes()
    content = rng.choice(list(DRESSINGS.values()))(content)
    document = opened(tmp_path, content)
    comments = [line for line in document.source.text.splitlines() if line.startswith("# ")]
    for _ in range(edit_count * (4 if name in SHAPES else 1)):
        document.apply(any_edit(document.source, rng))
        # What the editor believes is what a fresh reading of the whole text gives.
        assert Source.parse(document.source.text).table == document.source.table
    assert [line for line in document.source.text.splitlines() if line.startswith("# ")] == comments
    sketch(document.source, tmp_path, Overrides())
    edited = document.content()
    assert edited != content
    for _ in range(edit_count * 4):
        document.undo()
    document.save()
    assert document.path.read_bytes() == content
    for _ in range(edit_count * 4):
        document.redo()
    assert document.content() == edited


def test_an_edit_touches_only_its_own_words(tmp_path):
    document = opened(tmp_path, DRESSINGS["crlf and bom"](YARD.encode()))
    source = edits.move(document.source, Thing("sentry", 0, 0), (6, 3)).set(("name",), "Court")
    document.apply(edits.paint(source, [(1, 2)], "*"))
    document.save()
    expected = YARD.replace("[5, 3]", "[6, 3]").replace('"Yard"', '"Court"').replace("#......#", "#*.....#")
    assert document.path.read_bytes() == DRESSINGS["crlf and bom"](expected.encode())


def test_removing_what_was_added_leaves_no_trace():
    source = Source.parse(YARD)
    assert edits.remove(edits.put(source, "sentry", (2, 1)), Thing("sentry", 1)).text == YARD


def test_a_door_drawn_on_a_wall_is_a_way_through():
    walled = draw_wall(Source.parse(MAP), (4, 1), (4, 4), "wall")
    assert not level_from_text(walled.text).space.connected((1, 1), (6, 1))
    with_door = draw_wall(walled, *WallFinder(walled).stretch_at((4.1, 2.6)), "door")
    assert level_from_text(with_door.text).space.connected((1, 1), (6, 1))
    assert tomllib.loads(with_door.text)["wall"] == [
        {"line": [[4, 1], [4, 2]]},
        {"line": [[4, 3], [4, 4]]},
        {"line": [[4, 2], [4, 3]], "kind": "door"},
    ]


def test_a_cut_spares_walls_that_only_cross_or_meet_it():
    source = Source.parse(MAP + "[[wall]]\nline = [[2, 1], [2, 3], [5, 3], [5, 1]]\n")
    assert cut(source, (1, 2), (6, 2)) == source
    assert [wall.line for wall in cut(source, (5, 3), (2, 3)).table.wall] == [
        [(2, 1), (2, 3)],
        [(5, 3), (5, 1)],
    ]


def test_resizing_moves_the_outer_wall_and_drops_what_is_left_outside():
    smaller = resize(Source.parse(YARD), 5, 6)
    assert smaller.drawn.rows == ("#####", "#@..#", "#...#", "#..$#", "#...#", "#####")
    assert (len(smaller.table.sentry), len(smaller.table.lamp)) == (0, 1)
    with pytest.raises(FootpadError, match="limit is 1024"):
        resize(smaller, 5, 2000)


def test_a_half_finished_level_shows_what_holds_and_lists_the_rest():
    text = 'map = "..#.."\n[[sentry]]\nroute = [[9, 9], [0, 0]]\n[[sentry]]\nroute = [[0, 0], [4, 0], [1, 0]]'
    made = sketch(Source.parse(text), Path(), Overrides())
    assert [[stop.at for stop in sentry.route] for sentry in made.level.sentries] == [[(0, 0), (1, 0)]]
    wanted = [
        "place the start",
        "place an exit",
        "sentry 1: 9,9 is off the map",
        "sentry 2: 4,0 is out of reach",
    ]
    assert [
        problem.text[: len(words)] for problem, words in zip(made.problems, wanted, strict=True)
    ] == wanted


def test_a_battle_map_is_saved_under_another_name_with_its_picture(tmp_path):
    document = battle_map(tmp_path)
    original, out = document.path.read_bytes(), tmp_path / "out"
    out.mkdir()
    document.apply(edits.put(document.source, "start", (0, 0)))
    with pytest.raises(FootpadError, match="must end in"):
        document.save()
    document.save(out / "mine.toml")
    document.undo()
    document.save()
    assert (tmp_path / "cave.dd2vtt").read_bytes() == original
    (tmp_path / "cave.dd2vtt").unlink()
    assert load_level(out / "mine.toml", playable=False).picture().getpixel((0, 0)) == (255, 0, 0)


def test_a_shipped_level_is_never_saved_over():
    with pytest.raises(FootpadError, match="comes with Footpad"):
        Document(shipped_levels()["gatehouse"]).save()


def test_a_level_saved_elsewhere_still_finds_its_own_files(tmp_path):
    (tmp_path / "house.toml").write_text('extends = "sneak-attack"')
    (tmp_path / "out").mkdir()
    opened(tmp_path, f'rules = "house.toml"\n{MAP}').save(tmp_path / "out" / "moved.toml")
    assert load_level(tmp_path / "out" / "moved.toml").rules.takedown.name == "sneak-attack"


def test_a_failed_save_loses_nothing_and_leaves_nothing(tmp_path):
    document = battle_map(tmp_path)
    document.apply(edits.put(document.source, "start", (0, 0)))
    (tmp_path / "taken.toml").mkdir()
    with pytest.raises(FootpadError, match="cannot be saved"):
        document.save(tmp_path / "taken.toml")
    assert document.dirty and document.source.table.picture == "cave.dd2vtt"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cave.dd2vtt", "taken.toml"]


def test_a_truncated_map_is_refused_by_name(tmp_path):
    whole = battle_map(tmp_path).path.read_bytes()
    with pytest.raises(FootpadError, match=r"cut\.dd2vtt"):
        opened(tmp_path, whole[:70], "cut.dd2vtt")
