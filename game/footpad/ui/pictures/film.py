"""A run as a picture or an animated GIF, with a caption. It needs no display."""

from collections.abc import Iterator, Sequence

import pygame
from PIL import Image
from pygame import Rect, Surface

from footpad import limits
from footpad.errors import FootpadError
from footpad.sim.game import Game
from footpad.sim.queries.offers import action_of, offer
from footpad.sim.queries.sides import as_one_side
from footpad.sim.setup.level import Level
from footpad.ui.board.board import Layers
from footpad.ui.board.camera import Camera
from footpad.ui.board.viewport import Viewport
from footpad.ui.history.session import SessionTurn
from footpad.ui.history.tick_index import TickIndex
from footpad.ui.kit import theme
from footpad.ui.kit.keys import Keys
from footpad.ui.kit.widgets import Ui
from footpad.ui.panels.alarm import STRIP_HEIGHT, AlarmBanner, draw_ladder
from footpad.ui.panels.log_panel import LogLine, lines_of
from footpad.ui.panels.roll_card import RollCard
from footpad.ui.pictures import gif
from footpad.ui.pictures.stills import png_of

USUAL_WIDTH = 960
_FRAME_SECONDS = 0.05
_ODDS_SECONDS, _ROLL_SECONDS, _END_SECONDS = 1.4, 1.4, 1.8
_PATROL_TICKS = 24, 80
_PALETTE_SAMPLES = 8


def patrols(level: Level, seed: int, last: int | None) -> list[SessionTurn]:
    """A run of the sentries with no intruder, a tick to each turn.

    It ends at tick `last`. Without one, it ends when they are back where they began, within `_PATROL_TICKS`.
    """
    turns = [SessionTurn(None, Game(level, seed, intruder=False))]

    def poses(turn: SessionTurn) -> object:
        return [(sentry.at, sentry.facing) for sentry in turn.game.state.sentries]

    for tick in range(1, (_PATROL_TICKS[1] if last is None else last) + 1):
        game = turns[-1].game.copy()
        turns.append(SessionTurn(None, game, tuple(game.play("wait"))))
        if last is None and tick >= _PATROL_TICKS[0] and poses(turns[-1]) == poses(turns[0]):
            break
    return turns


