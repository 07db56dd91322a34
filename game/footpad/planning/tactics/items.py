"""The ruleset's actions on no creature, such as smoke or a disguise, tried near where the way is barred."""

from collections.abc import Iterator

from footpad.planning.tactics.lookout import Lookout, Spot
from footpad.planning.tactics.trick import Trick, tried
from footpad.rules.core.resolver import Action
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import Move
from footpad.sim.verbs.table import action_word
from footpad.space.cells import Cell, distance

_LATER = (0, 2, 4, 7, 11, 16)
_CELLS = 40


def uses(
    lookout: Lookout, game: Game, goal: Goal, action: Action, item: str | None = None
) -> Iterator[Trick]:
    for spot in _spots(lookout, at_once=item == "disguise"):
        way = lookout.way_to(spot)
        if there := tried(game, way, goal):
            target = _out_of_earshot(there.game) if action.aim == "cell" else item
            move = Move(action_word(action.name), target)
            after, idle = tried(there.game, [move], goal), tried(there.game, [Move("wait")], goal)
            if after and (idle is None or _did_more(after.game, idle.game, lookout)):
                yield Trick([*way, move])


def _spots(lookout: Lookout, *, at_once: bool) -> Iterator[Spot]:
    stuck = lookout.front[0]
    if at_once:
        yield min(lookout.arrivals.values(), key=lambda spot: spot.tick)

    def remoteness(spot: Spot) -> float:
        cell = lookout.cell(spot)
        return min(distance(cell, lookout.cell(stuck)), abs(spot.left - stuck.left) + 1) + 2 * bool(spot.risk)

    nearest = sorted(lookout.arrivals.values(), key=lambda spot: (remoteness(spot), spot))[:_CELLS]
    ranked = sorted((remoteness(spot) + delay / 2, spot, delay) for spot in nearest for delay in _LATER)
    for _, spot, delay in ranked:
        if later := lookout.safest(spot.tick + delay, [lookout.cell(spot)]) if delay else spot:
            yield later


def _out_of_earshot(game: Game) -> Cell | None:
    state = game.state
    in_range = game.space.view(state.player.at, game.rules.world.throw_range, state.world.doors)
    return max(
        in_range, key=lambda cell: min(distance(cell, each.at) for each in state.sentries), default=None
    )


def _did_more(after: Game, idle: Game, lookout: Lookout) -> bool:
    """Whether it did anything that waiting would not. A step counts only to where no walk led as safely."""
    states, moved_to = (after.state, idle.state), after.state.player.at
    changes = {
        (s.world, s.memory, s.player.inventory.disguised, *(each.facts(s.tick) for each in s.sentries))
        for s in states
    }
    walked = lookout.arrivals.get((after.state.world.taken, lookout.graph.number.get(moved_to, -1)))
    return len(changes) > 1 or (moved_to != idle.state.player.at and (walked is None or walked.risk > 0))
