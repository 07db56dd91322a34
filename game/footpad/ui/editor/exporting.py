"""Asks which format to export a level in, and where to."""

from pathlib import Path

from footpad.editing.document import Document
from footpad.formats.files.inputs import tracking_inputs
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.dialogs.save_dialog import ask_where_to_save
from footpad.ui.dialogs.waiting import wait_for
from footpad.ui.editor.files import suggested_file
from footpad.ui.editor.picker import Picker
from footpad.ui.kit import theme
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

    def ask_where(kind: str) -> None:
        suffix, about = _FORMATS[kind]
        text, suggested = f"{theme.sentence(about)}.", suggested_file(document, suffix)
        # Writing opens dialogs of its own, so it waits for this one to shut.
        ask_where_to_save(app, "Export", text, suggested, save=lambda _: None, then=write)

    app.push(
        Picker(app, "Export", {kind: about for kind, (_, about) in _FORMATS.items()}, None, "", ask_where)
    )
