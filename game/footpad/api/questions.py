"""The three questions: the odds of an action, the best route, and how bots fare."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Unpack

from footpad.api.games import Game
from footpad.api.levels import Level, LevelOptions, RuleOptions, load_level, overrides_of, typed
from footpad.api.results import Odds, Playtest, Solution
from footpad.formats.creature.creatures import load_creature
from footpad.formats.options.settings import parse_settings
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core import odds as exact


def odds(
    action: str,
    *,
    attacker: str | Path = "commoner",
    target: str | Path = "commoner",
    weapon: str | None = None,
    with_approach: bool = False,
    **options: Unpack[RuleOptions],
) -> Odds:
    """The exact odds of an action, or of `sneak`, with no map: `footpad odds`."""
    overrides = overrides_of(options)
    rules, settings = load_ruleset(overrides=overrides), parse_settings(overrides.settings)
    situation = pose(rules, action, load_creature(attacker), load_creature(target), weapon, settings)
    found = exact.odds(rules, action, situation, with_approach=with_approach)
    return Odds(action, found.outcomes, found.figures)


def solve(start: Game | Level | str | Path, *, takedowns: bool = False, effort: float = 1) -> Solution:
    """The best ghost route, from a level's start or from where a game stands: `footpad solve`."""
    from footpad.planning import solver
    from footpad.planning.tactics.takedowns import solve_with_takedowns

    game = (start if isinstance(start, Game) else Game(start))._game
    found = (solve_with_takedowns if takedowns else solver.solve)(game, effort=effort)
    route, notes = found.route, (*(barrier.reason for barrier in found.barriers), *found.caveats)
    if route is None:
        return Solution(found.chance, None, None, found.exact, notes)
    return Solution(found.chance, tuple(map(str, route.moves)), route.ticks, found.exact, notes)


def playtest(
    levels: Level | str | Path | Sequence[Level | str | Path],
    *,
    bots: str | Sequence[str] = ("solver", "cautious", "assassin", "rusher", "random"),
    runs: int = 200,
    seed: int = 0,
    jobs: int = 1,
    vary: Mapping[str, Sequence[object]] | None = None,
    **options: Unpack[LevelOptions],
) -> Playtest:
    """Seeded runs by bots, for every combination of level, bot and `vary` value: `footpad playtest`."""
    from footpad.studies.batches.batch import Runner
    from footpad.studies.playtests import playtest as batch

    sweeps = [f"{key}={','.join(map(typed, values))}" for key, values in (vary or {}).items()]
    names, rows = [bots] if isinstance(bots, str) else bots, list[dict[str, object]]()
    with Runner(jobs) as runner:
        for source in [levels] if isinstance(levels, Level | str | Path) else levels:
            level = load_level(source, **options)
            given = [level._origin or level._level]
            results = batch.playtest(
                runner, given, bots=names, vary=sweeps, overrides=level._overrides, runs=runs, seed=seed
            )
            rows += [result.row() for result in results]
    return Playtest(tuple(rows))
