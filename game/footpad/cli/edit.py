"""`footpad edit`: opens the level editor."""

import os
from dataclasses import replace
from typing import Annotated

from typer import Argument

from footpad.cli import common

LevelArgument = Annotated[
    str | None,
    Argument(
        metavar="[LEVEL]", help="A shipped level's name, a level, map or picture file, or a new .toml file."
    ),
]


def command(
    level: LevelArgument = None,
    plugin: common.PluginOption = None,
    walls: common.WallsOption = None,
    cells: common.CellsOption = None,
    pixels: common.PixelsOption = None,
    offset: common.OffsetOption = None,
) -> None:
    """Open the level editor, on a level, a battle map, a picture or a blank map."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from footpad.editing.document import Document
    from footpad.formats.level.levels import find_level
    from footpad.ui.app import App
    from footpad.ui.editor.scene import edit
    from footpad.ui.menu import MenuScene

    overrides = common.overrides(plugins=plugin, walls=walls)
    grid = common.grid_choice(cells, pixels, offset)
    document = Document(None if level is None else find_level(level), replace(overrides, grid=grid))
    app = App(overrides)
    app.push(MenuScene(app))
    edit(app, document)
    app.run()
