"""Spectator mode: the sentries run in real time, with no intruder."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.text import how_many
from footpad.ui.board.board import Layers
from footpad.ui.history.session import Session
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Command, Scroll, Ui
from footpad.ui.panels.hud import HudLayout, draw_sentry_card
from footpad.ui.panels.log_panel import lines_of
from footpad.ui.panels.timeline import next_speed
from footpad.ui.play.level_scene import LevelScene
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.play.selection import draw_mind, draw_target
from footpad.ui.shell.shell import Shell


class WatchScene(LevelScene):
    def __init__(self, app: Shell, game: Game) -> None:
        super().__init__(app, game.without_intruder())
        self.paused, self.speed, self._clock = False, 4, 0.0
        self._scroll = Scroll()

    def commands(self) -> Mapping[str, Command]:
        return {
            **super().commands(),
            "spectate": self.app.pop,
            "pause": self._toggle_pause,
            "step": self._step_once,
            "earlier": partial(self._change_speed, -1),
            "later": partial(self._change_speed, 1),
        }

    def change_level(self, level: Level) -> None:
        session = Session(self.game)
        session.change(level)
        self.queries = QueryCache(session.game)

    def update(self, seconds: float) -> None:
        self._clock += 0 if self.paused else seconds * self.speed
        if self._clock >= 1:
            self._clock %= 1
            self._step()
        self.view.focus = self.selected
        super().update(seconds)

    def _step(self) -> None:
        paused, self.paused = self.paused, True  # A brain that raises leaves it paused.
        game = self.game.copy()
        events = game.play("wait")
        self.paused, self.queries = paused, QueryCache(game)
        self.view.show(game, events, 1 / max(self.speed, 6 * paused))
        self.log.add(lines_of(events, game))

    def _step_once(self) -> None:
        self.paused = True
        self._step()

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _change_speed(self, change: int) -> None:
        self.speed = next_speed(self.speed, change)

    def draw(self, ui: Ui) -> None:
        buttons = [
            self.key_button("Pause", "pause", self.paused),
            self.key_button("Step", "step"),
            self.key_button("Slower", "earlier"),
            self.key_button("Faster", "later"),
            self.key_button("Next sentry", "target"),
            self.key_button("Rules", "rules"),
            self.key_button("Stop watching", "back"),
        ]
        frame = HudLayout.of(ui, self.game, buttons)
        self.view.place(frame.board)
        ahead = self.queries.next_poses if self.paused else {}
        self.view.draw(ui.surface, self.game, Layers(next_poses=ahead, underlay=partial(self._underlay, ui)))
        speed = "Paused" if self.paused else f"{how_many(self.speed, 'tick')} a second"
        chips = [("Watching", speed, theme.MIND), ("Tick", str(self.game.ticks), theme.TEXT)]
        side = frame.draw(ui, self.game, chips, buttons)
        log = side.move_to(height=side.height // 4).move_to(bottom=side.bottom)
        self.log.draw(ui, log, "Select a sentry to see its path, and its belief or staleness map.")
        self._draw_roster(ui, side.move_to(height=log.top - side.top - ui.px(6)))
        frame.explain_ladder(ui, self.game)

    def _underlay(self, ui: Ui) -> None:
        draw_mind(ui, self.view, self.queries, self.selected)
        if self.selected:
            draw_target(ui, self.view, self.selected, selected=True)

    def _draw_roster(self, ui: Ui, area: Rect) -> None:
        game, height = self.game, ui.px(27)
        with ui.scrolling(area, self._scroll) as top:
            y = top
            if self.selected:
                y = draw_sentry_card(
                    ui, area.move_to(y=y), game, game.state.sentries[self.selected - 1], True
                )
            y = ui.heading("Sentries", (area.x, y))
            for sentry in (each for each in game.state.sentries if not each.away):
                row, y = Rect(area.x, y, area.width, height - ui.px(3)), y + height
                if row.colliderect(area):
                    ui.box(row, theme.HOVER if sentry.id == self.selected or ui.hovering(row) else theme.CARD)
                    inner, half = row.inflate(-ui.px(16), 0), row.width // 2 - ui.px(10)
                    mode = ", ".join(sentry.conditions) or str(sentry.brain.mode)
                    ui.text(game.name(sentry.id), inner.midleft, size=13, anchor="midleft", width=half)
                    ui.text(
                        mode, inner.midright, theme.MOODS[sentry.mood], SMALL, anchor="midright", width=half
                    )
                    ui.spot(row, game.name(sentry.id), partial(setattr, self, "selected", sentry.id))
            self._scroll.height = y - top
