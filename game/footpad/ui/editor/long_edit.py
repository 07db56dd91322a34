"""Makes an edit that touches everything on the map, without stopping the window."""

from collections.abc import Callable, Mapping
from concurrent.futures import wait

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.ui.dialogs.dialog import dim
from footpad.ui.kit import theme
from footpad.ui.kit.jobs import Job
from footpad.ui.kit.widgets import Command, Ui
from footpad.ui.shell.shell import Scene, Shell

_GLANCE_SECONDS = 0.04  # Most are done in this time, and show nothing.


def long_edit(app: Shell, document: Document, edit: Callable[[Source], Source]) -> None:
    source = document.source

    def work(_: object) -> Source:
        edited = edit(source)
        edited.drawn  # noqa: B018 (parses and checks it, which is half of the work)
        return edited

    job = Job(work)
    if wait([job.future], _GLANCE_SECONDS).done:
        document.apply(job.collect())
    else:
        app.push(_Waiting(app, document, job))


class _Waiting(Scene):
    overlay = True

    def __init__(self, app: Shell, document: Document, job: Job[Source]) -> None:
        super().__init__(app)
        self._document, self._job = document, job

    def commands(self) -> Mapping[str, Command]:
        return {"back": self.app.pop}

    def update(self, seconds: float) -> None:
        if wait([self._job.future], _GLANCE_SECONDS).done:
            self.app.pop()
            self._document.apply(self._job.collect())

    def draw(self, ui: Ui) -> None:
        dim(ui.surface)
        words = f"Moving everything on the map… {ui.keys.label('back')} cancels."
        box = ui.surface.get_rect().move_to(size=(ui.width(words) + ui.px(48), ui.px(56)))
        ui.box(box := box.move_to(center=ui.surface.get_rect().center), theme.PANEL, theme.LINE, 12)
        ui.text(words, box.center, anchor="center")
