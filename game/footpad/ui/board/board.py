"""The board: every layer of a level in play, in order."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from footpad.errors import FootpadError
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.queries.explain import in_own_view, own_view, sight_map
from footpad.sim.queries.offers import state_of
from footpad.sim.senses.sense import Sight
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import SentryActor
from footpad.space.cells import Cell, bends
from footpad.ui.board.camera import Camera
from footpad.ui.board.cones import Cone, Cones, best_sights
from footpad.ui.board.figures import draw_figure, draw_marks
from footpad.ui.board.ground import GroundLayer
from footpad.ui.board.motion import ANGLES, Placement, Placements, bodies, places_of
from footpad.ui.board.props import Props
from footpad.ui.board.shapes import dashes, dots, pointer
from footpad.ui.kit import theme
from footpad.ui.kit.spare_time import SHORT, Steps
from footpad.ui.kit.widgets import clipped

_ROUTE = (142, 150, 184)
_NEXT = (226, 230, 244)


@dataclass(frozen=True)
class Layers:
    """What to show besides the map and the figures."""

    cones: bool = True
    routes: bool = True
    marks: bool = True
    own_view: bool = False
    """Shade what the character cannot see, and leave out the sentries there."""
    places: Placements | None = None
    """Where to draw everyone, if they are between cells."""
    next_poses: Mapping[int, Pose] = field(default_factory=dict)
    falling: Mapping[int, float] = field(default_factory=dict)
    lit_as: Game | None = None
    """Draw the lamplight of this game instead, so that relighting can wait for a later frame."""
    setting_off: bool = False
    """The glide has only just begun, so the cones and words that were last drawn may be drawn again."""
    underlay: Callable[[], None] | None = None
    """Draws on the floor, beneath the figures."""


@dataclass
class _Moment:
    """What is worked out once for each state of a game."""

    key: object
    view: dict[Cell, Sight] | None
    unseen: frozenset[int]
    watchers: list[SentryActor] = field(default_factory=list)
    watched: dict[Cell, Sight] = field(default_factory=dict)
    words: dict[int, str] = field(default_factory=dict)
    sights: dict[int, dict[Cell, Sight]] = field(default_factory=dict)

    def sight_of(self, game: Game, sentry: SentryActor) -> dict[Cell, Sight]:
        if sentry.id not in self.sights:
            self.sights[sentry.id] = sight_map(game, sentry)
        return self.sights[sentry.id]

    def note_word(self, game: Game, sentry: SentryActor) -> None:
        if sentry.id not in self.words:
            self.words[sentry.id] = state_word(game, sentry)


_USUAL = Layers()


class Board:
    """Draws a level and caches what it can. Reuse it while the map stays the same, under any rules."""

    def __init__(self, level: Level) -> None:
        self.ground, self.cones, self._props = GroundLayer(level), Cones(level.space), Props(level)
        self.legs = [legs_of(beat.start, beat.poses) for beat in level.survey.beats]
        """Each sentry's first patrol."""
        self._moment = self._drawn = _Moment(None, None, frozenset())

    def draw(self, surface: Surface, camera: Camera, game: Game, layers: Layers = _USUAL) -> None:
        moment, places = self._moment_of(game, layers.own_view), layers.places or places_of(game)
        may_wait = layers.setting_off and moment.unseen == self._drawn.unseen
        self._drawn, view = self._drawn if may_wait else moment, camera.cells(1)
        shown = [b for b in bodies(game) if b.id not in moment.unseen and view.collidepoint(b.at)]
        with clipped(surface, camera.area):
            self.ground.draw(surface, camera, (layers.lit_as or game).surroundings())
            if layers.routes and not layers.own_view:
                self._draw_routes(surface, camera, game)
            if layers.cones and not (may_wait and self.cones.draw_again(surface, camera)):
                self._draw_cones(surface, camera, game, moment, places)
            self._props.draw(surface, camera, game)
            if moment.view is not None:
                _draw_fog(surface, camera, moment.view)
            self._draw_next(surface, camera, game, layers.next_poses, moment.unseen)
            if layers.underlay:
                layers.underlay()
            for body in sorted(shown, key=lambda body: not body.down):
                draw_figure(surface, camera, game, body, places[body.id], layers.falling.get(body.id, 1))
            for body in shown if layers.marks else ():
                if isinstance(body, SentryActor) and not may_wait:
                    moment.note_word(game, body)
                draw_marks(surface, camera, game, body, places[body.id], self._drawn.words)

    def preparing_now(self, camera: Camera, game: Game, own: bool) -> Steps:
        """Work out the cone of each sentry in view, and the state word under it."""
        for sentry in game.state.sentries:
            if _sees_into(camera.cells(1), game, sentry, sentry.at):
                yield SHORT
                self.cones.prepare(sentry.at, game.eyes(sentry), game.state.world.doors)
                yield SHORT
                self._moment_of(game, own).sight_of(game, sentry)
            if camera.cells(1).collidepoint(sentry.at):
                yield SHORT
                self._moment_of(game, own).note_word(game, sentry)

    def preparing_next(self, camera: Camera, game: Game, poses: Mapping[int, Pose]) -> Steps:
        """Fill the caches for the cones of these poses."""
        for number, pose in poses.items():
            sentry = game.state.sentries[number - 1]
            if _sees_into(camera.cells(1), game, sentry, pose.at):
                yield SHORT
                self.cones.prepare(pose.at, game.eyes(sentry), game.state.world.doors)
                yield SHORT
                sight_map(game, sentry, pose)

    def unseen(self, game: Game, own: bool) -> frozenset[int]:
        """The sentries that the character's own view leaves out."""
        return self._moment_of(game, own).unseen

    def _moment_of(self, game: Game, own: bool) -> _Moment:
        key = game, game.state.tick, game.state.player.stance, own
        if key != self._moment.key:
            view = own_view(game) if own and game.state.present else None
            unseen = (
                s.id for s in game.state.sentries if view is not None and not in_own_view(game, s, view)
            )
            self._moment = _Moment(key, view, frozenset(unseen))
        return self._moment

    def _draw_routes(self, surface: Surface, camera: Camera, game: Game) -> None:
        view = camera.cells()
        for a, b in patrol_legs(game):
            if view.clipline(a, b):
                dashes(surface, _ROUTE, (camera.middle(a), camera.middle(b)), camera.size / 6)

    def _draw_cones(
        self, surface: Surface, camera: Camera, game: Game, moment: _Moment, places: Placements
    ) -> None:
        known, view = (s for s in game.state.sentries if s.id not in moment.unseen), camera.cells()
        watchers = [sentry for sentry in known if _sees_into(view, game, sentry, sentry.at)]
        if [s.id for s in watchers] != [s.id for s in moment.watchers]:
            moment.watchers = watchers
            moment.watched = best_sights(moment.sight_of(game, sentry) for sentry in watchers)
        cones = [Cone.of(game.eyes(s), s.at, places[s.id], theme.MOODS[s.mood]) for s in watchers]
        self.cones.draw(surface, camera, cones, moment.watched, game.state.world.doors)

    def _draw_next(
        self, surface: Surface, camera: Camera, game: Game, poses: Mapping[int, Pose], unseen: frozenset[int]
    ) -> None:
        """An arrow where each sentry will stand, and the dotted rim of its cone if it is about to turn."""
        view, size = camera.cells(8), camera.size
        for number, pose in poses.items():
            sentry = game.body(number)
            if number in unseen or not view.collidepoint(pose.at) or pose == (sentry.at, sentry.facing):
                continue
            near = 0.62 if pose.at == sentry.at else -0.05
            if pose.at != sentry.at:  # Over a watched cell's cross, a bare arrow would be a blot.
                pygame.draw.circle(surface, theme.NIGHT, camera.middle(pose.at), size * 0.23)
            pointer(
                surface, _NEXT, camera.middle(pose.at), ANGLES[pose.facing], size * near, size * (near + 0.2)
            )
            eyes = game.eyes(sentry)
            if pose.facing != sentry.facing and 0 < eyes.cone < 360 and eyes.range > eyes.blindsight:
                cone = Cone(pose.at, Placement.of(*pose), eyes.cone, eyes.range, _NEXT)
                rim = self.cones.polygon(camera, cone, game.state.world.doors)
                dots(surface, _NEXT, [*rim, rim[0]], max(5, size / 4))


