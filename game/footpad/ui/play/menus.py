"""The dialogs that interrupt play: the pause menu, the result, and saving a replay."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from footpad.formats.files.toml_file import save_atomically
from footpad.formats.replays import SUFFIX, save_replay
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.save_dialog import SaveDialog
from footpad.ui.history.session import Session
from footpad.ui.kit.widgets import Button, KeyButton
from footpad.ui.panels.log_panel import LogLine
from footpad.ui.play.modes import PlayModes
from footpad.ui.play.result import Mission, ResultDialog
from footpad.ui.shell.shell import Shell


def show_result(
    app: Shell,
    button: KeyButton,
    game: Game,
    log: Sequence[LogLine],
    mission: Mission | None,
    no_par: str,
    assisted: bool,
    from_editor: bool = False,
) -> None:
    answers = [*_leaving(app, button, from_editor), button("Rewind", "rewind"), *_sharing(button)]
    if game.result == "escaped" and mission and mission.onward:
        answers.insert(0, Button("Next level", mission.onward, "confirm", on=True))
    app.push(ResultDialog(app, game, log, answers, no_par, assisted))


def show_pause_menu(app: Shell, button: KeyButton, level: Level, modes: PlayModes) -> None:
    answers = [
        Button("Resume", nothing, "back"),
        *_leaving(app, button, modes.from_editor),
        *(
            []
            if modes.from_editor
            else [button("Edit this level", "edit"), button("Open your own map", "open-file")]
        ),
        button("Own view", "own-view", modes.own_view),
        button("Watch", "spectate"),
        button("Will they get in?", "assess"),
        button("Real time", "real-time", modes.real_time),
        *_sharing(button),
        Button("Settings", app.open_settings, "settings"),
        button("Keys", "help"),
    ]
    app.push(Dialog(app, level.name, level.about, answers))


def ask_to_save(app: Shell, session: Session, mission: Mission | None) -> None:
    about = "The run up to now, with its level, rules and creatures."
    save = partial(save_replay, session.as_replay())
    app.push(SaveDialog(app, "Save a replay", about, _name(session, mission), SUFFIX, save))


def ask_to_save_page(app: Shell, session: Session, mission: Mission | None) -> None:
    turns = list(session.history)

    def save(path: Path) -> None:
        from footpad.ui.sharing.replay_page import replay_page  # It brings jinja2, which is slow to import.

        save_atomically(path, replay_page(turns, 0, turns[-1].game.ticks))

    about = "The run up to now, as one file that plays in a browser."
    app.push(SaveDialog(app, "Save a web page", about, _name(session, mission), ".html", save))


def _name(session: Session, mission: Mission | None) -> str:
    return f"{mission.name if mission else 'run'}-{session.game.seed}"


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
