"""`footpad edit`: opens the level editor."""

import os
from typing import Annotated

from typer import Argument

from footpad.cli import common

LevelArgument = Annotated[
    str | None,
    Argument(metavar="[LEVEL]", help="A shipped level's name, a level or map file, or a new .toml file."),
]


def command(
    level: LevelArgument = None, plugin: common.PluginOption = None, walls: common.WallsOption = None
) -> None:
    """Open the level editor, on a level, a battle map or a blank map."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from footpad.editing.document import Document
    from footpad.formats.level.levels import find_level
    from footpad.ui.app import App
    from footpad.ui.editor.scene import edit
    from footpad.ui.menu import MenuScene

    overrides = common.overrides(plugins=plugin, walls=walls)
    document = Document(None if level is None else find_level(level), overrides)
    app = App(overrides)
    app.push(MenuScene(app))
    edit(app, document)
    app.run()
