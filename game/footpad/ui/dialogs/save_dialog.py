"""Asks where to save a file, and asks again before replacing one."""

from collections.abc import Callable
from functools import partial
from os.path import lexists
from pathlib import Path

from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.file_browser import FileBrowser
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Command
from footpad.ui.shell.shell import Shell


def ask_where_to_save(
    app: Shell,
    title: str,
    text: str,
    suggested: Path,
    save: Callable[[Path], object],
    then: Callable[[Path], object] | None = None,
) -> None:
    """The chosen file has the suffix of `suggested`. `save` may refuse it with a FootpadError.

    `then` runs once the dialogs have shut. Without it, a toast says where the file went.
    """
    suggested = suggested.absolute()

    def write(path: Path) -> None:
        save(path)
        app.soon(partial(then, path) if then else partial(app.toast, f"Saved {path}"))

    def accept(path: Path) -> None:
        if not path.name.lower().endswith(suggested.suffix.lower()):
            path = path.with_name(path.name + suggested.suffix)
        if lexists(path):
            rename = partial(ask_where_to_save, app, title, text, path, save, then)
            app.soon(partial(ask_to_replace, app, path, "It is already there.", partial(write, path), rename))
        else:
            write(path)

    suffixes = (suggested.suffix.lower(),)
    app.push(FileBrowser(app, title, text, suggested.parent, suffixes, accept, name=suggested.name))


def ask_to_replace(app: Shell, path: Path, why: str, replace: Command, rename: Command) -> None:
    answers = [
        Button("Replace it", replace, "yes"),
        Button("Another name", rename, "no"),
        Button("Cancel", nothing, "back"),
    ]
    app.push(Dialog(app, f"Replace {path.name}?", why, answers, theme.BAD))
