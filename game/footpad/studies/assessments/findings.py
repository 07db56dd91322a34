"""What an assessment finds, and its JSON."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from footpad.formats.creature.estimate_notes import estimates_json
from footpad.sim.goals import GOALS, Goal
from footpad.sim.setup.level import Level
from footpad.studies.assessments.blame import Blame, Share
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.changes import Change
from footpad.studies.assessments.figures import Figure

Sneak = Literal["blind", "watchful", "perfect"]
SNEAKS: tuple[Sneak, ...] = get_args(Sneak)


class Outcome(NamedTuple):
    """How a blind sneak fares after one change."""

    change: Change
    ghost: Figure
    steps: float
    """How far along the path it gets unnoticed, on average."""


@dataclass(frozen=True)
class Findings:
    """For one level under one ruleset. Parts that are still being worked out are missing."""

    level: Level
    path: BlindPath
    table: dict[tuple[Sneak, Goal], Figure] = field(default_factory=dict)
    blame: Blame | None = None
    steps: float = 0
    """As in `Outcome`."""
    changes: tuple[Outcome, ...] | None = None
    """Those that make a difference, the best first."""
    watchful_risks: dict[int, float] = field(default_factory=dict)
    """For each sentry, the share of the watchful runs in which it was the first to notice."""
    notes: tuple[str, ...] = ()

    @property
    def is_complete(self) -> bool:
        return self.changes is not None and len(self.table) == len(SNEAKS) * len(GOALS)

    def joined(self, other: "Findings") -> "Findings":
        """With the rows that were worked out apart. The path and the reasons are this one's."""
        return replace(
            self,
            table=self.table | other.table,
            watchful_risks=self.watchful_risks | other.watchful_risks,
            notes=tuple(dict.fromkeys((*self.notes, *other.notes))),
        )

    def as_json(self) -> dict[str, object]:
        level, cells, names = self.level, self.path.cells, self.level.survey.names
        blame, rows = self.blame or Blame({}, {}, []), {sneak: dict[str, object]() for sneak in SNEAKS}
        for (sneak, goal), figure in self.table.items():
            rows[sneak][goal] = figure.as_json()
        sentries = dict.fromkeys([*blame.sentries, *range(1, len(level.sentries) + 1)])
        members = level.survey.members if level.survey.sneaks_as_party else (0,)
        return {
            "level": level.name,
            "rules": level.rules.name,
            **rows,  # type: ignore[dict-item]
            "path": {
                "cells": cells,
                "via": self.path.via,
                "stance": self.path.stance,
                "steps_unnoticed": self.steps,
            },
            "sentries": [
                {"sentry": n, "name": names[n], **_share(blame.sentries.get(n))}
                | {"watchful_risk": self.watchful_risks.get(n, 0.0)}
                for n in sentries
            ],
            "members": [
                {"who": n, "name": names[n], **_share(blame.members.get(n))}
                for n in dict.fromkeys([*blame.members, *members])
            ],
            "stretches": [
                {"from": cells[first], "to": cells[last], "steps": (first, last), "sentry": share.sentry}
                | _share(share)
                for first, last, share in blame.stretches
            ],
            "changes": [
                {"change": change.kind, "words": change.words, "sentry": change.sentry, "at": change.at}
                | {"ghost": ghost.as_json(), "steps_unnoticed": steps}
                for change, ghost, steps in self.changes or ()
            ],
            "notes": self.notes,
            **estimates_json(level.rules, level.survey.creatures),
        }


def _share(share: Share | None) -> dict[str, object]:
    return {
        "risk": round(share.risk, 9) if share else 0.0,
        "how": share and share.cause,
        "at": share and share.at,
    }
