"""The assessment's screen: what each key and click does, and where its parts go."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from footpad.formats.files.disk import save_atomically
from footpad.rules.core.situation import Stance
from footpad.sim.game import Game
from footpad.sim.moves import STANCES
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.studies.assessments import wording
from footpad.studies.assessments.blind.path import blind_path, why_not_on_the_way
from footpad.studies.assessments.findings import Findings
from footpad.ui.assess import marks
from footpad.ui.assess.panel import draw_panel
from footpad.ui.assess.work import AssessWork
from footpad.ui.board.board import Layers
from footpad.ui.board.shapes import brackets
from footpad.ui.board.viewport import Viewport
from footpad.ui.dialogs.save_dialog import ask_where_to_save
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Scroll, Ui, clipped
from footpad.ui.shell.shell import Scene, Shell, is_click

_HINT = "Click cells to draw the blind sneak's path. Click one again to take it away."


class AssessScene(Scene):
    """It assesses the level from its start, whatever has happened in play."""

    def __init__(self, app: Shell, level: Level) -> None:
        super().__init__(app)
        self._game, self.path = Game(level), blind_path(level)
        self.view, self.work = Viewport(self._game, smallest_fit=1), AssessWork(level, self.path)
        self.view.focus, self._scroll = None, Scroll()
        self._board: tuple[object, pygame.Surface] | None = None

    def commands(self) -> Mapping[str, Command]:
        via, stance = self.path.via, self.path.stance
        return {
            **self.view.commands(),
            **dict.fromkeys(("back", "assess"), self.app.pop),
            **dict.fromkeys(("undo", "rewind"), partial(self._redraw, via[:-1], stance)),
            **{each: partial(self._redraw, via, "walk" if each == stance else each) for each in STANCES[1:]},
            "save": self._save,
        }

    def handle(self, event: pygame.Event) -> None:
        self.view.handle(event, self.app.pointer)
        if is_click(event) and (cell := self.view.cell(event.pos)):
            self.click(cell)

    def click(self, cell: Cell) -> None:
        via = self.path.via
        if cell in via:
            self._redraw(tuple(each for each in via if each != cell), self.path.stance)
        elif complaint := why_not_on_the_way(self._game.level, cell):
            self.app.toast(complaint)
        else:
            self._redraw((*via, cell), self.path.stance)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self.work.update()

    def close(self) -> None:
        self.work.stop()

    def draw(self, ui: Ui) -> None:
        window, pad, found = ui.surface.get_rect(), ui.px(14), self.work.found
        ui.surface.fill(theme.PANEL)
        side = Rect(0, 0, min(ui.px(430), window.width // 2), window.height).move_to(right=window.right)
        left, buttons = Rect(pad, ui.px(8), side.x - 2 * pad, 0), self._buttons()
        top = self._draw_title(ui, left, found)
        foot = ui.buttons(left.move_to(y=0), buttons, draw=False) + pad
        ui.buttons(left.move_to(y=window.height - foot + pad // 2), buttons)
        ui.surface.fill(theme.LINE, (side.x, 0, 1, side.height))
        pointed = draw_panel(ui, side.inflate(-2 * pad, -pad), found, self.work.doing, self._scroll)
        self._draw_board(ui, Rect(0, top, side.x, window.height - top - foot), found, pointed)

    def _draw_title(self, ui: Ui, area: Rect, found: Findings) -> int:
        name = ui.text(found.level.name, area.topleft, theme.GOLD, 18, bold=True, width=area.width // 3)
        after = name.right + ui.px(12), name.centery + 1
        ui.text(wording.route(found), after, theme.MUTED, 13, anchor="midleft", width=area.right - after[0])
        hint = ui.text(_HINT, name.bottomleft, theme.TEAL, 13, width=area.width - ui.px(50))
        if cell := self.view.cell(ui.pointer):
            ui.text(f"{cell[0]},{cell[1]}", (area.right, hint.centery), theme.MUTED, SMALL, anchor="midright")
        return hint.bottom + ui.px(8)

    def _draw_board(self, ui: Ui, area: Rect, found: Findings, pointed: Cell | None) -> None:
        view = self.view
        view.place(area)
        # Nothing on the board moves, and a large one takes most of a frame to draw.
        showing = replace(view.camera), found.path, found.blame
        if self._board is None or self._board[0] != showing:
            walk = partial(marks.draw_walk, ui.surface, view.camera, found)
            view.draw(ui.surface, self._game, Layers(underlay=walk))
            self._board = showing, ui.surface.subsurface(area.clip(ui.surface.get_rect())).copy()
        ui.surface.blit(self._board[1], area)
        with clipped(ui.surface, area):
            marks.draw_labels(ui.surface, view.camera, found, ui.px(12))
            if pointed:
                brackets(ui.surface, view.camera.rect(pointed).inflate(ui.px(14), ui.px(14)), theme.TEXT, 3)
            elif (cell := view.cell(ui.pointer)) and self._game.space.can_stand(cell):
                brackets(ui.surface, view.camera.rect(cell), theme.TEAL)

    def _buttons(self) -> list[Button]:
        via, stance = self.path.via, self.path.stance
        gaits = [
            Button(each.title(), partial(self._redraw, via, each), each, each == stance) for each in STANCES
        ]
        drawn = [self.key_button("Undo", "rewind"), Button("Clear path", partial(self._redraw, (), stance))]
        return [
            *gaits,
            *drawn * bool(via),
            self.key_button("Save report", "save"),
            self.key_button("Close", "back"),
        ]

    def _redraw(self, via: tuple[Cell, ...], stance: Stance) -> None:
        if (via, stance) != (self.path.via, self.path.stance):
            self.path = blind_path(self._game.level, via, stance)
            self.work.redraw(self.path)

    def _save(self) -> None:
        from footpad.studies.assessments.report import render_report

        if not (found := self.work.found).is_complete:
            self.app.toast("The report can be saved once the table is full.")
            return

        def save(file: Path) -> None:
            save_atomically(file, render_report({found.level.rules.name: found}))

        about = "The table, the map and the reasons, as one page."
        ask_where_to_save(self.app, "Save a report", about, Path("assessment.html"), save)
