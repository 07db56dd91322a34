"""Sentries in groups that never meet. Each group repeats far sooner than all the patrols do together."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise, product
from typing import NamedTuple

from footpad.planning.movement.rehearsal import signature_of
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.minds.percepts import Found
from footpad.sim.moves import Move
from footpad.sim.perception import clues
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import FOREVER, SentryActor
from footpad.space.cells import Cell

Group = frozenset[int]
KNOWN_TICKS = 8_000
"""How long a group is followed, for it to come round."""
_WAIT = Move("wait")


class Lap(NamedTuple):
    """A group's future."""

    poses: list[tuple[Pose, ...]]
    """For each tick from the next, its members' in the order of their numbers."""
    restart: int | None
    """The place in `poses` that follows the last. None if they did not come round."""


class Unseen(NamedTuple):
    ticks: int
    """The most from one look at a clue to the next."""
    sentry: int
    for_ever: bool
    """Otherwise that is known only as far as `KNOWN_TICKS`."""


class Patrols:
    def __init__(self, game: Game) -> None:
        self.game, self._laps = game, dict[Group, Lap]()
        state = game.state
        steady = not (state.world.alarm.rung or state.world.alarm.ticks_left)
        self.regular = (
            state.ghost
            and steady
            and all(
                sentry.brain.follows_route and sentry.brain.phase(state.tick) is not None
                for sentry in state.sentries
            )
        )
        """Every sentry keeps to its first route, for good. If not, nothing else here holds."""
        self.cells = {
            sentry.id: {
                beat.start.at if sentry.away else sentry.at,
                beat.start.at,
                *(pose.at for pose in beat.poses),
            }
            for sentry, beat in zip(state.sentries, game.survey.beats, strict=True)
        }
        self._spans: dict[int, list[tuple[int, int]]] = {
            number: [(min(axis), max(axis)) for axis in zip(*cells, strict=True)]
            for number, cells in self.cells.items()
        }

    @cached_property
    def groups(self) -> dict[int, Group]:
        """Each sentry's: all whose routes cross its own, and so on. One that is jostled may stray a step."""
        groups = {number: frozenset([number]) for number in self.cells}
        for pairs in (self._meetings(0), self._meetings(1)):
            for one, other in sorted(pairs):
                if not self.cells[one].isdisjoint(self.cells[other]) or len(groups[one]) > 1:
                    groups |= dict.fromkeys(joined := groups[one] | groups[other], joined)
        return groups

    def passers_by(self, group: Group) -> set[int]:
        """Those outside a group who come beside one of it."""
        return {other for one, other in self._meetings(1) if one in group} - group

    def _meetings(self, margin: int) -> set[tuple[int, int]]:
        walkers: dict[Cell, set[int]] = {}
        for number, cells in self.cells.items():
            for cell in cells:
                walkers.setdefault(cell, set()).add(number)
        return {
            pair
            for (x, y), numbers in walkers.items()
            for dx, dy in product(range(-margin, margin + 1), repeat=2)
            for pair in product(numbers, walkers.get((x + dx, y + dy), ()))
        }

    def near(self, cell: Cell, margin: float = 0) -> list[int]:
        """The sentries who may come to notice anything within `margin` cells of this one."""
        concern = self.game.survey.concern
        return [number for number in self.cells if self._apart(number, cell) <= concern[number] + margin]

    def ground(self, group: Group) -> set[Cell]:
        """The cells on which a group may come to notice anything."""
        found = set[Cell]()
        for number in group:
            reach = self.game.survey.concern[number]
            xs, ys = (range(low - reach, high + reach + 1) for low, high in self._spans[number])
            found.update(product(xs, ys))
        return found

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

    def lap(self, group: Group) -> Lap:
        if group not in self._laps:
            game = self.only(group).without_intruder()
            game.state.traces = False  # Nothing that a ghost has left is ever found.
            members, places = (
                [game.state.sentries[number - 1] for number in sorted(group)],
                dict[Hashable, int](),
            )
            poses, restart = list[tuple[Pose, ...]](), None
            while restart is None and len(poses) < KNOWN_TICKS:
                game.step(_WAIT)
                signature = tuple([signature_of(sentry, game.ticks) for sentry in members])
                if None not in signature and places.setdefault(signature, len(poses)) < len(poses):
                    restart = places[signature]
                else:
                    poses.append(tuple([Pose(sentry.at, sentry.facing) for sentry in members]))
            self._laps[group] = Lap(poses, restart)
        return self._laps[group]

    def longest_unseen(self, clue: Found, doused: int = 0) -> Unseen | None:
        """That holds whatever is done with the doors, and with these lamps. None if there may be no limit."""
        # Open doors and lanterns only ever show more.
        doused |= self.game.state.world.doused
        around = self.game.surroundings()._replace(doors=0, doused=doused, lanterns=())
        watchers = (number for number in self.near(clue.at) if self._looks_at(number, around, clue))
        groups = sorted(
            {self.groups[number] for number in watchers}, key=lambda group: (len(group), min(group))
        )
        found = filter(None, (self._unseen(group, around, clue) for group in groups))
        return min(found, key=lambda each: (not each.for_ever, each), default=None)

    def _looks_at(self, number: int, around: Surroundings, clue: Found) -> bool:
        return any(
            self._shows(number, pose, around, clue) for pose in set(self.game.survey.beats[number - 1].poses)
        )

    def _shows(self, number: int, pose: Pose, around: Surroundings, clue: Found) -> bool:
        posed = replace(self.game.state.sentries[number - 1], at=pose.at, facing=pose.facing)
        return clues.would_find(self.game, posed, around, clue)

    def _unseen(self, group: Group, around: Surroundings, clue: Found) -> Unseen | None:
        (poses, restart), numbers = self.lap(group), sorted(group)
        shows = cache(lambda number, pose: self._shows(number, pose, around, clue))
        looks = {
            place: number
            for place, each in enumerate(poses)
            for number, pose in zip(numbers, each, strict=True)
            if shows(number, pose)
        }
        again = (
            [place + len(poses) - restart for place in looks if place >= restart]
            if restart is not None
            else [len(poses)]
        )
        if not (looks and again):
            return None
        ticks = max(b - a for a, b in pairwise([-1, *looks, again[0]]))
        return Unseen(ticks, looks[max(looks)], restart is not None)

    def _apart(self, number: int, cell: Cell) -> int:
        spans = zip(cell, self._spans[number], strict=True)
        return max(max(low - place, place - high) for place, (low, high) in spans)

    def only(self, numbers: Collection[int]) -> Game:
        """The game with every other sentry gone without trace."""
        twin = self.game.copy()
        actors = twin.state.actors
        for sentry in list(actors.sentries):
            if sentry.id not in numbers:
                actors.standing.pop(sentry.at, None)
                gone = SentryActor(sentry.id, sentry.at, sentry.facing, "brain", stashed=True)
                gone.conditions = {"dead": FOREVER}
                actors.everyone[sentry.id] = actors.sentries[sentry.id - 1] = gone
        return twin
