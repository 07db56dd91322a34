"""Asks for the path of a level or a battle map, and opens it."""

from footpad.editing.document import stamp_of
from footpad.errors import FootpadError
from footpad.formats.level.levels import find_level
from footpad.ui.dialogs.text_dialog import TextDialog, typed_path
from footpad.ui.shell.shell import Shell


def ask_to_open(app: Shell) -> None:
    """For those who would rather type a file's name than drop it on the window."""

    def accept(text: str) -> None:
        path = find_level(str(typed_path(text)))
        if stamp_of(path) is None:
            raise FootpadError(f"there is no file {path.absolute()}.")
        app.soon(lambda: app.open_map(path))

    text = "Drop a level or a battle map on this window, or type its path."
    app.push(TextDialog(app, "Open", text, "", accept))
