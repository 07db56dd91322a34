"""Drawing a sentry off with a noise: a thrown stone, or a few running steps."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from footpad.planning.tactics.lookout import Lookout, Spot
from footpad.planning.tactics.trick import Trick, in_stance
from footpad.sim.moves import Move
from footpad.space.cells import Cell, adjacent, distance

T = TypeVar("T")

_THROWERS = 60
_FAR_ENOUGH = 6
"""Cells from the way, past which a lure is no better."""
_LATER = (0, 5, 11)


def stones(lookout: Lookout, number: int) -> Iterator[Trick]:
    game, world = lookout.game, lookout.game.rules.world
    for delay in _LATER if game.state.player.inventory.stones else ():
        throws: dict[Cell, list[Spot]] = {}
        for spot in _standpoints(lookout, number, world.throw_range + world.stone_noise, delay):
            moment = lookout.moments[spot.tick]
            doors, ear = moment.doors(spot.position.key.toggled), moment.game.body(number).at
            in_range = game.space.view(lookout.cell(spot), world.throw_range, doors)
            for target in game.space.sound(ear, world.stone_noise, doors):
                if target in in_range:
                    throws.setdefault(target, []).append(spot)
        ranked = [
            (_worth(lookout, target, spot), target, spot)
            for target, spots in throws.items()
            for spot in {
                spots[0],
                max(spots, key=lambda each: (-each.risk, distance(lookout.cell(each), target))),
            }
        ]
        for target, spot in _spread_out((target, spot) for _, target, spot in sorted(ranked)):
            yield Trick([*lookout.way_to(spot), Move("throw", target)])


def footfalls(lookout: Lookout, number: int) -> Iterator[Trick]:
    game, loudness = lookout.game, lookout.game.rules.world.run_noise
    ranked = []
    for spot in _standpoints(lookout, number, loudness + 2, 0):
        moment = lookout.moments[spot.tick]
        doors = moment.doors(spot.position.key.toggled)
        earshot = game.space.sound(moment.game.body(number).at, loudness, doors)
        steps = game.space.steps(lookout.cell(spot)).items()
        # The fainter it is heard, the further the sentry has to come.
        heard = [(earshot[s.to], way, s.to) for way, s in steps if s.to in earshot and not s.doors & ~doors]
        ranked += [(_worth(lookout, to, spot), to, spot, way) for _, way, to in sorted(heard)[:2]]
    for _, (spot, way) in _spread_out((to, (spot, way)) for _, to, spot, way in sorted(ranked)):
        yield Trick([*in_stance(game, lookout.way_to(spot), "run"), Move(way)])


def _standpoints(lookout: Lookout, number: int, reach: float, delay: int) -> list[Spot]:
    """Where the sneak could be within reach of a sentry, the safest and furthest on first."""
    taken = lookout.front[0].position.key.taken
    arrivals = sorted(spot for (loot, _), spot in lookout.arrivals.items() if loot == taken)
    delayed = (
        lookout.safest(each.tick + delay, [lookout.cell(each)]) if delay else each for each in arrivals
    )
    near = [
        spot
        for spot in filter(None, delayed)
        if distance(lookout.cell(spot), lookout.moments[spot.tick].game.body(number).at) <= reach
    ]
    return near[:: 1 + len(near) // _THROWERS]


def _worth(lookout: Lookout, noise: Cell, spot: Spot) -> tuple[int, float]:
    """The lesser the better: a noise well off the way, made from near where the way is barred."""
    aside = min(_FAR_ENOUGH, *(distance(noise, cell) for cell in lookout.way_on))
    return spot.risk, (spot.left - lookout.front[0].left) / 4 - aside


def _spread_out(ranked: Iterable[tuple[Cell, T]]) -> list[tuple[Cell, T]]:
    """Noises side by side do much the same, so all but the first of them go to the back."""
    first, rest = list[tuple[Cell, T]](), list[tuple[Cell, T]]()
    for cell, how in ranked:
        (rest if any(cell == other or adjacent(cell, other) for other, _ in first) else first).append(
            (cell, how)
        )
    return first + rest
