"""An experiment's records, as measures with their intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from footpad import intervals
from footpad.intervals import Estimate
from footpad.studies.batches.journal import Record

PATROL_METRICS = ("mean_idleness", "worst_idleness", "coverage", "predictability")
CHASE_METRICS = ("recapture_rate", "recapture_ticks")
_SNEAK_SHARES = ("watchful_ghost", "watchful_escape", "perfect_ghost")
SNEAK_METRICS = (*_SNEAK_SHARES, "perfect_ticks")
SHARES = ("coverage", "predictability", "recapture_rate", *_SNEAK_SHARES)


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
