"""When there is no route: the cells and sentries that bar the way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

import numpy as np

from footpad.planning.movement.gaze import UNSEEN
from footpad.planning.movement.rehearsal import Moment
from footpad.planning.movement.risk import NEVER
from footpad.planning.movement.search import Search
from footpad.sim.game import Game
from footpad.sim.moves import STANCES
from footpad.sim.replay.narration import CLUES
from footpad.space.cells import Cell

_TICKS_WATCHED = 240
_CELLS_NAMED = 6
_CROUCHED = STANCES.index("crouch")


@dataclass(frozen=True, slots=True)
class Barrier:
    reason: str
    cells: tuple[Cell, ...] = ()
    sentries: tuple[int, ...] = ()


def barriers(search: Search, reached: dict[int, np.ndarray]) -> tuple[Barrier, ...]:
    """`reached` marks the slots that the search got to with each set of loot."""
    game, size = search.game, search.graph.size
    if game.state.world.pocketed:
        return (Barrier("Some of the loot lies with a member who is down."),)
    if doomed := [
        (sentry, trace) for sentry, trace in search.missed if trace in search.moment.outset.lasting
    ]:
        return tuple(
            Barrier(f"{game.name(n)} will find {CLUES[clue.kind]}, at {_spelt([clue.at])}.", (clue.at,), (n,))
            for n, clue in doomed
        )
    furthest = max(reached, key=int.bit_count, default=game.state.world.taken)
    slots = np.flatnonzero(reached.get(furthest, np.zeros(1)))
    cells = {search.graph.cells[slot % size] for slot in slots.tolist()} or {game.state.player.at}
    left = game.survey.needed_loot & ~furthest
    wanted = {cell: index for index, cell in enumerate(game.level.loot) if left >> index & 1}
    found = [_cut_off(search, cells, [cell], "loot") for cell in wanted if cell not in cells]
    if not wanted:
        found.append(_cut_off(search, cells, sorted(game.exits), "exit"))
    for sentry, trace in search.missed:
        if trace.kind == "loot" and (trace.at in wanted or not wanted):
            found.append(loot_missed(game, sentry, trace.at))
    return tuple(found) or (Barrier("The loot can be reached, but not taken unnoticed.", tuple(wanted)),)


def in_pockets(game: Game) -> Barrier | None:
    holders = tuple(sentry.id for sentry in game.state.sentries if sentry.inventory.pocket == "loot")
    reason = f"{_named(game, holders)} must be touched, for loot in a pocket."
    return Barrier(reason, (), holders) if holders else None


def loot_missed(game: Game, sentry: int, cell: Cell) -> Barrier:
    return Barrier(
        f"{game.name(sentry)} would see that the loot at {_spelt([cell])} is gone.", (cell,), (sentry,)
    )


def outwatched(game: Game, sentries: Iterable[int]) -> Barrier:
    numbers = tuple(sorted(sentries))
    return Barrier(f"No way gets past {_named(game, numbers)} unnoticed.", (), numbers)


def not_reached(what: str, goals: Sequence[Cell], *, walled: bool) -> Barrier:
    place = f"the {what} at {_spelt(goals)}"
    reason = f"Walls shut off {place}." if walled else f"No way that was tried gets to {place} unnoticed."
    return Barrier(reason, tuple(goals))


def _cut_off(search: Search, reached: set[Cell], goals: list[Cell], what: str) -> Barrier:
    space, start = search.game.space, search.game.state.player.at
    paths = [path for goal in goals if (path := space.path(start, goal))]
    if not paths:
        return not_reached(what, goals, walled=True)
    way = min(paths, key=lambda path: path.length).cells
    last = max((n for n, cell in enumerate(way[:-1]) if cell in reached), default=0)
    world, (here, there) = search.game.state.world, (way[last], way[min(last + 1, len(way) - 1)])
    if any(step.to == there and step.doors & world.locked for step in space.steps(here).values()):
        return Barrier(f"A locked door at {_spelt([there])} bars the way to the {what}.", (there,))
    watchers = _watchers(search, way[last + 1 :])
    barred = list(takewhile(watchers.__contains__, dropwhile(lambda c: c not in watchers, way[last + 1 :])))
    if not barred:
        reason = (
            f"No way that was tried gets to the {what} at {_spelt(way[-1:])} unheard and without a trace."
        )
        return Barrier(reason, way[last + 1 : last + 2])
    sentries = tuple(sorted({sentry for cell in barred for sentry in watchers[cell]}))
    reason = f"The way to the {what} at {_spelt(way[-1:])} is barred at {_spelt(barred)}"
    return Barrier(f"{reason} by {_named(search.game, sentries)}.", tuple(barred), sentries)


def _watchers(search: Search, cells: tuple[Cell, ...]) -> dict[Cell, set[int]]:
    """Who at some time stands on each cell, or is sure to notice someone crouched there."""
    moment, found = Moment.first(search.game), dict[Cell, set[int]]()
    shut = ~search.game.state.world.doors & search.game.space.every_door
    for _ in range(min(_TICKS_WATCHED, search.ticks + 1)):
        moment = moment.next()
        for gaze in search.cache.gazes.of(moment, shut):
            for cell in cells:
                zone, check = gaze.zones[_CROUCHED].get(cell, UNSEEN)
                if (
                    zone == "plain"
                    or (check and search.prices.total((check + _CROUCHED,)) >= NEVER)
                    or cell == gaze.at
                ):
                    found.setdefault(cell, set()).add(gaze.sentry)
    return found


def _spelt(cells: Sequence[Cell]) -> str:
    return " ".join(f"{x},{y}" for x, y in cells[:_CELLS_NAMED]) + " …" * (len(cells) > _CELLS_NAMED)


def _named(game: Game, sentries: tuple[int, ...]) -> str:
    return " and ".join(game.name(sentry) for sentry in sentries)
