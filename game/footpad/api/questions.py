"""The questions: the odds of an action, the best route, whether a sneak gets in, and how bots fare."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from typing import Any, Unpack

from footpad import limits
from footpad.api import arguments
from footpad.api.games import Game
from footpad.api.levels import Level, LevelOptions, RuleOptions, load_levels, overrides_of
from footpad.api.results import Assessment, Odds, Playtest, Solution
from footpad.formats.creature.creatures import load_creature
from footpad.formats.creature.estimate_notes import estimates_read
from footpad.formats.options.settings import MOST_SWEEP_VALUES, Sweep, parse_settings
from footpad.formats.ruleset.party_question import pose_party
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core import odds as exact
from footpad.rules.core.creature import Creature

_MOST_EFFORT = 1_000_000


def odds(
    action: str,
    *,
    attacker: str | Path | Sequence[str | Path] = "commoner",
    target: str | Path = "commoner",
    weapon: str | None = None,
    with_approach: bool = False,
    **options: Unpack[RuleOptions],
) -> Odds:
    """The exact odds of an action, or of `sneak`, with no map: `footpad odds`. A list attacks as a party."""
    action, overrides = arguments.text("action", action), overrides_of(options)
    weapon = None if weapon is None else arguments.text("weapon", weapon)
    rules, settings = load_ruleset(overrides=overrides), parse_settings(overrides.settings)
    attackers, sentry = _attackers(attacker), _creature("target", target)
    situation = pose(rules, action, attackers[0], sentry, weapon, settings)
    with_approach = arguments.flag("with_approach", with_approach)
    if attackers[1:]:
        party = pose_party(rules, action, attackers, sentry, settings, with_approach)
        found = party.odds(action, situation)
        estimated = estimates_read(rules, (*(check.attacker for check in party.checks), situation.target))
        return Odds(action, found.outcomes, found.figures, estimated, party.rules.world.party, party.alone())
    found = exact.odds(rules, action, situation, with_approach=with_approach)
    estimated = estimates_read(rules, (situation.attacker, situation.target))
    return Odds(action, found.outcomes, found.figures, estimated)


def _attackers(given: str | Path | Sequence[str | Path]) -> list[Creature]:
    if isinstance(given, str | bytes) or not isinstance(given, Sequence):
        return [_creature("attacker", given)]
    if not given:
        raise arguments.wrong("attacker", "a creature, or a list of at least one", given)
    return [_creature("each attacker", source) for source in given]


def _creature(name: str, source: str | Path) -> Creature:
    text = arguments.path(name, source)
    return load_creature(text if isinstance(source, str) else Path(text))


def solve(
    start: Game | Level | str | Path, *, goal: str = "ghost", takedowns: bool = False, effort: float = 1
) -> Solution:
    """The best plan for a goal, from a level's start or from where a game stands: `footpad solve`."""
    from footpad.planning import solver
    from footpad.planning.telling.sentences import tell
    from footpad.sim.goals import goal_named
    from footpad.sim.queries.roll_call import unseen_notes

    takedowns, effort = (
        arguments.flag("takedowns", takedowns),
        min(max(arguments.number("effort", effort, None, sys.float_info.max), 0), _MOST_EFFORT),
    )
    game = (start if isinstance(start, Game) else Game(start))._game
    found = solver.solve(
        game, goal=goal_named(arguments.text("goal", goal), takedowns=takedowns), effort=effort
    )
    route, notes = found.route, (*(barrier.reason for barrier in found.barriers), *found.caveats)
    notes += tuple(unseen_notes(game.level))
    estimated = estimates_read(game.level.rules, game.level.survey.creatures)
    moves, ticks = (tuple(map(str, route.moves)), route.ticks) if route else (None, None)
    plan = tuple(tell(game, route)) if route else ()
    return Solution(
        found.chance, moves, ticks, found.exact, notes, estimated, found.at_most, plan, found.interval
    )


