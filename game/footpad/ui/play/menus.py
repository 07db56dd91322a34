"""The dialogs that interrupt play: the pause menu, the result, and saving a replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from footpad.formats.files.disk import save_atomically
from footpad.formats.replays import SUFFIX, save_replay
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.save_dialog import ask_where_to_save
from footpad.ui.history.session import Session
from footpad.ui.kit.widgets import Button, KeyButton
from footpad.ui.panels.log_panel import LogLine
from footpad.ui.play.modes import PlayModes
from footpad.ui.play.result import Mission, ResultDialog
from footpad.ui.saved.progress import about_stars
from footpad.ui.shell.shell import Shell


def show_result(
    app: Shell,
    button: KeyButton,
    game: Game,
    log: Sequence[LogLine],
    mission: Mission | None,
    no_par: str,
    assisted: bool,
    modes: PlayModes,
) -> None:
    answers = [*_leaving(app, button, modes.from_editor), button("Rewind", "rewind")]
    if game.result == "escaped" and mission and mission.onward:
        answers.insert(0, Button("Next level", mission.onward, "confirm", on=True))
    shown = _shows_tools(mission, modes)
    _push(app, ResultDialog(app, game, log, answers, no_par, assisted, shown), _sharing(button), shown)


def show_pause_menu(
    app: Shell, button: KeyButton, level: Level, mission: Mission | None, modes: PlayModes
) -> None:
    shown = _shows_tools(mission, modes)
    answers = [
        Button("Resume", nothing, "back"),
        *_leaving(app, button, modes.from_editor),
        *[button("Open your own map", "open-file")] * (not modes.from_editor),
        Button("Settings", app.open_settings, "settings"),
        button("Help", "help"),
        *[button("All controls", "tools", shown)] * bool(mission and mission.controls),
    ]
    tools = [
        *[button("Edit this level", "edit")] * (not modes.from_editor),
        button("Own view", "own-view", modes.own_view),
        button("Watch", "spectate"),
        button("Will they get in?", "assess"),
        button("Real time", "real-time", modes.real_time),
        *_sharing(button),
    ]
    text = "\n\n".join(filter(None, (level.about, about_stars(level.par))))
    _push(app, Dialog(app, level.name, text, answers), tools, shown)


def _shows_tools(mission: Mission | None, modes: PlayModes) -> bool:
    return modes.all_controls or not (mission and mission.controls)


def _push(app: Shell, dialog: Dialog, tools: list[Button], shown: bool) -> None:
    """The designer's tools have their keys even where they have no buttons."""
    if shown:
        dialog.answers += tools
    else:
        dialog.unlisted = tools
    app.toast("")
    app.push(dialog)


def ask_to_save(app: Shell, session: Session, mission: Mission | None) -> None:
    about = "The run up to now, with its level, rules and creatures."
    save = partial(save_replay, session.as_replay())
    ask_where_to_save(app, "Save a replay", about, _suggested(session, mission, SUFFIX), save)


def ask_to_save_page(app: Shell, session: Session, mission: Mission | None) -> None:
    turns = list(session.history)

    def save(path: Path) -> None:
        from footpad.ui.sharing.replay_page import replay_page  # It brings jinja2, which is slow to import.

        save_atomically(path, replay_page(turns, 0, turns[-1].game.ticks))

    about = "The run up to now, as one file that plays in a browser."
    ask_where_to_save(app, "Save a web page", about, _suggested(session, mission, ".html"), save)


def _suggested(session: Session, mission: Mission | None, suffix: str) -> Path:
    return Path(f"{mission.name if mission else 'run'}-{session.game.seed}{suffix}")


def _leaving(app: Shell, button: KeyButton, from_editor: bool) -> list[Button]:
    return [
        button("Restart", "restart"),
        button("Restart with new dice", "reseed"),
        button("Back to the editor", "edit") if from_editor else Button("Levels", app.pop, "levels"),
    ]


def _sharing(button: KeyButton) -> list[Button]:
    return [
        button("Save replay", "save"),
        button("Save web page", "export"),
        button("Compare rules", "compare"),
    ]
