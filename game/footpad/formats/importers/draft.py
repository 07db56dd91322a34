"""What an importer makes of a map, and the level file that says the same."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import dist, floor

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.files.framing import Box, written_box
from footpad.formats.files.pictures import Picture
from footpad.formats.files.toml_text import Table, lamp_table, level_toml, wall_table
from footpad.space.cells import Cell, Light
from footpad.space.features import Lamp, Point, Wall
from footpad.text import how_many, printable


@dataclass(slots=True)
class Draft:
    rows: list[str]
    light: Light = "bright"
    walls: list[Wall] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    sentries: list[dict[str, object]] = field(default_factory=list)
    allies: list[dict[str, object]] = field(default_factory=list)
    prompts: list[dict[str, object]] = field(default_factory=list)
    name: str = ""
    about: str = ""
    picture: Picture | None = None
    picture_box: Box | None = None
    notes: list[str] = field(default_factory=list)
    """What was left out or guessed, in whole sentences."""
    bells: list[Cell] = field(default_factory=list)

    def left_out(self, count: int, thing: str, why: str) -> None:
        if count:
            self.notes.append(f"Left out {how_many(count, thing)}: {why}.")

    def changed(self, count: int, thing: str, how: str) -> None:
        if count:
            self.notes.append(f"Made each {thing} {how} ({count} in all).")

    def set_light(self, light: Light) -> None:
        """Light the map, once it has its lamps."""
        self.light = light
        if light == "dark" and not self.lamps:
            self.light = "dim"
            self.notes.append("The map is dark and has no lights, so it was made dim.")

    def add_walls(self, walls: Iterable[Wall]) -> None:
        """Keep, as drawn, every stretch of wall that comes onto the map."""
        width, height = len(self.rows[0]), len(self.rows)

        def is_on_map(segment: tuple[Point, Point]) -> bool:
            (ax, ay), (bx, by) = segment
            return max(ax, bx) >= 0 and min(ax, bx) <= width and max(ay, by) >= 0 and min(ay, by) <= height

        kept, outside = 0, {"wall segment": 0, "door": 0}
        for wall in walls:
            points = [(round(x, 6), round(y, 6)) for x, y in wall.points]
            for on_map, run in groupby(((a, b) for a, b in pairwise(points) if a != b), is_on_map):
                segments = list(run)
                if on_map:
                    self.walls.append(Wall((segments[0][0], *(b for _, b in segments)), wall.kind, wall.open))
                    kept += len(segments)
                else:
                    outside["door" if wall.kind == "door" else "wall segment"] += len(segments)
            check_segments(kept)
        for thing, count in outside.items():
            self.left_out(count, thing, "outside the map")

    def draw(self, cell: Cell, character: str) -> None:
        x, y = cell
        self.rows[y] = self.rows[y][:x] + character + self.rows[y][x + 1 :]

    def has(self, character: str) -> bool:
        return any(character in row for row in self.rows)

    def cells_near(self, point: Point, reach: int) -> list[Cell]:
        """The map's cells round a point, nearest first."""
        x, y = floor(point[0]), floor(point[1])
        columns = range(max(x - reach, 0), min(x + reach + 1, len(self.rows[0])))
        rows = range(max(y - reach, 0), min(y + reach + 1, len(self.rows)))
        cells = [(column, row) for row in rows for column in columns]
        return sorted(cells, key=lambda c: (dist((c[0] + 0.5, c[1] + 0.5), point), c != (x, y)))

    def text(self, name: str, picture: str | None) -> str:
        """The level file, with the notes as comments."""
        head: dict[str, object] = {
            "name": self.name or name,
            "about": self.about or None,
            "light": self.light,
            "bells": self.bells or None,
        }
        if self.picture and picture:
            cells = len(self.rows[0]), len(self.rows)
            head |= {"picture": picture, "picture_box": written_box(self.picture_box, cells)}
        lists: dict[str, Sequence[Table]] = {
            "sentry": self.sentries,
            "ally": self.allies,
            "lamp": list(map(lamp_table, self.lamps)),
            "prompt": self.prompts,
            "wall": list(map(wall_table, self.walls)),
        }
        comments = "".join(f"# {' '.join(printable(note).split())}\n" for note in self.notes)
        return comments + level_toml(head, self.rows, lists)


def check_segments(count: int) -> None:
    if count > limits.WALL_SEGMENTS:
        raise FootpadError(
            f"there are more than {limits.WALL_SEGMENTS:,} wall segments, the limit. Crop the map."
        )
