"""`footpad solve`: the best plan for a goal, and its chance."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from footpad.cli import common
from footpad.text import fixed_percent, how_many, printable

if TYPE_CHECKING:
    from footpad.planning.solver import Solution
    from footpad.sim.game import Game


def command(
    level: common.LevelArgument,
    goal: Annotated[str, Option(help="ghost: unnoticed. quiet: no alarm. escape: out alive.")] = "ghost",
    takedowns: Annotated[bool, Option("--takedowns", help="The same as --goal quiet.")] = False,
    effort: Annotated[float, Option(min=0.01, max=100, help="Search this many times as long.")] = 1,
    png: Annotated[Path | None, Option("--png", "-o", help="Draw the route to this picture.")] = None,
    seed: common.SeedOption = 0,
    rules: common.RulesOption = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
    as_json: common.JsonOption = False,
    all_loot: Annotated[bool, Option("--all-loot", help="Take the optional loot too.")] = False,
) -> None:
    """Find the plan most likely to get out: unnoticed, with no alarm, or at all."""
    from footpad.cli.solving import until_stopped
    from footpad.formats.creature.estimate_notes import estimate_notes, estimates_json
    from footpad.formats.level.levels import load_level
    from footpad.sim.game import Game
    from footpad.sim.goals import goal_named
    from footpad.sim.queries.roll_call import unseen_notes

    wanted = goal_named(goal, takedowns=takedowns)
    loaded = load_level(level, common.overrides(rules, stealth, takedown, settings, plugin, brain, walls))
    game = Game(loaded.needing_all_loot() if all_loot else loaded, seed)
    common.check_png(png)
    solution, stopped = until_stopped(game, wanted, effort)
    solution = replace(solution, caveats=(*solution.caveats, *unseen_notes(game.level)))
    if png:
        from footpad.ui.pictures.route_picture import save_route_picture

        save_route_picture(game, solution, png)
    cast = game.level.rules, game.level.survey.creatures
    if as_json:
        common.print_json(_as_json(game, solution) | estimates_json(*cast))
    else:
        print(printable("\n".join([*_as_lines(game, solution), *estimate_notes(*cast)])))
    if stopped:
        raise Exit(130)


def _as_json(game: "Game", solution: "Solution") -> dict[str, object]:
    route, interval = solution.route, solution.interval
    return {
        "goal": solution.goal,
        "chance": str(solution.chance),
        "moves": route and route.words,
        "ticks": route and route.ticks,
        "exact": solution.exact,
        "at_most": str(solution.at_most),
        "estimate": interval and {"rate": float(solution.chance), "low": interval[0], "high": interval[1]},
        "plan": _in_words(game, solution),
        "adapts": bool(route and (route.plan or route.bolts)),
        "caveats": solution.caveats,
        "checks": [
            {
                "tick": c.tick,
                "at": c.at,
                "sentry": c.sentry,
                "what": c.what,
                "chance": str(c.chance),
                "who": c.who,
            }
            for c in (route.checks if route else ())
        ],
        "barriers": [
            {"reason": b.reason, "cells": b.cells, "sentries": b.sentries} for b in solution.barriers
        ],
    }


def _in_words(game: "Game", solution: "Solution") -> list[str]:
    from footpad.planning.telling.sentences import tell

    return tell(game, solution.route) if solution.route else []


def _headline(solution: "Solution") -> str:
    chance, share = solution.chance, fixed_percent(solution.chance)
    if solution.interval:
        return f"about {share}"
    if solution.estimate:
        return f"{chance} ({share}), for this seed only"
    if solution.exact:
        return f"{chance} ({share})"
    bound = f", and at most {fixed_percent(solution.at_most)}" if solution.at_most < 1 else ""
    return f"at least {chance} ({share}){bound}"


def _as_lines(game: "Game", solution: "Solution") -> list[str]:
    route, name = solution.route, game.level.name
    if route is None:
        wanted = {"ghost": "ghost route", "quiet": "quiet route", "escape": "way out"}[solution.goal]
        verdict = (
            f"there is no {wanted}" if solution.exact else f"no {wanted.removeprefix('ghost ')} was found"
        )
        looser = {"ghost": ["Try --goal quiet."], "quiet": ["Try --goal escape."]}.get(solution.goal, [])
        walled = any(not barrier.sentries for barrier in solution.barriers) and solution.exact
        reasons = [barrier.reason for barrier in solution.barriers]
        return [f"{name}: {verdict}.", *reasons, *solution.caveats, *looser * (not walled)]
    kind = "The best route" if solution.exact else "The best route found"
    lines = [f"{name}: {_headline(solution)}. {kind} takes {how_many(route.ticks, 'tick')}."]
    lines += [f"{number:>3}. {step}" for number, step in enumerate(_in_words(game, solution), 1)]
    lines += ["Rolls:"] * bool(route.checks)
    for check in route.checks:
        against = f" against {game.name(check.sentry)}" if check.sentry else ""
        whose = (
            f"{'the party' if check.who is None else game.name(check.who)}'s "
            if game.survey.sneaks_as_party
            else ""
        )
        (x, y), what = check.at, f"{whose}{check.what}{against}"
        lines.append(
            f"  tick {check.tick:>3} at {x},{y}: {what}, {'safe' if check.chance == 1 else check.chance}"
        )
    if not route.checks_multiply:
        lines.append("Each check's chance is for the likeliest rolls before it.")
    if route.plan:
        lines.append(
            "The rules remember, so the plan depends on how the dice fall. This is its likeliest line."
        )
    return [*lines, f"Moves: {route.words}", *solution.caveats]
