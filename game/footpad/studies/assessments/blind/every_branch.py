"""The slow way, for rules under which a passed check changes the world: every roll, from every moment."""

from collections.abc import Callable, Hashable
from copy import copy
from fractions import Fraction
from typing import NamedTuple

from footpad.sim.foresight.branching import Terms, futures
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.blind.walker import Walker
from footpad.studies.assessments.setting_off import set_off
from footpad.studies.assessments.squads import Squads, common_period

_MOST_BRANCHES = 15_000


class _Line(NamedTuple):
    game: Game
    walker: Walker
    chance: Fraction
    marks: tuple[Hashable, ...] = ()
    """What the dice have done to the world."""


def ghost_by_every_branch(level: Level, path: BlindPath, watch: Callable[[], None]) -> Fraction | None:
    """None if that is too much work, or if sentries use dice."""
    patrols, won, branches = Squads.of(level), Fraction(0), 0
    squads = patrols.squads()
    period = common_period(level, squads)
    known = all(squad.is_spanned for squad in squads) and not level.survey.stalkers
    if not known or period * len(path.cells) > _MOST_BRANCHES:
        return None
    for moment in range(period):
        start = set_off(patrols, dict.fromkeys(squads, moment), moment % level.rules.world.round)
        lines = [_Line(start, Walker(path), Fraction(1))] * start.state.ghost
        while lines:
            onward: dict[Hashable, _Line] = {}
            for game, walker, chance, earlier in lines:
                watch()
                moves = [] if walker.in_the_way(game) else walker.moves(game)
                for future in futures(game, moves, Terms()) if moves else ():
                    after, state, branches = copy(walker), future.game.state, branches + 1
                    if branches > _MOST_BRANCHES or any(sentry.drawn for sentry in state.sentries):
                        return None
                    after.follow(future.events)
                    share, marks = chance * future.chance, (*earlier, *future.marks())
                    won += share * future.game.ghost
                    if state.ghost and state.result == "playing":
                        key = state.tick, after.step, state.world, state.memory, marks
                        share += onward[key].chance if key in onward else 0
                        onward[key] = _Line(future.game, after, share, marks)
            lines = list(onward.values())
    return won / period
