"""Which steps are possible, and which gates each needs open.

A gate is a door, whole-cell or thin. Sound uses the same model, with windows as gates that never open.
A *leg* is a straight step. A diagonal step needs the four legs of its two L-shaped detours.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import dist

import numpy as np

from footpad.space.cells import DIRECTIONS, OFFSETS, Cell, Direction, adjacent, toward
from footpad.space.features import Link, Wall
from footpad.space.geometry import (
    HALF,
    UNIT,
    Flags,
    Ints,
    Segments,
    centre,
    crossings,
    is_clear,
    segments_of,
    spread,
)
from footpad.space.memo import Memo

_BOTH_SIDES = 3
_STRAIGHT = DIRECTIONS[::2]


def _row_hits(segments: Ints, height: int, width: int) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
    """Where segments meet the lines through rows of centres: (segment, y, x, sides).

    The hit is between cells x and x + 1, on the sides given as two bits; or, if 0, on the centre of x.
    """
    top, bottom = segments[:, 1::2].min(axis=1), segments[:, 1::2].max(axis=1)
    first = np.maximum(-((HALF - top) // UNIT), 0)
    last = np.minimum((bottom - HALF) // UNIT, height - 1)
    for number, y in spread(first, np.where(top == bottom, 0, np.maximum(last - first + 1, 0))):
        ax, ay, bx, by = segments[number].T
        line = y * UNIT + HALF
        x, rest = np.divmod((ax - HALF) * (by - ay) + (line - ay) * (bx - ax), (by - ay) * UNIT)
        sides = ((top[number] < line) + 2 * (bottom[number] > line)) * (rest != 0)
        inside = (x >= 0) & (x < width)
        yield number[inside], y[inside], x[inside], sides[inside]


def _hits(segments: Ints, height: int, width: int) -> Iterator[tuple[int, Ints, Ints, Ints, Ints]]:
    """Hits on eastward legs (axis 0) and southward ones (axis 1): (axis, segment, y, x, sides)."""
    for number, y, x, sides in _row_hits(segments, height, width):
        yield 0, number, y, x, sides
    for number, x, y, sides in _row_hits(segments[:, [1, 0, 3, 2]], width, height):
        yield 1, number, y, x, sides


class Links:
    def __init__(self, floor: Flags, solid: Ints, gates: Sequence[Cell | Wall]) -> None:
        self._height, self._width = floor.shape
        self._floor = floor
        self._solid = Segments(solid)
        self.standable = floor.copy()
        self.gates_on: dict[Cell, list[int]] = defaultdict(list)
        self.gates_between: dict[tuple[Cell, Cell], list[int]] = defaultdict(list)
        self.known_steps: Memo[Cell, Mapping[Direction, Link]] = Memo(megabytes=60)

        self._sides = np.zeros((2, *floor.shape), dtype=np.uint8)
        for axis, _, y, x, sides in _hits(solid, *floor.shape):
            self.standable[y[sides == 0], x[sides == 0]] = False
            np.bitwise_or.at(self._sides[axis], (y, x), sides.astype(np.uint8))

        self._thin_gates = {n: gate for n, gate in enumerate(gates) if isinstance(gate, Wall)}
        for number, gate in enumerate(gates):
            if not isinstance(gate, Wall):
                self.gates_on[gate].append(number)
        self._place_thin_gates()
        self._squeezes: dict[tuple[Cell, Cell], int] = {}
        self._open_narrow_gates()
        self.moves = self._all_moves()
        #: For each cell in reading order, bit i says that a step in DIRECTIONS[i] is possible.
        self.exits = np.packbits(self.moves, axis=0, bitorder="little").tobytes()

    def can_stand(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self._width and 0 <= y < self._height and self.standable.item(y, x)

    def steps(self, cell: Cell) -> Mapping[Direction, Link]:
        found = self.known_steps.get(cell)
        if found is None:
            x, y = cell
            exits = self.exits[y * self._width + x] if self.can_stand(cell) else 0
            found = {
                direction: self._step(cell, (x + dx, y + dy))
                for bit, (direction, (dx, dy)) in enumerate(OFFSETS.items())
                if exits >> bit & 1
            }
            self.known_steps.keep(cell, found, 2000)
        return found

    def handles(self) -> dict[int, set[Cell]]:
        """For each gate, the cells on either side of it and those one sidestep from them."""
        legs = [(*pair, gate) for pair, gates in self.gates_between.items() for gate in gates]
        legs += [(a, b, gate) for (a, b), gate in self._squeezes.items()]
        for cell, gates in self.gates_on.items():
            legs += [(beside, cell, gate) for beside in self._beside(cell) for gate in gates]
        handles: dict[int, set[Cell]] = defaultdict(set)
        for a, b, gate in legs:
            behind = (2 * a[0] - b[0], 2 * a[1] - b[1])
            nearby = [a, *(cell for cell in self._beside(a) if cell != behind)]
            handles[gate].update(cell for cell in nearby if gate not in self.gates_on.get(cell, ()))
        return handles

    def _beside(self, cell: Cell) -> list[Cell]:
        around = ((cell[0] + OFFSETS[d][0], cell[1] + OFFSETS[d][1]) for d in _STRAIGHT)
        return [other for other in around if self._is_leg(cell, other)]

    def _is_leg(self, a: Cell, b: Cell) -> bool:
        x, y = min(a, b)
        if not (self.can_stand(a) and self.can_stand(b)):
            return False
        return self._sides.item(int(a[0] == b[0]), y, x) != _BOTH_SIDES

    def _step(self, a: Cell, b: Cell) -> Link:
        if not (self.gates_on or self.gates_between or self._squeezes):
            return Link(b, 0, 0)
        on, between = self.gates_on.get, self.gates_between.get
        needed, entered = {*on(a, ()), *on(b, ())}, set(on(b, ()))
        if (a, b) in self._squeezes:
            entered.add(self._squeezes[a, b])
        elif a[0] == b[0] or a[1] == b[1]:
            entered.update(between((a, b), ()))
        else:
            for corner in (a[0], b[1]), (b[0], a[1]):
                needed.update(on(corner, ()), between((a, corner), ()), between((corner, b), ()))
            entered.update(gate for gate in needed if self._cuts(gate, a, b))
        return Link(b, sum(1 << gate for gate in needed | entered), sum(1 << gate for gate in entered))

    def _cuts(self, gate: int, a: Cell, b: Cell) -> bool:
        if gate not in self._thin_gates:
            return False
        ends = segments_of([self._thin_gates[gate].points])[0] - np.array(centre(a) * 2)
        return bool(np.any(crossings((b[0] - a[0]) * UNIT, (b[1] - a[1]) * UNIT, ends)))

    def _place_thin_gates(self) -> None:
        numbers = list(self._thin_gates)
        ends, owners = segments_of(gate.points for gate in self._thin_gates.values())
        touching: dict[tuple[Cell, Cell], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for axis, segment, ys, xs, hit_sides in _hits(ends, self._height, self._width):
            for owner, x, y, sides in np.stack([owners[segment], xs, ys, hit_sides], axis=1).tolist():
                gate, far = numbers[owner], (x + 1 - axis, y + axis)
                if sides and self._is_leg((x, y), far):
                    touching[(x, y), far][gate] |= sides
                elif not sides and self.can_stand((x, y)) and gate not in self.gates_on[x, y]:
                    self.gates_on[x, y].append(gate)
        for (a, b), sides_of in touching.items():
            # One side of the line is enough, so where two leaves meet on it only one need open.
            walled = self._sides.item(int(a[0] == b[0]), a[1], a[0])
            options = [
                [gate for gate, sides in sides_of.items() if sides & side]
                for side in (1, 2)
                if not walled & side
            ]
            if needed := min(options, key=len):
                self.gates_between[a, b] = self.gates_between[b, a] = needed

    def _open_narrow_gates(self) -> None:
        """Make a way through each gate that no step passes: it was drawn to be used."""
        used = {gate for table in (self.gates_on, self.gates_between) for gs in table.values() for gate in gs}
        for number, gate in self._thin_gates.items():
            ends = segments_of([gate.points])[0] if number not in used else ()
            if len(ends):
                self._squeeze_through(number, np.asarray(ends)[len(ends) // 2])

    def _squeeze_through(self, gate: int, leaf: Ints) -> None:
        ax, ay, bx, by = leaf.tolist()
        middle = x, y = (ax + bx) // 2, (ay + by) // 2
        walls = self._solid.ends[self._solid.numbers_near(x, y, 2 * UNIT)]
        around = [
            (column, row)
            for column, row in product(
                range(x // UNIT - 1, x // UNIT + 2), range(y // UNIT - 1, y // UNIT + 2)
            )
            if 0 <= column < self._width and 0 <= row < self._height and self._floor[row, column]
            if is_clear(centre((column, row)), middle, walls)
        ]
        away = {cell: dist(centre(cell), middle) for cell in around}
        side = {
            cell: (bx - ax) * (centre(cell)[1] - ay) - (by - ay) * (centre(cell)[0] - ax) for cell in around
        }
        detours = {
            (a, b): away[a] + away[b]
            for a, b in combinations(filter(self.can_stand, around), 2)
            if adjacent(a, b) and self._has_floor_between(a, b)
            if side[a] * side[b] < 0 or (side[a] * side[b] == 0 and not self._is_free(a, b))
        }
        for (a, b), length in detours.items():
            if length == min(detours.values()) and not self._is_free(a, b):
                self._squeezes[a, b] = self._squeezes[b, a] = gate
        on_wall = [cell for cell in around if not self.can_stand(cell) and away[cell] <= UNIT]
        if on_wall and not detours:
            # The wall runs along the centres, so the nearest of them becomes the doorway.
            column, row = min(on_wall, key=away.__getitem__)
            self.standable[row, column] = True
            self.gates_on[column, row].append(gate)

    def _has_floor_between(self, a: Cell, b: Cell) -> bool:
        return bool(self._floor[a[1], b[0]] or self._floor[b[1], a[0]])

    def _is_free(self, a: Cell, b: Cell) -> bool:
        if a[0] == b[0] or a[1] == b[1]:
            return self._is_leg(a, b)
        return all(
            self._is_leg(a, corner) and self._is_leg(corner, b) for corner in ((a[0], b[1]), (b[0], a[1]))
        )

    def _all_moves(self) -> Flags:
        stand = self.standable
        east = stand[:, :-1] & stand[:, 1:] & (self._sides[0, :, :-1] != _BOTH_SIDES)
        south = stand[:-1] & stand[1:] & (self._sides[1, :-1] != _BOTH_SIDES)
        block = east[:-1] & east[1:] & south[:, :-1] & south[:, 1:]
        moves = np.zeros((8, *stand.shape), dtype=np.bool_)
        starts = {-1: slice(1, None), 0: slice(None), 1: slice(None, -1)}
        for plane, (dx, dy) in zip(moves, OFFSETS.values(), strict=True):
            plane[starts[dy], starts[dx]] = block if dx and dy else east if dx else south
        for a, b in self._squeezes:
            moves[DIRECTIONS.index(toward(a, b)), a[1], a[0]] = True
        return moves
