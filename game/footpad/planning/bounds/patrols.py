"""Sentries in groups that never meet. Each group repeats far sooner than all the patrols do together."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from footpad.planning.movement.rehearsal import Moment, rehearse
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Found
from footpad.sim.perception import clues
from footpad.sim.state.actor import FOREVER, SentryActor
from footpad.space.cells import Cell, distance

Group = frozenset[int]
_LONGEST_LAP = 1_500


class Lap(NamedTuple):
    """A group's future. The last moment is the same as the one at `restart`."""

    moments: list[Moment]
    restart: int


class Patrols:
    def __init__(self, game: Game) -> None:
        self.game, self._laps = game, dict[Group, Lap | None]()
        state = game.state
        self.regular = state.ghost and all(
            sentry.brain.follows_route and sentry.brain.phase(state.tick) is not None
            for sentry in state.sentries
        )
        """Every sentry keeps to its route. If not, nothing else here holds."""
        self.cells = {
            sentry.id: {sentry.at, beat.start.at, *(pose.at for pose in beat.poses)}
            for sentry, beat in zip(state.sentries, game.survey.beats, strict=True)
        }
        self._spans: dict[int, list[tuple[int, int]]] = {
            number: [(min(axis), max(axis)) for axis in zip(*cells, strict=True)]
            for number, cells in self.cells.items()
        }

    @cached_property
    def groups(self) -> dict[int, Group]:
        """Each sentry's: all whose routes come beside its own, and so on."""
        walkers: dict[Cell, set[int]] = {}
        for number, cells in self.cells.items():
            for cell in cells:
                walkers.setdefault(cell, set()).add(number)
        groups = {number: frozenset([number]) for number in self.cells}
        for (x, y), numbers in walkers.items():
            beside = (walkers.get((x + dx, y + dy), ()) for dx, dy in product((-1, 0, 1), repeat=2))
            joined = frozenset().union(*(groups[number] for number in numbers.union(*beside)))
            groups |= dict.fromkeys(joined, joined)
        return groups

    def near(self, cell: Cell, margin: float = 0) -> list[int]:
        """The sentries who may come to notice anything within `margin` cells of this one."""
        concern = self.game.survey.concern
        return [number for number in self.cells if self._apart(number, cell) <= concern[number] + margin]

    def with_lanterns(self, group: Group) -> Group:
        """The group, joined by those whose lanterns may light what it sees."""
        while True:
            lighting = (
                self.groups[bearer]
                for bearer, radius in self.game.survey.bearers
                if any(not group.isdisjoint(self.near(cell, 2 * radius)) for cell in self.cells[bearer])
            )
            if (wider := group.union(*lighting)) == group:
                return group
            group = wider

    def lap(self, group: Group) -> Lap | None:
        """None if it takes too long to repeat."""
        if group not in self._laps:
            moments, calendar = rehearse(Moment.first(self._only(group)), _LONGEST_LAP, 0)
            steady = calendar.restart is not None and moments[0].used_dice == moments[-1].used_dice
            self._laps[group] = Lap(moments, calendar.restart or 0) if steady else None
        return self._laps[group]

    def longest_unseen(self, clue: Found, doused: int = 0) -> tuple[int, int] | None:
        """The most ticks from one look at a clue to the next, and a sentry that looks.

        That holds whatever is done with the doors and with these lamps. None if there may be no limit.
        """
        return min(self._gaps(clue, doused), default=None)

    def _gaps(self, clue: Found, doused: int) -> Iterator[tuple[int, int]]:
        # Open doors and other groups' lanterns only ever show more.
        watchers = (n for n in self.near(clue.at) if self._has_line(n, clue.at))
        for group in dict.fromkeys(self.groups[number] for number in watchers):
            if not (lap := self.lap(group)):
                continue
            looks = {}
            for tick, moment in enumerate(lap.moments[1:-1], 1):
                stage = moment.staged(0)
                around = stage.surroundings()._replace(doors=0, doused=doused | stage.state.world.doused)
                for sentry in moment.active:
                    if clues.would_find(stage, sentry, around, clue):
                        looks[tick] = sentry.id
            length = len(lap.moments) - 1 - lap.restart
            if again := [tick + length for tick in looks if tick >= lap.restart]:
                yield max(b - a for a, b in pairwise([0, *looks, again[0]])), looks[again[0] - length]

    def _has_line(self, number: int, cell: Cell) -> bool:
        space, reach = self.game.space, self.game.survey.eyes[number].furthest
        return not space.can_stand(cell) or any(
            at == cell or (distance(at, cell) <= reach + 1 and space.cover(at, cell, 0) != "total")
            for at in self.cells[number]
        )

    def _apart(self, number: int, cell: Cell) -> int:
        spans = zip(cell, self._spans[number], strict=True)
        return max(max(low - place, place - high) for place, (low, high) in spans)

    def _only(self, numbers: Collection[int]) -> Game:
        """The game with every other sentry gone without trace."""
        twin = self.game.copy()
        actors = twin.state.actors
        for sentry in list(actors.sentries):
            if sentry.id not in numbers:
                del actors.standing[sentry.at]
                gone = SentryActor(sentry.id, sentry.at, sentry.facing, "brain", stashed=True)
                gone.conditions = {"dead": FOREVER}
                actors.everyone[sentry.id] = actors.sentries[sentry.id - 1] = gone
        return twin
