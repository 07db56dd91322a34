"""A quick, rough way past the sentries, for bots that must think again after every surprise.

Unlike the solver it knows no odds. It guesses where the sentries will look for a while, puts a price on
being there, and takes the cheapest timed way.
"""

from collections import defaultdict
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from footpad.bots.doors import DOOR_TICKS
from footpad.bots.floor import distances, lock_price
from footpad.brains.belief import Ground
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.perception.clues import shows_on
from footpad.sim.senses.exposure import zone
from footpad.sim.senses.eyes import SHUT_EYES
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.members import followers
from footpad.space.cells import DIRECTIONS, Cell, Direction, bits
from footpad.space.features import Lamp

HORIZON = 36
_WINDOW, _SNAP = 28, 16
# What a tick there costs, in ticks of walking. A sentry's own cell cannot be stood on.
_PRICES = {None: 0, "near": 4, "glimpse": 12, "plain": 150}
_OCCUPIED = 1000
_WAIT = Move("wait")

Poses = tuple[tuple[int, Cell, Direction, bool], ...]
"""Each able sentry's number, cell and facing, and whether it sleeps."""


class Leg(NamedTuple):
    """On this tick, from this cell, with the sentries so: make this move."""

    at: Cell
    poses: Poses
    stance: str
    move: Move
    risky: bool
    """It ends where a sentry may notice."""


class _Floor(NamedTuple):
    ground: Ground
    onward: NDArray[np.intp]
    """[move, cell]: where it leads, plus the number of cells if it takes two ticks. Move 8 is waiting."""
    toll: NDArray[np.float64]
    noisy: NDArray[np.bool_]
    doors: list[tuple[list[int], list[int], list[int]]]
    """For each shut door: the cells where it shows, and the moves and cells of the steps that open it."""


def poses(game: Game) -> Poses:
    return tuple((s.id, s.at, s.facing, s.asleep) for s in game.state.sentries if s.able)


def column(game: Game) -> tuple[Cell, ...]:
    """The cells of the followers whom sentries can notice, in marching order."""
    return tuple(each.at for each in followers(game)) if game.survey.sneaks_as_party else ()


def plan(game: Game, goal: Cell, wariness: float, quarry: int | None = None) -> dict[int, Leg]:
    """Legs by ticks from now, to the goal or else to the side of the `quarry`."""
    future, foreseen = game.without_intruder(), [poses(game)]
    future.chance.seed = -1  # It may guess how a wandering sentry will turn, but not read the dice.
    for _ in range(HORIZON + 1):
        future.step(_WAIT)
        foreseen.append(poses(future))
    state, known = game.state, game.survey.memo("plans", 30)
    party, world = (state.player.at, *column(game)), state.world
    key = party, goal, wariness, quarry, world.doors, world.locked, world.doused, tuple(foreseen)
    if key not in known:
        known.keep(key, _cheapest(game, goal, wariness, quarry, foreseen), 4000 * (2 + len(foreseen[0])))
    return cast(dict[int, Leg], known[key])


