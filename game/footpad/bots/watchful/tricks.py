"""What a player tries when watching shows no gap: a disguise, a lamp, a stone or smoke."""

from collections.abc import Iterator
from typing import NamedTuple

from footpad.bots.floor import Floor
from footpad.bots.watchful.gazes import PLAIN, Scene, gaze
from footpad.bots.watchful.rounds import Look, Rounds
from footpad.sim.actions.belongings import SMOKE_RADIUS
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.senses.sense import HEARING
from footpad.space.cells import Cell, adjacent, distance, toward

_STANDS = 4
_TARGETS = 6


class Errand(NamedTuple):
    """Go to one of these cells, and there make the move."""

    cells: tuple[Cell, ...]
    move: Move
    lures: tuple[Rounds, tuple[Cell, ...]] | None = None
    """Who should come to look, and by what way."""


class Barrier(NamedTuple):
    """A sentry, and the way that it bars."""

    sentry: Rounds
    before: list[Cell]
    """The safe part of the way."""
    beyond: list[Cell]


def tricks(game: Game, scene: Scene, barrier: Barrier) -> Iterator[Errand]:
    """Those that might clear the way, the least disturbing first."""
    kit, rules = game.state.player.inventory, game.rules
    use = next((action.name for action in rules.actions if action.aim == "item"), None)
    if use and "disguise" in kit.items and not kit.disguised:
        yield Errand((barrier.before[0],), Move(use, "disguise"))
    yield from _lamps(game, scene, barrier)
    if use and "smoke" in kit.items:
        edge = barrier.before[-1]
        smoke = frozenset({edge, *game.space.view(edge, SMOKE_RADIUS, scene.doors)})
        if not _bars(game, scene._replace(smoke=smoke), barrier):
            yield Errand((edge,), Move(use, "smoke"))
    if kit.stones and not barrier.sentry.last.asleep and (stone := _stone(game, scene, barrier)):
        yield stone


def _cost(game: Game, scene: Scene, rounds: Rounds, look: Look, cells: list[Cell]) -> list[float]:
    seen, floor = gaze(game, scene, rounds, look), Floor.of(game)
    prices = dict(zip(seen.places.tolist(), seen.prices.min(axis=0).tolist(), strict=True))
    return [prices.get(floor.place(cell), 0) for cell in cells]


def _bars(game: Game, scene: Scene, barrier: Barrier) -> bool:
    sentry = barrier.sentry
    return max(_cost(game, scene, sentry, sentry.likeliest(game.ticks), barrier.beyond)) >= PLAIN


def _lamps(game: Game, scene: Scene, barrier: Barrier) -> Iterator[Errand]:
    for index, lamp in enumerate(game.space.lamps):
        shines = any(distance(lamp.at, cell) <= lamp.radius for cell in barrier.beyond)
        darker = scene._replace(doused=scene.doused | 1 << index)
        if shines and darker != scene and not _bars(game, darker, barrier):
            beside = [cell for cell in game.space.view(lamp.at, 1.5, scene.doors) if adjacent(cell, lamp.at)]
            costs = _cost(game, scene, barrier.sentry, barrier.sentry.likeliest(game.ticks), beside)
            if safe := tuple(cell for cell, cost in zip(beside, costs, strict=True) if cost < PLAIN):
                yield Errand(safe, Move("douse"))


def _stone(game: Game, scene: Scene, barrier: Barrier) -> Errand | None:
    """The throw that draws the sentry furthest from the way, without leading it past the thrower."""
    space, world, sentry = game.space, game.rules.world, barrier.sentry
    post, best = sentry.likeliest(game.ticks).at, None
    earshot = [cell for cell in space.sound(post, world.stone_noise, scene.doors) if distance(cell, post) > 1]
    for stand in barrier.before[: -2 * _STANDS : -2]:
        view = space.view(stand, world.throw_range, scene.doors)
        way = [*barrier.before[barrier.before.index(stand) :], *barrier.beyond]
        clear = {cell: min(distance(cell, other) for other in way) for cell in earshot if cell in view}
        for target in sorted(clear, key=lambda cell: (-clear[cell], cell))[:_TARGETS]:
            path = space.path(post, target)
            if not (path and HEARING.hears(space, scene.doors, post, target, world.stone_noise)):
                continue
            looks = [Look(cell, toward(cell, target)) for cell in path.cells[:-1]]
            passing = max(_cost(game, scene, sentry, look, [stand])[0] for look in looks)
            after = _cost(game, scene, sentry, looks[-1], way)
            score = passing + sum(after) - 8 * clear[target]
            if max(passing, *after) < PLAIN and clear[target] >= 2 and (best is None or score < best[0]):
                best = score, Errand((stand,), Move("throw", target), (sentry, path.cells))
    return best[1] if best else None