def assess(
    level: Level | str | Path,
    *,
    via: Sequence[Sequence[int]] = (),
    stance: str = "walk",
    runs: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    timeout: float = limits.PLUGIN_SECONDS,
    **options: Unpack[LevelOptions],
) -> Assessment:
    """How blind, watchful and perfect sneaks fare on a level, and why: `footpad assess`."""
    from footpad.formats.level.checks import check_playable
    from footpad.sim.moves import STANCES
    from footpad.studies.assessments import assessment, wording
    from footpad.studies.assessments.blind.path import blind_path
    from footpad.studies.batches.batch import MOST_RUNS, Runner

    cells = [_cell(each) for each in arguments.items("via", via, "a list of cells, such as [(3, 1)]")]
    if (gait := next((each for each in STANCES if each == arguments.text("stance", stance)), None)) is None:
        raise arguments.wrong("stance", "walk, crouch or run", stance)
    runs, seed = (
        None if runs is None else arguments.whole("runs", runs, 1, MOST_RUNS),
        arguments.whole("seed", seed),
    )
    loaded = [each._level for each in load_levels("level", level, **options)]
    if len(loaded) != 1:
        raise arguments.wrong("level", "one level", level)
    check_playable(loaded[0])
    loaded[0].check_cast()
    path = blind_path(loaded[0], cells, gait)
    with Runner(_workers(jobs), timeout=_seconds(timeout)) as runner:
        found = assessment.Assessment(runner, loaded[0], path, runs=runs, seed=seed).finish()
    told: dict[str, Any] = found.as_json()
    for row in (told["blind"], told["watchful"], told["perfect"], *told["changes"]):
        row |= {goal: Fraction(row[goal]) for goal in told["blind"] if isinstance(row.get(goal), str)}
    return Assessment(
        **{each.name: told[each.name] for each in fields(Assessment) if each.name in told},
        why=tuple(wording.why(found)),
    )


def _cell(given: object) -> tuple[int, int]:
    parts = arguments.items("each cell of via", given, "a pair, such as (3, 1)")
    if len(parts) != 2:
        raise arguments.wrong("each cell of via", "a pair, such as (3, 1)", given)
    return arguments.whole("x in via", parts[0]), arguments.whole("y in via", parts[1])


def playtest(
    levels: Level | str | Path | Sequence[Level | str | Path],
    *,
    bots: str | Sequence[str] = ("solver", "cautious", "assassin", "rusher", "random"),
    runs: int = 200,
    seed: int = 0,
    jobs: int = 1,
    timeout: float = limits.PLUGIN_SECONDS,
    vary: Mapping[str, Sequence[object]] | None = None,
    goal: str = "ghost",
    **options: Unpack[LevelOptions],
) -> Playtest:
    """Seeded runs by bots, for every combination of level, bot and `vary` value: `footpad playtest`."""
    from footpad.sim.goals import goal_named
    from footpad.studies.batches.batch import Runner
    from footpad.studies.playtests import playtest as batch

    names = [bots] if isinstance(bots, str) else arguments.items("bots", bots, "a name, or a list of names")
    names = [arguments.text("each bot", name) for name in names]
    runs, seed = arguments.whole("runs", runs, 0), arguments.whole("seed", seed)
    sweeps = [
        _sweep(*entry) for entry in arguments.entries("vary", vary, '{"target.osr.hp": [5, 10]}').items()
    ]
    aim = goal_named(arguments.text("goal", goal))
    rows: list[dict[str, object]] = []
    loaded = load_levels("levels", levels, **options)
    with Runner(_workers(jobs), timeout=_seconds(timeout)) as runner:
        for level in loaded:
            results = batch.playtest(
                runner,
                [level._level],
                bots=names,
                vary=sweeps,
                overrides=level._overrides,
                runs=runs,
                seed=seed,
                goal=aim,
            )
            rows += [result.row() for result in results]
    return Playtest(tuple(rows))


def _sweep(key: str, values: object) -> Sweep:
    name = f"vary[{key[:80]!r}]"
    listed = arguments.items(name, values, "a list of values", MOST_SWEEP_VALUES)
    if not listed:
        raise arguments.wrong(name, "a list of at least one value", values)
    return key.strip(), [arguments.typed(name, value) for value in listed]


def _seconds(timeout: object) -> float:
    return arguments.number("timeout", timeout, limits.LEAST_PLUGIN_SECONDS)


def _workers(jobs: object) -> int:
    """As joblib counts them: None is one, and −1 is one for each core."""
    count = 1 if jobs is None else arguments.whole("jobs", jobs, -limits.JOBS, limits.JOBS)
    if count == 0:
        raise arguments.wrong("jobs", "at least 1, or -1 for one on each core", jobs)
    return count
