"""Asks for a size and a difficulty, and makes a fresh compound in the background."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from footpad.formats.level.levels import level_from_text
from footpad.generate.generator import HARDEST, SIZES, Generated, generate
from footpad.sim.setup.level import Level
from footpad.studies.background.job import Job
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Command, Ui
from footpad.ui.shell.shell import Shell


class GenerateDialog(Dialog):
    def __init__(self, app: Shell, seed: int, start: Callable[[Level], object]) -> None:
        answers = [Button("Make it", self._begin, "confirm"), Button("Cancel", nothing, "back")]
        super().__init__(app, "A fresh compound", "Each has a proven way through, unnoticed.", answers)
        self.size, self.difficulty, self._seed, self._start = "small", 2, seed, start
        self._job: Job[Generated] | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            **super().commands(),
            **{f"action-{n}": partial(setattr, self, "difficulty", n) for n in range(1, HARDEST + 1)},
            "w": partial(self._step_size, -1),
            "e": partial(self._step_size, 1),
        }

    def update(self, seconds: float) -> None:
        if self._job and self._job.ready:
            self.app.pop()
            level = self._job.collect().level
            self._start(level_from_text(level.source, self.app.overrides))

    def body(self, ui: Ui, area: Rect) -> int:
        y = super().body(ui, area) + ui.px(12)
        if self._job:
            return ui.paragraph("Building, and proving a way through…", (area.x, y), area.width, theme.TEAL)
        rows: dict[str, tuple[str, list[object]]] = {
            "Size (left and right arrows)": ("size", list(SIZES)),
            f"Difficulty (keys 1 to {HARDEST})": ("difficulty", list(range(1, HARDEST + 1))),
        }
        for heading, (field, values) in rows.items():
            now = getattr(self, field)
            buttons = [Button(str(v).title(), partial(setattr, self, field, v), on=v == now) for v in values]
            y = ui.buttons(area.move_to(y=ui.heading(heading, (area.x, y))), buttons) + ui.px(12)
        return y

    def _step_size(self, change: int) -> None:
        sizes = list(SIZES)
        self.size = sizes[(sizes.index(self.size) + change) % len(sizes)]

    def _answer(self, command: Command) -> None:
        (command if command == self._begin else self.app.pop)()

    def _begin(self) -> None:
        make = partial(generate, self._seed, self.size, self.difficulty)
        self._job = self._job or Job(make)
