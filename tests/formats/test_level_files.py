import pickle
from textwrap import indent

import pytest
from PIL import Image

from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text, load_level, shipped_levels
from footpad.formats.options.overrides import Overrides
from footpad.sim.minds.beat import Waypoint
from footpad.sim.setup.level import Par
from footpad.space.features import Lamp, Wall

ROOM = "#######\n#@.c.$#\n#.#+#.#\n#....>#\n#######\n"
FULL = f"""\
name = "Room"
light = "dim"
items = ["smoke"]
bells = [[2, 3]]
par = {{ghost = true, ticks = 30}}
map = '''
{ROOM}'''

[[sentry]]
creature = "hound"
route = [[1, 3], {{at = [4, 3], wait = 4, face = "w"}}]
mode = "back-and-forth"
pocket = "loot"

[[ally]]
at = [2, 1]

[[lamp]]
at = [4, 1]
radius = 1.5
colour = "#ff8000"

[[wall]]
line = [[5, 1], [5, 1.75]]
kind = "door"
open = true

[[prompt]]
text = "Go"
when = "near"
at = [1, 2]
"""


def drawn(picture, rest="", **options):
    return level_from_text(f"map = '''\n{picture}'''\n{rest}", **options)


def test_every_key_arrives():
    level = level_from_text(FULL)
    sentry = level.sentries[0]
    assert (level.name, level.start, level.exits, level.loot) == ("Room", (1, 1), {(5, 3)}, ((5, 1),))
    assert (level.items, level.bells, level.par) == (("smoke",), ((2, 3),), Par(ghost=True, ticks=30))
    assert sentry.route == (Waypoint((1, 3)), Waypoint((4, 3), 4, "w"))
    assert (sentry.creature.name.lower(), sentry.mode, sentry.pocket) == ("hound", "back-and-forth", "loot")
    assert level.space.lamps == (Lamp((4, 1), 1.5, (255, 128, 0)),)
    assert level.space.walls == (Wall(((5, 1), (5, 1.75)), "door", True),)
    assert (level.space.doors_at_start, level.allies[0].at, level.prompts[0].at) == (0b10, (2, 1), (1, 2))
    assert level.source == FULL


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FULL.replace("\n", "\r\n"),
        indent(FULL, "    "),
        indent(FULL, "\t"),
        FULL.replace("#\n", "#   \n"),
        FULL.replace("'''\n#", "'''\n\n\n#"),
        FULL.replace("#@.c.$#", "#@.c.$"),
        FULL.upper().replace("TRUE", "true"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    (tmp_path / "room.toml").write_bytes(saved.encode())
    level = load_level(tmp_path / "room.toml")
    assert (level.space.rows, level.space.ambient) == (tuple(ROOM.split()), "dim")
    assert level.sentries[0].route[1] == Waypoint((4, 3), 4, "w")


def test_blanks_round_a_walled_shape_are_the_outside():
    assert drawn("  ##\n #@.#\n#...>#\n ####\n").space.rows == ("######", "##@.##", "#...>#", "######")


@pytest.mark.parametrize(
    ("picture", "complaint"),
    [
        ("#####\n #@.>#\n#####\n", "line 3: map row 2, column 1 .*Indent every row alike"),
        ("######\n  #@.>#\n#....#\n######\n", "line 3: map row 2.*Indent"),
        ("#####\n#@ >#\n#####\n", r"line 3: map row 2, column 3 \(cell 2,1\).*Write '.' or '#'"),
        ("\n@.>\n\n...\n", "line 4: map row 2.*blank row"),
        ("@.>\n.x.\n", "line 3: map row 2, column 2 .*unknown character 'x'. Use # wall"),
        ("@\t>\n", "tab"),
        ("@.@>\n", "column 3 .*second start"),
        ("..>\n", "line 1, map: there is no start. Put '@'"),
        ("@..\n", "no exit"),
        ("\n", "empty"),
        ("@>" + "." * 1023, "1025×1 cells, and the limit is 1024×1024"),
        ("@>\n" + ".\n" * 1024, "limit is 1024×1024"),
    ],
)
def test_a_bad_map_gets_its_place_and_cure(picture, complaint):
    with pytest.raises(FootpadError, match=f"^level.*{complaint}"):
        drawn(picture)


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ("[[sentry]]\nroute = [[1, 0], [3, 0]]", r"line 5, sentry\[1\].route\[2\]: 3,0 is in a wall.*2,0"),
        ("[[sentry]]\nroute = [[1, 0], [4, 0]]", "line 5.*4,0 is out of reach from 1,0"),
        ("[[sentry]]\nroute = [[0, 7]]", "off the map.* to 4,0"),
        ("[[sentry]]\nroute = [[0, 0]]", "where the player is"),
        ("[[sentry]]\nroute = [1, 0]", r"such as \[\[1, 0\]\]"),
        ("[[sentry]]\nroute = []", "list of cells"),
        ("[[sentry]]\nroute = [[1.5, 0]]", "two whole numbers"),
        ("[[sentry]]\nroute = [{at = [1, 0], wiat = 2}]", "line 5.*Did you mean 'wait'"),
        ("[[sentry]]\nroute = [[1, 0]]\ncreature = 'gaurd'", "line 6.*Did you mean 'guard'"),
        ("[[sentry]]\nroute = [[1, 0]]\nbrain = 'rout'", "line 6.*Did you mean 'route'"),
        ("[[sentry]]\nroute = [[1, 0]]\nrange = nan", "line 6"),
        ("[cast]\nid = 'imp'", r"write \[\[cast\]\]"),
        ("[sentry]\nroute = [[1, 0]]", r"write \[\[sentry\]\]"),
        ("[[sentry]]\nroute = [[1, 0]]\n" * 1001, "limit of 1,000"),
        ("[[wall]]\n" * 50_001, "more than 50,000 wall segments"),
        (f"[[wall]]\nline = {[[0, 0]] * 50_002}", "more than 50,000 wall segments"),
        ("[[lamp]]\nat = [3, 0]", "line 5.*in a wall"),
        ("[[wall]]\nline = [[1, 0]]", "at least two points"),
        ("[[wall]]\nline = [[1, 0], [1, 1e300]]", "within 100,000 cells"),
        ("[[wall]]\nline = [[0, 0], [1, 1]]", "thin wall runs through"),
        ("[[wall]]\nline = [[1, 0], [1, 1]]\nopen = true", "only a door"),
        ("ligth = 'dim'", "line 4.*Did you mean 'light'"),
        ("rules = 'silent'", "line 4, rules: unknown ruleset"),
        ("picture = 'gone.png'", "line 4, picture: there is no file"),
        ("format = 2", "format 2 is newer"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_key_gets_its_place_and_cure(tmp_path, rest, complaint):
    with pytest.raises(FootpadError, match=f"^level.*{complaint}"):
        drawn("@.>#.\n", rest, folder=tmp_path)


def test_a_map_with_no_start_is_enough_to_look_at():
    assert drawn("...\n", playable=False).start is None


def test_creatures_and_rules_may_be_files_beside_the_level_or_tables(tmp_path):
    (tmp_path / "cat.toml").write_text("name = 'Cat'")
    rest = "player = 'cat.toml'\nrules = {extends = 'sneak-attack'}\n"
    level = drawn("@.>\n", rest + "[[sentry]]\nroute = [[1, 0]]\ncreature = {name = 'Dog'}", folder=tmp_path)
    assert (level.player.name, level.sentries[0].creature.name) == ("Cat", "Dog")
    assert level.rules.as_table()["takedown"] == "sneak-attack"


def test_settings_change_the_player_and_every_sentry():
    flags = Overrides(settings=("attacker.name=Ann", "target.name=Bob"))
    level = drawn("@..>\n", "[[sentry]]\nroute = [[1, 0]]\n[[sentry]]\nroute = [[2, 0]]", overrides=flags)
    assert [level.player.name, *(s.creature.name for s in level.sentries)] == ["Ann", "Bob", "Bob"]


def test_a_picture_is_loaded_on_demand_even_in_another_process(tmp_path):
    Image.new("RGB", (6, 2), "red").save(tmp_path / "floor.png")
    level = level_from_text("picture = 'floor.png'\nmap = '@.>'", folder=tmp_path)
    assert pickle.loads(pickle.dumps(level.picture))().getpixel((0, 0)) == (255, 0, 0)


def test_shipped_levels_load_by_name():
    for name, path in shipped_levels().items():
        level = load_level(name.upper(), playable=path.parent.name != "bench")
        assert level.source == path.read_text(encoding="utf-8")
    with pytest.raises(FootpadError, match="unknown level 'nowhere'"):
        load_level("nowhere")
