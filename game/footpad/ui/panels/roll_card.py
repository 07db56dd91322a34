"""The card that shows an important roll: the dice, the modifiers and the result. It never delays play."""

from collections.abc import Container, Sequence
from math import sin

import pygame
from pygame import Rect, Vector2

from footpad.dice.record import Roll
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui

SECONDS = 2.6
TUMBLE_SECONDS = 0.3
_MOST_ROLLS, _MOST_DICE = 4, 3
_IVORY = (240, 236, 224)


class RollCard:
    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.title, self.colour, self._age = "", theme.TEXT, 0.0
        self._avoided: tuple[int, int] | None = None

    def show(self, events: Sequence[ev.Event], unseen: Container[int] = ()) -> bool:
        """Start a new card if the player rolled for an action or a stealth check. Returns whether so."""
        earlier, self.rolls = self.rolls, []
        pending: list[Roll] = []
        acted = False
        for event in events:
            match event:
                case ev.Rolled(who=who, roll=roll) if roll.faces and who not in unseen:
                    pending.append(roll)
                case ev.Acted(who=0, action=action, outcome=outcome, good=good) if pending or self.rolls:
                    self._add(pending, f"{theme.title(action)}: {outcome}", good)
                    acted = True
                case ev.Checked(who=0, outcome=outcome) if pending and not acted:
                    if not self.rolls or self.colour == theme.GOOD:  # a failure outranks later passes
                        self._add(pending, theme.title(outcome), outcome == UNNOTICED)
                    pending.clear()
                case ev.Acted(who=who) | ev.Checked(who=who) if who != PLAYER:
                    pending.clear()
        fresh = bool(self.rolls)
        self.rolls, self._age = self.rolls or earlier, 0 if fresh else self._age
        self._avoided = None if fresh else self._avoided
        return fresh

    def skip(self) -> None:
        self.rolls, self._age = [], 0

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > SECONDS:
            self.skip()

    def draw(self, ui: Ui, board: Rect, avoid: tuple[int, int]) -> None:
        """Draw in the corner of the board farthest from the pixel `avoid`. A card keeps its first corner."""
        if not self.rolls:
            return
        avoid = self._avoided = self._avoided or avoid
        pad, die, rolls = ui.px(12), ui.px(38), self.rolls[-_MOST_ROLLS:]
        gutter = max(min(len(roll.faces), _MOST_DICE) for roll in rolls) * (die + ui.px(2)) + ui.px(8)
        width = min(ui.px(270) + gutter, board.width - 4 * pad)
        texts = [ui.lines(roll.text, width - gutter, SMALL + 1) for roll in rolls]
        heights = [max(die, len(lines) * ui.line_height(SMALL + 1)) + ui.px(4) for lines in texts]
        card, room = Rect(0, 0, width, sum(heights) + ui.line_height(18)), board.inflate(-4 * pad, -4 * pad)
        card.x = room.x if avoid[0] > board.centerx else room.right - card.width
        card.y = room.y if avoid[1] > board.centery else room.bottom - card.height
        landed, y = self._age >= TUMBLE_SECONDS, card.y
        ui.box(card.inflate(2 * pad, 2 * pad), theme.PANEL, self.colour if landed else theme.LINE, 10)
        for roll, lines, height in zip(rolls, texts, heights, strict=True):
            for n, face in enumerate(roll.faces[:_MOST_DICE]):
                self._draw_die(
                    ui, Vector2(card.x + die / 2 + n * (die + ui.px(2)), y + height / 2), roll, face
                )
            top = y + (height - len(lines) * ui.line_height(SMALL + 1)) // 2
            said = roll.text if landed else roll.label
            ui.paragraph(said, (card.x + gutter, top), width - gutter, theme.TEXT, SMALL + 1)
            y += height
        if landed:
            ui.text(self.title, (card.centerx, y), self.colour, 18, bold=True, anchor="midtop", width=width)

    def _add(self, pending: list[Roll], title: str, good: bool) -> None:
        self.rolls, self.title, self.colour = self.rolls + pending, title, theme.GOOD if good else theme.BAD
        pending.clear()

    def _draw_die(self, ui: Ui, centre: Vector2, roll: Roll, face: int) -> None:
        left = max(0, 1 - self._age / TUMBLE_SECONDS)
        corners, tilt = (6, 30) if "d20" in roll.dice or "d12" in roll.dice else (4, 45)
        centre = centre - (0, ui.px(8) * left * abs(sin(left * 7)))
        reach = Vector2(ui.px(19 if corners == 6 else 21), 0)
        outline = [centre + reach.rotate(tilt + 200 * left**2 + 360 * n / corners) for n in range(corners)]
        fill = theme.MIND if roll.forced else _IVORY
        pygame.draw.polygon(ui.surface, fill, outline)
        pygame.draw.aalines(ui.surface, fill, True, outline)
        if not left:
            ui.text(
                str(face), (round(centre.x), round(centre.y)), theme.NIGHT, 16, bold=True, anchor="center"
            )