def _sees_into(cells: Rect, game: Game, sentry: SentryActor, at: Cell) -> bool:
    """Whether, standing at `at`, it is near enough for its cone to reach these cells."""
    reach = game.eyes(sentry).furthest
    return bool(reach) and cells.inflate(2 * reach, 2 * reach).collidepoint(at)


def legs_of(start: Pose, poses: tuple[Pose, ...]) -> set[tuple[Cell, Cell]]:
    """A patrol as straight stretches, each listed once however often it is walked."""
    legs = pairwise(bends(pose.at for pose in (start, *poses)))
    return {(min(leg), max(leg)) for leg in legs}


def patrol_legs(game: Game) -> Iterator[tuple[Cell, Cell]]:
    """Of the sentries on their feet, as the alarm now has them."""
    for sentry in game.state.sentries:
        if sentry.brain.follows_route and not sentry.down:
            beat, key = game.beat(sentry.id), (legs_of, sentry.id, game.state.world.alarm.rung)
            yield from game.survey.once(key, partial(legs_of, beat.start, beat.poses))


def state_word(game: Game, sentry: SentryActor) -> str:
    try:
        return state_of(game, sentry) or ""
    except FootpadError:
        return "rule error"


def _draw_fog(surface: Surface, camera: Camera, view: Mapping[Cell, Sight]) -> None:
    cells = camera.cells()
    fog = Surface(cells.size, pygame.SRCALPHA)
    fog.fill((*theme.NIGHT, 165))
    for (x, y), sight in view.items():
        fog.fill(
            (*theme.NIGHT, 70 if sight == "nothing" else 0),
            Rect(x - cells.x, y - cells.y, 1, 1).clip(fog.get_rect()),
        )
    surface.blit(pygame.transform.scale_by(fog, camera.size), camera.pixel(cells.topleft))
