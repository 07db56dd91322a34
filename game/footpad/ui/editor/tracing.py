"""A chain of clicks that becomes one thin wall."""

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.editing.wall_edits import extend_wall
from footpad.space.features import Point


class Trace:
    """Each corner is one step of the history, so Undo takes the chain back a corner."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._steps: list[tuple[Point, Source]] = []

    @property
    def corners(self) -> list[Point]:
        """Those clicked so far, less any that were undone. Any other edit ends the chain."""
        source = self._document.source
        reached = next((n for n, (_, made) in enumerate(self._steps, 1) if made is source), 0)
        return [corner for corner, _ in self._steps[:reached]]

    def add(self, corner: Point) -> None:
        """A click on the last corner ends the chain, and one on the first closes it."""
        corners, document = self.corners, self._document
        if corners and corner != corners[-1]:
            document.apply(extend_wall(document.source, corners[-1], corner))
        if corners and corner in (corners[0], corners[-1]):
            self.end()
        else:
            self._steps[len(corners) :] = [(corner, document.source)]

    def end(self) -> None:
        self._steps = []
