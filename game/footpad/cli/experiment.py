"""`footpad experiment`: compares sentries' brains."""

from itertools import groupby
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from footpad import limits
from footpad.cli import batches, common
from footpad.errors import FootpadError
from footpad.formats.files.inputs import check_outputs
from footpad.text import printable

if TYPE_CHECKING:
    from footpad.studies.experiments.outcomes import Outcome

_SUMMARY, _RUNS, _PLOTS = "summary.csv", "runs.csv", "plots.png"
_TITLES = {
    "mean_idleness": "Mean idleness (ticks)",
    "worst_idleness": "Worst idleness (ticks)",
    "coverage": "Coverage",
    "predictability": "Predictability",
    "recapture_rate": "Recapture rate",
    "recapture_ticks": "Ticks to recapture",
    "watchful_ghost": "Watchful: ghosts",
    "watchful_escape": "Watchful: escapes",
    "perfect_ghost": "Perfect: ghosts",
    "perfect_ticks": "Perfect: ticks",
}


def command(
    file: Annotated[str, Argument(metavar="FILE.toml", help="An experiment file, or a shipped one's name.")],
    out: Annotated[
        Path | None, Option("--out", "-o", help="The folder for the results.", show_default="FILE-results")
    ] = None,
    plugin: common.PluginOption = None,
    jobs: batches.JobsOption = None,
    dask: batches.DaskOption = None,
    timeout: batches.TimeoutOption = limits.PLUGIN_SECONDS,
    as_json: common.JsonOption = False,
) -> None:
    """Measure how well each brain patrols and searches, and how often a sneak gets past it."""
    from footpad.formats.experiments import load_experiment
    from footpad.studies.experiments.experiment import run_experiment
    from footpad.studies.experiments.outcomes import SNEAK_METRICS, sneaks_overall

    common.overrides(plugins=plugin)
    plan, folder = load_experiment(file), out or Path(f"{Path(file).stem}-results")
    if exists(folder):  # noqa: PTH110 (never raises, unlike Path.exists)
        check_outputs(*(folder / name for name in (_SUMMARY, _RUNS, _PLOTS)))
    with batches.runner(jobs, dask, timeout) as runner:
        outcomes = run_experiment(runner, plan)
        files = _save(outcomes, folder)
    ranking = sneaks_overall(outcomes)
    if as_json:
        results = [
            outcome.summary() | {"failures": [{"seed": s, "error": e} for s, e in outcome.failures]}
            for outcome in outcomes
        ]
        ranked = [
            {"brain": each.brain, "runs": len(each.records)} | each.figures(SNEAK_METRICS) for each in ranking
        ]
        common.print_json(
            {"name": plan.name, "results": results, "ranking": ranked, "files": list(map(str, files))}
        )
    else:
        _print(outcomes, ranking)
        print(printable(f"In brackets: 95% intervals. Wrote {', '.join(map(str, files))}."))
    batches.report_failures(
        [(f"{o.brain} on {o.level} with {o.sentries}", *failure) for o in outcomes for failure in o.failures]
    )


def _measured(outcomes: list["Outcome"]) -> list[str]:
    return [metric for metric in _TITLES if any(outcome.estimates[metric] for outcome in outcomes)]


def _save(outcomes: list["Outcome"], folder: Path) -> list[Path]:
    from footpad.formats.files.disk import save_atomically
    from footpad.studies.sheets import as_csv

    contents: dict[str, str | bytes] = {_SUMMARY: as_csv([outcome.summary() for outcome in outcomes])}
    if rows := [row for outcome in outcomes for row in outcome.rows()]:
        contents[_RUNS] = as_csv(rows)
    if _measured(outcomes):
        contents[_PLOTS] = _plots(outcomes)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FootpadError(f"{folder}: cannot be made: {error.strerror}. Choose another --out.") from None
    for name, content in contents.items():
        save_atomically(folder / name, content)
    return [folder / name for name in contents]


def _plots(outcomes: list["Outcome"]) -> bytes:
    from footpad.studies.charts import comparison
    from footpad.studies.experiments.outcomes import SHARES

    brains = {outcome.brain: [o for o in outcomes if o.brain == outcome.brain] for outcome in outcomes}
    panels = {
        _TITLES[metric]: {
            brain: estimates
            for brain, own in brains.items()
            if any(estimates := [outcome.estimates[metric] for outcome in own])
        }
        for metric in _measured(outcomes)
    }
    groups = [_place(outcome) for outcome in brains[outcomes[0].brain]]
    return comparison(panels, groups, [_TITLES[metric] for metric in SHARES])


def _place(outcome: "Outcome") -> str:
    return f"{outcome.level}, {outcome.sentries} {'sentry' if outcome.sentries == 1 else 'sentries'}"


def _print(outcomes: list["Outcome"], ranking: list["Outcome"]) -> None:
    for place, group in groupby(outcomes, _place):
        _print_place(place, list(group))
    if len(ranking) > 1 and len({_place(outcome) for outcome in outcomes}) > 1:
        _print_place("All together, the hardest to get past first", ranking)


def _print_place(place: str, alike: list["Outcome"]) -> None:
    from footpad.studies.experiments.outcomes import CHASE_METRICS, PATROL_METRICS, SHARES, SNEAK_METRICS

    for family in (PATROL_METRICS, CHASE_METRICS, SNEAK_METRICS):
        metrics = [metric for metric in _measured(alike) if metric in family]
        rows = [
            [o.brain, *(e.text(percent=m in SHARES) if (e := o.estimates[m]) else "–" for m in metrics)]
            for o in alike
            if any(o.estimates[metric] for metric in metrics)
        ]
        if rows:
            batches.print_table(place, ["Brain", *(_TITLES[metric] for metric in metrics)], rows)
    if any(record.get("chases") == [] for o in alike for record in o.records.values()):
        print(printable(f"{place}: with some seeds the intruder found no way out of sight.\n"))
    if doubts := [f"{o.brain} ({o.unproved} of {len(o.records)})" for o in alike if o.unproved]:
        print(printable(f"The perfect sneak's plan is not proved best against {', '.join(doubts)}.\n"))
