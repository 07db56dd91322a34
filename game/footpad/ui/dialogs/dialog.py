"""A message with a few answers, over whatever scene is showing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame
from pygame import Rect

from footpad.errors import FootpadError
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Command, Scroll, Ui
from footpad.ui.shell.shell import Scene, Shell


def nothing() -> None:
    """The command of an answer that only shuts the dialog."""


def dim(surface: pygame.Surface) -> None:
    veil = pygame.Surface(surface.size)
    veil.set_alpha(120)
    surface.blit(veil)


class Dialog(Scene):
    """Choosing an answer closes the dialog, then runs its command. Override `body` to draw more."""

    overlay = True
    width = 520
    dismissable = True

    def __init__(
        self,
        app: Shell,
        title: str,
        text: str = "",
        answers: Sequence[Button] = (),
        colour: theme.Colour = theme.GOLD,
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.colour = title, text, colour
        self.answers = list(answers) or [Button("Close", nothing, "confirm")]
        self.unlisted: Sequence[Button] = ()
        """Answers that have a key and no button."""
        self._scroll = Scroll()

    def commands(self) -> Mapping[str, Command]:
        keyed = {each.action: partial(self._answer, each.command) for each in (*self.answers, *self.unlisted)}
        scrolling = {"n": partial(self._scroll_by, -60), "s": partial(self._scroll_by, 60)}
        return {**scrolling, **(super().commands() if self.dismissable else {}), **keyed}

    def body(self, ui: Ui, area: Rect) -> int:
        """Draw from the top of an area, and return the y below."""
        return ui.paragraph(self.text, area.topleft, area.width, theme.MUTED) if self.text else area.y

    def draw(self, ui: Ui) -> None:
        dim(ui.surface)
        screen, pad = ui.surface.get_rect(), ui.px(22)
        area = Rect(0, 0, min(ui.px(self.width), screen.width - 3 * pad), 0)
        answers = [each._replace(command=partial(self._answer, each.command)) for each in self.answers]
        self._scroll.height = self.body(Ui(pygame.Surface((0, 0)), ui.scale, ui.keys), area)
        head = ui.line_height(24) + ui.px(8)
        foot = ui.buttons(area, answers, draw=False) + ui.px(16)
        area.height = min(head + self._scroll.height + foot, screen.height - 3 * pad)
        area.center = screen.center
        ui.box(area.inflate(2 * pad, 2 * pad), theme.PANEL, theme.LINE, 12)
        ui.text(self.title, area.topleft, self.colour, 24, bold=True, width=area.width)
        inner = Rect(area.x, area.y + head, area.width, area.height - head - foot)
        with ui.scrolling(inner, self._scroll) as y:
            self.body(ui, inner.move_to(y=y))
        ui.buttons(area.move_to(y=inner.bottom + ui.px(16)), answers)

    def _scroll_by(self, pixels: int) -> None:
        self._scroll.offset += pixels

    def _answer(self, command: Command) -> None:
        self.app.pop()
        command()


class Question(Dialog):
    """Takes an answer that may be refused. It then shows why, and stays open."""

    def __init__(self, app: Shell, title: str, text: str, verb: str, submit: Command) -> None:
        answers = [Button(verb, submit, "confirm"), Button("Cancel", app.pop, "back")]
        super().__init__(app, title, text, answers)
        self.trouble = ""

    def commands(self) -> Mapping[str, Command]:
        return {each.action: each.command for each in self.answers}  # The other keys are for typing.

    def _answer(self, command: Command) -> None:
        command()

    def _try(self, accept: Callable[[], object]) -> None:
        try:
            accept()
        except FootpadError as error:
            self.trouble = theme.sentence(str(error))
        else:
            self.app.pop()

    def _draw_trouble(self, ui: Ui, area: Rect, y: int) -> int:
        """Returns the y below."""
        if not self.trouble:
            return y
        return ui.paragraph(self.trouble, (area.x, y + ui.px(8)), area.width, theme.BAD, 13)
