"""Plays many seeded runs by bots, for each level, ruleset and point of a sweep."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import ceil, inf, prod
from pathlib import Path

from footpad.bots.bot import SHIPPED, Bot, bot_kind
from footpad.errors import FootpadError
from footpad.formats.creature.estimate_notes import estimates_json
from footpad.formats.files.inputs import check_outputs
from footpad.formats.level.checks import check_playable
from footpad.formats.level.levels import load_level
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import Sweep, parse_value
from footpad.planning.plan import Plan
from footpad.sim.goals import Goal
from footpad.sim.moves import parse_moves
from footpad.sim.queries.roll_call import unseen_notes
from footpad.sim.setup.level import Level
from footpad.studies.batches.batch import Runner, check_size
from footpad.studies.batches.journal import Record
from footpad.studies.playtests.bot_runs import BotRun, Solving
from footpad.studies.playtests.tally import RATES, Run, Tally

LEAST_TICK_LIMIT = 500
_DAWDLING = 3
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
    goal: Goal = "ghost",
    played: Callable[[list[Combination]], None] = lambda results: None,
) -> list[Combination]:
    """One result for each combination. Every combination plays the same seeds, from `seed` up.

    `outputs` are the files that the caller will write, which are checked before any run. If no bot needs
    a route, the bots go first, and `played` is given their results while the odds are still to be found.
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

    seeds = range(seed, seed + runs)

    def solved() -> list[Record]:
        solving = [Solving(setup.level, goal) for setup in setups]
        return [record for _, _, record in runner.run("Solving", solving, range(seed, seed + 1), 1)]

    solutions = solved() if any(kind.needs_route for kind in kinds) else None
    results, trials = [], []
    for setup, solution in zip(setups, solutions or [{}] * len(setups), strict=True):
        route = tuple(parse_moves(solution.get("moves", "")))
        plan = Plan(*solution["plan"]) if solution.get("plan") else None
        for kind in kinds:
            limit = ticks or max(
                tick_limit(setup.level, kind), 2 * solution.get("ticks", 0) * kind.needs_route
            )
            trials.append(BotRun(setup.level, kind, route, limit, plan, goal))
            results.append(Combination(setup, kind.name, Tally(), None, False, (), goal=goal))
    for place, run_seed, record in runner.run("Playing", trials, seeds, _CHUNK):
        results[place].tally.add(run_seed, record)
    if solutions is None:
        played(results)
        resumed, solutions = runner.resumed, solved()
        runner.resumed = resumed
    return [_with_odds(result, solutions[place // len(kinds)]) for place, result in enumerate(results)]


def tick_limit(level: Level, kind: type[Bot]) -> int:
    """Time enough for this bot to fetch the loot, nearest first, and get out."""
    space, at, walk = level.space, level.start or (0, 0), 0.0
    left = [*level.needed_loot, *(sentry.route[0].at for sentry in level.sentries if sentry.pocket == "loot")]
    while left:
        length, at = min((space.distances(cell).item(at[::-1]), cell) for cell in left)
        walk += length
        left.remove(at)
    walk += min((space.distances(at).item(cell[::-1]) for cell in level.exits), default=0)
    return kind.slowness * max(LEAST_TICK_LIMIT, ceil(_DAWDLING * walk) if walk < inf else 0)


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


def _with_odds(result: Combination, solution: Record) -> Combination:
    unseen = unseen_notes(result.setup.level)
    if "error" in solution:
        return replace(result, caveats=(f"The solver failed: {solution['error']}", *unseen))
    chance, at_most = Fraction(solution["chance"]), Fraction(solution["at_most"])
    caveats = (*solution["caveats"], *unseen)
    return replace(result, chance=chance, exact=solution["exact"], caveats=caveats, at_most=at_most)
