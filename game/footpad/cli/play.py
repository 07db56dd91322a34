"""`footpad play`: opens the window."""

import os
from typing import Annotated

from typer import Argument, Option

from footpad.cli import common
from footpad.errors import FootpadError

LevelArgument = Annotated[
    str | None, Argument(metavar="[LEVEL]", help="A shipped level's name, or a level or map file.")
]
SeedOption = Annotated[int | None, Option("--seed", help="The seed of the dice. Left out, it is a new one.")]
SpectateOption = Annotated[bool, Option("--spectate", help="Watch the sentries, with no intruder.")]


def command(
    level: LevelArgument = None,
    seed: SeedOption = None,
    spectate: SpectateOption = False,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
) -> None:
    """Open the game, at a level or at the menu."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from footpad.editing.document import Document
    from footpad.formats.level.levels import load_level
    from footpad.ui.app import App
    from footpad.ui.editor.scene import edit
    from footpad.ui.menu import MenuScene

    if spectate and level is None:
        raise FootpadError("--spectate needs a level, as in: footpad play gatehouse --spectate")
    overrides = common.overrides(rules, stealth, takedown, settings, plugin, brain, walls)
    loaded = None if level is None else load_level(level, overrides, playable=False)
    unfinished = loaded is not None and not spectate and not (loaded.start and loaded.exits)
    if level and loaded and not spectate and not unfinished:
        loaded = load_level(level, overrides)  # which checks the start and the exit too
    app = App(overrides)
    menu = MenuScene(app, seed)
    app.push(menu)
    if loaded and unfinished:
        edit(app, Document(loaded.file, overrides))
    elif loaded:
        menu.start(loaded, spectate, source=level)
    else:
        menu.welcome()
    app.run()
