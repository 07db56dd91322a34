"""What a playtest played, and how each bot fared, as rows and as JSON."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from pathlib import Path

from footpad.formats.creature.estimate_notes import estimates_json
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import parse_value
from footpad.sim.goals import Goal
from footpad.sim.setup.level import Level
from footpad.studies.playtests.tally import RATES, Run, Tally


@dataclass(frozen=True, eq=False)
class Setup:
    """One level under one ruleset, at one point of the sweeps."""

    source: str
    overrides: Overrides
    varied: dict[str, str]
    level: Level

    @property
    def rules(self) -> str:
        return self.level.rules.name

    @property
    def point(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.varied.items())

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [self.level.name, self.rules, self.point]))

    def replay_command(self, run: Run, plugins: Sequence[Path] = ()) -> str:
        """The shell command that plays a run again, from the folder where the batch ran."""
        given = self.overrides
        options = [
            *(("--plugin", str(file)) for file in plugins),
            *((f"--{key}", getattr(given, key)) for key in ("rules", "stealth", "takedown", "brain")),
            *(("--walls", layer) for layer in given.walls),
            *(("--set", setting) for setting in given.settings),
            ("--seed", str(run.seed)),
            ("--moves", run.moves),
        ]
        source = f"./{self.source}" if self.source.startswith("-") else self.source
        return shlex.join(["footpad", "run", source, *(word for pair in options if pair[1] for word in pair)])


@dataclass(frozen=True, eq=False)
class Combination:
    """How one bot fared on one setup."""

    setup: Setup
    bot: str
    tally: Tally
    chance: Fraction | None
    """Of the best plan for the goal, or None if the solver failed."""
    exact: bool
    caveats: tuple[str, ...]
    at_most: Fraction | None = None
    """No plan does better than this."""
    goal: Goal = "ghost"

    @property
    def bound(self) -> str:
        """`at_most` in words, where it says more than the chance does. It is rounded up."""
        if self.exact or self.at_most is None or self.at_most == 1:
            return ""
        return f"at most {ceil(1000 * self.at_most) / 1000:.1%}"

    @property
    def odds(self) -> str:
        """The best plan's chance, in words that never pass a guess off as exact."""
        bound = self.bound and f"; {self.bound}"
        if not self.chance:
            return "unknown" if self.chance is None else "none" if self.exact else f"none found{bound}"
        fraction = f" ({self.chance})" if 1 < self.chance.denominator < 100_000 else ""
        return f"{float(self.chance):.1%}{fraction}{'' if self.exact else ', best found'}{bound}"

    def row(self) -> dict[str, object]:
        """The figures, flat. A swept value is a number, a truth value, a list or text."""
        tally = self.tally
        row: dict[str, object] = {"level": self.setup.level.name, "rules": self.setup.rules}
        row |= {key: parse_value(value) for key, value in self.setup.varied.items()}
        row |= {"bot": self.bot, "runs": tally.runs, "failed": len(tally.failures)}
        row |= {name: tally.counts[name] for name in RATES}
        for name in RATES:
            row |= self._rate(name)
        chance = None if self.chance is None else float(self.chance)
        at_most = None if self.at_most is None else float(self.at_most)
        return row | {
            "mean_ticks": tally.mean_ticks,
            "chance": chance,
            "exact": self.exact,
            "at_most": at_most,
            "quiet": tally.counts["quiet"],
            **self._rate("quiet"),
            "goal": self.goal,
        }

    def _rate(self, name: str) -> dict[str, float | None]:
        parts = zip(("rate", "low", "high"), self.tally.rate(name) or (None,) * 3, strict=True)
        return {f"{name}_{part}": value for part, value in parts}

    def csv_row(self) -> dict[str, object]:
        """`row`, with swept values as they were typed."""
        return self.row() | self.setup.varied

    def as_json(self, plugins: Sequence[Path] = ()) -> dict[str, object]:
        setup, tally = self.setup, self.tally
        return {key: value for key, value in self.row().items() if key not in setup.varied} | {
            "vary": setup.varied,
            "chance": None if self.chance is None else str(self.chance),
            "at_most": None if self.at_most is None else str(self.at_most),
            "caveats": self.caveats,
            "catches": [{"sentry": number, "runs": runs} for number, runs in tally.catches.most_common()],
            "noticed": [
                {
                    "who": who,
                    "sentry": sentry,
                    "at": divmod(place, setup.level.space.width)[::-1],
                    "runs": runs,
                }
                for (who, sentry, place), runs in sorted(tally.sightings.items(), key=lambda e: (-e[1], e[0]))
            ],
            "actions": {name: vars(action) for name, action in tally.actions.items()},
            "notable": [
                {"title": title, "seed": run.seed, "result": run.result, "ticks": run.ticks}
                | {"command": setup.replay_command(run, plugins)}
                for title, run in sorted(tally.notable.items())
            ],
            "failures": [{"seed": seed, "error": error} for seed, error in tally.failures],
            **estimates_json(setup.level.rules, setup.level.survey.creatures),
        }
