"""The same moves under two rulesets, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from os.path import expanduser
from typing import get_args

import pygame
from pygame import Rect

from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.world import PartyMode
from footpad.sim.setup.level import Level
from footpad.sim.setup.survey import YOU
from footpad.ui.board.board import Layers
from footpad.ui.board.shapes import brackets
from footpad.ui.board.viewport import Viewport
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.history.rerun import differing, parting, rerun, standings
from footpad.ui.history.session import SessionTurn
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Ui
from footpad.ui.panels.log_panel import LogPanel
from footpad.ui.panels.timeline import Mark, mark_of
from footpad.ui.playback.timeline_scene import TimelineScene
from footpad.ui.shell.shell import Shell


def choose_rules(app: Shell, turns: Sequence[SessionTurn]) -> None:
    """Ask which rules to set beside a run, and show the two."""
    level = turns[0].game.level
    # Other rules keep the run's way of rolling, so that only one thing differs.
    party = level.rules.world.party if level.allies else level.rules.level_party

    def show(rules: Ruleset) -> None:
        app.soon(partial(app.push, CompareScene(app, turns, replace(level, rules=rules))))

    def compare(source: str) -> None:
        show(load_ruleset(expanduser(source.strip())).on_level(party))  # noqa: PTH111 (never raises)

    def roll_as(mode: PartyMode) -> None:
        show(level.rules.changed(settings={"world.party": mode}))

    def ask() -> None:
        app.push(TextDialog(app, "Compare with a ruleset file", "Its path.", "", compare))

    if len(turns) < 2:
        app.toast("Make some moves first: they are what is compared")
        return
    shipped = {name: load_ruleset(name).on_level(party) for name in shipped_rulesets()}
    names = [name for name, rules in shipped.items() if rules.as_table() != level.rules.as_table()]
    choices: dict[str, Command] = {name: partial(compare, name) for name in names} | {"A file…": ask}
    modes = [mode for mode in get_args(PartyMode) if level.allies and mode != party]
    choices |= {f"party = {mode}": partial(roll_as, mode) for mode in modes}
    answers = [Button(*choice, f"action-{n}") for n, choice in enumerate(choices.items(), 1)]
    answers.append(Button("Cancel", nothing, "back"))
    text = f"Play these moves again, with the same seed, beside {_title(level)}."
    app.push(Dialog(app, "Compare with other rules", text, answers))


def _title(level: Level) -> str:
    return level.rules.name + f" · {level.rules.world.party}" * bool(level.allies)


class _Side:
    def __init__(self, turns: Sequence[SessionTurn]) -> None:
        self.turns, self.view, self.log = turns, Viewport(turns[0].game, smallest_fit=16), LogPanel()


class CompareScene(TimelineScene):
    """Two runs side by side. The timeline counts moves, since a move may take more ticks on one side."""

    def __init__(self, app: Shell, turns: Sequence[SessionTurn], other: Level) -> None:
        others = rerun(turns, other)
        self.sides, self.parting = (_Side(turns), _Side(others)), parting(turns, others)
        pairs = enumerate(zip(turns, others, strict=True))
        marks: dict[int, Mark] = {
            n: mark for n, (a, b) in pairs if (mark := mark_of(a.events + b.events, a.game))
        }
        if self.parting is not None:
            marks[self.parting] = "parting"
        super().__init__(app, len(turns) - 1, marks)

    def commands(self) -> Mapping[str, Command]:
        def both(action: str) -> None:
            for side in self.sides:
                side.view.commands()[action]()

        return {
            **{action: partial(both, action) for action in self.sides[0].view.commands()},
            **super().commands(),
            "confirm": partial(self.go, self.last if self.parting is None else self.parting),
        }

    def show(self, stepped: bool) -> None:
        for side in self.sides:
            turn = side.turns[self.at]
            if not stepped:
                side.view.effects.clear()
            side.view.show(turn.game, turn.events if stepped else ())
            side.log.retell(side.turns[: self.at + 1])

    def handle(self, event: pygame.Event) -> None:
        for side in self.sides:
            side.view.handle(event, self.app.pointer)

    def update(self, seconds: float) -> None:
        before = self.at
        super().update(seconds)
        self.playing &= before == self.at or self.at != self.parting
        for side in self.sides:
            side.view.update(seconds)

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(theme.PANEL)
        page, line = ui.surface.get_rect().inflate(-ui.px(20), -ui.px(14)), ui.px(30)
        jump = [] if self.parting is None else [self.key_button("Where they part", "confirm")]
        buttons = [*self.playback_buttons(), *jump, self.key_button("Close", "back")]
        foot = page.bottom - ui.buttons(page.move_to(y=0), buttons, draw=False)
        ui.buttons(page.move_to(y=foot), buttons)
        self.draw_timeline(ui, Rect(page.x, foot - line - ui.px(3), page.width, line))
        parted = self.parting is not None and self.at >= self.parting
        top = ui.paragraph(
            self._verdict(), page.topleft, page.width, theme.GOLD if parted else theme.TEXT, 15
        )
        column = Rect(page.x, top + ui.px(8), page.width // 2 - ui.px(8), foot - line - top - ui.px(16))
        apart = differing(*(side.turns[self.at].game for side in self.sides))
        self._draw_side(ui, self.sides[0], column, apart)
        self._draw_side(ui, self.sides[1], column.move_to(right=page.right), apart)

    def _verdict(self) -> str:
        if self.parting is None:
            return "These moves come out the same under both."
        left, right = (side.turns[self.parting].game for side in self.sides)
        who = differing(left, right)[0]
        subject = f"{left.name(who)} is" if left.name(who) != YOU else "you are"
        return (
            f"They part at move {self.parting}: {subject} {standings(left)[who]} on the left, "
            f"and {standings(right)[who]} on the right."
        )

    def _draw_side(self, ui: Ui, side: _Side, area: Rect, apart: list[int]) -> None:
        turn = side.turns[self.at]
        game, half = turn.game, area.width // 2
        y = ui.text(_title(game.level), area.topleft, theme.TEAL, 17, bold=True, width=half).bottom
        facts = " · ".join(
            filter(None, [turn.move.verb if turn.move else "", f"tick {game.ticks}", game.result])
        )
        ui.text(facts, (area.right, y), theme.MUTED, SMALL + 1, anchor="bottomright", width=half)
        board = Rect(area.x, y + ui.px(4), area.width, (area.bottom - y) * 7 // 10)

        def underlay() -> None:
            for number in (each for each in apart if each in side.view.motion.places):
                rect = side.view.camera.rect(side.view.motion.places[number].at)
                brackets(ui.surface, rect.scale_by(1.7), theme.TEXT, 3)

        side.view.place(board)
        side.view.draw(ui.surface, game, Layers(underlay=underlay))
        side.log.draw(ui, Rect(area.x, board.bottom, area.width, area.bottom - board.bottom), "Nothing yet.")
