"""Saving a document, asking before work is lost, recovery after a crash, and reloading a changed file."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from os.path import exists
from pathlib import Path

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.files.disk import read_text, save_atomically
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.open_dialog import remember_file
from footpad.ui.dialogs.save_dialog import ask_to_replace, ask_where_to_save
from footpad.ui.kit.widgets import Button, Command
from footpad.ui.saved.folder import user_folder
from footpad.ui.shell.shell import Shell

_POLL_SECONDS = 0.5


def suggested_file(document: Document, suffix: str) -> Path:
    return document.save_folder / f"{document.path.stem if document.path else 'my-level'}{suffix}"


class _LiveDialog(Dialog):
    """A dialog that calls `meanwhile` on each frame, so that the map behind it goes on loading."""

    meanwhile: Callable[[float], None]

    def update(self, seconds: float) -> None:
        self.meanwhile(seconds)


class DocumentFiles:
    def __init__(self, app: Shell, document: Document) -> None:
        self._app, self._document = app, document
        self._backed_up: Source | None = None
        self._offered = self._warned = self._clash = self._discarded = False
        self._waited = 0.0

    def update(self, seconds: float, busy: bool) -> None:
        """Now and then, back up and check the file for changes, unless the user is `busy` with a drag."""
        self._waited += seconds
        if self._waited >= _POLL_SECONDS and not busy:
            self._waited = 0
            self.back_up()
            self._follow()

    def save(self, then: Command = nothing) -> None:
        document = self._document

        def write() -> None:
            self._write(None)
            then()

        if not document.has_own_file:
            self.save_as(then)
        elif self._clash or document.trouble or document.changed_on_disk:
            assert document.path
            why = "It was changed outside the editor."
            ask_to_replace(self._app, document.path, why, write, lambda: self.save_as(then))
        else:
            write()

    def save_as(self, then: Command = nothing) -> None:
        document = self._document
        text = "The level is saved as a file of your own"
        text += ", with its picture beside it." if document.source.table.picture else "."
        suggested = suggested_file(document, ".toml")
        ask_where_to_save(self._app, "Save as", text, suggested, self._write, lambda _: then())

    def guard(self, then: Command) -> None:
        """Run a command that would lose unsaved work. If there is any, first ask whether to save it."""

        def discard() -> None:
            self._discarded = True
            self._forget()
            then()

        if not self._document.dirty:
            then()
            return
        self.back_up()  # The system may be shutting down, and not wait for an answer.
        answers = [
            Button("Save", lambda: self.save(then), "confirm"),
            Button("Discard", discard, "no"),
            Button("Keep editing", nothing, "back"),
        ]
        self._app.push(
            Dialog(self._app, "Save your changes?", f"{self._document.name} is not saved.", answers)
        )

    def back_up(self) -> None:
        """Keep unsaved work where it will be found after a crash."""
        source = self._document.source if self._document.dirty else None
        if source is self._backed_up or self._discarded:
            return
        if source is None:
            self._forget()
            return
        self._backed_up = source
        with suppress(OSError):  # Saving will say what is wrong.
            self._backup.parent.mkdir(parents=True, exist_ok=True)
        try:
            save_atomically(self._backup, source.text)
        except FootpadError as error:
            if not self._warned:
                self._app.toast(f"Save often: no recovery copy can be kept. {error}")
            self._warned = True

    @property
    def _backup(self) -> Path:
        path = self._document.path
        name = sha256(bytes(path.resolve())).hexdigest()[:16] if path else "untitled"
        return user_folder() / "recovery" / f"{name}.toml"

    def _forget(self, backup: Path | None = None) -> None:
        self._backed_up = None
        with suppress(OSError):
            (backup or self._backup).unlink()

    def recover(self, meanwhile: Callable[[float], None]) -> bool:
        """Restore unsaved work that a crash left, once the document has loaded. True if there was any."""

        def discard() -> None:
            self._document.undo()
            self._forget()

        if self._offered or not self._document.loaded:
            return False
        self._offered = True
        if not exists(self._backup):  # noqa: PTH110
            return False
        source = Source.parse(read_text(self._backup), str(self._backup))
        if source.text == self._document.source.text:
            self._forget()
            return False
        self._document.apply(source)
        self._backed_up = source
        text = "The editor closed last time with changes that were not saved. They are back."
        answers = [Button("Keep them", nothing, "confirm"), Button("Discard them", discard, "no")]
        dialog = _LiveDialog(self._app, "Work recovered", text, answers)
        dialog.meanwhile = meanwhile
        self._app.push(dialog)
        return True

    def _follow(self) -> None:
        document = self._document
        if not document.changed_on_disk:
            return
        mine, unsaved = document.source, document.dirty
        document.reload()
        if document.trouble or document.source == mine:
            return
        if not unsaved:
            self._app.toast("Reloaded, because the file changed")
            return
        # Until the user chooses, their own work stays in the editor and in the recovery copy.
        document.undo()
        self._clash = True

        def take_theirs() -> None:
            document.redo()
            self._clash = False

        text = "It was changed outside the editor, and you have unsaved changes here. "
        text += "If you load it, Undo brings yours back."
        answers = [Button("Load the file", take_theirs, "confirm"), Button("Keep mine", nothing, "back")]
        self._app.push(Dialog(self._app, "The file has changed", text, answers))

    def _write(self, target: Path | None) -> None:
        backup = self._backup
        self._document.save(target)
        self._clash = False
        self._forget(backup)
        remember_file(self._app, self._document.path)
        self._app.toast(f"Saved {self._document.path}")
