"""Adds up a bot's runs as they arrive, in memory that does not grow with their number."""

from collections import Counter
from dataclasses import dataclass, field
from sys import intern
from typing import NamedTuple

from footpad.intervals import Estimate, rate
from footpad.studies.batches.journal import Record

RATES = ("escaped", "ghost", "alarm", "dead", "captured", "unfinished")
"""Those of the first release, whose columns keep their places. `quiet` is counted too."""


class Run(NamedTuple):
    """One run, with the seed and moves that play it again."""

    ticks: int
    seed: int
    result: str
    moves: str


@dataclass
class ActionTally:
    taken: int = 0
    succeeded: int = 0
    possible: int = 0
    """Times that it could have been used when a blow was struck."""
    best: int = 0
    """Times that it could fell the target, and no other blow was likelier to."""
    bettered: int = 0


@dataclass
class Tally:
    runs: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    ticks_to_escape: int = 0
    walked: Counter[int] = field(default_factory=Counter)
    noticed: Counter[int] = field(default_factory=Counter)
    takedowns: Counter[int] = field(default_factory=Counter)
    catches: Counter[int] = field(default_factory=Counter)
    """By sentry: the runs in which it was the first to notice."""
    sightings: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """The same by member, sentry and cell."""
    actions: dict[str, ActionTally] = field(default_factory=dict)
    notable: dict[str, Run] = field(default_factory=dict)
    failures: list[tuple[int, str]] = field(default_factory=list)

    def add(self, seed: int, record: Record) -> None:
        if "error" in record:
            self.failures.append((seed, intern(record["error"])))
            return
        result = "unfinished" if record["result"] == "playing" else record["result"]
        self.runs += 1
        self.counts.update([result, *(name for name in ("ghost", "quiet", "alarm") if record[name])])
        self.ticks_to_escape += record["ticks"] if result == "escaped" else 0
        self.walked.update(record["walked"])
        self.takedowns.update(record["takedowns"])
        if record["noticed"]:
            member, sentry, place = record["noticed"]
            self.sightings[member, sentry, place] += 1
            self.catches[sentry] += 1
            self.noticed[place] += 1
        self._add_actions(record)
        if title := _title(record):
            run = Run(record["ticks"], seed, result, record["moves"])
            self.notable[title] = min(run, self.notable.get(title, run))

    def rate(self, name: str) -> Estimate | None:
        return rate(self.counts[name], self.runs)

    @property
    def mean_ticks(self) -> float | None:
        """The mean length of the runs that escaped."""
        return self.ticks_to_escape / self.counts["escaped"] if self.counts["escaped"] else None

    def _add_actions(self, record: Record) -> None:
        for name, good in record["actions"]:
            action = self.actions.setdefault(name, ActionTally())
            action.taken += 1
            action.succeeded += good
        for chances in record["weighed"]:
            top = max(chances.values(), default=0)
            for name, chance in chances.items():
                action = self.actions.setdefault(name, ActionTally())
                action.possible += 1
                action.best += chance == top > 0
                action.bettered += chance < top


def _title(record: Record) -> str | None:
    if record["result"] != "escaped":
        return {"dead": "Quickest death", "captured": "Quickest capture"}.get(record["result"])
    if record["ghost"]:
        return "Fastest ghost"
    return "Fastest escape after an alarm" if record["alarm"] else "Fastest escape with no alarm"
