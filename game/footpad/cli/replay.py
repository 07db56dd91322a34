"""`footpad replay`: opens a saved run in the window."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from footpad.cli import common


def command(
    file: Annotated[Path, Argument(metavar="FILE", help="A replay, saved in the window or by run --save.")],
    plugin: common.PluginOption = None,
) -> None:
    """Watch a replay, with a timeline."""
    from footpad.formats.replays import load_replay
    from footpad.sim.replay.playback import play_back
    from footpad.ui.app import App
    from footpad.ui.menu import MenuScene
    from footpad.ui.playback.replay_scene import ReplayScene

    overrides = common.overrides(plugins=plugin)
    playback = play_back(load_replay(file))
    app = App(overrides)
    app.push(MenuScene(app))
    app.push(ReplayScene(app, playback))
    app.run()
