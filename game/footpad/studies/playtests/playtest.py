"""Plays many seeded runs by bots, for each level, ruleset and point of a sweep."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import ceil, prod
from pathlib import Path

from footpad.bots.bot import SHIPPED, bot_kind
from footpad.errors import FootpadError
from footpad.formats.creature.estimate_notes import estimates_json
from footpad.formats.files.inputs import check_outputs
from footpad.formats.level.checks import check_playable
from footpad.formats.level.levels import load_level
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import Sweep, parse_value
from footpad.planning.plan import Plan
from footpad.sim.moves import parse_moves
from footpad.sim.queries.roll_call import unseen_notes
from footpad.sim.setup.level import Level
from footpad.studies.batches.batch import Runner, check_size
from footpad.studies.batches.journal import Record
from footpad.studies.playtests.bot_runs import BotRun, Solving
from footpad.studies.playtests.tally import RATES, Run, Tally

LEAST_TICK_LIMIT = 500
_CHUNK = 50
_NO_OVERRIDES = Overrides()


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
    """Of the best ghost route, or None if the solver failed."""
    exact: bool
    caveats: tuple[str, ...]
    at_most: Fraction | None = None
    """No plan does better than this."""

    @property
    def bound(self) -> str:
        """`at_most` in words, where it says more than the chance does. It is rounded up."""
        if self.exact or self.at_most is None or self.at_most == 1:
            return ""
        return f"at most {ceil(1000 * self.at_most) / 1000:.1%}"

    @property
    def odds(self) -> str:
        """The best ghost route's chance, in words that never pass a guess off as exact."""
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
            parts = zip(("rate", "low", "high"), tally.rate(name) or (None,) * 3, strict=True)
            row |= {f"{name}_{part}": value for part, value in parts}
        chance = None if self.chance is None else float(self.chance)
        at_most = None if self.at_most is None else float(self.at_most)
        return row | {
            "mean_ticks": tally.mean_ticks,
            "chance": chance,
            "exact": self.exact,
            "at_most": at_most,
        }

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


def playtest(
    runner: Runner,
    levels: Sequence[str | Level],
    *,
    bots: Sequence[str] = SHIPPED,
    rules: Sequence[str] = (),
    vary: Sequence[Sweep] = (),
    overrides: Overrides = _NO_OVERRIDES,
    runs: int = 200,
    seed: int = 0,
    ticks: int | None = None,
    outputs: Sequence[Path] = (),
) -> list[Combination]:
    """One result for each combination. Every combination plays the same seeds, from `seed` up.

    `outputs` are the files that the caller will write, which are checked before any run.
    """
    kinds = list(dict.fromkeys(map(bot_kind, bots)))
    sweeps = _sweeps(vary)
    sources, rulesets = dict.fromkeys(levels), [*dict.fromkeys(rules)] or [overrides.rules or ""]
    check_size(len(sources) * len(rulesets) * len(kinds) * prod(map(len, sweeps.values())), runs)
    setups = []
    for source, ruleset, values in product(sources, rulesets, product(*sweeps.values())):
        varied = dict(zip(sweeps, values, strict=True))
        settings = (*overrides.settings, *(f"{key}={value}" for key, value in varied.items()))
        given = replace(overrides, rules=ruleset or None, settings=settings)
        name = source if isinstance(source, str) else source.name
        setups.append(Setup(name, given, varied, _load(source, given)))
    check_outputs(*outputs)

    solving = [Solving(setup.level) for setup in setups]
    solutions = [record for _, _, record in runner.run("Solving", solving, range(seed, seed + 1), 1)]
    results, trials = [], []
    for setup, solution in zip(setups, solutions, strict=True):
        route = tuple(parse_moves(solution.get("moves", "")))
        limit = ticks or max(LEAST_TICK_LIMIT, 2 * solution.get("ticks", 0))
        plan = Plan(*solution["plan"]) if solution.get("plan") else None
        trials += [BotRun(setup.level, kind, route, limit, plan) for kind in kinds]
        results += [
            Combination(setup, kind.name, Tally(), *_verdict(solution, setup.level)) for kind in kinds
        ]
    for place, run_seed, record in runner.run("Playing", trials, range(seed, seed + runs), _CHUNK):
        results[place].tally.add(run_seed, record)
    return results


def _sweeps(given: Sequence[Sweep]) -> dict[str, list[str]]:
    sweeps: dict[str, list[str]] = {}
    for key, values in given:
        if key.lower() in sweeps:
            raise FootpadError(f"--vary {key[:80]} is given twice. Put its values in one list.")
        sweeps[key.lower()] = list(dict.fromkeys(values))
    return sweeps


def _load(source: str | Level, overrides: Overrides) -> Level:
    """A creature that the rules cannot use is refused now, not in every run."""
    if isinstance(source, str):
        level = load_level(source, overrides)
    else:
        check_playable(source)
        level = overridden(source, overrides)
    level.check_cast()
    return level


def _verdict(
    solution: Record, level: Level
) -> tuple[Fraction | None, bool, tuple[str, ...], Fraction | None]:
    if "error" in solution:
        return None, False, (f"The solver failed: {solution['error']}", *unseen_notes(level)), None
    caveats = (*solution["caveats"], *unseen_notes(level))
    return Fraction(solution["chance"]), solution["exact"], caveats, Fraction(solution["at_most"])
