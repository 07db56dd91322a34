"""Watching a replay, tick by tick."""

from collections.abc import Mapping
from pathlib import Path

import pygame
from pygame import Rect

from footpad.formats.replays import load_replay
from footpad.sim.queries.sides import as_one_side
from footpad.sim.replay.playback import Playback, play_back
from footpad.text import how_many
from footpad.ui.board.board import Layers
from footpad.ui.board.viewport import Viewport
from footpad.ui.history.session import Session, SessionTurn
from footpad.ui.history.tick_index import TickIndex
from footpad.ui.kit import theme
from footpad.ui.kit.sounds import sound_of
from footpad.ui.kit.widgets import Command, Ui
from footpad.ui.panels.alarm import AlarmBanner
from footpad.ui.panels.hud import HudLayout, player_chips
from footpad.ui.panels.log_panel import LogPanel, lines_of
from footpad.ui.panels.roll_card import RollCard
from footpad.ui.panels.timeline import Mark, mark_of
from footpad.ui.playback.compare import choose_rules
from footpad.ui.playback.timeline_scene import TimelineScene
from footpad.ui.shell.shell import Shell

_ROLL_SECONDS = 1.2


def open_replay(app: Shell, path: Path) -> None:
    app.push(ReplayScene(app, play_back(load_replay(path))))


class ReplayScene(TimelineScene):
    def __init__(self, app: Shell, playback: Playback) -> None:
        self.index, self.divergence = TickIndex(Session.of(playback).history), playback.divergence
        marks: dict[int, Mark] = {
            t.game.ticks: mark for t in self.index.turns if (mark := mark_of(t.events, t.game))
        }
        if self.divergence:
            marks[self.divergence.tick] = "parting"
        super().__init__(app, self.index.ticks[-1], marks)
        self.game, self.own_view = self.index.at(0).game, False
        self.view, self.log, self.rolls = Viewport(self.game), LogPanel(), RollCard()
        self._alarm = AlarmBanner()

    def commands(self) -> Mapping[str, Command]:
        return {
            **self.view.commands(),
            **super().commands(),
            "own-view": self._toggle_own_view,
            "confirm": self._take_over,
            "compare": lambda: choose_rules(self.app, self.index.turns),
        }

    def show(self, stepped: bool) -> None:
        self.game, events = self.index.at(self.at)
        unseen = self.view.board.unseen(self.game, self.own_view)
        if stepped:
            self.view.show(self.game, events, 1 / self.speed if self.playing else 0.14)
            self.log.add(lines_of(events, self.game, unseen))
            self._alarm.show(events, self.game)
            self.app.sound(map(sound_of, ours := as_one_side(events, self.game)))
            if self.app.settings.value.show_rolls and self.rolls.show(ours, unseen):
                self.clock -= _ROLL_SECONDS * min(self.speed, 4) * self.playing
        else:
            self.view.effects.clear()
            self._alarm.skip()
            self.rolls.skip()
            self.view.show(self.game)
            done = self.index.turn_at(self.at) + 1
            begun = [
                e for turn in self.index.turns[done : done + 1] for e in turn.events if e.tick <= self.at
            ]
            self.log.retell([*self.index.turns[:done], SessionTurn(None, self.game, tuple(begun))], unseen)

    def intercept(self, event: pygame.Event) -> bool:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.rolls.skip()
            self.clock = max(0, self.clock)
        return False

    def handle(self, event: pygame.Event) -> None:
        self.view.handle(event, self.app.pointer)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.view.update(seconds)
        self.rolls.update(seconds)
        self._alarm.update(seconds)

    def draw(self, ui: Ui) -> None:
        buttons = [
            *self.playback_buttons(),
            self.key_button("Play from here", "confirm"),
            self.key_button("Own view", "own-view", self.own_view),
            self.key_button("Compare", "compare"),
            self.key_button("Close", "back"),
        ]
        frame = HudLayout.of(ui, self.game, buttons, timeline=True)
        self.view.place(frame.board)
        self.view.draw(ui.surface, self.game, Layers(own_view=self.own_view))
        side = frame.draw(ui, self.game, player_chips(self.game), buttons)
        self.draw_timeline(ui, frame.timeline)
        player = self.view.camera.middle(self.game.state.player.at)
        self.rolls.draw(ui, self._alarm.draw(ui, frame.board, player), player)
        frame.explain_ladder(ui, self.game)
        y = ui.heading("Replay", side.topleft)
        end = self.index.turns[-1].game
        ending = "Unfinished" if end.result == "playing" else end.result.title() + " like a ghost" * end.ghost
        y = ui.paragraph(f"{ending}, after {how_many(end.ticks, 'tick')}.", (side.x, y), side.width)
        if self.divergence:
            y = ui.paragraph(
                "The rules no longer agree", (side.x, y + ui.px(8)), side.width, theme.BAD, bold=True
            )
            message = f"{self.divergence.message[:400]} From the flag on, you see what was recorded."
            y = ui.paragraph(message, (side.x, y), side.width, theme.TEXT, 13)
        self.log.draw(
            ui, Rect(side.x, y + ui.px(10), side.width, side.bottom - y - ui.px(10)), "Nothing yet."
        )

    def _toggle_own_view(self) -> None:
        self.own_view = not self.own_view
        self.show(stepped=False)

    def _take_over(self) -> None:
        """Play on from the turn on show. That is refused past the point where the replay diverges."""
        number = self.index.turn_at(self.at)
        sound = self.index.turns[: self.divergence.turn + 1 if self.divergence else None]
        if number >= len(sound):
            self.app.toast("Past the flag there is only the recording. Go back before it to play.")
            return
        self.playing, session = False, Session(sound[0].game)
        session.history, session.future = list(sound[: number + 1]), list(sound[number + 1 :])
        self.app.resume_play(session)