def _cheapest(
    game: Game, goal: Cell, wariness: float, quarry: int | None, foreseen: list[Poses]
) -> dict[int, Leg]:
    at = game.state.player.at
    ground, onward, toll, noisy, doors = _floor(
        game, (at[0] // _SNAP * _SNAP + 8, at[1] // _SNAP * _SNAP + 8)
    )
    size, end = len(ground.x), len(foreseen) - 1
    danger = np.zeros((end + 1, size))
    for tick, sentries in enumerate(foreseen):
        for pose in sentries:
            places, prices = _watched(game, ground, *pose)
            danger[tick, places] += prices
    in_view = _doors_in_view(danger, doors)
    danger *= wariness
    if behind := column(game):
        tail = _tail(game, ground, behind)
        danger = with_followers(danger, tail)
        # Followers take the leader's stance, so it creeps until the last is off a noisy floor.
        creaking = np.logical_or.reduce(noisy[tail])
        creeps = creaking[onward % size] & (onward < size) & (onward != np.arange(size))
        onward, toll = onward + creeps * size, toll + creeps

    tolls = [toll] * (end + 1)
    for tick, moves, starts in in_view:
        tolls[tick] = tolls[tick].copy()
        tolls[tick][moves, starts] += _PRICES["plain"] * wariness

    # Working back from the horizon: the cost of arriving on each cell, after a quick move and a slow one.
    arriving = np.empty((end + 1, 2 * size))
    later = 1.5 * distances(game, goal)[ground.y, ground.x] + danger[end]
    arriving[end] = np.tile(later, 2)
    done = [_ends(game, ground, goal, quarry, sentries) for sentries in foreseen]
    for tick in range(end - 1, 0, -1):
        rest = (arriving[tick + 1].take(onward) + tolls[tick]).min(axis=0)
        rest[done[tick]] = 0
        arriving[tick, :size], arriving[tick, size:] = rest + danger[tick], later + danger[tick]
        later = arriving[tick, :size]

    legs, tick, (place,) = {}, 0, ground.places([at])
    while tick < end - 1 and (tick == 0 or place not in done[tick]):
        choice = int((arriving[tick + 1].take(onward[:, place]) + tolls[tick][:, place]).argmin())
        slow, to = divmod(int(onward[choice, place]), size)
        cell, move = ground.cell(place), Move(DIRECTIONS[choice]) if choice < len(DIRECTIONS) else _WAIT
        risky = bool(danger[tick + 1 : tick + 2 + slow, to].any())
        legs[tick] = Leg(cell, foreseen[tick], "crouch" if slow else "walk", move, risky)
        if slow and not noisy[to]:  # It has opened a door, and must not stand there thinking.
            legs[tick + 1] = Leg(cell, foreseen[tick + 1], "walk", move, risky)
        tick, place = tick + 1 + slow, to
    return legs


def _doors_in_view(
    danger: NDArray[np.float64], doors: list[tuple[list[int], list[int], list[int]]]
) -> list[tuple[int, list[int], list[int]]]:
    """The ticks and steps at which opening a door would have it seen before it is shut again."""
    found = []
    for shows, moves, starts in doors:
        seen = (danger[:, shows] >= _PRICES["glimpse"]).sum(axis=1).tolist()
        ticks = (tick for tick in range(len(seen)) if any(seen[tick + 1 : tick + 1 + DOOR_TICKS]))
        found += [(tick, moves, starts) for tick in ticks]
    return found


def _tail(game: Game, ground: Ground, behind: tuple[Cell, ...]) -> list[NDArray[np.intp]]:
    """For each follower: its place when the leader is on each cell, having come by the shortest way."""
    at, own = game.state.player.at, np.arange(len(ground.x))
    away = game.space.distances(at)[ground.y, ground.x]
    back = ground.neighbours[away[ground.neighbours].argmin(axis=0), own]
    tail, (head,) = [own], ground.places([at])
    for cell in behind:
        tail.append(tail[-1][back])
        tail[-1][head] = next(iter(ground.places([cell])), head)
    return tail[1:]


def with_followers(danger: NDArray[np.float64], tail: list[NDArray[np.intp]]) -> NDArray[np.float64]:
    """Each follower adds the worse of two guesses: that it is in the tail, or treads the same cell later."""
    ticks, total = np.arange(len(danger)), danger.copy()
    for rank, places in enumerate(tail, 1):
        total += np.maximum(danger[:, places], danger[np.minimum(ticks + rank, ticks[-1])])
    return total


def _ends(game: Game, ground: Ground, goal: Cell, quarry: int | None, sentries: Poses) -> list[int]:
    if quarry is None:
        return ground.places([goal])
    cells = (at for number, at, _, _ in sentries if number == quarry)
    return ground.places(step.to for at in cells for step in game.space.steps(at).values() if not step.doors)


def _floor(game: Game, centre: Cell) -> _Floor:
    """A noisy floor is crept over, and a shut door takes a tick to open."""
    space, doors, known = game.space, game.state.world.doors, game.survey.memo("floors", 30)
    locked = game.state.world.locked
    if (key := (centre, doors, locked)) not in known:
        ground = Ground.around(space, centre, _WINDOW)
        own = np.arange(len(ground.x))
        onward = np.vstack([ground.neighbours, own])
        toll = np.where(onward == own, np.inf, 1.0)
        toll[1:8:2] += 0.01  # Of equal ways, the straighter.
        toll[-1] = 0.99
        noisy = np.array([space.terrain(ground.cell(place)) == "noisy" for place in own.tolist()])
        slow = noisy[onward] & (onward != own)
        near_doors = {
            s.to for door in space.doors for cell in door.handles for s in space.steps(cell).values()
        }
        openers: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for place in ground.places(near_doors.union(*(door.handles for door in space.doors))):
            for direction, step in space.steps(ground.cell(place)).items():
                if step.doors & ~doors:
                    slow[DIRECTIONS.index(direction), place] = True
                    toll[DIRECTIONS.index(direction), place] += (
                        np.inf if len(direction) == 2 else lock_price(game.level, step.through & locked)
                    )
                    for index in bits(step.doors & ~doors):
                        openers[index].append((DIRECTIONS.index(direction), place))
        shut = [
            (ground.places(shows_on(space.doors[index])), [m for m, _ in steps], [p for _, p in steps])
            for index, steps in openers.items()
        ]
        floor = _Floor(ground, onward + slow * len(own), toll + slow, noisy, shut)
        known.keep(key, floor, 240 * len(own))
    return cast(_Floor, known[key])


def _watched(
    game: Game, ground: Ground, number: int, at: Cell, facing: Direction, asleep: bool
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The cells that a sentry makes dangerous, and their prices, allowing that any door may open."""
    known, doused = game.survey.memo("watched", 30), game.state.world.doused
    key = ground.left, ground.top, ground.width, len(ground.x), number, at, facing, asleep, doused
    if key not in known:
        space, eyes, radius = game.space, game.survey.eyes[number], game.survey.approach_radius
        lantern = game.level.sentries[number - 1].lantern
        around = Surroundings(space, space.every_door, doused, (Lamp(at, lantern),) if lantern else ())
        eyes = SHUT_EYES if asleep else eyes
        cells = {*eyes.field(around, at, facing), *space.view(at, radius, around.doors)}
        prices = {cell: _PRICES[zone(eyes, around, at, facing, cell, False, radius)] for cell in cells}
        inside = [
            (p, price) for cell, price in (prices | {at: _OCCUPIED}).items() for p in ground.places([cell])
        ]
        places, costs = np.array(inside, dtype=np.intp).reshape(-1, 2).T
        known.keep(key, (places.copy(), costs.astype(np.float64)), 500 + 16 * len(inside))
    return cast(tuple[NDArray[np.intp], NDArray[np.float64]], known[key])
