"""`footpad assess`: how blind, watchful and perfect sneaks fare on a level, and why."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from footpad import limits
from footpad.cli import batches, common
from footpad.errors import FootpadError, unknown
from footpad.text import percent, printable

if TYPE_CHECKING:
    from footpad.sim.setup.level import Level
    from footpad.studies.assessments.blind.path import BlindPath
    from footpad.studies.assessments.figures import Figure
    from footpad.studies.assessments.findings import Findings

_LISTED = 5


def command(
    level: common.LevelArgument,
    via: Annotated[
        list[str] | None, Option(metavar="X,Y", help="A cell that the blind sneak goes by. Repeatable.")
    ] = None,
    stance: Annotated[str, Option(help="How the blind sneak moves: walk, crouch or run.")] = "walk",
    runs: Annotated[
        int | None,
        Option(min=1, help="Runs for each estimate.", show_default="200, or fewer on a large level"),
    ] = None,
    seed: Annotated[int, Option(help="The first run's seed. The rest count up from it.")] = 0,
    rules: Annotated[
        list[str] | None, Option("--rules", help="A ruleset to assess under. Repeatable.")
    ] = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
    jobs: Annotated[
        int | None,
        Option(min=1, max=limits.JOBS, help="Worker processes.", show_default="2, or with --runs one a core"),
    ] = None,
    timeout: batches.TimeoutOption = limits.PLUGIN_SECONDS,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write it all as one page.")] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Say how likely a sneak is to get in, who would notice, and what would change that."""
    from footpad.cli.map_text import parse_cell
    from footpad.formats.files.disk import save_atomically
    from footpad.formats.files.inputs import check_outputs
    from footpad.formats.level.levels import load_level
    from footpad.sim.moves import STANCES
    from footpad.studies.assessments.aside import rare_collections
    from footpad.studies.assessments.blind.path import blind_path
    from footpad.studies.batches.batch import check_size

    gait = next((each for each in STANCES if each == stance.lower()), None)
    if gait is None:
        raise FootpadError(f"--stance: {unknown('stance', stance, STANCES)}")
    overrides = common.overrides(None, stealth, takedown, settings, plugin, brain, walls)
    rulesets = list(dict.fromkeys(rules or [""]))
    check_size(len(rulesets), runs or 1)
    levels = [load_level(level, replace(overrides, rules=each or None)) for each in rulesets]
    for each in levels:
        each.check_cast()
    path = blind_path(levels[0], [parse_cell(text) for text in via or ()], gait)
    check_outputs(report)
    with rare_collections():
        results = _assess(levels, path, runs, seed, jobs, timeout)
    labels = [found.level.rules.name for found in results]
    labels = [given if labels.count(name) > 1 else name for name, given in zip(labels, rulesets, strict=True)]
    if report:
        from footpad.studies.assessments.report import render_report

        save_atomically(report, render_report(dict(zip(labels, results, strict=True))))
    if as_json:
        each_json = [found.as_json() for found in results]
        common.print_json(each_json[0] | {"rulesets": each_json})
    else:
        _print(dict(zip(labels, results, strict=True)))


def _assess(
    levels: list["Level"], path: "BlindPath", runs: int | None, seed: int, jobs: int | None, timeout: float
) -> list["Findings"]:
    from joblib import cpu_count

    from footpad.studies.assessments.aside import work_out
    from footpad.studies.assessments.assessment import Assessment
    from footpad.studies.background.lane import lane

    if runs or jobs or cpu_count() < 2:
        with batches.runner(jobs, None, timeout) as runner:
            return [Assessment(runner, each, path, runs=runs, seed=seed).finish() for each in levels]
    # A few runs are not worth a pool of workers, but the watchful ones take as long as all the rest.
    tasks = [
        lane("assess watchful").start(work_out, each, path, ["watchful"], seed, timeout) for each in levels
    ]
    try:
        with batches.runner(1, None, timeout) as runner:
            rest = [Assessment(runner, each, path, seed=seed).finish(("blind", "perfect")) for each in levels]
            runner.tell("Watchful runs", 0, 1)
            return [found.joined(task.collect().found) for found, task in zip(rest, tasks, strict=True)]
    finally:
        for task in tasks:
            task.cancel()


def _print(results: dict[str, "Findings"]) -> None:
    from footpad.sim.goals import GOALS
    from footpad.studies.assessments import wording
    from footpad.studies.assessments.findings import SNEAKS

    def cell(figure: "Figure") -> str:
        if figure.chance and not figure.is_exact:
            return figure.words + f" (at most {percent(figure.at_most or 1)})" * (figure.high < 1)
        return f"{figure.headline} ({figure.detail})"

    first, several = next(iter(results.values())), len(results) > 1
    rows = [
        [sneak * (not place), *[label] * several, *(cell(found.table[sneak, goal]) for goal in GOALS)]
        for sneak in SNEAKS
        for place, (label, found) in enumerate(results.items())
    ]
    title = first.level.name if several else f"{first.level.name}, under {first.level.rules.name}"
    goals = [f"{goal}: {wording.GOAL_MEANINGS[goal]}" for goal in GOALS]
    batches.print_table(f"{title}. {wording.route(first)}\n", ["", *["rules"] * several, *goals], rows)
    blocks = ("\n".join([f"Under {label}:"] * several + _reasons(found)) for label, found in results.items())
    print(printable("\n\n".join(blocks)))


def _reasons(found: "Findings") -> list[str]:
    from footpad.studies.assessments import wording

    assert found.blame is not None
    sentries = [
        (wording.rough(each.risk), wording.deed(found, each)) for each in found.blame.sentries.values()
    ]
    changes = [f"  {each.change.words}: {wording.change(found, each)}" for each in found.changes or ()]
    lines = wording.why(found)
    if sentries[1:]:
        lines += ["", "Who notices a blind sneak first:", *(f"{a:>10}  {b}" for a, b in sentries[:_LISTED])]
    if changes[1:]:
        lines += ["", "The blind ghost chance, after one change:", *changes[:_LISTED]]
    return [*lines, "", *wording.small_print(found)]
