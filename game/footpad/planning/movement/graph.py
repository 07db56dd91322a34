"""Every move of the feet between the cells of a box, as arrays of [kind of move, cell arrived at]."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.risk import CODE_BITS
from footpad.rules.core.situation import Stance
from footpad.sim.moves import STANCES
from footpad.sim.state.stage import Stage
from footpad.sim.verbs.handling import lamp_handles
from footpad.sim.verbs.walking import entrance_cells, loudness
from footpad.space.cells import DIRECTIONS, OFFSETS, Cell

Indexes = NDArray[np.intp]
Scores = NDArray[np.int64]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two just outside."""

# The kinds of move. A crouched step takes two ticks: CREEP moves, and SETTLE is the tick after.
STAND, WALK, RUN, SQUAT, SETTLE, CREEP, KINDS = 0, 1, 9, 17, 18, 19, 27
STANCE_OF = tuple(
    STANCES.index("walk" if kind < RUN else "run" if kind < SQUAT else "crouch") for kind in range(KINDS)
)
"""Each kind's place in `STANCES`."""
POSTURE_SHIFT = 5
"""A move's code is its kind, and above that the posture of the tick before."""


class Edge(NamedTuple):
    """One move, for the few places where the search looks at moves one at a time."""

    kind: int
    start: int
    through: int | None
    end: int
    doors: int
    entrance: frozenset[Cell]


class WaysOut(NamedTuple):
    slots: Indexes
    past: Indexes
    """The moves that stay on an exit, or run through one."""


def words(kind: int) -> tuple[Stance | None, str | None]:
    """The stance and the verb that make a kind of move."""
    stance = STANCES[STANCE_OF[kind]]
    if kind in (STAND, SQUAT, SETTLE):
        return (None, None) if kind == SETTLE else (stance, "wait")
    return stance, DIRECTIONS[(kind - (CREEP if kind >= CREEP else WALK)) % 8]


