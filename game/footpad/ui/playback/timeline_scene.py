"""The base of the replay and compare scenes: a timeline that can be played, stepped and dragged."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from footpad.ui.kit.widgets import Button, Command, Ui
from footpad.ui.panels.timeline import Mark, draw_timeline, next_speed
from footpad.ui.shell.shell import Scene, Shell


class TimelineScene(Scene):
    def __init__(self, app: Shell, last: int, marks: Mapping[int, Mark]) -> None:
        super().__init__(app)
        self.at, self.last, self.marks = 0, last, marks
        self.playing, self.speed, self.clock = True, 4, 0.0

    def show(self, stepped: bool) -> None:
        """Show the new place `at`. `stepped` is True if it is one step on from the last."""
        raise NotImplementedError

    def commands(self) -> Mapping[str, Command]:
        back, forward = partial(self.go, self.at - 1), partial(self.go, self.at + 1)
        return {
            "back": self.app.pop,
            "pause": self._toggle,
            **{"rewind": back, "w": back, "forward": forward, "e": forward, "step": forward},
            "earlier": partial(self._change_speed, -1),
            "later": partial(self._change_speed, 1),
        }

    def go(self, place: int) -> None:
        """Jump to a place on the timeline, and pause."""
        self.playing = False
        self._move(place)

    def update(self, seconds: float) -> None:
        self.clock += seconds * self.speed * self.playing
        if self.clock >= 1:
            self.clock %= 1
            self._move(self.at + 1)
            self.playing = self.at < self.last

    def playback_buttons(self) -> list[Button]:
        labels = {"rewind": "Back", "forward": "Forward", "earlier": "Slower", "later": "Faster"}
        pause = self.key_button("Pause" if self.playing else "Play", "pause")
        return [pause, *(self.key_button(label, action) for action, label in labels.items())]

    def draw_timeline(self, ui: Ui, area: Rect) -> None:
        draw_timeline(ui, area, self.at, self.last, self.marks, self.go)

    def _move(self, place: int) -> None:
        before, self.at = self.at, min(max(place, 0), self.last)
        if self.at != before:
            self.show(self.at == before + 1)

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.at == self.last:
            self._move(0)

    def _change_speed(self, change: int) -> None:
        self.speed = next_speed(self.speed, change)
        self.app.toast(f"Speed {self.speed}")
