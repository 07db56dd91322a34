"""Asking for the words of a level's prompts."""

from footpad.editing.level_edits import Thing
from footpad.errors import FootpadError
from footpad.space.cells import Cell
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.editor.workspace import Workspace
from footpad.ui.shell.shell import Shell

CUES = {
    "start": "As the level begins.",
    "near": "When the player comes near a place on the map.",
    "loot": "When loot is first taken.",
    "suspected": "When a sentry first grows suspicious.",
    "spotted": "When the player is first spotted.",
    "takedown": "After the first takedown.",
    "hide": "When a body is first hidden.",
    "door": "When a door is first worked.",
    "alarm": "When the alarm first rises.",
}


def checked_words(text: str) -> str:
    if not text.strip():
        raise FootpadError("type what the player is to be told.")
    return text.strip()


def ask_for_prompt(app: Shell, work: Workspace, cell: Cell | None) -> None:
    """Add a prompt that is shown near a cell, or else at the start."""

    def accept(text: str) -> None:
        prompt = {"text": checked_words(text), "when": cell and "near", "at": cell}
        work.document.apply(work.source.add("prompt", prompt))
        work.selected = Thing("prompt", len(work.source.table.prompt) - 1)

    about = "A line of guidance, shown once. An action in braces, such as {crouch}, becomes its key."
    app.push(TextDialog(app, "New prompt", about, "", accept))
