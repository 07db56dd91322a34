"""The safest timed way for a column to a cell, for route previews."""

from itertools import chain, pairwise
from math import sqrt

import numpy as np

from footpad.planning.movement.graph import Box
from footpad.planning.movement.risk import NEVER, RISK_SHIFT
from footpad.planning.movement.search import with_stances
from footpad.planning.party.column import ColumnSearch
from footpad.planning.party.gathering import line_up, preparations
from footpad.planning.plan import Route
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.members import followers
from footpad.space.cells import Cell, toward

_GATHERING_TICKS = 12


def column_route(
    game: Game, direct: tuple[Cell, ...], box: Box, longest: int, most_layers: int
) -> Route | None:
    """To the end of the direct way: along it, if that is certain, or else by the column's search."""
    cell, steps = direct[-1], [Move(toward(*step)) for step in pairwise(direct)]
    walk = Route.to(cell, game, with_stances(game.state.player.stance, [("walk", step) for step in steps]))
    if walk.chance == 1:
        return walk
    best = walk if walk.chance else None
    for opening in chain([list[Move]()], preparations(game)):
        lined_up = line_up(sketch(game, opening).game if opening else game, _GATHERING_TICKS, [cell])
        if lined_up and all(
            _holds(box, each.at) for each in (lined_up[1].state.player, *followers(lined_up[1]))
        ):
            waits, start = lined_up
            for moves in _arrivals(ColumnSearch(start, box, most_layers), cell, longest)[::-1]:
                if (route := Route.to(cell, game, [*opening, *waits, *moves])).chance:
                    return route if route.beats(best) else best
    return best


def _holds(box: Box, cell: Cell) -> bool:
    return box[0] <= cell[0] < box[2] and box[1] <= cell[1] < box[3]


def _arrivals(search: ColumnSearch, cell: Cell, longest: int) -> list[list[Move]]:
    """Ways there, each safer than the last."""
    xs, ys = np.array(search.graph.cells).T
    steps = np.maximum(
        search.game.space.distances(cell)[ys, xs] / sqrt(2), np.abs([xs - cell[0], ys - cell[1]]).max(0)
    )
    search.deadlines[:-1], number, found = longest - steps, search.graph.number[cell], []
    while search.layers and search.ceiling:
        search.advance()
        scores = np.where(search.everything.cells[:, 0] == number, search.everything.score, NEVER)
        if len(scores) and scores[row := int(scores.argmin())] < search.ceiling:
            found.append(search.moves(row, search.ticks))
            search.ceiling = int(scores[row]) >> RISK_SHIFT << RISK_SHIFT
    return found
