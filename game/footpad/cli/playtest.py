"""`footpad playtest`: batches of bot runs, with a report."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from footpad import limits
from footpad.cli import batches, common
from footpad.text import printable

if TYPE_CHECKING:
    from footpad.studies.playtests.results import Combination

_SHOWN = ("escaped", "ghost", "quiet", "alarm", "dead")


def command(
    levels: Annotated[list[str], Argument(metavar="LEVEL...", help="Shipped levels' names, or level files.")],
    bots: Annotated[
        list[str] | None,
        Option(
            "--bot",
            help="solver, cautious, assassin, rusher, random or watchful. Repeatable.",
            show_default="all but watchful",
        ),
    ] = None,
    goal: Annotated[str, Option(help="What the solver bot plays for: ghost, quiet or escape.")] = "ghost",
    runs: Annotated[int, Option(min=1, help="Runs of each combination.")] = 200,
    seed: Annotated[int, Option(help="The first run's seed. The rest count up from it.")] = 0,
    ticks: Annotated[int | None, Option(min=1, max=100_000, help="Stop a run after this many ticks.")] = None,
    rules: Annotated[list[str] | None, Option("--rules", help="A ruleset to play under. Repeatable.")] = None,
    vary: Annotated[
        list[str] | None, Option(metavar="KEY=A..B", help="Sweep a key of --set. Repeatable.")
    ] = None,
    stealth: common.StealthOption = None,
    takedown: common.TakedownOption = None,
    settings: common.SetOption = None,
    plugin: common.PluginOption = None,
    brain: common.BrainOption = None,
    walls: common.WallsOption = None,
    jobs: batches.JobsOption = None,
    dask: batches.DaskOption = None,
    timeout: batches.TimeoutOption = limits.PLUGIN_SECONDS,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write a report.")] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each combination.")] = None,
    as_json: common.JsonOption = False,
) -> None:
    """Have bots play many seeded runs, and say how they fared."""
    from footpad.bots.bot import SHIPPED
    from footpad.formats.files.disk import save_atomically
    from footpad.formats.options.settings import parse_sweep
    from footpad.sim.goals import goal_named
    from footpad.studies.playtests.playtest import playtest
    from footpad.studies.sheets import as_csv

    overrides = common.overrides(None, stealth, takedown, settings, plugin, brain, walls)
    shown_early = False

    def show_early(results: list["Combination"]) -> None:
        nonlocal shown_early
        if not as_json:
            shown_early = True
            _print(results, with_odds=False)

    with batches.runner(jobs, dask, timeout) as runner:
        results = playtest(
            runner,
            levels,
            bots=bots or SHIPPED,
            rules=rules or (),
            vary=[parse_sweep(text) for text in vary or ()],
            overrides=overrides,
            runs=runs,
            seed=seed,
            ticks=ticks,
            outputs=[file for file in (report, csv) if file],
            goal=goal_named(goal),
            played=show_early,
        )
        if csv:
            save_atomically(csv, as_csv([result.csv_row() for result in results]))
        if report:
            from footpad.studies.playtests.report import render_report

            save_atomically(report, render_report(results, range(seed, seed + runs), plugin or ()))
    if as_json:
        common.print_json({"results": [result.as_json(plugin or ()) for result in results]})
    elif shown_early:
        for _, group in groupby(results, lambda result: result.setup):
            print(printable(_heading(next(group))))
    else:
        _print(results, with_odds=True)
    batches.report_failures(
        [(f"{r.bot} on {r.setup.title}", *failure) for r in results for failure in r.tally.failures]
    )


def _heading(result: "Combination") -> str:
    from footpad.formats.creature.estimate_notes import estimate_notes

    level = result.setup.level
    title = f"{result.setup.title}. Best {result.goal} route: {result.odds}"
    return "\n".join([title, *result.caveats, *estimate_notes(level.rules, level.survey.creatures)])


def _print(results: list["Combination"], *, with_odds: bool) -> None:
    for setup, group in groupby(results, lambda result: result.setup):
        alike = list(group)
        rows = (
            [r.bot, f"{r.tally.runs:,}"]
            + [rate.text(percent=True) if (rate := r.tally.rate(name)) else "–" for name in _SHOWN]
            for r in alike
        )
        batches.print_table(_heading(alike[0]) if with_odds else setup.title, ("bot", "runs", *_SHOWN), rows)
