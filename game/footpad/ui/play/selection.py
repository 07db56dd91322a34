"""Finding the sentry on a cell, and marking the chosen sentry on the board."""

from footpad.space.cells import Cell
from footpad.ui.board import overlays
from footpad.ui.board.shapes import brackets
from footpad.ui.board.viewport import Viewport
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Ui
from footpad.ui.play.query_cache import QueryCache


def sentry_at(queries: QueryCache, cell: Cell) -> int | None:
    """The number of the sentry that stands on a cell, if the player knows of it."""
    here = (s.id for s in queries.game.state.sentries if s.at == cell and not s.down)
    return next((number for number in here if number not in queries.unseen), None)


def draw_mind(ui: Ui, view: Viewport, queries: QueryCache, selected: int | None) -> None:
    """The selected sentry's planned path, and its belief or staleness map."""
    if selected and (sentry := queries.game.body(selected)).able:
        overlays.draw_mind(ui.surface, view.camera, sentry.at, *queries.mind(selected))


def draw_target(ui: Ui, view: Viewport, number: int, selected: bool) -> None:
    """Brackets round a sentry, in another colour if the player selected it."""
    rect = view.camera.rect(view.motion.places[number].at).scale_by(1.35)
    brackets(ui.surface, rect, theme.MIND if selected else theme.TEXT)
