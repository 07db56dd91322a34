"""Plays many seeded runs by bots, for each level, ruleset and point of a sweep."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil, inf, prod
from pathlib import Path

from footpad.bots.bot import SHIPPED, Bot, bot_kind
from footpad.errors import FootpadError
from footpad.formats.files.inputs import check_outputs
from footpad.formats.level.checks import check_playable
from footpad.formats.level.levels import load_level
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import NO_OVERRIDES, Overrides
from footpad.formats.options.settings import Sweep
from footpad.planning.plan import Plan
from footpad.sim.goals import Goal
from footpad.sim.moves import parse_moves
from footpad.sim.queries.roll_call import unseen_notes
from footpad.sim.setup.level import Level
from footpad.studies.batches.batch import Runner, check_size
from footpad.studies.batches.journal import Record
from footpad.studies.playtests.bot_runs import BotRun, Solving
from footpad.studies.playtests.results import Combination, Setup
from footpad.studies.playtests.tally import Tally

LEAST_TICK_LIMIT = 500
_DAWDLING = 3
_CHUNK = 50


def playtest(
    runner: Runner,
    levels: Sequence[str | Level],
    *,
    bots: Sequence[str] = SHIPPED,
    rules: Sequence[str] = (),
    vary: Sequence[Sweep] = (),
    overrides: Overrides = NO_OVERRIDES,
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
