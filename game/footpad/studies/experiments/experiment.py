"""Compares brains over maps, sentry counts and seeds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from footpad import intervals
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import creature_table
from footpad.formats.experiments import Contender, Experiment
from footpad.intervals import Estimate
from footpad.rules.core.creature import Creature
from footpad.sim.minds.beat import Waypoint
from footpad.sim.setup.cast import Sentry
from footpad.sim.setup.level import Level
from footpad.space.cells import DIRECTIONS
from footpad.studies.batches.batch import Runner, check_size
from footpad.studies.batches.journal import Record
from footpad.studies.batches.packing import code_digest, level_content
from footpad.studies.experiments.chases import NoGetaway, chase
from footpad.studies.experiments.patrols import measure_patrol
from footpad.studies.experiments.sneaks import measure_sneaks, with_heist

PATROL_METRICS = ("mean_idleness", "worst_idleness", "coverage", "predictability")
CHASE_METRICS = ("recapture_rate", "recapture_ticks")
_SNEAK_SHARES = ("watchful_ghost", "watchful_escape", "perfect_ghost")
SNEAK_METRICS = (*_SNEAK_SHARES, "perfect_ticks")
SHARES = ("coverage", "predictability", "recapture_rate", *_SNEAK_SHARES)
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


@dataclass
class Outcome:
    """Every seed's record for one brain, map and count."""

    level: str
    brain: str
    sentries: int
    records: dict[int, Record] = field(default_factory=dict)
    failures: list[tuple[int, str]] = field(default_factory=list)

    @property
    def names(self) -> dict[str, object]:
        return {"level": self.level, "brain": self.brain, "sentries": self.sentries}

    @cached_property
    def estimates(self) -> dict[str, Estimate | None]:
        """Each measure with its interval. Patrols are averaged over seeds, and chases are pooled."""
        found = {
            metric: intervals.mean(self._values(metric), 1 if metric in SHARES else np.inf)
            for metric in PATROL_METRICS
        }
        chases, caught = _chases(list(self.records.values()))
        found["recapture_rate"] = intervals.rate(len(caught), chases)
        found["recapture_ticks"] = intervals.mean(caught)
        # Student's interval for the planner's chances would have no width when they are all 1.
        for metric in _SNEAK_SHARES:
            found[metric] = intervals.rate(sum(values := self._values(metric)), len(values))
        return found | {"perfect_ticks": intervals.mean(self._values("perfect_ticks"))}

    @property
    def unproved(self) -> int:
        """The seeds for which the perfect sneak's plan is only the best that the planner found."""
        return self._values("perfect_proved").count(0)

    def _values(self, metric: str) -> list[float]:
        return [value for record in self.records.values() if (value := record.get(metric)) is not None]

    def rows(self) -> list[dict[str, object]]:
        """A row of measures for each seed."""
        rows = []
        for seed, record in self.records.items():
            chases, caught = _chases([record])
            row = self.names | {"seed": seed} | {metric: record.get(metric) for metric in PATROL_METRICS}
            mean = sum(caught) / len(caught) if caught else None
            row |= {"chases": chases, "recaptured": len(caught), "recapture_ticks": mean}
            rows.append(row | {metric: record.get(metric) for metric in (*SNEAK_METRICS, "perfect_proved")})
        return rows

    def summary(self) -> dict[str, object]:
        row = self.names | {"runs": len(self.records), "chases": _chases(list(self.records.values()))[0]}
        return row | self.figures(self.estimates)

    def figures(self, metrics: Iterable[str]) -> dict[str, object]:
        """Each measure with the ends of its interval."""
        row: dict[str, object] = {}
        for metric in metrics:
            keys = metric, f"{metric}_low", f"{metric}_high"
            row |= dict(zip(keys, self.estimates[metric] or (None,) * 3, strict=True))
        return row | {"perfect_unproved": self.unproved}


def sneaks_overall(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Each brain's sneaks on all maps and counts together. The one that is ghosted least comes first."""
    pooled: dict[str, Outcome] = {}
    for outcome in outcomes:
        for record in (each for each in outcome.records.values() if "watchful_ghost" in each):
            records = pooled.setdefault(outcome.brain, Outcome("all", outcome.brain, 0)).records
            records[len(records)] = {key: record[key] for key in (*SNEAK_METRICS, "perfect_proved")}
    return sorted(pooled.values(), key=lambda each: [each.estimates[metric] for metric in _SNEAK_SHARES])


def _chases(records: Sequence[Record]) -> tuple[int, list[int]]:
    """The number of chases, and the ticks of those that ended in recapture."""
    chases = [ticks for record in records for ticks in record.get("chases", ())]
    return len(chases), [ticks for ticks in chases if ticks is not None]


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
