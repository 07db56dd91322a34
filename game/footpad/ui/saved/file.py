"""The settings and the progress, which last from one launch to the next. It needs no window."""

from collections.abc import Callable
from os.path import lexists
from typing import Generic, Literal

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, field_validator

from footpad.errors import FootpadError, unknown
from footpad.formats.files.toml_file import FORMAT, read_toml, save_atomically
from footpad.rules.core.validation import M
from footpad.sim.game import Game
from footpad.sim.setup.level import Par
from footpad.ui.kit.keys import BINDINGS, is_key
from footpad.ui.saved.folder import user_folder

TEXT_SCALES = 0.9, 1.3
Goal = Literal["ghost", "no_kills", "ticks"]


class _SavedTable(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class UserSettings(_SavedTable):
    text_scale: float = Field(1.0, ge=TEXT_SCALES[0], le=TEXT_SCALES[1])
    full_screen: bool = False
    mute: bool = False
    show_rolls: bool = True
    keys: dict[str, list[str]] = {}
    """Only the actions that are not on their usual keys."""

    @field_validator("keys")
    @classmethod
    def _real_keys(cls, keys: dict[str, list[str]]) -> dict[str, list[str]]:
        for action, names in keys.items():
            if action not in BINDINGS:
                raise ValueError(unknown("action", action, BINDINGS))
            if wrong := [name for name in names if not is_key(name.lower())]:
                raise ValueError(f"{action}: there is no key {wrong[0][:40]!r}. Write one as in shift+f2")
        return {action: [name.lower() for name in names] for action, names in keys.items()}


class Progress(_SavedTable):
    won: dict[str, list[Goal]] = {}
    """The levels that have been won, each with the par goals that any win has earned."""

    def record(self, level: str, earned: list[Goal]) -> None:
        self.won[level] = sorted({*self.won.get(level, ()), *earned})


def goals(par: Par) -> dict[Goal, str]:
    """Those that a level sets, with their names."""
    names: dict[Goal, str] = {"ghost": "Ghost", "no_kills": "No kills", "ticks": f"{par.ticks} ticks"}
    return {goal: name for goal, name in names.items() if getattr(par, goal)}


def goals_met(game: Game) -> list[Goal]:
    par = game.level.par
    met: dict[Goal, bool] = {
        "ghost": game.ghost,
        "no_kills": not any(sentry.dead for sentry in game.state.sentries),
        "ticks": game.ticks <= (par.ticks or 0),
    }
    return [goal for goal in goals(par) if met[goal] and game.result == "escaped"]


class SavedFile(Generic[M]):
    """A file in the user's folder. While it is damaged it is left alone, and changes last until the end."""

    def __init__(self, name: str, model: type[M], complain: Callable[[str], object]) -> None:
        self.path, self.value = user_folder() / name, model()
        self._complain, self._troubled = complain, False
        self._read()

    def change(self, edit: Callable[[M], object]) -> None:
        """The file is read again first, since another window may have changed it."""
        sound = self._read()
        edit(self.value)
        try:
            if sound:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                save_atomically(self.path, tomlkit.dumps({"format": FORMAT, **self.value.model_dump()}))
        except OSError as error:
            self._trouble(f"{self.path}: cannot be saved: {error.strerror}.")
        except FootpadError as error:
            self._trouble(str(error))

    def _read(self) -> bool:
        try:
            if lexists(self.path):
                self.value = read_toml(self.path).validate(type(self.value))
        except FootpadError as error:
            self._trouble(
                f"{error}\nIt is left as it is. Nothing is saved in it until you mend or delete it."
            )
            return False
        return True

    def _trouble(self, message: str) -> None:
        if not self._troubled:
            self._troubled = True
            self._complain(message)
