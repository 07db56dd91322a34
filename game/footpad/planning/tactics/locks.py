"""Forcing a lock, at a moment when that may go unheard."""

from collections.abc import Iterator

from footpad.planning.tactics.lookout import Lookout, Spot
from footpad.planning.tactics.trick import Trick, in_stance
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.verbs.forcing import ticks_to_force
from footpad.space.cells import bits, distance

_APART = 4
"""Ticks between one try and the next."""
_TRIES = 16
_DOORS = 2


def nearest_locks(lookout: Lookout) -> list[int]:
    """The locked doors that the sneak can get to, those nearest to the way on first."""
    game = lookout.game

    def away(door: int) -> float:
        return min(distance(game.survey.locks[door].at, cell) for cell in lookout.way_on)

    reached = (door for door in bits(game.state.world.locked) if any(_at_door(lookout, door)))
    return sorted(reached, key=away)[:_DOORS]


def forcings(lookout: Lookout, game: Game, door: int) -> Iterator[Trick]:
    kept = list[Spot]()
    for spot in sorted(_at_door(lookout, door), key=lambda spot: (spot.risk, spot.left, spot.tick)):
        if len(kept) < _TRIES and all(abs(spot.tick - other.tick) >= _APART for other in kept):
            kept.append(spot)
            work = [Move("force", door + 1)] * ticks_to_force(game, door)
            yield Trick([*in_stance(game, lookout.way_to(spot), "crouch"), *work], travels=True)


def key_bearers(game: Game) -> list[int]:
    """The sentries with a key to a door that is still locked."""
    wanted = {game.survey.locks[door].key for door in bits(game.state.world.locked)}
    holders = (sentry for sentry in game.state.sentries if sentry.inventory.pocket == "key" and sentry.able)
    return [sentry.id for sentry in holders if game.level.sentries[sentry.id - 1].key in wanted]


def _at_door(lookout: Lookout, index: int) -> Iterator[Spot]:
    door = lookout.game.space.doors[index]
    handles = sorted(door.sides)
    return filter(None, (lookout.safest(tick, handles) for tick in range(len(lookout.moments))))
