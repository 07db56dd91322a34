"""Changes the rules or a creature in mid-level. The action panel stays in view, to show the odds move."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from footpad.errors import FootpadError
from footpad.formats.options.settings import parse_value
from footpad.formats.ruleset.rulesets import save_ruleset
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.parameter_rows import ParameterRow, creature_groups, creature_rows, rule_rows
from footpad.ui.dialogs.save_dialog import ask_where_to_save
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Scroll, Ui
from footpad.ui.shell.shell import Scene, Shell, is_click


class RulesPanel(Scene):
    overlay = True

    def __init__(self, app: Shell, level: Callable[[], Level], change: Callable[[Level], None]) -> None:
        super().__init__(app)
        self._level, self._change = level, change
        self._cast = creature_groups(level())
        self.tab, self.row, self.trouble = 0, 0, ""
        self.rows = rule_rows(level())
        self._scroll, self._panel, self._reveal = Scroll(), Rect(0, 0, 0, 0), False

    def commands(self) -> Mapping[str, Command]:
        return {
            "back": self.app.pop,
            "rules": self.app.pop,
            "target": lambda: self._show_tab((self.tab + 1) % (len(self._cast) + 1)),
            "n": partial(self._move, -1),
            "s": partial(self._move, 1),
            "w": lambda: self._step(self.row, -1),
            "e": lambda: self._step(self.row, 1),
            "confirm": lambda: self._type(self.row),
            "save": self._ask_path,
        }

    def handle(self, event: pygame.Event) -> None:
        if is_click(event):
            self.app.pop()

    def _show_tab(self, tab: int) -> None:
        self.tab, self.row, self._scroll = tab, 0, Scroll()
        self._reload()

    def _reload(self) -> None:
        level, self.trouble = self._level(), ""
        self.rows = creature_rows(level, self._cast[self.tab - 1]) if self.tab else rule_rows(level)
        self.row = min(self.row, len(self.rows) - 1)

    def _move(self, change: int) -> None:
        self.row, self.trouble, self._reveal = (self.row + change) % len(self.rows), "", True

    def _apply(self, setting: ParameterRow, value: object) -> None:
        self._change(setting.apply(value))
        self._reload()

    def _step(self, row: int, change: int) -> None:
        self.row, setting = row, self.rows[row]
        if (value := setting.stepped(change)) is not None:
            try:
                self._apply(setting, value)
            except FootpadError as error:
                self.trouble = str(error)

    def _type(self, row: int) -> None:
        self.row, setting = row, self.rows[row]
        options = f" One of: {', '.join(map(str, setting.options))}." if setting.options else ""

        def accept(text: str) -> None:
            self._apply(setting, parse_value(text))

        about = (setting.meaning + options).strip()
        self.app.push(TextDialog(self.app, f"{setting.section}.{setting.key}", about, setting.text, accept))

    def _ask_path(self) -> None:
        about = "A ruleset file for --rules. Creatures are not saved in it."
        ask_where_to_save(self.app, "Save the rules", about, Path("house-rules.toml"), self._save)

    def _save(self, path: Path) -> None:
        save_ruleset(replace(self._level().rules, name=path.stem), path)

    def draw(self, ui: Ui) -> None:
        self._panel = Rect(0, 0, ui.px(440), ui.surface.height)
        ui.surface.fill(theme.PANEL, self._panel)
        ui.surface.fill(theme.LINE, (self._panel.right, 0, 1, self._panel.height))
        ui.spot(self._panel)
        area, creatures = self._panel.inflate(-ui.px(28), -ui.px(20)), self._level().survey.creatures
        y = ui.text("Rules and creatures", area.topleft, theme.GOLD, 20, bold=True).bottom + ui.px(6)
        own = creatures[0].name if self._level().survey.sneaks_as_party else "You"
        names = ["Rules", own, *(creatures[numbers[0]].name for numbers in self._cast[1:])]
        tabs = [
            Button(name, partial(self._show_tab, n), "target" * (n == 0), n == self.tab)
            for n, name in enumerate(names)
        ]
        first = max(0, min(self.tab - 4, len(tabs) - 9))
        y = ui.buttons(area.move_to(y=y), tabs[first : first + 9]) + ui.px(6)
        foot = area.bottom - ui.px(28)
        ui.buttons(
            area.move_to(y=foot),
            [Button("Save as a ruleset", self._ask_path, "save"), Button("Close", self.app.pop, "back")],
        )
        setting = self.rows[self.row]
        note = self.trouble or f"{setting.meaning} Arrows change it, and Enter types a value.".strip()
        foot -= max(3, len(ui.lines(note, area.width, SMALL))) * ui.line_height(SMALL) + ui.px(8)
        ui.paragraph(note, (area.x, foot), area.width, theme.BAD if self.trouble else theme.MUTED, SMALL)
        self._draw_rows(ui, Rect(area.x, y, area.width, foot - y - ui.px(8)))

    def _draw_rows(self, ui: Ui, area: Rect) -> None:
        with ui.scrolling(area, self._scroll) as top:
            y = top
            for number, setting in enumerate(self.rows):
                if number == 0 or setting.section != self.rows[number - 1].section:
                    y = ui.heading(setting.section, (area.x, y + ui.px(8)), area.width)
                row = Rect(area.x, y, area.width, ui.px(28))
                if row.colliderect(area):
                    self._draw_row(ui, row, number, setting)
                if self._reveal and number == self.row:
                    self._reveal = False
                    self._scroll.reveal(area, row.inflate(0, ui.px(56)))
                y = row.bottom + ui.px(2)
            self._scroll.height = y - top

    def _draw_row(self, ui: Ui, row: Rect, number: int, setting: ParameterRow) -> None:
        if number == self.row:
            ui.box(row, theme.NIGHT, theme.GOLD)
        ui.spot(row, setting.key, partial(self._move, number - self.row))
        control = Rect(0, 0, ui.px(200 if isinstance(setting.value, str | list) else 130), ui.px(24))
        control.midright = row.right - ui.px(3), row.centery
        origin = ui.text(
            setting.origin, (control.x - ui.px(6), row.centery), theme.FAINT, 11, anchor="midright"
        )
        x = row.x + ui.px(8)
        ui.text(setting.key, (x, row.centery), size=13, anchor="midleft", width=origin.x - x - 4)
        if setting.stepped(1) is not None:
            arrow = control.move_to(width=ui.px(24))
            ui.button(arrow, "‹", partial(self._step, number, -1))
            ui.button(arrow.move_to(right=control.right), "›", partial(self._step, number, 1))
            control = control.inflate(-ui.px(52), 0)
        ui.button(control, setting.text, partial(self._type, number))