class Film:
    """Renders a run. A width or height that is not given is worked out from the map's shape."""

    _game: Game
    _view: Viewport
    _card: RollCard
    _alarm: AlarmBanner
    _coming: LogLine | None
    """The next caption, which waits for the dice to land."""

    def __init__(
        self, turns: Sequence[SessionTurn], width: int | None = None, height: int | None = None
    ) -> None:
        self.index, space = TickIndex(turns), turns[0].game.space
        shape = space.height / space.width
        width = width or max(200, min(USUAL_WIDTH, round((height or USUAL_WIDTH) / shape)))
        self._scale = max(0.75, width / USUAL_WIDTH)
        foot = round(46 * self._scale)
        self._strip = Rect(
            0, 0, width, round(STRIP_HEIGHT * self._scale) * bool(turns[0].game.level.ladder.top)
        )
        foot += self._strip.height
        tall = max(1, width // space.width) * space.height
        self._surface = Surface((width, height or min(max(tall, width // 4), width) + foot))
        self._board = Rect(0, self._strip.bottom, width, self._surface.height - foot)
        self._camera = Camera.fitting(space, self._board)
        self._start(0)

    def png(self, tick: int) -> bytes:
        self._start(tick)
        self._draw()
        return png_of(self._surface)

    def gif(self, first: int, last: int, speed: float) -> Iterator[bytes]:
        """The file in pieces, each drawn as it is asked for. `speed` is in ticks a second."""
        steps = max(1, round(1 / speed / _FRAME_SECONDS))
        self._check_length((last - first) * steps)

        def frames() -> Iterator[tuple[Image.Image, int]]:
            for count, seconds in enumerate(self._frames(first, last, 1 / speed, steps)):
                self._check_length(count)  # the pauses at rolls count too
                yield self._image(), max(20, round(seconds * 100) * 10)

        return gif.encode(frames(), self._palette(first, last))

    def _check_length(self, frames: int) -> None:
        if frames * self._surface.width * self._surface.height > limits.FILM_PIXELS:
            raise FootpadError(
                f"{frames:,} frames of this size are past the limit of {limits.FILM_PIXELS:,} pixels "
                "for a GIF. Choose a part with --from and --to, a higher --speed or a smaller --width."
            )

    def _palette(self, first: int, last: int) -> Image.Image:
        """One palette for all the frames, so that what stands still compresses well and does not shimmer."""
        width, height = self._surface.size
        sheet = Image.new("RGB", (width // 2, height // 2 * _PALETTE_SAMPLES))
        for n in range(_PALETTE_SAMPLES):
            self._start(first + (last - first) * n // (_PALETTE_SAMPLES - 1))
            self._draw()
            sample = self._image().resize((width // 2, height // 2), Image.Resampling.NEAREST)
            sheet.paste(sample, (0, height // 2 * n))
        inks = [
            theme.TEXT,
            theme.MUTED,
            theme.GOLD,
            theme.TEAL,
            theme.GOOD,
            theme.BAD,
            theme.SOUND,
            theme.MIND,
        ]
        inks += [theme.PANEL, theme.NIGHT, theme.LINE]
        room = gif.COLOURS - len(inks)
        common = sheet.quantize(room, Image.Quantize.MAXCOVERAGE, kmeans=2).getpalette() or []
        palette = Image.new("P", (1, 1))
        palette.putpalette([*(part for ink in inks for part in ink), *common[: 3 * room]])
        return palette

    def _frames(self, first: int, last: int, beat: float, steps: int) -> Iterator[float]:
        """Draws each frame, and gives how long it stays."""
        self._start(first)
        self._draw()
        yield 0.6 if self._game.state.present else beat / steps
        for tick in range(first + 1, last + 1):
            if odds := self._odds(tick):
                self._caption, self._coming = LogLine(tick, odds, theme.GOLD), None
                yield from self._run(_ODDS_SECONDS, round(_ODDS_SECONDS / _FRAME_SECONDS))
            self._game, events = self.index.at(tick)
            self._view.show(self._game, events, beat)
            self._coming = self._caption_at(tick)
            big = self._card.show(as_one_side(events, self._game))
            big |= self._alarm.show(events, self._game)
            yield from self._run(beat, steps)
            if big:
                yield from self._run(_ROLL_SECONDS, round(_ROLL_SECONDS / _FRAME_SECONDS))
        if self._game.state.present:
            yield from self._run(_END_SECONDS, round(_END_SECONDS / _FRAME_SECONDS))

    def _run(self, seconds: float, steps: int) -> Iterator[float]:
        for _ in range(steps):
            self._view.motion.update(seconds / steps)
            self._view.effects.update(seconds / steps)
            self._card.update(seconds / steps)
            self._alarm.update(seconds / steps)
            if self._coming and not self._card.tumbling:  # The caption must not give the result away.
                self._caption, self._coming = self._coming, None
            self._draw()
            yield seconds / steps

    def _odds(self, tick: int) -> str | None:
        """What the player would have read before an action that begins at this tick."""
        number = self.index.turn_at(tick - 1)
        before, move = self.index.turns[number].game, self.index.turns[number + 1].move
        if move and before.ticks == tick - 1 and action_of(before, move):
            asked = offer(before, move)
            if asked.odds and asked.action.good:
                chance = theme.exactly(asked.odds.success(asked.action))
                return f"{theme.title(asked.action.name)}: the exact chance is {chance}"
        return None

    def _caption_at(self, tick: int) -> LogLine:
        """The ending, or else the first roll of the latest tick with rolls, or else the level's blurb."""
        snapshot = self.index.at(tick)
        if snapshot.game.result != "playing" and (ending := lines_of(snapshot.events, snapshot.game)):
            return ending[-1]
        begun = reversed(self.index.turns[: self.index.turn_at(tick) + 2])
        made = ([each for each in turn.rolls if each.tick <= tick] for turn in begun)
        if rolls := next(filter(None, made), None):
            return lines_of([next(each for each in rolls if each.tick == rolls[-1].tick)], snapshot.game)[0]
        return LogLine(0, snapshot.game.level.about)

    def _start(self, tick: int) -> None:
        self._game, self._card = self.index.at(tick).game, RollCard()
        self._view, self._alarm, self._coming = Viewport(self._game), AlarmBanner(), None
        self._view.camera, self._caption = self._camera, self._caption_at(tick)

    def _draw(self) -> None:
        ui, game = Ui(self._surface, self._scale, Keys()), self._game
        ui.surface.fill(theme.NIGHT)
        self._view.draw(ui.surface, game, Layers())
        if self._strip:
            draw_ladder(ui, self._strip, game)
        player = self._camera.middle(game.state.player.at)
        self._card.draw(ui, self._alarm.draw(ui, self._board, player), player)
        foot = Rect(0, self._board.bottom, self._board.width, ui.surface.height - self._board.bottom)
        ui.surface.fill(theme.PANEL, foot)
        foot.inflate_ip(-ui.px(28), 0)
        name = ui.text(
            game.level.name, foot.midleft, theme.GOLD, 17, bold=True, anchor="midleft", width=foot.width // 4
        )
        ui.text(f"tick {game.ticks}", foot.midright, theme.MUTED, 13, anchor="midright")
        x = name.right + ui.px(18)
        _, text, colour = self._caption
        room = foot.right - x - ui.px(76)
        while ui.width(text, 15) > room and ". " in text:
            text = text.rpartition(". ")[0] + "."
        ui.text(text, (x, foot.centery), colour, 15, anchor="midleft", width=room)

    def _image(self) -> Image.Image:
        return Image.frombytes("RGB", self._surface.size, pygame.image.tobytes(self._surface, "RGB"))
