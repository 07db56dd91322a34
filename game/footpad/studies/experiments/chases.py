"""Measures a search: an intruder is spotted, shakes off the chase and hides. Is it found again?"""

from dataclasses import replace
from random import Random

import numpy as np

from footpad.sim.combat import alerts
from footpad.sim.game import Game
from footpad.sim.minds.beat import Waypoint
from footpad.sim.moves import Move
from footpad.sim.senses.eyes import Eyes
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell, distance, toward

_HEAD_START = 5
_NEAREST, _FARTHEST = 12, 24
_RUNS_ON = 3
_LONGEST_FLIGHT = 40


class NoGetaway(Exception):
    """The intruder never broke away, so there was no search to measure."""


def chase(level: Level, seed: int, window: int) -> int | None:
    """Ticks from the end of the chase until the intruder is spotted again, or None if not within `window`."""
    random = Random(f"chase {seed}")
    level = _spotted(level, random)
    game, hideout = Game(level, seed), _hideout(level, random)
    # The rules' own way of being spotted, before any patrol has had a tick to turn its head.
    alerts.raise_alarm(game, game.state.sentries[0], game.state.player)
    seen_at = 0
    while _hunted(game):
        if game.ticks > _LONGEST_FLIGHT or game.result != "playing":
            raise NoGetaway
        if any(game.state.in_plain_sight(sentry) for sentry in game.state.sentries):
            seen_at = game.ticks
        _flee(game, hideout, running=game.ticks - seen_at < _RUNS_ON)
    lost_at = game.ticks
    while game.ticks - lost_at < window:
        _flee(game, hideout, running=False)
        if _hunted(game):
            return game.ticks - lost_at
    return None


def _hunted(game: Game) -> bool:
    return any(
        sentry.mood == "hunting" or game.state.in_plain_sight(sentry) for sentry in game.state.sentries
    )


def _spotted(level: Level, random: Random) -> Level:
    """The level with the intruder in the first sentry's plain sight, and nothing to do but hide."""
    first, space = level.sentries[0], level.space
    post, taken = first.route[0].at, {sentry.route[0].at for sentry in level.sentries}
    eyes, around = Eyes.of(first.creature, first.cone, first.range), Surroundings(space, space.doors_at_start)
    cells = [
        cell
        for cell in space.view(post, first.range, around.doors)
        if distance(post, cell) >= min(_HEAD_START, first.range - 1)
        and cell not in taken
        and eyes.sight(around, post, toward(post, cell), cell) == "plain"
        and space.connected(post, cell)
    ]
    if not cells or first.rung:
        raise NoGetaway
    start = random.choice(cells)
    facing = toward(post, start)
    first = replace(first, route=(Waypoint(post, 1, facing), *first.route[1:]), facing=facing, asleep=False)
    cast = (first, *level.sentries[1:])
    return replace(level, start=start, sentries=cast, exits=frozenset(), crowd=frozenset(), disguised=False)


def _hideout(level: Level, random: Random) -> Cell:
    """A hidden cell that the intruder can reach well before the spotter, ignoring other sentries."""
    assert level.start is not None
    space, post = level.space, level.sentries[0].route[0].at
    mine, theirs = space.distances(level.start), space.distances(post)
    rows, columns = np.nonzero((mine >= _NEAREST) & (mine <= _FARTHEST) & (theirs >= mine + 2))
    cells = list(zip(columns.tolist(), rows.tolist(), strict=True))
    random.shuffle(cells)
    for cell in cells:
        if all(space.cover(viewer, cell, -1) == "total" for viewer in (post, level.start)):
            return cell
    raise NoGetaway


def _flee(game: Game, hideout: Cell, *, running: bool) -> None:
    at, space, away = game.state.player.at, game.space, game.space.distances(hideout)
    strides = []
    for direction, step in space.steps(at).items():
        left, second = away.item(step.to[::-1]), space.steps(step.to).get(direction)
        if left < away.item(at[::-1]) and game.refusal(Move(direction)) is None:
            strides.append((left, "walk", direction))
            if running and second:
                strides.append((away.item(second.to[::-1]) + 1e-6, "run", direction))
    _, stance, way = min(strides, default=(0, "crouch", "wait"))
    game.play(stance)
    game.play(way)
