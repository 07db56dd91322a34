"""`footpad sight`: what a cell sees."""

from typing import Annotated

from typer import Argument, Option

from footpad.cli.common import JsonOption, LevelArgument, PluginOption, WallsOption, overrides, print_json
from footpad.cli.map_text import draw_map, parse_cell, show_notes
from footpad.errors import FootpadError, unknown
from footpad.space.cells import DIRECTIONS, LIGHTS

_MARKS = {"none": "o", "half": "h", "three-quarters": "q"}
_STYLES = {"bright": "bold yellow", "dim": "cyan", "dark": "blue"}


def command(
    level: LevelArgument,
    at: Annotated[str, Argument(metavar="X,Y", help="The viewer's cell, counting from 0.")],
    facing: Annotated[str | None, Option(help="n, ne, e, se, s, sw, w or nw. All round if left out.")] = None,
    cone: Annotated[float, Option(metavar="DEG", help="The cone's full width, with --facing.")] = 90,
    reach: Annotated[float, Option("--range", metavar="R", help="How far it sees, in cells.")] = 8,
    walls: WallsOption = None,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what a cell sees, with the cover and light of each cell."""
    from footpad.formats.level.checks import why_not_standable
    from footpad.formats.level.levels import load_level

    viewer = parse_cell(at)
    direction = next((each for each in DIRECTIONS if each == (facing or "n").strip().lower()), None)
    if direction is None:
        raise FootpadError(f"--facing: {unknown('direction', facing or '', DIRECTIONS)}")
    if not 0 <= cone <= 360:
        raise FootpadError(f"--cone {cone:g}: give degrees from 0 to 360.")
    if not reach >= 0:
        raise FootpadError(f"--range {reach:g}: give a number of cells, 0 or more.")
    loaded = load_level(level, overrides(plugins=plugins, walls=walls), playable=False)
    space, doors = loaded.space, loaded.space.doors_at_start
    if complaint := why_not_standable(space, viewer):
        raise FootpadError(f"{level}: {complaint}")

    seen = space.cone(viewer, direction, cone if facing else 360, reach, doors)
    field = space.light_field(doors).tolist()
    light = {(x, y): LIGHTS[field[y][x]] for x, y in seen}
    if as_json:
        cells = [{"at": cell, "cover": cover, "light": light[cell]} for cell, cover in seen.items()]
        print_json({"cells": cells, "notes": loaded.notes})
        return
    show_notes(loaded.notes)
    marks = {
        cell: (_MARKS[cover].upper() if light[cell] == "bright" else _MARKS[cover], _STYLES[light[cell]])
        for cell, cover in seen.items()
    }
    marks |= {cell: (":", _STYLES["dark"]) for cell in seen if light[cell] == "dark"}
    draw_map(space, marks | {viewer: ("V", "bold reverse")})
    print(f"V sees {len(seen)} cells: O in the open, H in half cover, Q in three-quarters cover.")
    print("Capitals are brightly lit, small letters dimly, and : is dark.")
