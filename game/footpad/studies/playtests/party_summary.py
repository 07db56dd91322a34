"""A playtest's party: who was noticed by whom, and the ways of rolling side by side."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from footpad.space.cells import Cell
from footpad.studies.playtests.results import Combination

PARTY_KEY = "rules.world.party"
_MEANINGS = {
    "unseen": "Sentries ignore allies.",
    "each": "Every member makes their own checks.",
    "all": "One check, which all must pass.",
    "half": "One check, which half must pass.",
    "best": "One check, by the likeliest to pass.",
    "worst": "One check, by the least likely to pass.",
}


class Sighting(NamedTuple):
    member: str
    sentry: str
    runs: int
    share: float
    at: Cell
    """Where it happened most."""


class Way(NamedTuple):
    """One column of the comparison."""

    name: str
    meaning: str
    results: list[Combination]
    """One for each bot."""
    blame: dict[str, float]
    """For each member, its share of the runs in which anyone was noticed."""


def _names(results: Sequence[Combination]) -> tuple[str, ...] | None:
    """None if there is no party. Under `unseen` the first member has no name."""
    surveys = (result.setup.level.survey for result in results)
    return next((survey.names for survey in surveys if survey.sneaks_as_party), None)


def _pooled(results: Sequence[Combination]) -> Counter[tuple[int, int, int]]:
    return sum((result.tally.sightings for result in results), Counter())


def sightings(results: Sequence[Combination]) -> list[Sighting]:
    """Who was the first to be noticed, and by whom, commonest first."""
    if (names := _names(results)) is None:
        return []
    pooled, width = _pooled(results), results[0].setup.level.space.width
    pairs: dict[tuple[int, int], Counter[int]] = {}
    for (member, sentry, place), runs in sorted(pooled.items()):
        pairs.setdefault((member, sentry), Counter())[place] = runs
    found = []
    for (member, sentry), places in pairs.items():
        y, x = divmod(places.most_common(1)[0][0], width)
        runs = places.total()
        found.append(Sighting(names[member], names[sentry], runs, runs / pooled.total(), (x, y)))
    return sorted(found, key=lambda each: -each.runs)


def ways(results: Sequence[Combination]) -> list[Way]:
    """Of one level under one ruleset, with any other swept key at its first value."""
    first, names = results[0].setup, _names(results)
    if PARTY_KEY not in first.varied or names is None:
        return []
    held = {key: value for key, value in first.varied.items() if key != PARTY_KEY}
    columns: dict[str, list[Combination]] = {}
    for result in (each for each in results if held.items() <= each.setup.varied.items()):
        columns.setdefault(result.setup.varied[PARTY_KEY], []).append(result)
    found = []
    for own in columns.values():
        pooled, way = _pooled(own), own[0].setup.level.rules.world.party
        blame = {
            names[number]: sum(n for key, n in pooled.items() if key[0] == number) / (pooled.total() or 1)
            for number in first.level.survey.members
        }
        found.append(Way(way, _MEANINGS[way], own, blame))
    return found
