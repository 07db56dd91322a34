"""`footpad solve`: the best ghost route and its exact chance."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from footpad.cli import common
from footpad.text import printable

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
) -> None:
    """Find the route most likely to get out unnoticed."""
    from footpad.cli.solving import until_stopped
    from footpad.formats.creature.estimate_notes import estimate_notes, estimates_json
    from footpad.formats.level.levels import load_level
    from footpad.planning.solver import solve
    from footpad.sim.game import Game
    from footpad.sim.goals import goal_named
    from footpad.sim.queries.roll_call import unseen_notes

    game = Game(
        load_level(level, common.overrides(rules, stealth, takedown, settings, plugin, brain, walls)), seed
    )
    common.check_png(png)
    wanted = goal_named(goal, takedowns=takedowns)
    solution, stopped = until_stopped(
        game, wanted, lambda found: solve(game, goal=wanted, effort=effort, found=found)
    )
    solution = replace(solution, caveats=(*solution.caveats, *unseen_notes(game.level)))
    if png:
        from footpad.ui.pictures.route_picture import save_route_picture

        save_route_picture(game, solution, png)
    cast = game.level.rules, game.level.survey.creatures
    if as_json:
        common.print_json(_as_json(solution) | estimates_json(*cast))
    else:
        print(printable("\n".join([*_as_lines(game, solution), *estimate_notes(*cast)])))
    if stopped:
        raise Exit(130)


def _as_json(solution: "Solution") -> dict[str, object]:
    route = solution.route
    return {
        "chance": str(solution.chance),
        "moves": route and route.words,
        "ticks": route and route.ticks,
        "exact": solution.exact,
        "at_most": str(solution.at_most),
        "adapts": bool(route and route.plan),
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


def _as_lines(game: "Game", solution: "Solution") -> list[str]:
    route, name = solution.route, game.level.name
    if route is None:
        verdict = "there is no ghost route" if solution.exact else "no route was found"
        return [f"{name}: {verdict}.", *(barrier.reason for barrier in solution.barriers), *solution.caveats]
    kind = "The best route" if solution.exact else "The best route found"
    chance = "at least " * (not solution.exact and not solution.estimate) + str(route.chance)
    lines = [f"{name}: {chance} ({float(route.chance):.1%}). {kind} takes {route.ticks} ticks."]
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
