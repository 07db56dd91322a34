"""`footpad path`: a shortest path."""

from typing import Annotated

from typer import Argument

from footpad.cli.common import JsonOption, LevelArgument, PluginOption, WallsOption, overrides, print_json
from footpad.cli.map_text import draw_map, parse_cell, show_notes
from footpad.errors import FootpadError
from footpad.space.cells import FEET, toward


def command(
    level: LevelArgument,
    start: Annotated[str, Argument(metavar="X,Y", help="Where from, counting from 0.")],
    goal: Annotated[str, Argument(metavar="X,Y", help="Where to.")],
    walls: WallsOption = None,
    plugins: PluginOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find a shortest path, opening doors and ignoring sentries."""
    from footpad.formats.level.checks import why_not_on_map, why_not_standable
    from footpad.formats.level.levels import load_level

    a, b = parse_cell(start), parse_cell(goal)
    loaded = load_level(level, overrides(plugins=plugins, walls=walls), playable=False)
    space = loaded.space
    if complaint := why_not_on_map(space, a) or why_not_on_map(space, b):
        raise FootpadError(f"{level}: {complaint}")

    path = space.path(a, b)
    obstacle = why_not_standable(space, a) or why_not_standable(space, b)
    why = None if path else obstacle or "No way joins them, even with every door open."
    if as_json:
        print_json(
            {"length": path and path.length, "cells": path and path.cells, "why": why, "notes": loaded.notes}
        )
        return
    show_notes(loaded.notes)
    if path is None:
        print(f"There is no path. {why}")
        return
    marks = dict.fromkeys(path.cells, ("o", "bold yellow"))
    draw_map(space, marks | {a: ("A", "bold reverse"), b: ("B", "bold reverse")})
    print(f"A to B: {path.length:.2f} cells ({FEET * path.length:.0f} feet) in {len(path.cells) - 1} steps:")
    print(" ".join(map(toward, path.cells, path.cells[1:])))
