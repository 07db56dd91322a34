"""A playtest as one HTML page that needs nothing else."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from footpad.rules.core.ruleset import Ruleset
from footpad.studies import charts
from footpad.studies.pages import render_page
from footpad.studies.playtests.cast_summary import summarise_cast
from footpad.studies.playtests.differences import compare
from footpad.studies.playtests.party_summary import PARTY_KEY, sightings, ways
from footpad.studies.playtests.results import Combination, Setup
from footpad.studies.playtests.tally import ActionTally, Run

K = TypeVar("K", bound=Hashable)

_RATES = {
    "escaped": "Escaped",
    "ghost": "Ghost",
    "quiet": "Quiet",
    "alarm": "Alarm",
    "dead": "Died",
    "captured": "Captured",
}
_HEATS = {
    "walked": ("Where they walked", "#0b62a4"),
    "noticed": ("Where they were first noticed", "#c2410c"),
    "takedowns": ("Where sentries were taken down", "#7b2d8e"),
}
_FAILURES_LISTED = 50


def render_report(results: Sequence[Combination], seeds: range, plugins: Sequence[Path] = ()) -> str:
    failures = [(result, *failure) for result in results for failure in result.tally.failures]
    firsts = [
        own[0].setup
        for own in _grouped(results, lambda r: (r.setup.source, r.setup.overrides.rules)).values()
    ]
    rulesets = _rulesets(firsts)
    return render_page(
        "report.html",
        cast=summarise_cast([setup.level for setup in firsts]),
        as_party=sorted({r.setup.level.survey.sneaks_as_party for r in results if r.setup.level.allies}),
        rulesets=rulesets,
        differences=compare(rulesets),
        swept={key: list(dict.fromkeys(r.setup.varied[key] for r in results)) for key in firsts[0].varied},
        levels=[_level(own, plugins) for own in _grouped(results, lambda r: r.setup.source).values()],
        runs=sum(result.tally.runs for result in results),
        seeds=seeds,
        rates=_RATES,
        goal=results[0].goal,
        failures=failures[:_FAILURES_LISTED],
        failed=len(failures),
    )


def _grouped(results: Iterable[Combination], key: Callable[[Combination], K]) -> dict[K, list[Combination]]:
    groups: dict[K, list[Combination]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def _rulesets(setups: Sequence[Setup]) -> dict[str, Ruleset]:
    """Each different ruleset by its name, with its file or level where two share a name."""
    distinct: list[tuple[object, Setup]] = []
    for setup in setups:
        identity = setup.overrides.rules, setup.level.rules.as_table()
        if all(identity != other for other, _ in distinct):
            distinct.append((identity, setup))
    names = Counter(setup.rules for _, setup in distinct)
    return {
        f"{s.rules} ({s.overrides.rules or s.source})" if names[s.rules] > 1 else s.rules: s.level.rules
        for _, s in distinct
    }


def _level(results: list[Combination], plugins: Sequence[Path]) -> dict[str, Any]:
    rulesets = _grouped(results, lambda result: result.setup.overrides.rules).values()
    return {
        "name": results[0].setup.level.name,
        "about": results[0].setup.level.about,
        "setups": list(_grouped(results, lambda result: result.setup).values()),
        "rulesets": [_ruleset(own, plugins) for own in rulesets],
    }


def _ruleset(results: list[Combination], plugins: Sequence[Path]) -> dict[str, Any]:
    """One level under one ruleset, with its bots and sweeps pooled."""
    level, runs = results[0].setup.level, sum(result.tally.runs for result in results)

    def pooled(name: str) -> Counter[int]:
        return sum((getattr(result.tally, name) for result in results), Counter())

    catches = pooled("catches")
    notable: dict[str, tuple[Combination, Run, str]] = {}
    for result in results:
        for title, run in sorted(result.tally.notable.items()):
            if title not in notable or run < notable[title][1]:
                notable[title] = result, run, result.setup.replay_command(run, plugins)
    compared = ways(results)
    curved = [key for key in results[0].setup.varied if key != PARTY_KEY or not compared]
    return {
        "name": level.rules.name,
        "ways": compared,
        "held": [f"{key}={results[0].setup.varied[key]}" for key in curved],
        "sightings": sightings(results),
        "sweeps": [chart for key in curved for chart in _sweep(results, key)],
        "heats": [
            (title, charts.heatmap(level, counts, runs, colour) if (counts := pooled(name)) else None)
            for name, (title, colour) in _HEATS.items()
        ],
        "catches": [
            (n, level.survey.names[n], hits, hits / catches.total()) for n, hits in catches.most_common()
        ],
        "actions": _actions(results),
        "notable": notable,
    }


def _sweep(results: list[Combination], key: str) -> list[tuple[str, bytes]]:
    """Curves along one key, with any other key at its first value."""
    held = {other: value for other, value in results[0].setup.varied.items() if other != key}
    bots = _grouped((r for r in results if held.items() <= r.setup.varied.items()), lambda r: r.bot)
    first = next(iter(bots.values()))
    values = [result.setup.varied[key] for result in first]
    exact = [float(r.chance) if r.exact and r.chance is not None else None for r in first]
    suffix = "".join(f", at {other}={value}" for other, value in held.items())
    return [
        (
            f"{_RATES[name]}{suffix}",
            charts.curves(
                key,
                values,
                {bot: [result.tally.rate(name) for result in own] for bot, own in bots.items()},
                exact if name == first[0].goal.replace("escape", "escaped") else (),
            ),
        )
        for name in ("escaped", "ghost", "quiet", "alarm")
    ]


def _actions(results: list[Combination]) -> list[tuple[str, ActionTally, str]]:
    rows = []
    for action in results[0].setup.level.rules.actions:
        parts = [result.tally.actions.get(action.name, ActionTally()) for result in results]
        sums = {key: sum(vars(part)[key] for part in parts) for key in vars(parts[0])}
        total = ActionTally(**sums)
        if action.kind != "other":
            rows.append((action.name, total, verdict(total)))
    return rows


def verdict(action: ActionTally) -> str:
    """Whether an attack is worth using, judged at the moments when a bot made any attack."""
    if not action.possible:
        return "never came up"
    if action.bettered == action.possible:
        return "never worth taking"
    return f"best {action.best / action.possible:.0%} of the time" if action.best else "never fells at once"
