"""The end of a run: its figures, and the par goals."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect, Vector2

from footpad.formats.options.overrides import Overrides
from footpad.sim.game import Game
from footpad.sim.setup.level import Level, Par
from footpad.sim.stars import stars_earned
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.history.session import Session
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Command, Pixel, Ui
from footpad.ui.panels.log_panel import LogLine
from footpad.ui.saved.progress import goals
from footpad.ui.shell.shell import Shell

_LAST_LINES = 5


@dataclass(frozen=True)
class Mission:
    """One of the menu's levels, whose wins are saved in the progress."""

    name: str
    onward: Command | None = None
    """Opens the campaign's next level."""
    controls: frozenset[str] | None = None
    """In a lesson, the only controls that are shown at first."""


def why_no_par(session: Session, level: Level, overrides: Overrides) -> str:
    """Why a run of this level can earn no par goals. Empty if it can."""
    if any(turn.move and (turn.move.forced or turn.move.reroll) for turn in session.history):
        return "dice were forced or rerolled"
    if session.rewound:
        return "the run was rewound"
    changed = any(turn.game.level is not level for turn in session.history)
    return "the rules were changed" if changed or overrides != Overrides() else ""


def draw_goals(ui: Ui, par: Par, earned: Container[str], midleft: Pixel, size: int) -> None:
    """Draw a level's par goals as stars: solid if earned, and otherwise hollow."""
    (x, y), radius = midleft, ui.px(size * 0.6)
    for goal, name in goals(par).items():
        colour = theme.GOLD if goal in earned else theme.FAINT
        star = [
            Vector2(x + radius, y) + Vector2(0, -radius * (0.45 if n % 2 else 1)).rotate(36 * n)
            for n in range(10)
        ]
        if goal in earned:
            pygame.draw.polygon(ui.surface, colour, star)
        pygame.draw.aalines(ui.surface, colour, True, star)
        x = ui.text(name, (x + 2 * radius + ui.px(3), y), colour, size, anchor="midleft").right + radius


class ResultDialog(Dialog):
    """`no_par` is the reason that the run can earn no par goals, or empty if it can."""

    width = 560

    def __init__(
        self, app: Shell, game: Game, log: Sequence[LogLine], answers: Sequence[Button], no_par: str = ""
    ) -> None:
        won = game.result == "escaped"
        title = "Escaped like a ghost" if game.ghost else game.result.title()
        super().__init__(
            app, title, f"{game.level.name}, seed {game.seed}", answers, theme.GOOD if won else theme.BAD
        )
        self._game, self._log, self._no_par = game, [] if won else log[-_LAST_LINES:], no_par

    def body(self, ui: Ui, area: Rect) -> int:
        game, y = self._game, super().body(ui, area) + ui.px(14)
        sentries = game.state.sentries
        figures = {
            "Ticks": game.ticks,
            "Loot left": game.loot_left,
            "Out cold": sum(sentry.down and not (sentry.dead or sentry.away) for sentry in sentries),
            "Killed": sum(sentry.dead for sentry in sentries),
        }
        for n, (name, number) in enumerate(figures.items()):
            card = Rect(area.x + n * area.width // 4, y, area.width // 4 - ui.px(8), ui.px(66))
            ui.box(card)
            below = ui.text(
                str(number), (card.centerx, card.y + ui.px(6)), size=24, bold=True, anchor="midtop"
            ).bottom
            ui.text(name, (card.centerx, below), theme.MUTED, 12, anchor="midtop")
        y += ui.px(66 + 12 * bool(self._log))
        for line in self._log:
            y = ui.paragraph(line.text, (area.x, y), area.width, line.colour, 13)
        return (
            self._draw_par(ui, area.move_to(y=y)) if game.result == "escaped" and goals(game.level.par) else y
        )

    def _draw_par(self, ui: Ui, area: Rect) -> int:
        par, met = self._game.level.par, [] if self._no_par else stars_earned(self._game)
        y = ui.heading(f"Par: {len(met)} of {len(goals(par))}", (area.x, area.y + ui.px(14)))
        draw_goals(ui, par, met, (area.x, y + ui.px(14)), 17)
        ghost = (
            "A ghost fails no check, and disturbs or touches nobody."
            if par.ghost and "ghost" not in met
            else ""
        )
        note = f"No par is earned: {self._no_par}." if self._no_par else ghost
        y += ui.px(30)
        return ui.paragraph(note, (area.x, y), area.width, theme.MUTED, 13) if note else y
