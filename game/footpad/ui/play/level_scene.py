"""The base of the play and watch scenes: a board, a selected sentry, the log and the rules panel."""

from collections.abc import Mapping

import pygame

from footpad.errors import FootpadError
from footpad.formats.level.checks import check_playable
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.ui.assess.scene import AssessScene
from footpad.ui.board.viewport import Viewport
from footpad.ui.dialogs.help_dialog import HelpDialog
from footpad.ui.dialogs.rules_panel import RulesPanel
from footpad.ui.kit.widgets import Command
from footpad.ui.panels.log_panel import LogPanel
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.play.selection import sentry_at
from footpad.ui.shell.shell import Scene, Shell, is_click


class LevelScene(Scene):
    def __init__(self, app: Shell, game: Game) -> None:
        super().__init__(app)
        self.view, self.log, self.queries = Viewport(game), LogPanel(), QueryCache(game)
        self.selected: int | None = None
        self._told: set[str | None] = {None}

    @property
    def game(self) -> Game:
        return self.queries.game

    def change_level(self, level: Level) -> None:
        """Go on under another level's rules and creatures. If it raises, nothing has changed."""
        raise NotImplementedError

    def click(self, cell: Cell) -> None:
        """A left click on the map."""
        number = sentry_at(self.queries, cell)
        self.selected = None if number == self.selected else number

    def commands(self) -> Mapping[str, Command]:
        return {
            **self.view.commands(),
            "back": self.app.pop,
            "target": self.select_next,
            "help": lambda: self.app.push(HelpDialog(self.app)),
            "assess": self._assess,
            "rules": lambda: self.app.push(RulesPanel(self.app, lambda: self.game.level, self.change_level)),
        }

    def handle(self, event: pygame.Event) -> None:
        self.view.handle(event, self.app.pointer)
        if is_click(event) and (cell := self.view.cell(event.pos)):
            self.click(cell)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        for trouble in (self.view.board.ground.trouble, self.queries.trouble):
            if trouble not in self._told:
                self._told.add(trouble)
                raise FootpadError(trouble)

    def _assess(self) -> None:
        check_playable(self.game.level)
        self.app.push(AssessScene(self.app, self.game.level))

    def select_next(self) -> None:
        """Select the next sentry. Those that the player could aim at come first, and nobody comes last."""
        queries = self.queries
        known = (s.id for s in self.game.state.sentries if queries.may_select(s.id))
        order = [*dict.fromkeys([*(queries.targets if self.game.state.present else ()), *known]), None]
        self.selected = order[(order.index(self.selected) + 1) % len(order) if self.selected in order else 0]
