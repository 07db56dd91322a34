"""Compares brains over maps, sentry counts and seeds."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from footpad.errors import FootpadError
from footpad.formats.creature.creatures import creature_table
from footpad.formats.experiments import Contender, Experiment
from footpad.rules.core.creature import Creature
from footpad.sim.minds.beat import Waypoint
from footpad.sim.setup.cast import Sentry
from footpad.sim.setup.level import Level
from footpad.space.cells import DIRECTIONS
from footpad.studies.batches.batch import Runner, check_size
from footpad.studies.batches.journal import Record
from footpad.studies.batches.packing import code_digest, level_content
from footpad.studies.experiments.chases import NoGetaway, chase
from footpad.studies.experiments.outcomes import Outcome
from footpad.studies.experiments.patrols import measure_patrol
from footpad.studies.experiments.sneaks import measure_sneaks, with_heist

_TRIES_FOR_A_CHASE = 12
_CHUNK = 2


@dataclass(frozen=True)
class WatchTrial:
    """One brain on one map, with one number of sentries."""

    level: Level
    contender: Contender
    count: int | None
    creature: Creature
    ticks: int
    chases: int
    chase_ticks: int

    def content(self) -> str:
        brain = self.contender.brain
        mind = brain.name, brain.settings.model_dump(mode="json"), code_digest([brain.kind])
        sizes = self.contender.measures, self.count, self.ticks, self.chases, self.chase_ticks
        return f"watch {mind} {sizes} {creature_table(self.creature)} {level_content(self.level)}"

    def run(self, seed: int) -> Record:
        record: Record = {}
        if "patrol" in self.contender.measures:
            record |= measure_patrol(self._staffed(f"patrol {seed}"), self.floor, seed, self.ticks)
        if "recapture" in self.contender.measures:
            record["chases"] = [ticks for number in range(self.chases) for ticks in self._chase(seed, number)]
        if "sneak" in self.contender.measures:
            record |= measure_sneaks(self._to_rob(seed), seed)
        return record

    @cached_property
    def floor(self) -> NDArray[np.bool_]:
        """The cells that the level's own sentries can walk to, or else the map's largest open part."""
        space = self.level.space
        if self.count is None:
            fields = [space.distances(sentry.route[0].at) for sentry in self.level.sentries]
            return np.asarray(np.isfinite(np.minimum.reduce(fields)))
        left, largest = space.standable.copy(), np.zeros_like(space.standable)
        while left.sum() > largest.sum():
            y, x = divmod(int(left.argmax()), space.width)
            part = np.isfinite(space.distances((x, y)))
            left, largest = left & ~part, part if part.sum() > largest.sum() else largest
        return largest

    @cached_property
    def posts(self) -> list[tuple[int, int]]:
        """Where a sentry may be put: on the floor, but not in a doorway."""
        doorways = {cell for door in self.level.space.doors for cell in door.blocks}
        return [(x, y) for y, x in np.argwhere(self.floor).tolist() if (x, y) not in doorways]

    def _staffed(self, draw: str) -> Level:
        """The level with this trial's sentries. One seed gives every brain the same starting places."""
        random, brain = Random(draw), self.contender.brain
        if self.count is None:
            sentries = [replace(sentry, brain=brain) for sentry in self.level.sentries]
            if draw.startswith("chase"):
                random.shuffle(sentries)  # The first is the one who spots the intruder.
                sentries.sort(key=lambda sentry: bool(sentry.rung))
        else:
            sentries = [
                Sentry(self.creature, (Waypoint(post),), brain, facing=random.choice(DIRECTIONS))
                for post in random.sample(self.posts, self.count)
            ]
        return replace(self.level, sentries=tuple(sentries), loot=(), optional=frozenset(), allies=())

    def _to_rob(self, seed: int) -> Level:
        """The level as it is played, or else its map with a heist that is the same for every brain."""
        level, staffed = self.level, self._staffed(f"sneak {seed}")
        if self.count is None and level.start and level.exits:
            return replace(level, sentries=staffed.sentries)
        return with_heist(staffed, self.posts, Random(f"heist {seed}"))

    def _chase(self, seed: int, number: int) -> list[int | None]:
        for attempt in range(_TRIES_FOR_A_CHASE):
            draw = f"chase {seed} {number} {attempt}"
            with suppress(NoGetaway):
                return [chase(self._staffed(draw), Random(draw).getrandbits(48), self.chase_ticks)]
        return []


def run_experiment(runner: Runner, plan: Experiment) -> list[Outcome]:
    check_size(len(plan.levels) * len(plan.counts) * len(plan.contenders), len(plan.seeds))
    trials, outcomes = [], []
    for (label, level), count in product(plan.levels.items(), plan.counts):
        for contender in plan.contenders:
            trials.append(
                WatchTrial(level, contender, count, plan.creature, plan.ticks, plan.chases, plan.chase_ticks)
            )
            outcomes.append(Outcome(label, contender.label, count or len(level.sentries)))
        if count and count > (room := len(replace(trials[-1]).posts)):
            raise FootpadError(
                f"{plan.name}: {label} has room for {room} sentries, not {count}. Ask for fewer."
            )
    for place, seed, record in runner.run("Measuring", trials, plan.seeds, _CHUNK):
        if "error" in record:
            outcomes[place].failures.append((seed, record["error"]))
        else:
            outcomes[place].records[seed] = record
    return outcomes
