"""Routes that may take sentries down on the way. It tries the likeliest few, so it gives a lower bound."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np

from footpad.planning.movement.layers import Position
from footpad.planning.movement.risk import NEVER, RISK_SHIFT
from footpad.planning.movement.search import Search
from footpad.planning.plan import Route
from footpad.planning.solution import TWO_WAYS
from footpad.planning.solver import Solution, solve
from footpad.sim.foresight.preview import Preview, sketch
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.verbs.table import action_word

MOST_TAKEDOWNS = 3
_BEAM = 3
_CHANCES_PER_SENTRY = 3
_APART = 4
_TICKS_SCANNED = 120


def solve_with_takedowns(
    game: Game, *, effort: float = 1, found: Callable[[Route], None] | None = None
) -> Solution:
    """The best route found that raises no alarm, ghost or not."""
    best = ghost = solve(game, effort=effort, found=found)
    beam: list[tuple[list[Move], Preview]] = [([], sketch(game, []))]
    for _ in range(MOST_TAKEDOWNS):
        longer = (
            [moves + more for moves, ahead in beam for more in _takedowns(ahead.game)]
            if best.chance < 1
            else []
        )
        tried = [(moves, ahead) for moves in longer if (ahead := sketch(game, moves)).chance > best.chance]
        tried.sort(key=lambda each: (-each[1].chance, each[1].game.ticks))
        for moves, ahead in tried:
            if ahead.chance > best.chance and (
                rest := solve(ahead.game, effort=effort / 4, quiet=True).route
            ):
                route = Route.of(game, [*moves, *rest.moves])
                best = Solution(route, False) if route.chance > best.chance else best
                if found and best.route is route:
                    found(route)
        beam = list({_fallen(ahead.game): (moves, ahead) for moves, ahead in reversed(tried)}.values())[
            -_BEAM:
        ]
    if ghost.exact and ghost.chance == 1:
        return ghost
    caveat = "Only the likeliest takedowns were tried, so the best chance is at least this."
    # The bound on a party's ghost plans says nothing of plans with takedowns.
    kept = (f"{TWO_WAYS}." if each.startswith(TWO_WAYS) else each for each in best.caveats)
    return replace(best, exact=False, caveats=(*kept, caveat), bound=Fraction(1))


def _takedowns(game: Game) -> list[list[Move]]:
    """A few ways to creep up on each sentry and fell it quietly."""
    search = Search(game, most_layers=8, seeks_exit=False)
    found: dict[int, list[tuple[Fraction, int, list[Move]]]] = {}
    while search.layers and search.ticks < _TICKS_SCANNED and not search.moment.disturbed:
        search.advance()
        for sentry in search.moment.active:
            earlier = found.setdefault(sentry.id, [])
            if len(earlier) < _CHANCES_PER_SENTRY and not (
                earlier and search.ticks - earlier[-1][1] < _APART
            ):
                beside = search.graph.numbers(step.to for step in game.space.steps(sentry.at).values())
                if position := _safest(search, beside):
                    earlier += _fell(game, search.moves(position, search.ticks), sentry.id, search.ticks)
    return [moves for ways in found.values() for _, _, moves in ways]


def _safest(search: Search, cells: np.ndarray) -> Position | None:
    positions = (
        (score >> RISK_SHIFT, -key.taken.bit_count(), score, Position(key, posture, number))
        for key, layer in search.layers.items()
        for number in cells.tolist()
        for posture in range(len(layer))
        if (score := layer.item(posture, number)) < NEVER
    )
    return min(positions, default=(None,))[-1]


def _fell(game: Game, way: list[Move], sentry: int, tick: int) -> list[tuple[Fraction, int, list[Move]]]:
    there, options = sketch(game, way).game, []
    for action in game.rules.actions:
        blow = [Move(action_word(action.name), sentry)]
        if action.kind != "other" and action.aim == "creature" and there.refusal(blow[0]) is None:
            while (ahead := sketch(there, blow)).game.state.player.hands.gripping and ahead.chance:
                blow.append(Move("hold"))
            if ahead.chance and ahead.game.body(sentry).down:
                options.append((ahead.chance, tick, way + blow))
    return [max(options, key=lambda option: option[0])] if options else []


def _fallen(game: Game) -> tuple[int, ...]:
    return tuple(sentry.id for sentry in game.state.sentries if sentry.down)
