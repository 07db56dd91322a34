"""Getting away from hunters, and choosing somewhere to lie low."""

import numpy as np

from footpad.bots.floor import Floor, Prices, Way
from footpad.bots.watchful.rounds import Rounds
from footpad.rules.core.situation import Stance
from footpad.sim.game import Game
from footpad.space.cells import Cell, Direction, distance

_BERTH = 4
_HIDEOUT_NEAREST, _HIDEOUT_FURTHEST = 8, 16


def berth(game: Game, hunters: list[Rounds]) -> Prices:
    """Prices that rise towards each hunter."""
    floor = Floor.of(game)
    prices = np.zeros(floor.size)
    for hunter in hunters:
        at = hunter.last.at
        cells = list(game.space.view(at, _BERTH, -1))
        prices[floor.places(cells)] += [int(24 / distance(at, cell) ** 2) for cell in cells]
        prices[floor.place(at)] += 100
    return prices


def bolt(game: Game, way: Way, prices: Prices, doors: int, loud: bool) -> tuple[Direction, Stance] | None:
    """The step, or if it may be `loud` the run, that gets furthest along the way."""
    floor, space, at = Floor.of(game), game.space, game.state.player.at
    options: list[tuple[float, Direction, Stance]] = []
    for direction, step in space.steps(at).items():
        if game.refusal(direction):
            continue
        place, shut = floor.place(step.to), bool(step.doors & ~doors)
        options.append((way.costs[place] + prices[place] + shut, direction, "walk"))
        second = space.steps(step.to).get(direction)
        if loud and second and not (shut or second.doors & ~doors) and way.costs[place]:
            place = floor.place(second.to)
            options.append((way.costs[place] + prices[place] + 0.5, direction, "run"))
    if not options or min(options)[0] >= way.costs[floor.place(at)] + prices[floor.place(at)] + 1:
        return None
    return min(options)[1:]


def hideouts(game: Game, last_seen: Cell, prices: Prices) -> tuple[Cell, ...]:
    """Dark or leafy cells, off every known round, too far from the last sighting for a search to reach."""
    floor, away = Floor.of(game), game.space.distances(last_seen).ravel()
    fit = (away >= _HIDEOUT_NEAREST) & (away <= _HIDEOUT_FURTHEST) & ~floor.lit & ~floor.slow & (prices == 0)
    roomy = (floor.onward < floor.size).sum(axis=0) > 2  # Nobody can pass in a corridor.
    return tuple(map(floor.cell, np.flatnonzero(fit & roomy).tolist()))
