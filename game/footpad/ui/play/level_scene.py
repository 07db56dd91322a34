"""What playing and watching share: a board in its frame, a selected sentry, the log and the rules panel."""

from collections.abc import Mapping

import pygame

from footpad.errors import FootpadError
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.ui.board import overlays
from footpad.ui.board.shapes import brackets
from footpad.ui.board.viewport import Viewport
from footpad.ui.dialogs.help_dialog import HelpDialog
from footpad.ui.dialogs.rules_panel import RulesPanel
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Command, Scroll, Ui
from footpad.ui.panels.log_panel import LogPanel
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.shell.shell import App, Scene


class LevelScene(Scene):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.view, self.log, self.queries = Viewport(game), LogPanel(), QueryCache(game)
        self.selected: int | None = None
        self.side_scroll = Scroll()
        self._told: set[str | None] = {None}

    @property
    def game(self) -> Game:
        return self.queries.game

    def change_level(self, level: Level) -> None:
        """Go on under other rules or creatures, or raise and leave all as it was."""
        raise NotImplementedError

    def click(self, cell: Cell) -> None:
        """A left click on the map."""
        number = self.sentry_at(cell)
        self.selected = None if number == self.selected else number

    def commands(self) -> Mapping[str, Command]:
        return {
            **self.view.commands(),
            "back": self.app.pop,
            "target": self.select_next,
            "help": lambda: self.app.push(HelpDialog(self.app)),
            "rules": lambda: self.app.push(RulesPanel(self.app, lambda: self.game.level, self.change_level)),
        }

    def handle(self, event: pygame.Event) -> None:
        self.view.handle(event, self.app.pointer)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked and (cell := self.view.cell(event.pos)):
            self.click(cell)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        for trouble in (self.view.board.ground.trouble, self.queries.trouble):
            if trouble not in self._told:
                self._told.add(trouble)
                raise FootpadError(trouble)

    def sentry_at(self, cell: Cell) -> int | None:
        """The one on its feet there, if the player knows of it."""
        here = (s.id for s in self.game.state.sentries if s.at == cell and not s.down)
        return next((number for number in here if number not in self.queries.unseen), None)

    def select_next(self) -> None:
        """Those in a clear line come first, and after the last comes nobody."""
        queries = self.queries
        known = (s.id for s in self.game.state.sentries if not s.dead and s.id not in queries.unseen)
        order = [*dict.fromkeys([*(queries.targets if self.game.state.present else ()), *known]), None]
        self.selected = order[(order.index(self.selected) + 1) % len(order) if self.selected in order else 0]

    def draw_mind(self, ui: Ui) -> None:
        if self.selected and (sentry := self.game.body(self.selected)).able:
            overlays.draw_mind(ui.surface, self.view.camera, sentry.at, *self.queries.mind(self.selected))

    def mark(self, ui: Ui, number: int) -> None:
        rect = self.view.camera.rect(self.view.motion.places[number].at).scale_by(1.35)
        brackets(ui.surface, rect, theme.MIND if number == self.selected else theme.TEXT)
