"""Makes an edit that touches everything on the map, without stopping the window."""

from collections.abc import Callable

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.ui.dialogs.waiting import wait_for
from footpad.ui.shell.shell import Shell


def long_edit(app: Shell, document: Document, edit: Callable[[Source], Source]) -> None:
    source = document.source

    def work() -> Source:
        edited = edit(source)
        edited.drawn  # noqa: B018 (parses and checks it, which is half of the work)
        return edited

    wait_for(app, "Moving everything on the map…", work, document.apply, cancels=True)
