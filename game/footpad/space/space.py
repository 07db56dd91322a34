"""The one object that the rest of Footpad asks about a map."""

from collections import defaultdict, deque
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from footpad.space.cells import LIGHTS, SOLID, Cell, Cover, Direction, Light, Terrain, neighbours
from footpad.space.features import Door, Lamp, Link, Path, Point, Wall
from footpad.space.geometry import Flags, Floats, square
from footpad.space.layout import Layout
from footpad.space.lighting import Lighting
from footpad.space.memo import Memo
from footpad.space.outline import outline
from footpad.space.paths import Paths
from footpad.space.sight import Sight, behind_low_cover
from footpad.space.sound import Sound
from footpad.space.view import View
from footpad.space.ways import Links

_BYTES_PER_CELL = 170  # in a dict keyed by cells
_NOWHERE: frozenset[Cell] = frozenset()


class Space:
    """A map that never changes. Everything is worked out on first use and kept in bounded caches.

    What does change is passed in as bit masks: bit i of `doors` says that `self.doors[i]` is open,
    and bit i of `doused` that `self.lamps[i]` is out. Answers are shared, so do not alter them.
    """

    def __init__(
        self,
        rows: Sequence[str],
        walls: Sequence[Wall] = (),
        lamps: Sequence[Lamp] = (),
        light: Light = "bright",
    ) -> None:
        self._layout = layout = Layout(rows, walls)
        self.rows, self.walls, self.width, self.height = (
            layout.rows,
            layout.walls,
            layout.width,
            layout.height,
        )
        self.lamps = tuple(lamps)
        self.ambient: Light = light
        # An answer is filed twice: under the doors as asked, and under only those near enough to matter.
        self._views: Memo[tuple[Cell, float, int], View] = Memo(megabytes=80)
        self._cones: Memo[tuple[Cell, Direction, float, float, int], Mapping[Cell, Cover]] = Memo(
            megabytes=120
        )
        self._sounds: Memo[tuple[Cell, float, int], Mapping[Cell, float]] = Memo(megabytes=30)
        self._outlines: Memo[tuple[Point, float, int], list[Point]] = Memo(megabytes=30)
        self._covers: Memo[tuple[Cell, Cell, int], Cover] = Memo(megabytes=10)
        self._besides: Memo[Cell, list[Cell]] = Memo(megabytes=5)
        self._terrains: Memo[Cell, Terrain] = Memo(megabytes=10)
        self._lights: Memo[tuple[Cell, int, int], Light] = Memo(megabytes=30)
        self._routes: Memo[tuple[Cell, Cell], Path | None] = Memo(megabytes=20)
        self._distances: Memo[Cell, Floats] = Memo(megabytes=100)

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to a worker process without the caches."""
        return Space, (self.rows, self.walls, self.lamps, self.ambient)

    # Standing and stepping

    def terrain(self, cell: Cell) -> Terrain:
        """What the cell is made of. Outside the map is wall."""
        return self._terrains.get(cell) or self._terrains.keep(cell, self._layout.terrain(cell))

    def can_stand(self, cell: Cell) -> bool:
        """Whether a creature fits here, with doors counted as open."""
        return self._ways.can_stand(cell)

    def steps(self, cell: Cell) -> Mapping[Direction, Link]:
        """The steps that lead from a cell, each with the doors it needs open."""
        return self.known_steps.get(cell) or self._ways.steps(cell)

    @cached_property
    def known_steps(self) -> Mapping[Cell, Mapping[Direction, Link]]:
        """The answers that `steps` has kept, for the tick, where a call would cost too much."""
        return self._ways.known_steps

    @property
    def standable(self) -> Flags:
        """`can_stand` for every cell, as [y, x]."""
        return self._ways.standable

    @property
    def moves(self) -> Flags:
        """[direction, y, x] in DIRECTIONS order: whether that step is possible with every door open."""
        return self._ways.moves

    @cached_property
    def doors(self) -> tuple[Door, ...]:
        """Whole-cell doors in reading order, then thin ones in the order of `walls`."""
        handles, blocks = self._ways.handles(), defaultdict(set)
        for cell, indexes in self._ways.gates_on.items():
            for index in indexes:
                blocks[index].add(cell)
        doors = []
        for index, door in enumerate(self._layout.doors):
            cells = frozenset(handles[index]), frozenset(blocks[index])
            if isinstance(door, Wall):
                doors.append(Door(index, None, door.points, door.open, *cells))
            else:
                doors.append(Door(index, door, square(door), False, *cells))
        return tuple(doors)

    @cached_property
    def every_door(self) -> int:
        """As a mask."""
        return (1 << len(self.doors)) - 1

    @cached_property
    def doors_at_start(self) -> int:
        return sum(1 << door.index for door in self.doors if door.starts_open)

    def doors_near(self, cell: Cell) -> tuple[int, ...]:
        """The doors that can be worked from a cell."""
        return self._doors_by_handle.get(cell, ())

    def doors_on(self, cell: Cell) -> int:
        """A mask of the doors that fill a cell when they are shut."""
        return sum([1 << index for index in self._ways.gates_on.get(cell, ())])

    # Sight

    def view(self, cell: Cell, reach: float, doors: int) -> View:
        """Every other cell within reach that can be stood in and has a clear line, mapped to its cover."""
        try:
            return self._views[cell, reach, doors]
        except KeyError:
            nearby = self._layout.doors_within(cell, reach)
        key = (cell, reach, doors & sum(1 << door for door in nearby))
        view = self._views.get(key)
        if view is None:
            view = self._sight.view(cell, reach, doors, nearby)
            self._views.keep(key, view, 2 * view.codes.size + 400)
        return self._views.keep((cell, reach, doors), view)

    def cone(
        self, cell: Cell, facing: Direction, angle: float, reach: float, doors: int
    ) -> Mapping[Cell, Cover]:
        """The part of `view` within a cone of this full width in degrees."""
        try:
            return self._cones[cell, facing, angle, reach, doors]
        except KeyError:
            key = (cell, facing, angle, reach, self._doors_that_matter(cell, reach, doors))
        cone = self._cones.get(key)
        if cone is None:
            cone = self.view(cell, reach, doors).cone(facing, angle)
            self._cones.keep(key, cone, len(cone) * _BYTES_PER_CELL)
        return self._cones.keep((cell, facing, angle, reach, doors), cone)

    def cover(self, viewer: Cell, target: Cell, doors: int) -> Cover:
        """The target's cover at any distance: total if there is no clear line."""
        key = (viewer, target, doors)
        return self._covers.get(key) or self._covers.keep(key, self._sight.cover(viewer, target, doors))

    def beside(self, thing: Cell) -> list[Cell]:
        """The neighbours of a cell that can be stood in and have a clear line to it, with the doors shut."""
        if (spots := self._besides.get(thing)) is None:
            room = filter(self.can_stand, neighbours(thing))
            spots = self._besides.keep(thing, [at for at in room if self.cover(at, thing, 0) != "total"], 600)
        return spots

    def behind_low_cover(self, viewer: Cell, target: Cell) -> bool:
        """Whether low cover next to the target is on the line from the viewer."""
        return behind_low_cover(self._layout, viewer, target)

    def outline(self, point: Point, reach: float, doors: int) -> list[Point]:
        """The polygon seen from a point, for drawing: in cells, by rising angle from due west."""
        found = self._outlines.get((point, reach, doors))
        if found is None:
            key = (point, reach, self._doors_that_matter((int(point[0]), int(point[1])), reach, doors))
            found = self._outlines.get(key)
            if found is None:
                found = outline(self._layout, point, reach, doors)
                self._outlines.keep(key, found, len(found) * 120)
            self._outlines.keep((point, reach, doors), found)
        return found

    # Light and sound

    def light(self, cell: Cell, doors: int, doused: int = 0, lanterns: tuple[Lamp, ...] = ()) -> Light:
        """The brightest of the map's own light, its burning lamps and any carried lanterns."""
        if self.ambient == "bright":
            return "bright"
        key = cell, doors, doused
        light = self._lights.get(key) or self._lights.keep(key, LIGHTS[self._lighting.level(*key)])
        return (
            LIGHTS[self._lighting.brighten(LIGHTS.index(light), cell, lanterns, doors)] if lanterns else light
        )

    def light_field(self, doors: int, doused: int = 0, lanterns: tuple[Lamp, ...] = ()) -> NDArray[np.uint8]:
        """`light` for every cell, as [y, x]: 0 dark, 1 dim, 2 bright."""
        return self._lighting.field((self.height, self.width), doors, doused, lanterns)

    def sound(self, cell: Cell, loudness: float, doors: int) -> Mapping[Cell, float]:
        """The cells that a sound reaches, each with the loudness left. Loudness is in cells of open floor."""
        heard = self._sounds.get((cell, loudness, doors))
        if heard is None:
            key = (cell, loudness, self._doors_that_matter(cell, loudness + 1, doors))
            heard = self._sounds.get(key)
            if heard is None:
                heard = self._sound.spread(cell, loudness, key[2])
                self._sounds.keep(key, heard, len(heard) * _BYTES_PER_CELL)
            self._sounds.keep((cell, loudness, doors), heard)
        return heard

    # Paths, all of which open doors

    def path(self, a: Cell, b: Cell, avoid: Container[Cell] = _NOWHERE) -> Path | None:
        """A shortest path, or None. It keeps out of the cells in `avoid`, except at its two ends."""
        if avoid is not _NOWHERE:
            return self._paths.path(a, b, avoid)
        if (a, b) not in self._routes:
            path = self._paths.path(a, b, avoid)
            self._routes.keep((a, b), path, 200 + 70 * len(path.cells) if path else 0)
        return self._routes[a, b]

    def distances(self, goal: Cell) -> Floats:
        """[y, x]: the length of the shortest path to the goal, infinite where there is none."""
        field = self._distances.get(goal)
        if field is None:
            field = self._paths.distances(goal)
            field.flags.writeable = False
            self._distances.keep(goal, field, field.nbytes)
        return field

    def outwards(self, start: Cell) -> Iterator[Cell]:
        """Every cell that can be walked to, `start` included, by fewest steps."""
        queue, reached = deque([start]), {start}
        while queue:
            yield (cell := queue.popleft())
            fresh = [step.to for step in self.steps(cell).values() if step.to not in reached]
            reached.update(fresh)
            queue.extend(fresh)

    def connected(self, a: Cell, b: Cell) -> bool:
        return self._paths.connected(a, b)

    def _doors_that_matter(self, cell: Cell, reach: float, doors: int) -> int:
        return doors and doors & self._layout.door_mask_within(cell, reach)

    @cached_property
    def _ways(self) -> Links:
        layout = self._layout
        return Links(~layout.where(*SOLID), layout.thin("wall", "window"), layout.doors)

    @cached_property
    def _doors_by_handle(self) -> dict[Cell, tuple[int, ...]]:
        found: dict[Cell, tuple[int, ...]] = {}
        for door in self.doors:
            for cell in door.handles:
                found[cell] = (*found.get(cell, ()), door.index)
        return found

    @cached_property
    def _sight(self) -> Sight:
        return Sight(self._layout, self.standable, self.doors)

    @cached_property
    def _lighting(self) -> Lighting:
        return Lighting(self.lamps, LIGHTS.index(self.ambient), self.view)

    @cached_property
    def _sound(self) -> Sound:
        return Sound(self._layout)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self._ways)
