"""Spreads the work that follows a move over the next frames, so that no one frame is slow."""

from collections.abc import Iterable

from footpad.ui.board.viewport import Viewport
from footpad.ui.kit.spare_time import LONG, SHORT, SLOW_FRAME_SECONDS, SpareWork, Steps
from footpad.ui.play.query_cache import QueryCache

_PANEL_SECONDS, _FORESIGHT_SECONDS = 0.2, 0.4
"""How long after a move these wait for a frame with time to spare."""


class CatchUp:
    """For one moment of a game. `offers` works out one action's odds each time that it is advanced."""

    def __init__(
        self, view: Viewport, queries: QueryCache, panel: QueryCache, offers: Iterable[object], own_view: bool
    ) -> None:
        self.panel = panel
        """What the side panel shows: the moment before, until this one's odds are ready."""
        self.foreseen = False
        """The sentries' next steps have been worked out, or can wait no longer."""
        self._view, self._queries, self._has_odds, self._age = view, queries, False, 0.0
        self.work = SpareWork(self._steps(view.preparing(queries.game, own_view), offers))

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._has_odds or seconds >= SLOW_FRAME_SECONDS or self._age >= _PANEL_SECONDS:
            self.panel = self._queries
        self.foreseen |= self._age > _FORESIGHT_SECONDS

    def _steps(self, board: Steps, offers: Iterable[object]) -> Steps:
        """What the frames after a move will ask for, in the order that they will."""
        view, game = self._view, self._queries.game
        yield from board
        yield SHORT
        for _ in offers:
            yield SHORT
        self._has_odds = True
        yield from view.relighting(game)
        if game.result == "playing":
            yield LONG
            yield from view.board.preparing_next(view.camera, game, self._queries.next_poses)
            self.foreseen = True
