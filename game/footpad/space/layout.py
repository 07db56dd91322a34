"""What stands where: a map's characters and thin walls, sorted into the forms that geometry wants."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from footpad.space.cells import LEGEND, Cell, Terrain, bits
from footpad.space.features import Wall, WallKind
from footpad.space.geometry import UNIT, Flags, Ints, Segments, centre, faces_of, segments_of, square
from footpad.space.memo import Memo


class Layout:
    def __init__(self, rows: Sequence[str], walls: Sequence[Wall]) -> None:
        self.width, self.height = max(map(len, rows), default=0), len(rows)
        self.rows = tuple(row.ljust(self.width, "#") for row in rows)
        self.walls = tuple(walls)
        self._near: Memo[tuple[Cell, float], int] = Memo(megabytes=10)
        self._thin: Memo[int, Segments] = Memo(megabytes=10)

    def terrain(self, cell: Cell) -> Terrain:
        x, y = cell
        return LEGEND[self.rows[y][x]] if 0 <= x < self.width and 0 <= y < self.height else "wall"

    def where(self, *terrains: Terrain) -> Flags:
        """[y, x]: whether the cell is one of these."""
        wanted = np.zeros(128, dtype=np.bool_)
        wanted[[ord(character) for character, terrain in LEGEND.items() if terrain in terrains]] = True
        characters = np.frombuffer("".join(self.rows).encode("ascii"), dtype=np.uint8)
        return wanted[characters].reshape(self.height, self.width)

    def thin(self, *kinds: WallKind) -> Ints:
        return segments_of(wall.points for wall in self.walls if wall.kind in kinds)[0]

    def openings(self, kind: WallKind) -> list[Cell | Wall]:
        """The doors or windows: whole cells in reading order, then thin ones in the order given."""
        cells = [(x, y) for y, x in np.argwhere(self.where(kind)).tolist()]
        return [*cells, *(wall for wall in self.walls if wall.kind == kind)]

    @cached_property
    def doors(self) -> list[Cell | Wall]:
        return self.openings("door")

    @cached_property
    def thin_walls(self) -> Segments:
        return Segments(self.thin("wall"))

    @cached_property
    def _wall_faces(self) -> Segments:
        return Segments(faces_of(self.where("wall")))

    @cached_property
    def _door_faces(self) -> tuple[Segments, Ints]:
        ends, owners = segments_of(d.points if isinstance(d, Wall) else square(d) for d in self.doors)
        return Segments(ends), owners

    def thin_opaque(self, doors: int) -> Segments:
        """The thin walls, and the thin doors that are shut."""
        if (found := self._thin.get(doors)) is None:
            shut = (d.points for n, d in enumerate(self.doors) if isinstance(d, Wall) and not doors >> n & 1)
            ends = np.concatenate([self.thin_walls.ends, segments_of(shut)[0]])
            found = self._thin.keep(doors, Segments(ends), 2 * ends.nbytes + 1000)
        return found

    def doors_within(self, cell: Cell, reach: float) -> list[int]:
        """The doors that could matter within this distance of a cell."""
        return bits(self.door_mask_within(cell, reach))

    def door_mask_within(self, cell: Cell, reach: float) -> int:
        if not self.doors:
            return 0
        if (mask := self._near.get((cell, reach))) is None:
            faces, owners = self._door_faces
            near = faces.numbers_near(*centre(cell), int((min(reach, self.width + self.height) + 1) * UNIT))
            mask = self._near.keep((cell, reach), sum(1 << door for door in set(owners[near].tolist())))
        return mask

    def opaque_near(self, x: int, y: int, reach: int, doors: int) -> Ints:
        """Every segment that stops sight near a point, with the point as origin. All in 1/256 cells."""
        faces, owners = self._door_faces
        numbers = faces.numbers_near(x, y, reach)
        shut = numbers[[not doors >> owner & 1 for owner in owners[numbers].tolist()]]
        shut_faces = faces.ends[shut] - np.array((x, y, x, y))
        return np.concatenate(
            [self._wall_faces.near(x, y, reach), self.thin_walls.near(x, y, reach), shut_faces]
        )
