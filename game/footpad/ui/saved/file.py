"""A TOML file in the user's folder, read into a model and written back on each change."""

from collections.abc import Callable
from os.path import lexists
from typing import Generic

import tomlkit
from pydantic import BaseModel, ConfigDict

from footpad.errors import FootpadError
from footpad.formats.files.disk import save_atomically
from footpad.formats.files.toml_file import FORMAT, read_toml
from footpad.rules.core.validation import M
from footpad.ui.saved.folder import user_folder


class SavedTable(BaseModel):
    """The contents of a saved file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class SavedFile(Generic[M]):
    """A file in the user's folder, with its contents in `value`.

    A damaged file is reported once through `complain` and never overwritten. Changes are then kept in
    memory only.
    """

    def __init__(self, name: str, model: type[M], complain: Callable[[str], object]) -> None:
        self.path, self.value = user_folder() / name, model()
        self._complain, self._troubled = complain, False
        self._read()

    def change(self, edit: Callable[[M], object]) -> None:
        """Edit the value and save it. The file is read first, since another window may have changed it."""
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
