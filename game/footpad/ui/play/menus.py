"""The pause menu and the result of the play scene, and what a win adds to the progress."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from footpad.formats.options.overrides import Overrides
from footpad.formats.replays import SUFFIX, save_replay
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.save_dialog import SaveDialog
from footpad.ui.kit.widgets import Button
from footpad.ui.play.result import ResultDialog
from footpad.ui.saved.file import goals_met

if TYPE_CHECKING:
    from footpad.ui.play.scene import PlayScene


def why_no_par(scene: "PlayScene") -> str:
    """Empty for a run that can earn its par."""
    history = scene.session.history
    if any(turn.move and (turn.move.forced or turn.move.reroll) for turn in history):
        return "dice were forced or rerolled"
    if scene.session.rewound:
        return "the run was rewound"
    changed = any(turn.game.level is not scene.level for turn in history)
    return "the rules were changed" if changed or scene.app.overrides != Overrides() else ""


def record_win(scene: "PlayScene") -> None:
    if (mission := scene.mission) and scene.game.result == "escaped":
        earned = [] if why_no_par(scene) else goals_met(scene.game)
        scene.app.progress.change(lambda progress: progress.record(mission.name, earned))


def show_result(scene: "PlayScene") -> None:
    answers = [*scene.ways_out(), scene.key_button("Rewind", "rewind"), *_sharing(scene)]
    if scene.game.result == "escaped" and scene.mission and scene.mission.onward:
        answers.insert(0, Button("Next level", scene.mission.onward, "confirm", on=True))
    scene.app.push(ResultDialog(scene.app, scene.game, scene.log.lines, answers, why_no_par(scene)))


def show_pause_menu(scene: "PlayScene") -> None:
    answers = [
        Button("Resume", nothing, "back"),
        *scene.ways_out(),
        scene.key_button("Own view", "own-view", scene.own_view),
        scene.key_button("Watch", "spectate"),
        scene.key_button("Real time", "real-time", scene.real_time),
        *_sharing(scene),
        Button("Settings", scene.app.open_settings, "settings"),
        scene.key_button("Keys", "help"),
    ]
    scene.app.push(Dialog(scene.app, scene.game.level.name, scene.game.level.about, answers))


def ask_to_save(scene: "PlayScene") -> None:
    name = f"{scene.mission.name if scene.mission else 'run'}-{scene.game.seed}"
    about = f"The run up to now, with its level, rules and creatures. The path starts from {Path.cwd()}."
    save = partial(save_replay, scene.session.as_replay())
    scene.app.push(SaveDialog(scene.app, "Save a replay", about, name, SUFFIX, save))


def _sharing(scene: "PlayScene") -> list[Button]:
    return [scene.key_button("Save replay", "save"), scene.key_button("Compare rules", "compare")]
