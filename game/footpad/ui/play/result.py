"""The end of a run: its figures and its stars."""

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
from footpad.ui.kit.widgets import Button, Command, Ui
from footpad.ui.panels.log_panel import LogLine
from footpad.ui.saved.progress import goals, goals_explained
from footpad.ui.shell.shell import Shell

_LAST_LINES = 5


@dataclass(frozen=True)
class Mission:
    """One of the menu's levels, whose wins are saved in the progress."""

    name: str
    onward: Command | None = None
    """Opens the campaign's next level."""
    controls: frozenset[str] | None = None
    """In the campaign, the only controls that are shown at first."""


def why_no_par(session: Session, level: Level, overrides: Overrides) -> str:
    """Why a run of this level can earn no stars. Empty if it can."""
    if any(turn.move and (turn.move.forced or turn.move.reroll) for turn in session.history):
        return "dice were forced or rerolled"
    if session.rewound:
        return "the run was rewound"
    changed = any(turn.game.level is not level for turn in session.history)
    return "the rules were changed" if changed or overrides != Overrides() else ""


def draw_goals(
    ui: Ui, par: Par, earned: Container[str], assisted: Container[str], area: Rect, size: int
) -> int:
    """Draw a level's stars: solid gold if earned, and otherwise hollow, in violet if met with assistance.

    Returns the y below.
    """
    x, y, radius, line = area.x, area.y, ui.px(size * 0.6), ui.line_height(size) + ui.px(2)
    for goal, name in goals(par).items():
        if x > area.x and x + 2 * radius + ui.px(3) + ui.width(name, size) > area.right:
            x, y = area.x, y + line
        colour = theme.GOLD if goal in earned else theme.MIND if goal in assisted else theme.FAINT
        middle = Vector2(x + radius, y + line // 2)
        star = [middle + Vector2(0, -radius * (0.45 if n % 2 else 1)).rotate(36 * n) for n in range(10)]
        if goal in earned:
            pygame.draw.polygon(ui.surface, colour, star)
        pygame.draw.aalines(ui.surface, colour, True, star)
        at = x + 2 * radius + ui.px(3), y + line // 2
        x = ui.text(name, at, colour, size, anchor="midleft").right + radius
    return y + line


class ResultDialog(Dialog):
    """`no_par` is the reason that the run can earn no stars, or empty if it can."""

    width = 560

    def __init__(
        self,
        app: Shell,
        game: Game,
        log: Sequence[LogLine],
        answers: Sequence[Button],
        no_par: str,
        assisted: bool,
        seed: bool = True,
    ) -> None:
        won = game.result == "escaped"
        title = "Escaped like a ghost" if game.ghost else game.result.title()
        title += ", assisted" * (won and assisted)
        self._assisted = assisted
        which = game.level.name + f", seed {game.seed}" * seed
        super().__init__(app, title, which, answers, theme.GOOD if won else theme.BAD)
        self._game, self._log, self._no_par = game, [] if won else log[-_LAST_LINES:], no_par

    def body(self, ui: Ui, area: Rect) -> int:
        game, y = self._game, super().body(ui, area) + ui.px(14)
        sentries, top = game.state.sentries, game.level.ladder.top
        figures: dict[str, object] = {
            "Ticks": game.ticks,
            "Loot left": game.loot_left + game.optional_left,
            **({"Alarm": f"{game.state.world.alarm.rung}/{top}"} if top else {}),
            "Out cold": sum(sentry.down and not (sentry.dead or sentry.away) for sentry in sentries),
            "Killed": sum(sentry.dead for sentry in sentries),
        }
        for n, (name, number) in enumerate(figures.items()):
            pitch = (area.width + ui.px(8)) // len(figures)
            card = Rect(area.x + n * pitch, y, pitch - ui.px(8), ui.px(66))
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
        own = [] if self._assisted else met
        y = ui.heading(f"Stars: {len(own)} of {len(goals(par))}", (area.x, area.y + ui.px(14)))
        y = draw_goals(ui, par, own, met, area.move_to(y=y), 17) + ui.px(4)
        if self._no_par:
            notes = [f"No stars are earned: {self._no_par}."]
        elif self._assisted:
            notes = ["You walked the planner's route. Stars are for a plan of your own."]
        else:
            notes = [text for star, text in goals_explained(par).items() if star not in met]
            notes = ["Missed this time:", *(f"• {text}" for text in notes)] if notes else []
        return ui.paragraph("\n".join(notes), (area.x, y), area.width, theme.MUTED, 13) if notes else y