class Graph:
    """Cells are numbered, and the last number, `void`, stands for anywhere else."""

    def __init__(self, stage: Stage, box: Box, postures: int) -> None:
        """There are three postures, as there are stances. With two, running counts as walking."""
        self.postures, self.posture_of = postures, np.array(STANCE_OF) % postures
        self.posture_codes: Scores = np.arange(postures)[:, None] << POSTURE_SHIFT
        space, (left, top, right, bottom) = stage.space, box
        y, x = space.standable[top:bottom, left:right].nonzero()
        x, y = x + left, y + top
        self.cells: list[Cell] = list(zip(x.tolist(), y.tolist(), strict=True))
        self.number = {cell: n for n, cell in enumerate(self.cells)}
        self.void = len(self.cells)
        self.size = size = self.void + 1
        self._firsts: Indexes = np.arange(KINDS)[:, None] * size
        grid = np.full((space.height + 2, space.width + 2), self.void)
        grid[y + 1, x + 1] = own = np.arange(self.void)
        self.ahead: Indexes = np.full((8, size), self.void)
        behind = self.ahead.copy()
        for way, (dx, dy) in enumerate(OFFSETS.values()):
            self.ahead[way, own] = np.where(space.moves[way, y, x], grid[y + 1 + dy, x + 1 + dx], self.void)
            behind[way, self.ahead[way]] = np.arange(size)
        behind[:, self.void] = self.void
        here = np.arange(size)[None]
        self.through: Indexes = np.full((KINDS, size), self.void)
        """The cell that a run passes."""
        self.through[RUN:SQUAT] = behind
        self.start: Indexes = np.vstack(
            [here, behind, np.take_along_axis(behind, behind, 1), here, here, behind]
        )
        self.source: Indexes = self.start.copy()
        """Like `start`, but pointing into the second half of a layer for those in mid-step."""
        self.source[SETTLE] += size
        self.efforts = [_effort(kind) for kind in range(KINDS)]
        self.toll: Scores = np.array(self.efforts) << CODE_BITS | np.arange(KINDS)
        terrains = [space.terrain(cell) for cell in self.cells]
        self.walk_noise = np.array([*(loudness(stage.rules.world, "walk", t) for t in terrains), 0])
        self.run_noise = np.array([*(loudness(stage.rules.world, "run", t) for t in terrains), 0])
        self.loudest = max(self.walk_noise.max(), self.run_noise.max()).item()
        self._stage = stage
        self._index_doors(stage)
        self.over_loot = [self._steps_onto(cell) for cell in stage.level.loot]
        self._ways_out: dict[frozenset[Cell], WaysOut] = {}
        handles = {door.index: self.numbers(sorted(door.sides)).tolist() for door in space.doors}
        self.handles: dict[int, list[int]] = {index: cells for index, cells in handles.items() if cells}

    @cached_property
    def by_cell(self) -> list[Indexes]:
        """For each stance, [cell, any]: the moves that end on a cell or run through it."""
        cells = np.arange(self.size)
        moves = [
            self.arriving(kinds, cells)
            for kinds in (slice(STAND, RUN), slice(SQUAT, KINDS), slice(RUN, SQUAT))
        ]
        moves[-1] = np.concatenate([moves[-1], self.running_through(cells)])
        return [each.reshape(-1, self.size).T.copy() for each in moves]

    @cached_property
    def by_lamp(self) -> list[list[int]]:
        """For each lamp, the cells beside it."""
        space = self._stage.space
        return [self.numbers(lamp_handles(space, index)).tolist() for index in range(len(space.lamps))]

    @cached_property
    def landings(self) -> Indexes:
        """For each move, where it ends: a flat index into [posture, slot]."""
        firsts = (2 * self.posture_of + (np.arange(KINDS) >= CREEP)) * self.size
        return np.ravel(firsts[:, None] + np.arange(self.size))

    @cached_property
    def leaving(self) -> Indexes:
        """[kind, cell left]: the flat index of that move, or of one to the void."""
        ends = np.full((KINDS, self.size), self.void)
        np.put_along_axis(ends, self.start, np.arange(self.size)[None], axis=1)
        ends[:, self.void] = self.void
        return np.asarray(ends + self._firsts)

    @cached_property
    def doors_at(self) -> dict[int, int]:
        """For each cell beside a door or in one, a mask of those doors."""
        masks: dict[int, int] = defaultdict(int)
        for door in self._stage.space.doors:
            for number in self.numbers(door.cells).tolist():
                masks[number] |= 1 << door.index
        return dict(masks)

    def ways_out(self, open_exits: frozenset[Cell]) -> WaysOut:
        if open_exits not in self._ways_out:
            exits = self.numbers(sorted(open_exits))
            still = [self.arriving(slice(kind, kind + 1), exits) for kind in (STAND, SQUAT, SETTLE)]
            past = np.concatenate([*still, self.running_through(exits)])
            self._ways_out[open_exits] = WaysOut(np.concatenate([exits, exits + self.size]), past)
        return self._ways_out[open_exits]

    def landing(self, edge: Edge) -> tuple[int, int]:
        """The posture and the slot in which a move ends."""
        return divmod(self.landings.item(edge.kind * self.size + edge.end), 2 * self.size)

    def numbers(self, cells: Iterable[Cell]) -> Indexes:
        return np.array([n for cell in cells if (n := self.number.get(cell)) is not None], dtype=np.intp)

    def arriving(self, kinds: slice, ends: Indexes) -> Indexes:
        """The flat indexes of the moves of these kinds that end on these cells."""
        return (self._firsts[kinds] + ends).ravel()

    def running_through(self, cells: Indexes) -> Indexes:
        return (self._firsts[RUN:SQUAT] + self.ahead[:, cells]).ravel()

    def touching(self, cells: Indexes) -> Indexes:
        """The flat indexes of the moves that end on these cells or run through them."""
        return np.concatenate([self.arriving(slice(0, KINDS), cells), self.running_through(cells)])

    def edges(self, flat: Indexes) -> Iterator[Edge]:
        """Those of these flat indexes that are real moves."""
        for index in dict.fromkeys(flat.tolist()):
            kind, end = divmod(index, self.size)
            if self.start.item(kind, end) != self.void:
                yield self.edge(kind, end)

    def edge(self, kind: int, end: int) -> Edge:
        start = self.start.item(kind, end)
        through = self.through.item(kind, end) if RUN <= kind < SQUAT else None
        return Edge(kind, start, through, end, *self._crossing(kind, start, through))

    def _steps_onto(self, cell: Cell) -> list[Edge]:
        return [edge for edge in self.edges(self.touching(self.numbers([cell]))) if edge.start != edge.end]

    def _crossing(self, kind: int, start: int, through: int | None) -> tuple[int, frozenset[Cell]]:
        doors, entrance, verb = 0, frozenset[Cell](), words(kind)[1]
        for cell in (self.cells[n] for n in (start, through) if n is not None):
            step = next((s for way, s in self._stage.space.steps(cell).items() if way == verb), None)
            if step:
                doors |= step.doors
                entrance |= entrance_cells(self._stage, cell, step)
        return doors, entrance

    def _index_doors(self, stage: Stage) -> None:
        by_doors = [cell for door in stage.space.doors for cell in door.cells]
        near = self.numbers([*by_doors, *stage.level.entrances])
        near = np.unique([near, *self.ahead[:, near]])
        needing: dict[int, list[int]] = defaultdict(list)
        self.entering: list[Edge] = []
        """The moves that go through an entrance."""
        # Most moves near a door neither need it nor go through it, and are sifted out in one go.
        crosses = np.zeros((len(OFFSETS) + 1, self.size), dtype=np.bool_)
        ways: dict[str | None, int] = {way: number for number, way in enumerate(OFFSETS)}
        kinds, ends = np.divmod(flat := self.touching(near), self.size)
        starts, throughs = self.start[kinds, ends], self.through[kinds, ends]
        for number in {*starts.tolist(), *throughs.tolist()} - {self.void}:
            for way, step in stage.space.steps(cell := self.cells[number]).items():
                crosses[ways[way], number] = bool(step.doors or entrance_cells(stage, cell, step))
        headings = np.array([ways.get(words(kind)[1], len(ways)) for kind in range(KINDS)])[kinds]
        for edge in self.edges(flat[crosses[headings, starts] | crosses[headings, throughs]]):
            if edge.doors:
                needing[edge.doors].append(edge.kind * self.size + edge.end)
            if edge.entrance:
                self.entering.append(edge)
        self.needing = {doors: np.array(flat) for doors, flat in needing.items()}
        """The flat indexes of the moves that need each set of doors open."""


def _effort(kind: int) -> int:
    stance, verb = words(kind)
    if verb in ("wait", None):
        return int(stance == "crouch")
    return 1 + len(verb or "") + {"walk": 0, "crouch": 1, "run": 4}[stance or "walk"]
