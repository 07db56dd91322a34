"""Slow work that the user waits for, while the window goes on drawing."""

from collections.abc import Callable, Mapping
from concurrent.futures import wait
from typing import Generic, TypeVar

from footpad.studies.background.job import Job
from footpad.ui.dialogs.dialog import dim
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Command, Ui
from footpad.ui.shell.shell import Scene, Shell

T = TypeVar("T")

_GLANCE_SECONDS = 0.04  # Most are done in this time, and show nothing.


def wait_for(
    app: Shell, words: str, work: Callable[[], T], then: Callable[[T], object], *, cancels: bool = False
) -> None:
    """Only work that changes nothing may be one that the user `cancels`, since it runs on regardless."""
    job = Job(work)
    if wait([job.future], _GLANCE_SECONDS).done:
        then(job.collect())
    else:
        app.push(_Waiting(app, words, job, then, cancels))


class _Waiting(Scene, Generic[T]):
    overlay = True

    def __init__(
        self, app: Shell, words: str, job: Job[T], then: Callable[[T], object], cancels: bool
    ) -> None:
        super().__init__(app)
        self._words, self._job, self._then, self._cancels = words, job, then, cancels

    def commands(self) -> Mapping[str, Command]:
        return {"back": self.app.pop} if self._cancels else {}

    def update(self, seconds: float) -> None:
        if wait([self._job.future], _GLANCE_SECONDS).done:
            self.app.pop()
            self._then(self._job.collect())

    def draw(self, ui: Ui) -> None:
        dim(ui.surface)
        words = self._words + f" {ui.keys.label('back')} cancels." * self._cancels
        box = ui.surface.get_rect().move_to(size=(ui.width(words) + ui.px(48), ui.px(56)))
        ui.box(box := box.move_to(center=ui.surface.get_rect().center), theme.PANEL, theme.LINE, 12)
        ui.text(words, box.center, anchor="center")
