"""Asks which format to export a level in, and where to."""

from functools import partial
from os.path import exists
from pathlib import Path

from footpad.editing.document import Document
from footpad.formats.files.inputs import tracking_inputs
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.file_browser import FileBrowser
from footpad.ui.dialogs.waiting import wait_for
from footpad.ui.editor.picker import Picker
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button
from footpad.ui.shell.shell import Shell

_FORMATS = {
    "pages to print": (".pdf", "a PDF with your map, the sentries' rounds and rolls, and the players' map"),
    "foundry scene": (".json", "walls, doors, lights, tokens and patrols, with the picture beside it"),
    "dungeondraft map": (".dd2vtt", "Universal VTT: picture, walls, lights, shut doors and windows"),
    "universal map": (".uvtt", "the same, but with open doors in place of windows"),
}


def ask_to_export(app: Shell, document: Document, level: Level) -> None:
    def write(target: Path) -> None:
        from footpad.ui.sharing.export import export  # Not needed to open the window.

        def work() -> list[str]:
            with tracking_inputs(filter(None, [document.path])):
                return export(level, target, force=True)

        def tell(notes: list[str]) -> None:
            app.push(Dialog(app, "Exported", "\n\n".join([f"It is in {target}.", *notes])))

        wait_for(app, "Exporting…", work, tell)

    def confirm(target: Path) -> None:
        if exists(target):  # noqa: PTH110 (never raises)
            answers = [Button("Replace it", partial(write, target), "yes"), Button("Cancel", nothing, "back")]
            app.push(Dialog(app, f"Replace {target.name}?", "It is already there.", answers, theme.BAD))
        else:
            write(target)

    def ask_where(kind: str) -> None:
        suffix, about = _FORMATS[kind]

        def accept(path: Path) -> None:
            target = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
            app.soon(partial(confirm, target))

        name = f"{document.path.stem if document.path else 'my-level'}{suffix}"
        text = f"{theme.sentence(about)}."
        app.push(FileBrowser(app, "Export", text, document.save_folder, (suffix,), accept, name=name))

    app.push(
        Picker(app, "Export", {kind: about for kind, (_, about) in _FORMATS.items()}, None, "", ask_where)
    )
