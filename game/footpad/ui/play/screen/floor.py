"""What play adds to the board: routes, noise, sight lines, the danger map and the target."""

from functools import partial

from footpad.sim.moves import Move
from footpad.sim.queries.offers import Offer
from footpad.space.cells import Cell, adjacent, toward
from footpad.ui.board import overlays
from footpad.ui.board.board import Layers
from footpad.ui.board.motion import Placement
from footpad.ui.board.shapes import brackets, fence
from footpad.ui.board.viewport import Viewport
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Ui
from footpad.ui.play.screen.view import PlayView
from footpad.ui.play.selection import draw_mind, draw_target
from footpad.ui.play.wayfinding.walk import OwnWalk, PlannedWalk
from footpad.ui.play.wayfinding.wayfinder import Wayfinder


def layers_of(ui: Ui, view: Viewport, shown: PlayView, pointed: Offer | None) -> Layers:
    """`pointed` is the action under the pointer, whose noise is shown."""
    if shown.inside:
        return Layers(own_view=shown.modes.own_view)
    danger, places = shown.way.jobs.danger if shown.way.danger_offset is not None else None, None
    if danger and shown.way.danger_offset:
        later = {
            number: Placement.of(*pose) for number, pose in danger.at(shown.way.danger_offset)[1].items()
        }
        places = {**view.motion.places, **later}
    ahead = shown.queries.next_poses if shown.foreseen and view.motion.settled and not danger else {}
    underlay = partial(_underlay, ui, view, shown, pointed)
    return Layers(
        cones=not danger, own_view=shown.modes.own_view, places=places, next_poses=ahead, underlay=underlay
    )


def _underlay(ui: Ui, view: Viewport, shown: PlayView, pointed: Offer | None) -> None:
    surface, camera, game, cell = ui.surface, view.camera, shown.game, shown.way.hovered
    if shown.way.danger_offset is not None and shown.way.jobs.danger:
        overlays.draw_danger(surface, camera, shown.way.jobs.danger, shown.way.danger_offset)
    if not shown.modes.own_view:
        draw_mind(ui, view, shown.queries, shown.selected)
    if shown.modes.aiming == Move("throw"):
        fence(surface, camera, shown.queries.within_throw, theme.TEAL, dotted=False)
    if view.motion.settled and not shown.way.walk and game.result == "playing":
        fence(surface, camera, _noise(shown, pointed), theme.SOUND)
    _draw_ways(ui, view, shown.way)
    if cell and game.space.can_stand(cell):
        if not shown.modes.aiming:
            overlays.draw_sight_lines(surface, camera, game, cell, shown.queries.watching(cell))
        brackets(surface, camera.rect(cell), theme.SOUND if shown.modes.aiming else theme.TEXT)
    target = shown.target
    if target and target not in shown.queries.unseen and not shown.way.danger_offset:
        draw_target(ui, view, target, target == shown.selected)


def _draw_ways(ui: Ui, view: Viewport, way: Wayfinder) -> None:
    """The planner's route is teal, and the player's own is white."""
    surface, camera, walk = ui.surface, view.camera, way.walk
    if route := walk.route if isinstance(walk, PlannedWalk) else way.route:
        overlays.draw_route(surface, camera, route)
        overlays.draw_tricks(surface, camera, way.hint.tricks if way.hint else ())
    if isinstance(walk, OwnWalk):
        overlays.draw_path(surface, camera, walk.cells, theme.TEXT, thin=True)
    elif line := way.beeline:
        overlays.draw_path(surface, camera, line.cells, theme.TEXT, thin=True)
        if not route:
            overlays.draw_chances(surface, camera, line.route)


def _noise(shown: PlayView, pointed: Offer | None) -> frozenset[Cell]:
    queries, cell, at = shown.queries, shown.way.hovered, shown.game.state.player.at
    if shown.modes.aiming:
        return queries.noise(shown.modes.aimed_at(shown.game, cell)) if cell else frozenset()
    if pointed and not pointed.refusal and pointed.action.aim != "cell":
        return queries.noise(pointed.move)
    return queries.noise(Move(toward(at, cell))) if cell and adjacent(at, cell) else queries.step_noise
