"""A level's card in the menu: its picture, its words and its stars."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame import Rect, Surface

from footpad.errors import FootpadError
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.sim.game import Game
from footpad.sim.setup.level import Level, Par
from footpad.ui.board.board import Layers
from footpad.ui.board.shapes import tag
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui
from footpad.ui.pictures.stills import thumbnail
from footpad.ui.play.result import draw_goals
from footpad.ui.saved.progress import Progress

_THUMBNAIL = 720, 405
_MOST_LINES = 8


@dataclass
class LevelCard:
    path: Path
    group: str
    number: int = 0
    level: Level | None = None
    trouble: str = ""
    picture: Surface | None = None
    scaled: Surface | None = None
    rect: Rect | None = None

    @property
    def name(self) -> str:
        return self.level.name if self.level else theme.title(self.path.stem)

    def load(self, overrides: Overrides) -> None:
        try:
            self.level = level = load_level(self.path, overrides, playable=False)
            layers = Layers(marks=False, own_view=bool(level.survey.stalkers))
            self.picture = thumbnail(Game(level, intruder=level.start is not None), _THUMBNAIL, layers)
        except FootpadError as error:
            self.trouble = str(error)


def measure_row(ui: Ui, cards: Sequence[LevelCard], width: int) -> tuple[int, int]:
    """How far down cards of this width have their stars, and their height. A row shares both."""
    inner = width - ui.px(24)
    words = max(len(_about(ui, card, inner)) for card in cards) + 1
    stars = width * 9 // 16 + ui.px(12) + ui.line_height(16) + words * ui.line_height(SMALL)
    return stars, stars + max(_stars_height(ui, card, inner) for card in cards) + ui.px(8)


def draw_card(ui: Ui, card: LevelCard, rect: Rect, stars_at: int, progress: Progress, chosen: bool) -> None:
    ui.box(rect, theme.CARD if chosen else theme.PANEL, radius=8)
    frame = (
        Rect(rect.x, rect.y, rect.width, rect.width * 9 // 16)
        .inflate(-ui.px(10), -ui.px(6))
        .move(0, ui.px(2))
    )
    if card.picture:
        if not card.scaled or card.scaled.size != frame.size:
            card.scaled = pygame.transform.smoothscale(card.picture, frame.size)
        ui.surface.blit(card.scaled, frame)
    level, x, width = card.level, rect.x + ui.px(12), rect.width - ui.px(24)
    colour = theme.GOLD if chosen else theme.TEXT
    earned, assisted = progress.won.get(card.path.stem), progress.assisted.get(card.path.stem, ())
    number = f"{card.number}. " * (card.group == "campaign")
    title = number + (card.name if level or card.trouble else "…")
    y = ui.text(title, (x, frame.bottom + ui.px(6)), colour, 16, bold=True, width=width).bottom
    if progress.has_won(card.path.stem):
        word, fill = ("Won, assisted", theme.MIND) if earned is None else ("Won", theme.GOOD)
        badge = tag(word, ui.px(SMALL), theme.NIGHT, fill)
        ui.surface.blit(badge, badge.get_rect(topright=frame.inflate(-ui.px(8), -ui.px(8)).topright))
    if level:
        draw_goals(ui, level.par, earned or (), assisted, Rect(x, stars_at, width, 0), SMALL - 1)
        count = sum(not sentry.rung for sentry in level.sentries)
        facts = f"{count} {'sentry' if count == 1 else 'sentries'}" + " · alarm" * bool(level.ladder.top)
        facts += f" · {level.rules.name}" * (card.group != "campaign")
        y = ui.text(facts, (x, y), theme.TEAL, SMALL, width=width).bottom + ui.px(2)
    for line in _about(ui, card, width):
        y = ui.text(line, (x, y), theme.BAD if card.trouble else theme.MUTED, SMALL, width=width).bottom
    pygame.draw.rect(ui.surface, theme.GOLD if chosen else theme.LINE, rect, 1 + chosen, ui.px(8))


def _about(ui: Ui, card: LevelCard, width: int) -> list[str]:
    lines = ui.lines(card.trouble or (card.level.about if card.level else "\n\n"), width, SMALL)
    return [*lines[: _MOST_LINES - 1], *filter(None, [" ".join(lines[_MOST_LINES - 1 :])])]


def _stars_height(ui: Ui, card: LevelCard, width: int) -> int:
    ruler = Ui(Surface((0, 0)), ui.scale, ui.keys)
    return draw_goals(ruler, card.level.par if card.level else Par(), (), (), Rect(0, 0, width, 0), SMALL - 1)
