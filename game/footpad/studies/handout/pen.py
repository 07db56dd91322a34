"""Drawing on a page in a map's cells, in black, white and grey."""

from collections.abc import Sequence
from typing import NamedTuple

from fpdf import FPDF

from footpad.space.features import Point

_POINTS_PER_MM = 72 / 25.4


class Pen(NamedTuple):
    """Greys run from 0, black, to 255, white. Lengths are in cells."""

    pdf: FPDF
    corner: Point
    size: float
    """Millimetres to a cell."""

    def at(self, point: Point) -> Point:
        return self.corner[0] + point[0] * self.size, self.corner[1] + point[1] * self.size

    def _set(self, fill: int | None, line: int | None, width: float, dash: float = 0) -> str:
        pdf = self.pdf
        pdf.set_fill_color(fill or 0)
        pdf.set_draw_color(line or 0)
        pdf.set_line_width(max(0.1, width * self.size))
        pdf.set_dash_pattern(dash * self.size, dash * self.size * 0.8)
        return "D" * (line is not None) + "F" * (fill is not None)

    def line(self, points: Sequence[Point], grey: int = 0, width: float = 0.06, dash: float = 0) -> None:
        self._set(None, grey, width, dash)
        self.pdf.polyline([self.at(point) for point in points])

    def shape(
        self, points: Sequence[Point], fill: int | None, line: int | None = None, width: float = 0.05
    ) -> None:
        self.pdf.polygon([self.at(point) for point in points], style=self._set(fill, line, width))

    def box(self, corner: Point, sides: Point, fill: int | None, line: int | None = None) -> None:
        style = self._set(fill, line, 0.05)
        self.pdf.rect(*self.at(corner), sides[0] * self.size, sides[1] * self.size, style=style)

    def disc(self, centre: Point, radius: float, fill: int | None, line: int | None = None) -> None:
        style = self._set(fill, line, 0.06)
        self.pdf.circle(*self.at(centre), radius * self.size, style=style)

    def letters(self, text: str, centre: Point, height: float, grey: int = 0, *, bold: bool = True) -> None:
        pdf, (x, y) = self.pdf, self.at(centre)
        pdf.set_font(style="B" * bold, size=height * self.size * _POINTS_PER_MM)
        pdf.set_text_color(grey)
        pdf.text(x - pdf.get_string_width(text) / 2, y + 0.36 * height * self.size, text)
        pdf.set_text_color(0)

    def about(self, cell: Point, least: float) -> "Pen":
        """A pen whose cell 0,0 is centred on this one, and is at least so many millimetres wide."""
        size, (x, y) = max(self.size, least), self.at((cell[0] + 0.5, cell[1] + 0.5))
        return Pen(self.pdf, (x - size / 2, y - size / 2), size)
